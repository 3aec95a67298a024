"""Turns a sample into the text that the page opens with."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from stream_sds.config.formats import Format, FormatConfig, FormatName
from stream_sds.document import Records
from stream_sds.document.formats.delimited import dialect
from stream_sds.files.blocks import table_of
from stream_sds.preview.difference import readable
from stream_sds.preview.editor.messages import Captured
from stream_sds.sampling.sample import Part

EXAMPLE_CONFIG = Path(__file__).with_name("example.yaml")
EXAMPLE_SAMPLE = Path(__file__).with_name("example.txt")

_LINE_ESCAPES = str.maketrans({"\n": r"\n", "\r": r"\r", "\0": r"\x00"})


class Opening(msgspec.Struct):
    text: str
    format: FormatName | None
    captured: Captured


def needs_registry(format: FormatConfig) -> bool:
    return isinstance(format, Format) and format.schema_registry is not None


def open_sample(parts: Sequence[Part], configured: FormatConfig) -> Opening:
    """A record a line. What a line cannot hold, such as the key, stays in `captured`."""
    columns = zip(*(astuple(_offline(part)) for part in parts), strict=True)
    records = Records(*(list(chain(*each)) for each in columns)) if parts else Records.of([])
    lines = list(map(_line, records.values))
    format = parts[0].format if parts else configured
    header, name = [], format if format != configured and isinstance(format, str) else None
    if format != configured and (table := table_of(format)):
        names = {at: name.encode(errors="replace") for at, name in enumerate(table.columns)}
        blank_row = table.separator.encode() * (len(names) - 1)
        header, name = [dialect(table.separator).rewrite(blank_row, names)], "csv"
    text = b"".join(line + b"\n" for line in header + lines).decode()
    return Opening(text, name, Captured(lines, records))


def _offline(part: Part) -> Records:
    """The sandbox may not ask a schema registry, so it gets such records decoded."""
    if not needs_registry(part.format):
        return part.records
    batch = part.decoded()
    return replace(part.records, values=batch.values, keys=batch.keys)


def _line(value: bytes | None) -> bytes:
    if value is None or not value.strip():
        return b"(tombstone)" if value is None else b"(blank)"
    if b"\n" in value and readable(value, "auto").is_json:
        value = b" ".join(map(bytes.strip, value.splitlines()))
    text = value.decode(errors="backslashreplace").translate(_LINE_ESCAPES)
    return text.encode()
