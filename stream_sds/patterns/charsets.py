"""Sets of code points: their algebra, Unicode's properties and case folding."""

import sys
from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from stream_sds.errors import ConfigError
from stream_sds.patterns.engine import compile_re2
from stream_sds.patterns.tree import Chars

Ranges = tuple[tuple[int, int], ...]
"""Inclusive ranges of code points; ascending and apart once they have been through `union`."""

_MOST_OTHERS = 16
# The gaps are surrogates, or unassigned or private throughout, as their neighbours here are.
_SAMPLED = (
    (0, 0xD7FF),
    (0xE000, 0x33FFF),
    (0xDFFFF, 0xE01FF),
    (0xEFFFF, 0xF0000),
    (0xFFFFD, 0x100000),
    (0x10FFFD, 0x10FFFF),
)
_BLOCK = 128
_LONG_S, _KELVIN_SIGN = 0x17F, 0x212A
_ASCII_CASE_VARIANTS = {
    code: (code ^ 32, *{"s": (_LONG_S,), "k": (_KELVIN_SIGN,)}.get(chr(code).lower(), ()))
    for code in range(128)
    if chr(code).isalpha()
}


def union(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return tuple(merged)


def complement(ranges: Ranges) -> Ranges:
    firsts = (0, *(last + 1 for _, last in ranges))
    lasts = (*(first - 1 for first, _ in ranges), sys.maxunicode)
    return tuple((first, last) for first, last in zip(firsts, lasts, strict=True) if first <= last)


@lru_cache(maxsize=1024)
def fold_case(ranges: Ranges) -> Ranges:
    """The set with every case variant of its members, by Unicode's simple folding."""
    if ranges and ranges[-1][1] >= 128:
        cased = compile_re2(f"(?i:{_class_source(ranges)})").finditer(text := _cased_text())
        variants = [ord(text[slice(*found.span())].decode()) for found in cased]
    else:
        variants = [
            variant for code in _members(ranges) for variant in _ASCII_CASE_VARIANTS.get(code, ())
        ]
    return union((*ranges, *zip(variants, variants, strict=True)))


@cache
def unicode_property(name: str) -> Ranges:
    # Only for its tables: those in pyre2's build of RE2 predate Unicode 9.
    import regex

    try:
        runs = regex.findall(rf"\p{{{name}}}+", _all_text())
    except regex.error:
        runs = []
    if not runs:
        raise ConfigError(
            f"there is no Unicode property {name!r}. "
            r"Name a category or a script, as in \p{Lu} or \p{Greek}."
        )
    return tuple((ord(run[0]), ord(run[-1])) for run in runs)


@lru_cache(maxsize=4096)
def chars(ranges: Ranges) -> Chars:
    below = tuple((first, min(last, 127)) for first, last in ranges if first < 128)
    above = tuple((max(first, 128), last) for first, last in ranges if last >= 128)
    is_few = sum(last - first + 1 for first, last in above) <= _MOST_OTHERS
    members = _members(below)
    is_literal = len(members) == 1 and not above
    return Chars(
        _spell(min(members)) if is_literal else _class_source(ranges),
        members,
        _members(above) if is_few else None,
    )


def _members(ranges: Ranges) -> frozenset[int]:
    return frozenset(code for first, last in ranges for code in range(first, last + 1))


def _class_source(ranges: Ranges) -> str:
    if not ranges:
        return f"[^{_spell(0)}-{_spell(sys.maxunicode)}]"
    parts = (_spell(first) + (f"-{_spell(last)}" if last > first else "") for first, last in ranges)
    return f"[{''.join(parts)}]"


def _spell(code: int) -> str:
    if code >= 128:
        return f"\\x{{{code:x}}}"
    return chr(code) if chr(code).isalnum() else f"\\x{code:02x}"


@cache
def _all_text() -> str:
    codes = array("I", chain(*(range(first, last + 1) for first, last in _SAMPLED)))
    return codes.tobytes().decode("utf-32")


@cache
def _cased_text() -> bytes:
    """Every block of code points that holds a letter with case."""
    text = _all_text()
    blocks = (text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))
    return "".join(block for block in blocks if block.swapcase() != block).encode()
