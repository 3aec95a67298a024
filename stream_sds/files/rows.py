"""Where the rows of a CSV file end, given that a quoted cell may hold line breaks."""

import re
from functools import cache

from stream_sds.document.formats.delimited import OPEN_QUOTE, dialect


def split_rows(data: bytes, separator: str, newline: bytes) -> tuple[list[bytes], list[bytes]]:
    """The rows, and the ending of each."""
    found = _patterns(separator, newline)[0].findall(data)
    found.pop()  # The empty match at the very end.
    return [row for row, _ in found], [ending for _, ending in found]


def whole_rows(data: bytes, end: int, separator: str, newline: bytes) -> int:
    """Where the last row ends that more data cannot change."""
    if 34 not in data:
        return end
    found = _patterns(separator, newline)[1].match(data, 0, end)
    return found.end() if found else 0


@cache
def _patterns(separator: str, newline: bytes) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    cells = dialect(separator)
    escaped = re.escape(cells.separator)
    ending = rb"\r?\n" if newline == b"\n" else newline
    bare = rb"[^%b\r\n]*+(?:(?!%b)[\r\n][^%b\r\n]*+)*+" % (escaped, ending, escaped)

    def row(bare: bytes) -> bytes:
        cell = rb"(?>%b|%b)" % (cells.quoted, bare)
        return rb"%b(?:%b%b)*+" % (cell, escaped, cell)

    closed = rb"(?!%b%b\Z)%b" % (cells.padding, OPEN_QUOTE, bare)
    return (
        re.compile(rb"(%b)(%b|\Z)" % (row(bare), ending)),
        re.compile(rb"(?:%b%b)*" % (row(closed), ending)),
    )
