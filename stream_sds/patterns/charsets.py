"""Sets of code points: their algebra, Unicode's properties and case folding."""

import sys
from array import array
from collections.abc import Iterable
from functools import cache, lru_cache

from stream_sds.patterns.engine import compile_re2
from stream_sds.patterns.tree import Chars

Ranges = tuple[tuple[int, int], ...]
"""Inclusive ranges of code points; ascending and apart once they have been through `union`."""

_MOST_OTHERS = 16
_SURROGATES = range(0xD800, 0xE000)
_CASED_BELOW = 0x20000
_BLOCK = 128
_LONG_S, _KELVIN_SIGN = 0x17F, 0x212A
_ASCII_CASE_VARIANTS = {
    code: (code ^ 32, *{"s": (_LONG_S,), "k": (_KELVIN_SIGN,)}.get(chr(code).lower(), ()))
    for code in range(128)
    if chr(code).isalpha()
}
_ASSIGNED = r"\p{L}\p{M}\p{N}\p{P}\p{S}\p{Z}"
# RE2 has no name for unassigned code points, and leaves them out of C.
_PROPERTY_CLASSES = {"Cn": rf"[^{_ASSIGNED}\p{{C}}]", "C": f"[^{_ASSIGNED}]"}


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
    """Read off RE2's own tables. Raises ConfigError for a name that it does not know."""
    runs = compile_re2(_PROPERTY_CLASSES.get(name, rf"\p{{{name}}}") + "+")
    text = _text_of(range(_SURROGATES.start), range(_SURROGATES.stop, sys.maxunicode + 1)).encode()
    found = (text[slice(*run.span())].decode() for run in runs.finditer(text))
    return tuple((ord(run[0]), ord(run[-1])) for run in found)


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


def _text_of(*runs: range) -> str:
    return "".join(array("I", run).tobytes().decode("utf-32") for run in runs)


@cache
def _cased_text() -> bytes:
    """Every block of code points that holds a letter with case."""
    text = _text_of(range(_SURROGATES.start), range(_SURROGATES.stop, _CASED_BELOW))
    blocks = (text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))
    return "".join(block for block in blocks if block.swapcase() != block).encode()
