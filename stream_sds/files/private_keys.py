"""A private key in a text file spans lines, and no rule could tell one of them from noise."""

import re
from collections.abc import Iterable

from stream_sds.patterns.engine import compile_bytes

MAX_KEY_BYTES = 64 * 1024

_BEGIN = re.compile(rb"BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY|PuTTY-User-Key-File-")
_END = re.compile(rb"END [A-Z0-9 ]{0,40}PRIVATE KEY|Private-MAC: ")
_FULL_LINE = re.compile(rb"[A-Za-z0-9+/]{40}")
_LAST_LINE_AFTER_PREFIX = re.compile(rb"\s(?:[A-Za-z0-9+/=]{4})++\s*+$")
_SHORT_LINE_OR_HEADER = re.compile(
    rb"^[\s\"']*+[A-Za-z0-9+/=]*+(?:\\n)?[\s\"'+,\\]*+$"
    rb"|(?:Proc-Type|DEK-Info|Version|Comment|Encryption|-Lines|Key-Derivation|Argon2-\w++): "
)
_MAX_LINE_BYTES = 1024
# RE2 skips from one P to the next, several times faster than `in` searches.
_may_hold_key = compile_bytes("P(?:RIVATE KEY|uTTY-User-Key-File-)").contains


def unfinished_key_start(data: bytes, end: int, newline: bytes) -> int:
    """Where a key starts that may go on past `end`; otherwise `end`."""
    first = max(end - MAX_KEY_BYTES, 0)
    if not _may_hold_key(data[first:end]):
        return end
    begins = [found.start() for found in _BEGIN.finditer(data, first, end)]
    if not begins:
        return end
    start = data.rfind(newline, 0, begins[-1]) + 1
    lines = data[start:end].splitlines()
    is_open = _opens(lines[0]) and _last_line(lines, 0) == len(lines) - 1
    return start if is_open and not (len(lines) > 1 and _END.search(lines[-1])) else end


def join_private_keys(
    data: bytes, lines: list[bytes], endings: Iterable[bytes]
) -> tuple[list[bytes], list[bytes]] | None:
    """The lines of `data` and their endings, with each key as one. None when there is no key."""
    if not _may_hold_key(data):
        return None
    ends = list(endings)
    items, glue = [], []
    index = 0
    while index < len(lines):
        last = _last_line(lines, index) if _opens(lines[index]) else index
        inner = (lines[at] + ends[at] for at in range(index, last))
        items.append(b"".join(inner) + lines[last])
        glue.append(ends[last])
        index = last + 1
    return items, glue


def _opens(line: bytes) -> bool:
    if not _may_hold_key(line) or (line.startswith(b"{") and line.rstrip().endswith(b"}")):
        return False
    begins = list(_BEGIN.finditer(line))
    return bool(begins) and not _END.search(line, begins[-1].end())


def _last_line(lines: list[bytes], first: int) -> int:
    size = 0
    for index in range(first + 1, len(lines)):
        line = lines[index]
        size += len(line) + 1
        if size > MAX_KEY_BYTES or len(line) > _MAX_LINE_BYTES or line.startswith(b"{"):
            return index - 1
        if _END.search(line) and not _opens(line):
            return index
        is_base64 = _FULL_LINE.search(line) or (
            _FULL_LINE.search(lines[index - 1]) and _LAST_LINE_AFTER_PREFIX.search(line)
        )
        if not (is_base64 or _SHORT_LINE_OR_HEADER.search(line) or _END.search(line)):
            return index - 1
    return len(lines) - 1
