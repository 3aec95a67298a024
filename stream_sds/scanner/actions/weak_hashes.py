"""Finds unkeyed hashes that hide nothing, because every possible value can be hashed in turn."""

import math
import string
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from stream_sds.config.actions import ActionConfig
from stream_sds.config.scan import RuleConfig, Scan
from stream_sds.patterns import Tree, compile_pattern
from stream_sds.patterns.tree import Capture, Chars, Choice, Concat, Repeat
from stream_sds.rules import library_rules
from stream_sds.rules.catalog import catalog_with
from stream_sds.scanner.actions.build import spell_out
from stream_sds.scanner.actions.template.build import group_number
from stream_sds.scanner.actions.template.functions import UNKEYED_HASHES
from stream_sds.scanner.actions.template.syntax import Call, Expression, Group, parse_template

_ENUMERABLE_BITS = 64
_RANDOM_CATEGORIES = ("credentials", "crypto")
_NUMERALS = frozenset((string.digits + string.whitespace + "+-.,()/").encode())
_LONGEST_NUMBER = 16  # `\d+` has no limit, but the numbers that it is written for do
_NAMES_SHOWN = 3


def weak_hash_warnings(scan: Scan) -> list[str]:
    """A message for each rule of a valid scan step that hashes guessable values without a key."""
    return [
        f"{_listed(names)}: the hash has no key, and there are few enough likely values that "
        "anyone can hash them all and look yours up. Use `pseudonym` instead."
        for rule in scan.rules
        if (names := _weak_library_rules(rule) if rule.pattern.library else _weak_own_rule(rule))
    ]


def _listed(names: list[str]) -> str:
    shown = ", ".join(f'"{name}"' for name in names[:_NAMES_SHOWN])
    rest = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"rule{'s' if len(names) > 1 else ''} {shown}{rest}"


def _weak_library_rules(config: RuleConfig) -> list[str]:
    entries = catalog_with(map(Path, config.pattern.files)).entries
    guessable = {entry.id for entry in entries if entry.category not in _RANDOM_CATEGORIES}
    return [
        rule.id
        for rule in library_rules(replace(config, name=None))
        if rule.id in guessable and _hashed_groups(rule.on_match, {})
    ]


def _weak_own_rule(config: RuleConfig) -> list[str]:
    source = config.pattern.regex or ""
    pattern = compile_pattern(source)
    groups = {capture.number: capture.item for capture in _captures(pattern.tree)}
    groups[0] = groups.get(pattern.group_numbers.get("sds_match", 0), pattern.tree)
    hashed = _hashed_groups(config.on_match, pattern.group_numbers)
    weak = any(sum(_bits(groups[number]) for number in each) < _ENUMERABLE_BITS for each in hashed)
    return [config.name or source] if weak else []


def _hashed_groups(config: ActionConfig, group_numbers: Mapping[str, int]) -> list[set[int]]:
    """For each unkeyed hash of the match, the groups that go into it."""
    chosen = spell_out(config)
    if chosen.template is None:
        return [{0}] if chosen.hash is not None else []
    hashed = (
        {
            group_number(part, group_numbers) or 0
            for part in _parts(call.arguments[0])
            if isinstance(part, Group)
        }
        for piece in parse_template(chosen.template)
        for call in _parts(piece)
        if isinstance(call, Call) and call.function in UNKEYED_HASHES
    )
    return [groups for groups in hashed if groups]


def _parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all within it, short of what a keyed function already protects."""
    yield expression
    keyed = ("hmac", "pseudonym", "encrypt", "fake")
    if isinstance(expression, Call) and expression.function not in keyed:
        for argument in expression.arguments:
            yield from _parts(argument)


def _captures(tree: Tree) -> Iterator[Capture]:
    match tree:
        case Capture(item):
            yield tree
            yield from _captures(item)
        case Repeat(item):
            yield from _captures(item)
        case Concat(items) | Choice(items):
            for item in items:
                yield from _captures(item)


def _bits(tree: Tree) -> float:
    """About log2 of the number of ASCII texts that the tree matches."""
    match tree:
        case Chars():
            # Separators and letter case follow habit, so they add next to nothing to guess.
            return math.log2(
                len({byte for byte in bytes(tree.ascii).lower() if chr(byte).isalnum()}) or 1
            )
        case Capture(item):
            return _bits(item)
        case Concat(items):
            return sum(map(_bits, items))
        case Choice(branches):
            return max(map(_bits, branches)) + math.log2(len(branches))
        case Repeat(Chars() as digit, least, None) if digit.ascii <= _NUMERALS:
            return max(least, _LONGEST_NUMBER) * _bits(digit)
        case Repeat(item, _, most):
            return _bits(item) * (_ENUMERABLE_BITS if most is None else most)
    return 0
