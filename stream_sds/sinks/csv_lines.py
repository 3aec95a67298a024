"""Records as CSV rows whose cells no spreadsheet takes for formulas."""

import re
from collections.abc import Sequence

from stream_sds.document import Document, FieldPath
from stream_sds.errors import RecordError

_FORMULA = re.compile(rb"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(rb"[+-][0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
# A spreadsheet may split on semicolons or tabs, and an unquoted cell would then start a new one.
_NEEDS_QUOTES = re.compile(rb'[",;\t\r\n]')


class CsvLines:
    def __init__(self, columns: Sequence[str]) -> None:
        self._fields = [FieldPath.parse(column) for column in columns]
        self.header = b",".join(_cell(column.encode()) for column in columns)

    def line(self, value: bytes | None) -> bytes:
        """The record's row, without its line ending. RecordError if it has none."""
        if value is None:
            raise RecordError("a tombstone has no CSV row")
        document = Document(value)
        texts = [_text(document, field) for field in self._fields]
        if texts.count(None) == len(texts):
            raise RecordError("the record has none of the CSV sink's columns")
        # Readers skip a blank line, so a lone empty cell is quoted.
        return b",".join([_cell(text) if text else b"" for text in texts]) or b'""'


def _text(document: Document, field: FieldPath) -> bytes | None:
    nodes = document.find(field)
    if len(nodes) > 1:
        return b"[%b]" % b",".join(map(document.raw, nodes))
    if not nodes:
        return None
    return b"" if nodes[0].kind == "null" else document.text(nodes[0])


def _cell(text: bytes) -> bytes:
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = b"'" + text
    return b'"%b"' % text.replace(b'"', b'""') if _NEEDS_QUOTES.search(text) else text
