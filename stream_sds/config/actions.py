"""`on_match`: what happens to a match."""

from stream_sds.config.base import Section


class Redact(Section, frozen=True):
    replace: str | None = None


class OnMatch(Section, frozen=True):
    """Exactly one action."""

    redact: Redact | None = None


ActionConfig = OnMatch | str
"""An action with its options, or the bare name of one that needs none."""
