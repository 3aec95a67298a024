"""Finds the part of a pattern for the prefilter to look for.

A hint must occur, in some spelling, wherever the pattern matches, and end inside the match or one
character past it. Among such parts we take the one least likely to occur in a log by chance.
"""

import math
import string
from collections.abc import Iterator, Sequence
from functools import cache

import msgspec

from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat, Repeat, Tree
from stream_sds.scanner.spelling import byte_class, is_plain, spell, spell_run

# Rarities are in bits: 10 is something that happens at one byte in 1,024.
_RARE_ENOUGH = 56.0
_MAX_RUN = 64
_MAX_SHORT_RUN = 8
_MAX_PARTS = 40
_MAX_INNER_SIZE = 4000
_WORD = frozenset((string.ascii_letters + string.digits + "_").encode())
_COMMON_PUNCTUATION = frozenset(b' ",-./:_')
_NOT_WORD = Chars("", frozenset(range(128)) - _WORD, None)


class Hint(msgspec.Struct, frozen=True):
    """Expressions of which one must occur."""

    expressions: tuple[str, ...]
    rarity: float


class _Part(msgspec.Struct, frozen=True):
    expression: str
    rarity: float


_NOTHING = _Part("", 0.0)


def find_hint(tree: Tree) -> Hint | None:
    """None when the pattern needs nothing that most bytes are not."""
    items = _sequence(tree)
    hints = [*_windows(items), *filter(None, map(_hint_inside, items))]
    return max(hints, key=_merit, default=None)


def _merit(hint: Hint) -> tuple[float, int]:
    return min(hint.rarity, _RARE_ENOUGH), -sum(map(len, hint.expressions))


def _sequence(tree: Tree) -> list[Tree]:
    if isinstance(tree, Capture):
        return _sequence(tree.item)
    if isinstance(tree, Concat):
        return [part for item in tree.items for part in _sequence(item)]
    return [tree]


def _hint_inside(item: Tree) -> Hint | None:
    if isinstance(item, Repeat) and item.least:
        return find_hint(item.item)
    if not isinstance(item, Choice):
        return None
    hints = []
    for branch in item.branches:
        if (hint := find_hint(branch)) is None:
            return None
        hints.append(hint)
    expressions = tuple(expression for hint in hints for expression in hint.expressions)
    return Hint(expressions, _either([hint.rarity for hint in hints]))


def _windows(items: Sequence[Tree]) -> Iterator[Hint]:
    """For each start, the neighbouring items up to where they are rare enough or must stop."""
    inner = [_inner(item) for item in items]
    for first in range(min(len(items), 4 * _MAX_PARTS)):
        last, rarity = first, 0.0
        while last + 1 < min(len(items), first + _MAX_PARTS):
            part = inner[last]
            if part is None and last > first:
                break
            rarity += part.rarity if part else 0.0
            if rarity >= _RARE_ENOUGH:
                break
            last += 1
        # An optional end says nothing, and would have one match reported many times.
        while last > first and not _edge(items[last], False, _is_word(items[last - 1], -1)).rarity:
            last -= 1
        window = _window(items[first : last + 1])
        if window.rarity >= 1 and any(map(_takes_a_character, items[first : last + 1])):
            yield Hint((window.expression,), window.rarity)
        if rarity >= _RARE_ENOUGH and first > 8:
            return


def _window(items: Sequence[Tree]) -> _Part:
    if len(items) == 1:
        return _alone(items[0])
    first, *middle, last = items
    return _join(
        _edge(first, True, _is_word(items[1], 0)),
        *(_inner(item) or _NOTHING for item in middle),
        _edge(last, False, _is_word(items[-2], -1)),
    )


def _alone(item: Tree) -> _Part:
    chars = item.item if isinstance(item, Repeat) and item.least else item
    if not isinstance(chars, Chars) or _rarity(chars) == 0:
        return _NOTHING
    part = _edge(item, False, False)
    if not is_plain(chars):
        return part
    # Report a run once, at its start, and not at each of its bytes.
    return _Part(byte_class(set(range(256)) - chars.ascii) + part.expression, part.rarity)


def _edge(tree: Tree, is_left: bool, word_inside: bool) -> _Part:
    """As much of `tree` as must touch its neighbour, when nothing lies on its other side."""
    match tree:
        case Anchor(kind):
            side = "start" if is_left else "end"
            if kind.endswith(side) or (kind == "boundary" and word_inside):
                # Whatever lies around a value is not a word character either.
                return _Part(spell(_NOT_WORD) if is_left else r"\W", 1.0)
            return _NOTHING
        case Choice(branches):
            parts = [_edge(branch, is_left, word_inside) for branch in branches]
            return _any_of(parts) if all(part.rarity for part in parts) else _NOTHING
        case Repeat(item, least) if isinstance(item, Chars) and least:
            count = min(least, _MAX_RUN)
            return _run(item, count, count, at_edge=True) or _NOTHING
        case Repeat(item, least):
            count = min(least, _MAX_SHORT_RUN)
            whole = _inner(Repeat(item, count, count)) if count > 1 else None
            return whole or (
                _edge(item, is_left, count == 1 and word_inside) if count else _NOTHING
            )
        case Chars():
            return _Part(spell(tree), _rarity(tree))
    return _sequence_edge(_sequence(tree), is_left, word_inside)


def _sequence_edge(items: Sequence[Tree], is_left: bool, word_inside: bool) -> _Part:
    parts: list[_Part] = []
    outward = items[::-1] if is_left else items
    for index, item in enumerate(outward):
        part = _inner(item)
        is_outermost = part is None or index in (len(items) - 1, _MAX_PARTS)
        parts.append(part if part and not is_outermost else _edge(item, is_left, word_inside))
        if is_outermost:
            break
        word_inside = _is_word(item, 0 if is_left else -1)
    return _join(*(parts[::-1] if is_left else parts))


def _inner(tree: Tree) -> _Part | None:
    """All of `tree`, or None where that would match nearly anything or be too big."""
    match tree:
        case Chars():
            return _Part(spell(tree), _rarity(tree))
        case Anchor():
            return _NOTHING
        case Repeat(item, least, most) if isinstance(item, Chars):
            return _run(item, least, most, at_edge=False)
        case Repeat(item, least, most):
            part = _inner(item)
            if part is None or not part.expression:
                return part
            if most is None or most > _MAX_SHORT_RUN:
                least, most = min(least, _MAX_SHORT_RUN), None
            if len(part.expression) * (most or least) > _MAX_INNER_SIZE:
                return None
            return _Part(f"(?:{part.expression}){_times(least, most)}", part.rarity * least)
    items = tree.branches if isinstance(tree, Choice) else _sequence(tree)
    parts = []
    for item in items:
        if (part := _inner(item)) is None:
            return None
        parts.append(part)
    return _any_of(parts) if isinstance(tree, Choice) else _join(*parts)


def _run(chars: Chars, least: int, most: int | None, at_edge: bool) -> _Part | None:
    if most == 0:
        return _NOTHING
    each = _rarity(chars)
    if each == 0 and most != 1:
        return None
    least = min(least, _MAX_RUN)
    if is_plain(chars):
        expression = spell(chars) + _times(least, None if (most or 0) > _MAX_RUN else most)
    elif least <= 2:
        expression = spell(chars) + _times(least, None if (most or 0) > 2 else most)
    else:
        expression, each = spell_run(chars) + _times(least, least if at_edge else None), 0.5
    # Digits and letters come in runs, so each further one says less.
    return _Part(expression, each * (least + 1) / 2 if least else 0.0)


def _times(least: int, most: int | None) -> str:
    return "" if least == most == 1 else f"{{{least},{most or ''}}}"


def _join(*parts: _Part) -> _Part:
    return _Part("".join(part.expression for part in parts), sum(part.rarity for part in parts))


def _any_of(parts: Sequence[_Part]) -> _Part:
    branches = dict.fromkeys(part.expression for part in parts)
    expression = "|".join(filter(None, branches))
    if not expression:
        return _NOTHING
    optional = "?" if "" in branches else ""
    return _Part(f"(?:{expression}){optional}", _either([part.rarity for part in parts]))


def _either(rarities: Sequence[float]) -> float:
    least = min(rarities)
    return max(least / 2, least - math.log2(sum(2 ** (least - rarity) for rarity in rarities)))


@cache
def _rarity(chars: Chars) -> float:
    members = chars.ascii
    if len(members) > 80:
        return 0.0
    if len(members) > 8:
        return 1.0
    if members & _COMMON_PUNCTUATION:
        return 3.0
    if not members & _WORD:
        return 7.0
    return 4.0 if len(members) <= 2 else 2.0


def _takes_a_character(tree: Tree) -> bool:
    match tree:
        case Anchor():
            return False
        case Repeat(item, least):
            return least > 0 and _takes_a_character(item)
        case Choice(branches):
            return all(map(_takes_a_character, branches))
        case Chars():
            return True
    return any(map(_takes_a_character, _sequence(tree)))


def _is_word(tree: Tree, index: int) -> bool:
    """Whether the first (0) or last (-1) character of `tree` is surely a word character."""
    match tree:
        case Chars():
            return tree.ascii <= _WORD and is_plain(tree)
        case Anchor():
            return False
        case Repeat(item, least):
            return least > 0 and _is_word(item, index)
        case Choice(branches):
            return all(_is_word(branch, index) for branch in branches)
    items = _sequence(tree)
    return bool(items) and _is_word(items[index], index)
