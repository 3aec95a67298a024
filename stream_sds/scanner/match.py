"""A match on its way from a matcher to the edit that hides it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import msgspec

from stream_sds.document import FieldPath, Path
from stream_sds.scanner.actions.base import Action

if TYPE_CHECKING:
    from stream_sds.scanner.matcher import Matcher


class ActiveRule(msgspec.Struct, frozen=True):
    """What the forms of one rule share."""

    id: str
    rank: int
    """Orders matches of the same span: by precedence, then by place in the list."""
    marker: bytes
    tags: tuple[str, ...]
    scans_keys: bool
    included: tuple[FieldPath, ...]
    excluded: tuple[FieldPath, ...]

    def covers(self, path: Path) -> bool:
        if any(field.covers(path) for field in self.excluded):
            return False
        return not self.included or any(field.covers(path) for field in self.included)


class Match(msgspec.Struct, gc=False):
    start: int
    end: int
    """Offsets into the value as it is written, whatever encoding lies over the match."""
    text: bytes
    """The match, decoded."""
    rule: ActiveRule
    action: Action
    matcher: "Matcher"
    groups: tuple[tuple[bytes | None, ...], Mapping[str, int]] | None = None
    """The capture groups and their names, for an action that needs them."""
    encoders: tuple[Callable[[bytes], bytes], ...] = ()
    """Put a replacement into the encodings around the match, innermost first."""
    block: "Block | None" = None


class Block(msgspec.Struct):
    """Encoded text, such as base64, that can only be rewritten whole."""

    matches: list[Match]
    """Their offsets are into the block's decoded text."""
