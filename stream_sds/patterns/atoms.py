"""The pieces of a pattern that stand for one character: literals, escapes and classes."""

import re
import sys
from functools import lru_cache

from stream_sds.errors import ConfigError
from stream_sds.patterns.charsets import (
    Ranges,
    chars,
    complement,
    fold_case,
    unicode_property,
    union,
)
from stream_sds.patterns.tree import Chars

QUOTED = r"\\Q(?:[^\\]++|\\(?!E))*+(?:\\E)?"
ESCAPE = r"\\(?:[xpP]\{\w*+\}|x[0-9a-fA-F]{0,2}|c[a-zA-Z]|.)"
_CLASS_ITEM = rf"{QUOTED}|{ESCAPE}|\[:\^?[a-z]++:\]"
CLASS = rf"\[\^?+\]?+(?:{_CLASS_ITEM}|[^\]\\])*+\]"

_find_class_items = re.compile(rf"{_CLASS_ITEM}|.", re.DOTALL | re.ASCII).findall


def _between(edges: str) -> Ranges:
    return union(zip(map(ord, edges[::2]), map(ord, edges[1::2]), strict=True))


_POSIX = {
    "alnum": _between("09AZaz"),
    "alpha": _between("AZaz"),
    "ascii": _between("\0\x7f"),
    "blank": _between("\t\t  "),
    "cntrl": _between("\0\x1f\x7f\x7f"),
    "digit": _between("09"),
    "graph": _between("!~"),
    "lower": _between("az"),
    "print": _between(" ~"),
    "punct": _between("!/:@[`{~"),
    "space": _between("\t\r  "),
    "upper": _between("AZ"),
    "word": _between("09AZ__az"),
    "xdigit": _between("09AFaf"),
}
_SHORTHANDS = {
    "d": _POSIX["digit"],
    "h": _POSIX["blank"],
    "s": _POSIX["space"],
    "v": _between("\n\r"),
    "w": _POSIX["word"],
}
_CONTROLS = dict(zip("abefnrt", b"\a\b\x1b\f\n\r\t", strict=True))
_BY_CODE = r"Write a character by its code as \x41 or \x{20AC}."
_REFUSED_ESCAPES = {
    letter: problem
    for letters, problem in {
        "123456789gk": "backreferences are not supported. Repeat the group's pattern instead.",
        "0o": f"octal escapes are not supported. {_BY_CODE}",
        "uU": rf"\u and \U are not supported. {_BY_CODE}",
        "K": r"\K is not supported. Put the part to replace in (?<sds_match>...).",
        "G": r"\G is not supported. Remove it, or anchor with ^.",
        "C": r"\C is not supported. Write (?s:.) for any character.",
        "N": r"\N is not supported. Write [^\n].",
        "R": r"\R is not supported. Write (?:\r\n|\v).",
        "X": r"\X is not supported. Write \P{M}\p{M}*.",
        "pP": r"a Unicode property needs its name in braces, as in \p{L} or \p{Greek}.",
        "c": r"\c needs a letter after it, as in \cA.",
        "E": r"\E closes no \Q. Remove it.",
        "lL": r"\l and \L are not supported. Write the letters in lower case, or add (?i).",
        "ABzZ": "an anchor cannot stand in a class. Write (?:[...]|anchor) instead.",
    }.items()
    for letter in letters
}


@lru_cache(maxsize=4096)
def read_atom(token: str, ignore_case: bool) -> Chars:
    """The set for a single character, an ESCAPE or a CLASS."""
    if token[0] != "[" or len(token) == 1:
        return chars(_as_set(_read_item(token, ignore_case), ignore_case))
    is_negated = token[1] == "^"
    ranges = _read_class(token[1 + is_negated : -1], ignore_case)
    return chars(complement(ranges) if is_negated else ranges)


def unquote(token: str) -> str:
    """The text of a QUOTED token."""
    return token[2:].removesuffix("\\E")


def _read_class(inside: str, ignore_case: bool) -> Ranges:
    ranges: list[tuple[int, int]] = []
    tokens = _find_class_items(inside)[::-1]
    while tokens:
        item = _read_item(tokens.pop(), ignore_case)
        if isinstance(item, int) and len(tokens) > 1 and tokens[-1] == "-":
            last = _read_item(tokens[-2], ignore_case)
            if isinstance(last, int):
                if last < item:
                    raise ConfigError("a range runs backwards. Swap its ends, or write \\- for -.")
                del tokens[-2:]
                item = _cased(((item, last),), ignore_case)
        ranges += _as_set(item, ignore_case)
    return union(ranges)


def _read_item(token: str, ignore_case: bool) -> int | Ranges:
    """A code point, which can be the end of a range, or a finished set."""
    if len(token) == 1:
        return ord(token)
    letter = token[1]
    if letter == "Q":
        return _cased(union((code, code) for code in map(ord, unquote(token))), ignore_case)
    if token[0] == "[":
        ranges, is_negated = _posix_class(token[2:-2].removeprefix("^")), token[2] == "^"
    elif letter in "pP" and len(token) > 2:
        ranges, is_negated = unicode_property(token[3:-1]), letter == "P"
    elif letter in "dhsvwDHSVW":
        ranges, is_negated = _SHORTHANDS[letter.lower()], letter.isupper()
    else:
        return _escaped_code(letter, token[2:])
    ranges = _cased(ranges, ignore_case)
    return complement(ranges) if is_negated else ranges


def _escaped_code(letter: str, argument: str) -> int:
    if letter == "x":
        digits = argument.strip("{}") if argument else "0"
        if not re.fullmatch("[0-9a-fA-F]{1,8}", digits) or int(digits, 16) > sys.maxunicode:
            raise ConfigError(f"\\x{argument} is no code point. {_BY_CODE}")
        return int(digits, 16)
    if argument:
        return ord(argument) & 0x1F
    if letter in _REFUSED_ESCAPES:
        raise ConfigError(_REFUSED_ESCAPES[letter])
    return _CONTROLS.get(letter, ord(letter))


def _posix_class(name: str) -> Ranges:
    if name not in _POSIX:
        raise ConfigError(f"there is no class [:{name}:]. Choose from {', '.join(_POSIX)}.")
    return _POSIX[name]


def _as_set(item: int | Ranges, ignore_case: bool) -> Ranges:
    return _cased(((item, item),), ignore_case) if isinstance(item, int) else item


def _cased(ranges: Ranges, ignore_case: bool) -> Ranges:
    return fold_case(ranges) if ignore_case else ranges
