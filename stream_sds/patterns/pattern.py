"""A user's pattern: parsed and checked at once, compiled on first use."""

import re
from functools import cached_property

from stream_sds.errors import ConfigError
from stream_sds.patterns.emit import to_re2
from stream_sds.patterns.engine import Regex, compile_re2
from stream_sds.patterns.parser import parse
from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat, Repeat, Tree

# Sizes are roughly RE2 instructions. Anything smaller compiles and leaves room for its DFA, so
# compiling can wait until it is needed.
_MAX_SIZE = 200_000
_UTF8_CLASS_SIZE = 14
_SOURCE_CHARACTERS_PER_INSTRUCTION = 7
_NEEDS_ESCAPE = re.compile(r"[\s!-/:-@\[-^`{-~]")


class Pattern:
    def __init__(self, tree: Tree) -> None:
        groups: list[Capture] = []
        if _measure(tree, groups) > _MAX_SIZE:
            raise ConfigError(
                "the pattern is too big once its repeats are written out. "
                "Lower their counts, or use + or * for a long run."
            )
        self.tree = tree
        self.group_count = len(groups)
        self.group_numbers = {group.name: group.number for group in groups if group.name}

    @cached_property
    def regex(self) -> Regex:
        return compile_re2(to_re2(self.tree))


def compile_pattern(source: str, allow_empty: bool = False) -> Pattern:
    tree = parse(source)
    if not allow_empty and can_be_empty(tree):
        raise ConfigError(
            "the pattern can match empty text. "
            "Make it need a character: write + for *, and leave no branch empty."
        )
    return Pattern(tree)


def can_be_empty(tree: Tree) -> bool:
    match tree:
        case Chars():
            return False
        case Anchor():
            return True
        case Concat(items):
            return all(map(can_be_empty, items))
        case Choice(branches):
            return any(map(can_be_empty, branches))
        case Repeat(item, least):
            return least == 0 or can_be_empty(item)
        case Capture(item):
            return can_be_empty(item)


def escape(literal: str) -> str:
    """A pattern for exactly this text, also under the x flag and inside a class."""
    return _NEEDS_ESCAPE.sub(r"\\\g<0>", literal)


def _measure(tree: Tree, groups: list[Capture]) -> int:
    """The tree's size with its repeats written out. Its groups are added to `groups`."""
    if isinstance(tree, Chars):
        base = _UTF8_CLASS_SIZE if tree.others is None else 1 + 2 * len(tree.others)
        return base + len(tree.source) // _SOURCE_CHARACTERS_PER_INSTRUCTION
    if isinstance(tree, Anchor):
        return 1
    if isinstance(tree, Repeat):
        return (1 + _measure(tree.item, groups)) * max(tree.least, tree.most or 1)
    if isinstance(tree, Capture):
        groups.append(tree)
        return 2 + _measure(tree.item, groups)
    parts = tree.items if isinstance(tree, Concat) else tree.branches
    return 1 + sum([_measure(part, groups) for part in parts])
