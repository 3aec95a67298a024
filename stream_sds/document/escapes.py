"""Escaped text: decoding it, and finding where a decoded span stood in the original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

import msgspec

Splice = tuple[int, int, bytes]
"""Start, end and what to put there."""

JSON_ESCAPE = re.compile(
    rb"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[\\\"/bfnrt])"
)
_SHORT_ESCAPES = dict(zip(b'\\"/bfnrt', b'\\"/\b\f\n\r\t', strict=True))
_NEEDS_ESCAPE = re.compile(rb'[\x00-\x1f"\\]|\xed[\xa0-\xbf][\x80-\xbf]')
_needs_escape = re.compile(rb'[\x00-\x1f"\\\xed]').search
_decode_string = msgspec.json.Decoder(str).decode


class OffsetMap:
    """Maps offsets in decoded text back to the text with its escapes."""

    def __init__(
        self, escaped: bytes, escape: re.Pattern[bytes], decode: Callable[[bytes], bytes]
    ) -> None:
        self._starts: list[int] = []
        self._escapes: list[tuple[int, int, int]] = []
        saved = 0
        for found in escape.finditer(escaped):
            start, end = found.span()
            size = len(decode(found[0]))
            self._starts.append(start - saved)
            self._escapes.append((start - saved + size, start, end))
            saved += end - start - size

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The original of a decoded span. An edge inside an escape takes the whole escape."""
        if (index := bisect_right(self._starts, start) - 1) >= 0:
            decoded_end, first, last = self._escapes[index]
            start = first if start < decoded_end else last + start - decoded_end
        if (index := bisect_left(self._starts, end) - 1) >= 0:
            decoded_end, first, last = self._escapes[index]
            end = last + max(end - decoded_end, 0)
        return start, end


def decode_json_escape(escape: bytes) -> bytes:
    if len(escape) == 2:
        return bytes((_SHORT_ESCAPES[escape[1]],))
    units = bytes.fromhex(escape.replace(b"\\u", b"").decode())
    return units.decode("utf-16-be", "surrogatepass").encode("utf-8", "surrogatepass")


def unescape_json(inside: bytes) -> bytes:
    """The UTF-8 text of a JSON string's inside. Stray bytes and lone surrogates stay."""
    try:
        return _decode_string(b'"%b"' % inside).encode()
    except (msgspec.DecodeError, UnicodeError):
        return JSON_ESCAPE.sub(lambda found: decode_json_escape(found[0]), inside)


def escape_json(text: bytes) -> bytes:
    """The inside of a JSON string for UTF-8 text. Stray bytes stay as they are."""
    return _NEEDS_ESCAPE.sub(_escape_character, text) if _needs_escape(text) else text


def quote_json(text: bytes) -> bytes:
    return b'"%b"' % escape_json(text)


def json_span_mapper(inside: bytes) -> Callable[[int, int], tuple[int, int]]:
    """Maps spans of `unescape_json(inside)` back to `inside`, which must be valid JSON."""
    if b"\\u" in inside:
        return OffsetMap(inside, JSON_ESCAPE, decode_json_escape).span
    # Each escape is now two bytes for one, so counting those before an offset is enough.
    starts = list(accumulate(map(len, inside.replace(b"\\\\", b"\\_").split(b"\\")[:-1])))
    return lambda start, end: (start + bisect_left(starts, start), end + bisect_left(starts, end))


def apply_splices(data: bytes, splices: list[Splice]) -> bytes:
    """Apply splices sorted by start. One that starts inside an earlier one is left out."""
    pieces: list[bytes] = []
    position = 0
    for start, end, replacement in splices:
        if start >= position:
            pieces += (data[position:start], replacement)
            position = end
    pieces.append(data[position:])
    return b"".join(pieces)


def _escape_character(found: re.Match[bytes]) -> bytes:
    character = found[0].decode("utf-8", "surrogatepass")
    if character.isascii():
        return msgspec.json.encode(character)[1:-1]
    return b"\\u%04x" % ord(character)
