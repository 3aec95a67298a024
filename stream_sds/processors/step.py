"""What a step of a policy is."""

from collections.abc import Callable

from stream_sds.document import Batch, Rows

Step = Callable[[Batch, Rows], None]
"""Edits, drops or fails the given rows in place. It does no I/O."""
