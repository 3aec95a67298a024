"""Tells the regexes that in Cribl would read a JSON record's syntax along with its values.

Here a JSON record is scanned a value at a time, so `"ssn":"..."` would never be found.
"""

from enum import Enum, auto

from stream_sds.errors import ConfigError
from stream_sds.patterns import Tree, parse
from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat, Repeat

_QUOTE, _COLON, _SPACE, _BRACE = b'": {'
# A class this small was written out, so its members are meant.
_MOST_SPELLED_OUT = 16


class _Seen(Enum):
    """What a match has just taken."""

    NOTHING = auto()
    OPENING = auto()
    """Nothing but a brace or a quote."""
    LETTER = auto()
    """One that the pattern spells out, which may end a key."""
    KEY = auto()
    """That, and a quote."""
    QUOTE = auto()
    OTHER = auto()
    KEY_AND_COLON = auto()


def refuse_json_syntax(pattern: str) -> None:
    seen = _after(parse(pattern), {_Seen.NOTHING})
    if _Seen.KEY_AND_COLON in seen or seen == {_Seen.OPENING}:
        raise ConfigError(
            "it can match JSON syntax in _raw, but a JSON record is read a value at a time. Pass "
            "--raw-field with the field that holds _raw, or `message` for lines of text, which "
            "JSON records are too with `format: text`"
        )


def _after(tree: Tree, seen: set[_Seen]) -> set[_Seen]:
    match tree:
        case Chars():
            return {later for each in seen for later in _step(each, tree)}
        case Anchor():
            return seen
        case Capture(item):
            return _after(item, seen)
        case Choice(branches):
            return {later for branch in branches for later in _after(branch, seen)}
        case Concat(items):
            for item in items:
                seen = _after(item, seen)
            return seen
        case Repeat(item, least, most):
            found = _after(item, seen) | (set() if least else seen)
            while most != 1 and not (more := _after(item, found)) <= found:
                found |= more
            return found


def _step(seen: _Seen, chars: Chars) -> set[_Seen]:
    members = chars.ascii
    is_spelled_out = chars.others is not None and len(members) <= _MOST_SPELLED_OUT
    if seen in (_Seen.KEY_AND_COLON, _Seen.OPENING):
        return {seen}
    if seen is _Seen.NOTHING and members in ({_QUOTE}, {_BRACE}):
        return {_Seen.OPENING}
    if _COLON in members and (seen is _Seen.KEY or (seen is _Seen.QUOTE and is_spelled_out)):
        return {_Seen.KEY_AND_COLON}
    letters = {chr(code).lower() for code in members}
    later = {_Seen.LETTER if len(letters) == 1 and min(letters).isalnum() else _Seen.OTHER}
    if _QUOTE in members and seen is _Seen.LETTER:
        later.add(_Seen.KEY)
    elif _QUOTE in members and is_spelled_out:
        later.add(_Seen.QUOTE)
    if _SPACE in members and seen in (_Seen.KEY, _Seen.QUOTE):
        later.add(seen)
    return later
