"""What an action is given, and what it is."""

from collections.abc import Callable, Mapping
from typing import Literal

import msgspec

from stream_sds.document import Document, Node

Effect = Literal["replace", "detect", "remove", "drop"]


class Surroundings(msgspec.Struct, gc=False):
    """What a template can use beside the matched text."""

    groups: tuple[bytes | None, ...]
    """The capture groups, with the whole match at index 0."""
    group_numbers: Mapping[str, int]
    document: Document
    scrub: Callable[[Node], bytes]
    """Another field's text, redacted, since a copy of it would otherwise escape the scan."""


class Action(msgspec.Struct, frozen=True):
    effect: Effect
    rewrite: Callable[[bytes, Surroundings | None], bytes]
    """Decoded UTF-8 text in, its replacement out. Raises RecordError rather than return the
    clear value. For `remove` and `drop` it gives the marker, for wherever the text remains."""
    needs_surroundings: bool = False
    hides_all: bool = True
    """False when part of the match may stay readable, as with a partial mask or a template."""
