"""RE2 through pyre2: bytes in, UTF-8 mode, and never a backtracking engine."""

import re
from collections.abc import Iterator
from typing import Protocol, cast

import re2

from stream_sds.errors import ConfigError

# A ceiling for the program and its lazily built DFA, not an allocation.
_MAX_MEMORY_BYTES = 128 << 20
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

re2.set_fallback_notification(re2.FALLBACK_EXCEPTION)


class Match(Protocol):
    """Offsets count bytes. A group that took no part is None, at (-1, -1)."""

    def span(self, group: int = 0, /) -> tuple[int, int]: ...
    def start(self, group: int = 0, /) -> int: ...
    def end(self, group: int = 0, /) -> int: ...
    def group(self, group: int = 0, /) -> bytes | None: ...
    def groups(self) -> tuple[bytes | None, ...]: ...


class Regex(Protocol):
    """Subjects must be valid UTF-8: see `matchable`."""

    def search(self, text: bytes, pos: int = 0, endpos: int = -1, /) -> Match | None: ...
    def match(self, text: bytes, pos: int = 0, endpos: int = -1, /) -> Match | None: ...
    def fullmatch(self, text: bytes, pos: int = 0, endpos: int = -1, /) -> Match | None: ...
    def finditer(self, text: bytes, pos: int = 0, endpos: int = -1, /) -> Iterator[Match]: ...
    def contains(self, text: bytes, pos: int = 0, endpos: int = -1, /) -> bool: ...


def compile_re2(re2_source: str) -> Regex:
    """Compile what `to_re2` wrote.

    pyre2 rewrites the source first: it widens `\\d`, `\\s` and `\\w` to Unicode and refuses
    `\\x{...}` outside a class. `to_re2` writes none of these.
    """
    try:
        return cast(Regex, re2.compile(re2_source.encode(), re2.UNICODE, _MAX_MEMORY_BYTES))
    except re2.error as error:
        raise ConfigError(f"RE2 cannot compile the pattern: {error}") from None


def compile_bytes(re2_source: str) -> Regex:
    """Compile a pattern of ours in which every byte is a character."""
    return cast(Regex, re2.compile(re2_source.encode(), 0, _MAX_MEMORY_BYTES))


def matchable(text: bytes) -> bytes:
    """The text with each byte that is not UTF-8 as 0x1A, since in RE2 not even `.` matches one."""
    if not text.isascii():
        try:
            text.decode()
        except UnicodeDecodeError:
            return _STRAY_BYTE.sub("\x1a", text.decode(errors="surrogateescape")).encode()
    return text
