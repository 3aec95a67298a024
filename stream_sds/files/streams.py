"""Bytes from a file, a pipe or S3, and compression in both directions."""

import importlib
import os
import re
import select
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import IO, Any

from stream_sds.errors import UserError
from stream_sds.storage import Storage
from stream_sds.zstd import zstd

STDIN = "-"
BLOCK_BYTES = 1 << 20

_GATHER_SECONDS = 0.02
_HEAD_BYTES = 10
_LIBRARIES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": zstd.__name__}
_COMPRESSED = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd)"
)
_NOT_TEXT = {
    rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|\0?(?:[ -~]\0){3}": "UTF-16 or UTF-32. Save it as UTF-8",
    rb"PK\x03\x04": "a zip archive or a spreadsheet. Unpack it, or save it as CSV",
    rb"PAR1\x15|Obj\x01": "Parquet or an Avro container. Export it as JSON lines or CSV",
}


class InputError(UserError):
    """The rest of a file cannot be read. The message does not name the file."""


class Source:
    """A stream whose `read` gives what has arrived, without waiting for all that was asked for."""

    def __init__(self, stream: IO[bytes], before_waiting: Callable[[], None]) -> None:
        self._stream = stream
        self._before_waiting = before_waiting
        self._pipe: int | None = None
        self._unread = b""
        self.size: int | None = getattr(stream, "size", None)
        self.position = 0
        with suppress(OSError):  # S3 has no descriptor.
            status = os.fstat(stream.fileno())
            if stat.S_ISREG(status.st_mode):
                self.size = status.st_size
            else:
                self._pipe = stream.fileno()

    def peek(self) -> bytes:
        """Enough of the start to tell what the stream is."""
        head = b""
        while len(head) < _HEAD_BYTES and b"\n" not in head and (more := self.read(BLOCK_BYTES)):
            head += more
        self._unread = head
        return head

    def read(self, size: int) -> bytes:
        if self._unread:
            data, self._unread = self._unread[:size], self._unread[size:]
            return data
        if self._pipe is not None and not _is_ready(self._pipe, _GATHER_SECONDS):
            self._before_waiting()
        try:
            data = self._stream.read(size) if self._pipe is None else _gather(self._pipe, size)
        except Exception as error:  # botocore's errors share no base class with the system's.
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise InputError(f"reading failed ({cause}).") from None
        self.position += len(data)
        return data


@contextmanager
def open_source(location: str, before_waiting: Callable[[], None]) -> Iterator[Source]:
    """`before_waiting` is called when a pipe has nothing to give for now."""
    with ExitStack() as stack:
        stream: IO[bytes]
        if location == STDIN:
            stream = sys.stdin.buffer
        elif "://" in location:
            stream = stack.enter_context(Storage(location).open(location))
        else:
            try:
                stream = stack.enter_context(open(location, "rb"))
            except OSError as error:
                raise InputError(f"{error.strerror}.") from None
        yield Source(stream, before_waiting)


def read_chunks(source: Source) -> Iterator[bytes]:
    """The stream's text, decompressed if need be."""
    compressed = _COMPRESSED.match(source.peek())
    if compressed:
        chunks = _decompress(source, f".{compressed.lastgroup}")
    else:
        chunks = iter(lambda: source.read(BLOCK_BYTES), b"")
    first = next(chunks, b"")
    for marks, problem in _NOT_TEXT.items():
        if re.match(marks, first):
            raise InputError(f"the file is {problem}.")
    if first:
        yield first
        yield from chunks


def compressing(stream: IO[bytes], name: str) -> Any:
    """A context in which writes to `stream` are compressed as the end of `name` asks."""
    library = _LIBRARIES.get(os.path.splitext(name)[1].lower())
    if library is None:
        return nullcontext(stream)
    options = {"compresslevel": 6} if library == "gzip" else {}
    return importlib.import_module(library).open(stream, "wb", **options)


def content_suffix(name: str) -> str:
    """`.csv` for `people.CSV.gz`."""
    stem, suffix = os.path.splitext(name.lower())
    return os.path.splitext(stem)[1] if suffix in _LIBRARIES else suffix


def _decompress(source: Source, suffix: str) -> Iterator[bytes]:
    module = importlib.import_module(_LIBRARIES[suffix])
    try:
        with module.open(source, "rb") as stream:
            while chunk := stream.read(BLOCK_BYTES):
                yield chunk
    except UserError:
        raise
    except Exception:  # Each library has errors of its own, and some quote the data.
        raise InputError(f"the {suffix} data is damaged or cut short.") from None


def _is_ready(pipe: int, timeout_seconds: float) -> bool:
    return timeout_seconds > 0 and bool(select.select([pipe], [], [], timeout_seconds)[0])


def _gather(pipe: int, size: int) -> bytes:
    """Wait for some bytes, then a moment for more: a pipe holds too little for a good batch."""
    parts = [os.read(pipe, size)]
    deadline = time.monotonic() + _GATHER_SECONDS
    while parts[-1] and (size := size - len(parts[-1])):
        if not _is_ready(pipe, deadline - time.monotonic()):
            break
        parts.append(os.read(pipe, size))
    return b"".join(parts)
