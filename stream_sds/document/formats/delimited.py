"""CSV and TSV. The `csv` module is no use here: it cannot leave a cell's bytes as they were."""

import re
from collections.abc import Sequence
from functools import cache

from stream_sds.config.formats import Csv
from stream_sds.document.batch import Batch
from stream_sds.document.document import Document
from stream_sds.document.formats.codec import Encode, decode_values
from stream_sds.document.formats.members import changed_members, json_object
from stream_sds.document.sniff import BOM
from stream_sds.errors import RecordError

OPEN_QUOTE = rb'"(?:[^"]++|"")*+'
"""A quoted cell, all but its closing quote."""


class Dialect:
    """Cells as in RFC 4180. A quote is an ordinary character unless it encloses a whole cell."""

    def __init__(self, separator: str) -> None:
        self.separator = separator.encode()
        escaped = re.escape(self.separator)
        self.padding = b"" if separator == " " else rb" *+"
        self.quoted = rb'%b%b"%b(?=[%b\r\n]|\Z)' % (self.padding, OPEN_QUOTE, self.padding, escaped)
        self._find_cells = re.compile(
            rb"%b(?:(%b)|([^%b]*+))" % (escaped, self.quoted, escaped)
        ).findall
        self._needs_quotes = re.compile(rb'["\r\n%b]' % escaped).search

    def texts(self, row: bytes) -> list[bytes]:
        if 34 not in row:
            return row.split(self.separator)
        return [
            quoted.strip()[1:-1].replace(b'""', b'"') if quoted else bare
            for quoted, bare in self._find_cells(self.separator + row)
        ]

    def rewrite(self, row: bytes, texts: dict[int, bytes]) -> bytes:
        """Put `texts` in the cells at those positions. A quoted cell stays quoted."""
        cells = self._find_cells(self.separator + row)
        for index, text in texts.items():
            if cells[index][0] or self._needs_quotes(text):
                text = b'"%b"' % text.replace(b'"', b'""')
            cells[index] = (text,)
        return self.separator.join(map(b"".join, cells))


dialect = cache(Dialect)


class CsvCodec:
    has_fixed_fields = True

    def __init__(self, config: Csv) -> None:
        self._dialect = dialect(config.separator)
        self._columns = [name.encode("utf-8", "surrogateescape") for name in config.columns]
        self._names = _names(self._columns, len(self._columns))

    def decode(self, batch: Batch) -> Encode:
        return decode_values(batch, self._read, self._write)

    def _read(self, record: bytes) -> bytes:
        texts = self._dialect.texts(record.removeprefix(BOM).rstrip(b"\r\n"))
        width = len(self._names)
        if len(texts) == width:
            return json_object(self._names, texts)
        if width and any(map(bytes.strip, texts[width:])):
            # Its cells have probably slipped, so a step could miss the one that it names.
            raise RecordError(f"the row has {len(texts)} cells, but there are {width} columns")
        return json_object(_names(self._columns, len(texts)), texts)

    def _write(self, record: bytes, before: Document, after: Document) -> bytes:
        start, end = len(BOM) * record.startswith(BOM), len(record.rstrip(b"\r\n"))
        old = self._dialect.texts(record[start:end])
        changes = changed_members(before, after).items()
        texts = {index: member.text if member else b"" for index, member in changes}
        texts = {index: text for index, text in texts.items() if text != old[index]}
        return record[:start] + self._dialect.rewrite(record[start:end], texts) + record[end:]


def _names(columns: Sequence[bytes], count: int) -> tuple[bytes, ...]:
    padded = [*columns[:count], *[b""] * (count - len(columns))]
    return tuple(name or b"column_%d" % number for number, name in enumerate(padded, 1))
