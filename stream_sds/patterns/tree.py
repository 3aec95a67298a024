"""A parsed pattern. The RE2 source and the prefilter both come from this tree."""

from typing import Literal

import msgspec


class Chars(msgspec.Struct, frozen=True):
    """One character out of a set: a literal, a class or the dot, with flags already applied."""

    source: str
    """RE2 syntax for exactly this set, whatever flags surround it."""
    ascii: frozenset[int]
    """Its members below 128, case variants included."""
    others: frozenset[int] | None
    """Its other code points, case variants included; None when there are more than 16."""


class Anchor(msgspec.Struct, frozen=True):
    kind: Literal["text_start", "text_end", "line_start", "line_end", "boundary", "no_boundary"]


class Concat(msgspec.Struct, frozen=True):
    items: tuple["Tree", ...]


class Choice(msgspec.Struct, frozen=True):
    branches: tuple["Tree", ...]


class Repeat(msgspec.Struct, frozen=True):
    item: "Tree"
    least: int
    most: int | None
    lazy: bool = False


class Capture(msgspec.Struct, frozen=True):
    item: "Tree"
    number: int
    name: str | None = None


Tree = Chars | Anchor | Concat | Choice | Repeat | Capture
