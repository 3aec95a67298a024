"""Finds the `sds_match` group within a match."""

from collections.abc import Iterator
from functools import cached_property

from stream_sds.errors import ConfigError
from stream_sds.patterns import Pattern, Regex, can_be_empty, compile_re2, to_re2
from stream_sds.patterns.tree import Capture, Choice, Concat, Repeat, Tree
from stream_sds.scanner.markers import Span

_GROUP_NAME = "sds_match"
_MANY_GROUPS = 4


class Narrowing:
    """RE2 finds a match with a DFA, but fills the groups of a big pattern fifty times slower.

    So the search has no groups. Here the DFA picks the branch that matched and skips its head,
    which leaves a pattern small enough to be quick.
    """

    def __init__(self, tree: Tree, numbers: list[int]) -> None:
        self._tree = tree
        self._numbers = numbers
        branches = list(_branches(tree, numbers)) if len(numbers) >= _MANY_GROUPS else []
        self._branches = [_Branch(items, numbers) for items in branches]

    def span(self, text: bytes, start: int, end: int) -> Span:
        """Of the group that took part in the match from `start` to `end`, or else of that."""
        for branch in self._branches:
            if (found := branch.whole.match(text, start)) and found.end() == end:
                head = branch.head.match(text, start)
                tail = head and branch.tail.match(text, head.end())
                if tail and tail.end() == end and branch.has_one_group and tail.start(1) >= 0:
                    return tail.span(1)
                break
        if found := self._with_groups.match(text, start):
            for group in range(1, len(self._numbers) + 1):
                if found.start(group) >= 0:
                    return found.span(group)
        return start, end

    @cached_property
    def _with_groups(self) -> Regex:
        return compile_re2(to_re2(self._tree, self._numbers))


class _Branch:
    def __init__(self, items: list[Tree], numbers: list[int]) -> None:
        self._items = items
        self._numbers = numbers
        counts = [len(list(_groups(item, numbers))) for item in items]
        self._cut = next((index for index, count in enumerate(counts) if count), 0)
        self.has_one_group = sum(counts) == 1

    @cached_property
    def whole(self) -> Regex:
        return compile_re2(to_re2(Concat(tuple(self._items)), ()))

    @cached_property
    def head(self) -> Regex:
        return compile_re2(to_re2(Concat(tuple(self._items[: self._cut])), ()))

    @cached_property
    def tail(self) -> Regex:
        return compile_re2(to_re2(Concat(tuple(self._items[self._cut :])), self._numbers))


def find_narrowing(pattern: Pattern) -> Narrowing | None:
    names = pattern.group_numbers
    numbers = sorted(number for name, number in names.items() if name.startswith(_GROUP_NAME))
    if any(can_be_empty(group) for group in _groups(pattern.tree, numbers)):
        raise ConfigError(
            f"the {_GROUP_NAME} group can match empty text. Make it need a character."
        )
    return Narrowing(pattern.tree, numbers) if numbers else None


def _groups(tree: Tree, numbers: list[int]) -> Iterator[Capture]:
    match tree:
        case Capture(item, number):
            if number in numbers:
                yield tree
            yield from _groups(item, numbers)
        case Repeat(item):
            yield from _groups(item, numbers)
        case Concat(items) | Choice(items):
            for item in items:
                yield from _groups(item, numbers)


def _branches(tree: Tree, numbers: list[int]) -> Iterator[list[Tree]]:
    """The pattern as alternatives in order of preference, split where that parts its groups."""
    if isinstance(tree, Choice) and any(_groups(tree, numbers)):
        for branch in tree.branches:
            yield from _branches(branch, numbers)
    elif isinstance(tree, Concat) and any(_groups(tree, numbers)):
        index = next(i for i, item in enumerate(tree.items) if any(_groups(item, numbers)))
        for middle in _branches(tree.items[index], numbers):
            yield [*tree.items[:index], *middle, *tree.items[index + 1 :]]
    else:
        yield [tree]
