"""Records as CSV rows whose cells no spreadsheet takes for formulas."""

import re
from collections.abc import Sequence

import msgspec

from stream_sds.document import Document, FieldPath
from stream_sds.document.escapes import unescape_json
from stream_sds.errors import RecordError

_QUOTE, _BACKSLASH = b'"\\'
_decode_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_FORMULA = re.compile(rb"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(rb"[+-][0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
# A spreadsheet may split on semicolons or tabs, and an unquoted cell would then start a new one.
_NEED_QUOTES = b'",;\t\r\n'


class CsvLines:
    def __init__(self, columns: Sequence[str]) -> None:
        self._fields = [FieldPath.parse(column) for column in columns]
        self._keys = [keys for field in self._fields if (keys := field.keys)]
        self.header = b",".join(_cell(column.encode()) for column in columns)

    def line(self, value: bytes | None) -> bytes:
        """The record's row, without its line ending. RecordError if it has none."""
        if value is None:
            raise RecordError("a tombstone has no CSV row")
        texts = self._decode_texts(value)
        if texts is None:
            document = Document(value)
            texts = [_text(document, field) for field in self._fields]
        if texts.count(None) == len(texts):
            raise RecordError("the record has none of the CSV sink's columns")
        # Readers skip a blank line, so a lone empty cell is quoted.
        return b",".join([_cell(text) if text else b"" for text in texts]) or b'""'

    def _decode_texts(self, value: bytes) -> list[bytes | None] | None:
        """The quick way, for strict JSON in which every column is reached through objects."""
        if len(self._keys) < len(self._fields):
            return None
        texts: list[bytes | None] = []
        try:
            members = _decode_members(value)
            for first, *others in self._keys:
                raw = members.get(first)
                for key in others:
                    raw = None if raw is None else _decode_members(raw).get(key)
                texts.append(None if raw is None else _as_text(bytes(raw)))
        except (ValueError, RecursionError):
            return None
        return texts


def _text(document: Document, field: FieldPath) -> bytes | None:
    nodes = document.find(field)
    if len(nodes) > 1:
        return b"[%b]" % b",".join(map(document.raw, nodes))
    if not nodes:
        return None
    return _as_text(document.raw(nodes[0])) if document.is_json else document.data


def _as_text(json: bytes) -> bytes:
    if json[0] != _QUOTE:
        return b"" if json == b"null" else json
    return unescape_json(json[1:-1]) if _BACKSLASH in json else json[1:-1]


def _cell(text: bytes) -> bytes:
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = b"'" + text
    is_plain = len(text.translate(None, _NEED_QUOTES)) == len(text)
    return text if is_plain else b'"%b"' % text.replace(b'"', b'""')
