"""Lines of text as a source format: steps see the fields, and the line leaves."""

import re

from stream_sds.config.formats import LineFormat
from stream_sds.document.batch import Batch
from stream_sds.document.document import Document
from stream_sds.document.escapes import Splice, quote_json
from stream_sds.document.formats.codec import Encode, decode_values
from stream_sds.document.formats.layouts import AccessLogParser, SyslogParser
from stream_sds.document.formats.members import Changes, changed_members, read_members
from stream_sds.document.formats.merge import merge_edits
from stream_sds.document.formats.parsers import KeyValueParser, Parser

PARSERS: dict[LineFormat, type[Parser]] = {
    "key_value": KeyValueParser,
    "access_log": AccessLogParser,
    "syslog": SyslogParser,
}
_NOT_PUNCTUATION = re.compile(rb"[^\s<>\[\]:,;&]+")


class LineCodec:
    """A line with text between its fields is also seen whole, as the field `_raw`.

    A match may lie in that text, start in a field and end outside it, or have its keyword there.
    """

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.has_fixed_fields = bool(parser.names)

    def decode(self, batch: Batch) -> Encode:
        return decode_values(batch, self._read, self._write)

    def _read(self, line: bytes) -> bytes:
        fields = self._parser.read(line)
        if fields is None:
            # It reads as broken JSON: scanned whole, and refused by a step that names a field.
            return line
        if self._parser.has_free_text(line):
            return b'%b,"_raw":%b}' % (fields[:-1], quote_json(line))
        return fields

    def _write(self, line: bytes, before: Document, after: Document) -> bytes:
        if before.data is line:
            return after.data
        changes = changed_members(before, after)
        edited = line
        if self._parser.has_free_text(line):
            *fields, _ = read_members(before, before.root)
            if len(fields) in changes:
                whole = changes.pop(len(fields))
                if whole is None:
                    every_field: Changes = dict(enumerate(fields))
                    return _without_free_text(line, self._parser.write(line, every_field | changes))
                edited = whole.text
        return merge_edits(line, self._parser.write(line, changes), edited)


def _without_free_text(line: bytes, fields: list[Splice]) -> bytes:
    """What is left of a line whose `_raw` was removed, as by a list of the fields to keep."""
    pieces = []
    position = 0
    for start, end, text in fields:
        pieces += [_NOT_PUNCTUATION.sub(b"", line[position:start]), text]
        position = end
    return b"".join(pieces).strip()
