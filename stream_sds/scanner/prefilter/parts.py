"""Loose expressions for the parts of a pattern, each with a guess at how rare it is in a log.

Rarities are in bits: 10 is something that happens at one byte in 1,024.
"""

import math
import string
from collections.abc import Sequence
from functools import cache

import msgspec

from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat, Repeat, Tree
from stream_sds.scanner.prefilter.spelling import (
    is_plain,
    spell,
    spell_edge,
    spell_run,
    wide_members,
)

_MAX_RUN = 48
_MAX_SHORT_RUN = 12
_MAX_INNER_SIZE = 2000
_WORD = frozenset((string.ascii_letters + string.digits + "_").encode())
_DIGITS = frozenset(string.digits.encode())
_COMMON_PUNCTUATION = frozenset(b' ",-./:_')
_NOT_WORD = Chars("", frozenset(range(128)) - _WORD, None)


class Part(msgspec.Struct, frozen=True):
    expression: str
    rarity: float


NOTHING = Part("", 0.0)


def sequence(tree: Tree) -> list[Tree]:
    if isinstance(tree, Capture):
        return sequence(tree.item)
    if isinstance(tree, Concat):
        return [part for item in tree.items for part in sequence(item)]
    return [tree]


def join(*parts: Part) -> Part:
    return Part("".join(part.expression for part in parts), sum(part.rarity for part in parts))


def either(rarities: Sequence[float]) -> float:
    least = min(rarities)
    return max(least / 2, least - math.log2(sum(2 ** (least - rarity) for rarity in rarities)))


@cache
def rarity(chars: Chars) -> float:
    members = chars.ascii
    if len(members) > 100:
        return 0.0
    if len(members) > 8:
        return 1.0
    if members & _COMMON_PUNCTUATION:
        return 3.0
    if not members & _WORD:
        return 7.0
    return 4.0 if len(members) <= 2 and not members <= _DIGITS else 2.0


class Speller:
    """Spells trees, ending an expression at any character that may be one of `stops`."""

    def __init__(self, stops: bytes = b"") -> None:
        self._stops = frozenset(stops)
        self.inner = cache(self._inner)

    def outward(self, items: Sequence[Tree], is_left: bool, by_word: bool, wanted: float) -> Part:
        """What must stand to one side of a place, as far as it takes to be `wanted` rare.

        `by_word` says that the character on the place's other side is a word character.
        """
        parts: list[Part] = []
        best = NOTHING
        for item in reversed(items) if is_left else items:
            inner = join(*parts)
            edge = self._edge(item, is_left, by_word, wanted - inner.rarity)
            # An optional end says nothing, and would have one match reported many times.
            if edge.rarity and inner.rarity + edge.rarity > best.rarity:
                best = join(edge, inner) if is_left else join(inner, edge)
            part = self.inner(item)
            if part is None or best.rarity >= wanted or len(inner.expression) > _MAX_INNER_SIZE:
                break
            parts.insert(0 if is_left else len(parts), part)
            if not isinstance(item, Anchor):
                by_word = is_word(item, 0 if is_left else -1)
        return best

    def _edge(self, tree: Tree, is_left: bool, by_word: bool, wanted: float) -> Part:
        """As much of `tree` as must touch its neighbour, when nothing lies on its other side."""
        match tree:
            case Anchor():
                is_edge = _is_word_edge(tree, is_left, by_word)
                return Part(spell_edge(_NOT_WORD, is_left), 1.0) if is_edge else NOTHING
            case Chars():
                return Part(spell_edge(tree, is_left), rarity(tree))
            case Choice(branches):
                parts = [self._edge(branch, is_left, by_word, wanted) for branch in branches]
                return _any_of(parts) if all(part.rarity for part in parts) else NOTHING
            case Repeat(_, 0):
                return NOTHING
            case Repeat(Chars() as chars, least) if least > 1:
                count = min(least, _MAX_RUN, 2 * max(math.ceil(wanted), 1))
                return self._run(chars, count, count, True) or self._edge(chars, is_left, False, 0)
            case Repeat(item, least):
                return self.outward([item] * min(least, _MAX_SHORT_RUN), is_left, by_word, wanted)
        return self.outward(sequence(tree), is_left, by_word, wanted)

    def _inner(self, tree: Tree) -> Part | None:
        """All of `tree`; None where that would match nearly anything, or be too big."""
        match tree:
            case Chars():
                return self._run(tree, 1, 1, False)
            case Anchor() | Repeat(_, _, 0):
                return NOTHING
            case Repeat(Chars() as chars, least, most):
                return self._run(chars, least, most, False)
            case Repeat(item, least, most):
                part = self.inner(item)
                if part is None or not part.expression:
                    return part
                if most is None or most > _MAX_SHORT_RUN:
                    least, most = min(least, _MAX_SHORT_RUN), None
                if len(part.expression) * (most or least) > _MAX_INNER_SIZE:
                    return None
                return Part(f"(?:{part.expression}){_times(least, most)}", part.rarity * least)
        parts = []
        for item in tree.branches if isinstance(tree, Choice) else sequence(tree):
            if (part := self.inner(item)) is None:
                return None
            parts.append(part)
        return _any_of(parts) if isinstance(tree, Choice) else join(*parts)

    def _run(self, chars: Chars, least: int, most: int | None, at_edge: bool) -> Part | None:
        each = rarity(chars)
        if (each == 0 and most != 1) or chars.ascii & self._stops:
            return None
        least = min(least, _MAX_RUN)
        if is_plain(chars):
            expression = spell(chars) + _times(least, None if (most or 0) > _MAX_RUN else most)
        elif least <= 2:
            expression = spell(chars) + _times(least, None if (most or 0) > 2 else most)
        else:
            expression = spell_run(chars) + _times(least, least if at_edge else None)
        # Digits and letters come in runs, so each further one says less.
        return Part(expression, each * (least + 1) / 2 if least else 0.0)


def neighbour(items: Sequence[Tree], is_left: bool, by_word: bool) -> Chars | None:
    """What the one character to one side of a place must be: the cheapest context there is."""
    sets, may_be_absent = _nearest(Concat(tuple(items)), is_left, by_word)
    if may_be_absent:
        return None
    is_ascii = all(wide_members(chars) == frozenset() for chars in sets)
    members = frozenset().union(*(chars.ascii for chars in sets))
    return Chars("", members, frozenset() if is_ascii else None) if len(members) < 128 else None


def _nearest(tree: Tree, is_left: bool, by_word: bool) -> tuple[list[Chars], bool]:
    """The characters that `tree` can have on its inner side, and whether it can have none."""
    sets: list[Chars] = []
    match tree:
        case Chars():
            return [tree], False
        case Anchor() if _is_word_edge(tree, is_left, by_word):
            return [_NOT_WORD], False
        case Capture(item):
            return _nearest(item, is_left, by_word)
        case Repeat(item, least):
            sets, may_be_absent = _nearest(item, is_left, by_word)
            return sets, may_be_absent or least == 0
        case Choice(branches):
            found = [_nearest(branch, is_left, by_word) for branch in branches]
            return [chars for each in found for chars in each[0]], any(each[1] for each in found)
        case Concat(items):
            for item in reversed(items) if is_left else items:
                more, may_be_absent = _nearest(item, is_left, by_word)
                sets += more
                if not may_be_absent:
                    return sets, False
    return sets, True


def touching(chars: Chars | None, is_left: bool) -> Part:
    if chars is None:
        return NOTHING
    return Part(spell_edge(chars, is_left), 3.0 if len(chars.ascii) <= 8 else 1.0)


def _is_word_edge(anchor: Anchor, is_left: bool, by_word: bool) -> bool:
    """Whether no word character lies beyond the anchor. None lies around a value, either."""
    is_boundary = anchor.kind == "boundary" and by_word
    return is_boundary or anchor.kind.endswith("start" if is_left else "end")


def is_word(tree: Tree, index: int) -> bool:
    """Whether the first (0) or last (-1) character of `tree` is surely a word character."""
    sets, may_be_absent = _nearest(tree, index < 0, False)
    return not may_be_absent and all(chars.ascii <= _WORD and is_plain(chars) for chars in sets)


def _times(least: int, most: int | None) -> str:
    return "" if least == most == 1 else f"{{{least},{most or ''}}}"


def _any_of(parts: Sequence[Part]) -> Part:
    branches = dict.fromkeys(part.expression for part in parts)
    expression = "|".join(filter(None, branches))
    if not expression:
        return NOTHING
    optional = "?" if "" in branches else ""
    return Part(f"(?:{expression}){optional}", either([part.rarity for part in parts]))
