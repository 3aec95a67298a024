"""How a character can stand in a record's raw bytes, in Hyperscan's syntax.

Encoders escape some characters as a matter of course, once for each level of JSON around them.
Those spellings are part of every hint. Any other escape is a `RARE_ESCAPE`, which has the value
decoded and looked at again.
"""

from collections.abc import Iterable
from functools import cache

from stream_sds.patterns.tree import Chars

_SHORT_ESCAPES = dict(zip(b'"/\b\f\n\r\t', '"/bfnrt', strict=True))
_OFTEN_ESCAPED = frozenset(range(32)) | frozenset(b"\"&'+/<=>`\x7f")
_BACKSLASH = ord("\\")
_STRAY_BYTE = 0x1A
_HIGH_BYTES = frozenset(range(128, 256))
_ESCAPE_BYTES = frozenset(b'\\"/nrtu0123456789abcdefABCDEF')
# The Kelvin sign and the long s match k and s when case is ignored. Spelling them out would cost
# every hint its literals.
FOLDED_TO_ASCII = "\u212a\u017f"
_FOLDED_CODES = frozenset(map(ord, FOLDED_TO_ASCII))


def byte_class(members: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for byte in sorted(members):
        if runs and runs[-1][1] == byte - 1:
            runs[-1][1] = byte
        else:
            runs.append([byte, byte])
    inside = "".join(f"\\x{a:02x}" if a == b else f"\\x{a:02x}-\\x{b:02x}" for a, b in runs)
    return inside if len(inside) == 4 else f"[{inside}]"


def _hex_digits(*digits: int) -> str:
    return byte_class({ord(case) for digit in digits for case in f"{digit:x}{digit:X}"})


def _ascii_codes(codes: frozenset[int]) -> str:
    """The four hex digits of any of these codes."""
    rows = (
        f"{row}{_hex_digits(*(code & 15 for code in codes if code >> 4 == row))}"
        for row in sorted({code >> 4 for code in codes})
    )
    return f"00(?:{'|'.join(rows)})"


RARE_ESCAPE = (
    rf"\\u(?:{_ascii_codes(frozenset(range(128)) - _OFTEN_ESCAPED)}"
    r"|[dD][89a-fA-F]|212[aA]|017[fF])"
)
FOLDED_LETTER = r"\xe2\x84\xaa|\xc5\xbf"


def _wide(chars: Chars) -> frozenset[int] | None:
    """The members past ASCII that need a spelling; None for too many."""
    if chars.others is None or _STRAY_BYTE in chars.ascii:
        return None
    return chars.others - _FOLDED_CODES


def is_plain(chars: Chars) -> bool:
    """Whether the character is always its one byte."""
    escapable = _OFTEN_ESCAPED | {_BACKSLASH}
    return _wide(chars) == frozenset() and bool(chars.ascii) and not chars.ascii & escapable


@cache
def spell(chars: Chars) -> str:
    """Every spelling of one character of the set."""
    raw = [byte_class(chars.ascii)] if chars.ascii else []
    escapes = []
    if short := [ord(_SHORT_ESCAPES[code]) for code in chars.ascii & _SHORT_ESCAPES.keys()]:
        escapes.append(byte_class(short))
    if _BACKSLASH in chars.ascii:
        escapes.append(r"\\")
    wide = _wide(chars)
    if wide is None:
        raw.append(r"[\x80-\xff]+")
        escapes.append("u[0-9a-fA-F]{4}")
    else:
        if chars.ascii & _OFTEN_ESCAPED:
            escapes.append("u" + _ascii_codes(chars.ascii & _OFTEN_ESCAPED))
        for code in sorted(wide):
            raw.append("".join(f"\\x{byte:02x}" for byte in chr(code).encode(errors="replace")))
            if code <= 0xFFFF:
                escapes.append("u" + "".join(_hex_digits(int(d, 16)) for d in f"{code:04x}"))
    if escapes:
        raw.append(rf"\\+(?:{'|'.join(escapes)})")
    return raw[0] if is_plain(chars) else f"(?:{'|'.join(raw) or FOLDED_LETTER})"


def spell_run(chars: Chars) -> str:
    """A class of all the bytes in a run of these characters: coarser than `spell`, but cheap."""
    high = frozenset() if _wide(chars) == frozenset() else _HIGH_BYTES
    return byte_class(chars.ascii | _ESCAPE_BYTES | high)
