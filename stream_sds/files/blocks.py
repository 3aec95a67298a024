"""A block is a run of whole records as they stand in a file, with all that lies between them."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import accumulate, chain, repeat
from typing import Literal

import msgspec

from stream_sds.config.formats import Csv, Format, FormatConfig
from stream_sds.document import Records
from stream_sds.files.private_keys import join_private_keys
from stream_sds.files.rows import split_rows

Role = Literal["records", "elements", "title", "header", "punctuation"]


class Block(msgspec.Struct):
    data: bytes
    first_line: int
    format: FormatConfig
    role: Role = "records"
    newline: bytes = b"\n"
    pieces: list[bytes] | None = None
    """In place of `data`, where finding the block's end took finding each record.

    Records alternate with what follows them; elements follow their comma and indentation.
    """


def table_of(format: FormatConfig) -> Csv | None:
    return format.csv if isinstance(format, Format) else None


def _lines(data: bytes) -> list[bytes]:
    """`data.split(b"\\n")` in a third of the time, since a stream finds its lines with memchr."""
    lines = list(map(bytes.removesuffix, BytesIO(data), repeat(b"\n")))
    if data[-1:] in (b"\n", b""):
        lines.append(b"")
    return lines


class Split:
    """A block's records, and the means to put others in their places."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._glue: list[bytes] | None = None
        """What goes with each item. None when that is `_ending` for all of them."""
        self._ending = b"\r\n" if block.newline == b"\n" and 13 in block.data else block.newline
        self._holds_key = False
        table = table_of(block.format)
        self._items = items = self._cut(table)
        self._places: Sequence[int] = range(len(items))
        empty_row = table.separator.encode() * (len(table.columns) - 1) if table else b""
        if not all(items) or any(map(bytes.isspace, items)) or (empty_row and empty_row in items):
            self._places = [
                place for place, item in enumerate(items) if item.strip() and item != empty_row
            ]
            items = [items[place] for place in self._places]
        self.records = Records.of(items, first=block.first_line)
        if self._glue is not None or items is not self._items:
            lines = self._line_numbers()
            self.records.offsets = [lines[place] for place in self._places]

    def join(self, rows: Sequence[int], values: list[bytes]) -> bytes:
        """The block with `values` for those rows, and without its other records."""
        if self._glue is None and len(self._places) == len(self._items):
            return self._ending.join([*values, b""])
        items: list[bytes | None] = list(self._items)
        for place in self._places:
            items[place] = None
        for row, value in zip(rows, values, strict=True):
            if self._holds_key:
                # Blank lines stand in for those of a key, so that later ones keep their numbers.
                original, newline = self._items[self._places[row]], self._block.newline
                value += self._ending * (original.count(newline) - value.count(newline))
            items[self._places[row]] = value
        pairs = zip(items, self._glue or repeat(self._ending), strict=False)
        if self._block.role == "elements":
            return b"".join([glue + item for item, glue in pairs if item is not None])
        return b"".join([item + glue for item, glue in pairs if item is not None])

    def _cut(self, table: Csv | None) -> list[bytes]:
        block = self._block
        data, newline = block.data, block.newline
        if block.pieces is not None:
            items, self._glue = block.pieces[::2], block.pieces[1::2]
            if block.role == "elements":
                items, self._glue = self._glue, items
            return items
        if table and 34 in data:
            items, self._glue = split_rows(data, table.separator, newline)
            return items
        items = _lines(data) if newline == b"\n" else data.split(newline)
        last = items.pop()
        if self._ending != newline:
            if not all(map(bytes.endswith, items, repeat(b"\r"))):
                self._glue = [b"\r\n" if item.endswith(b"\r") else b"\n" for item in items]
            items = list(map(bytes.removesuffix, items, repeat(b"\r")))
        if last:
            self._glue = [*self._endings(items), b""]
            items.append(last)
        if not table and (joined := join_private_keys(data, items, self._endings(items))):
            items, self._glue = joined
            self._holds_key = True
        return items

    def _endings(self, items: list[bytes]) -> Iterable[bytes]:
        return repeat(self._ending, len(items)) if self._glue is None else self._glue

    def _line_numbers(self) -> list[int]:
        pairs: Iterable[tuple[bytes, bytes]] = zip(
            self._items, self._endings(self._items), strict=True
        )
        glue_first = self._block.role == "elements"
        pieces = chain.from_iterable(map(reversed, pairs) if glue_first else pairs)
        breaks = map(bytes.count, pieces, repeat(self._block.newline))
        return list(accumulate(breaks, initial=self._block.first_line))[glue_first::2]
