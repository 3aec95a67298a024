"""The part of a file that has been read but not yet cut into blocks."""

from collections.abc import Iterator

from stream_sds.config.formats import FormatConfig
from stream_sds.files.blocks import Block
from stream_sds.pipeline.screen import MAX_RECORD_BYTES

_FIRST_LINE_BYTES = 64 * 1024
"""With no line feed in this much, carriage returns end the lines, as on an old Mac."""


class Buffer:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self.data = b""
        self.at_end = False
        self.line = 1
        """The number of the line in which `data` starts."""
        self.newline = b"\n"
        while not (self.at_end or 10 in self.data or len(self.data) > _FIRST_LINE_BYTES):
            self.fill()
        if 10 not in self.data and 13 in self.data:
            self.newline = b"\r"

    @property
    def is_overfull(self) -> bool:
        """Whether a record that starts at the front and has not ended yet is past the limit."""
        return len(self.data) > MAX_RECORD_BYTES + len(b"\r")

    @property
    def whole_lines(self) -> int:
        """Where the last complete line ends."""
        return len(self.data) if self.at_end else self.data.rfind(self.newline) + 1

    def fill(self) -> None:
        chunk = next(self._chunks, b"")
        self.at_end = not chunk
        self.data += chunk

    def take(self, size: int) -> bytes:
        taken, self.data = self.data[:size], self.data[size:]
        # `replace` searches with memchr, several times faster than `count`.
        self.line += len(taken) - len(taken.replace(self.newline, b""))
        return taken

    def take_overlong_line(self, format: FormatConfig) -> Block:
        """Skip the rest of the line, and give just enough of it for a pipeline to refuse."""
        pieces = [self.data[: MAX_RECORD_BYTES + 2], self.newline]
        block = Block(b"", self.line, format, pieces=pieces)
        while self.newline not in self.data and not self.at_end:
            self.data = b""
            self.fill()
        self.take(self.data.find(self.newline) + 1 or len(self.data))
        return block
