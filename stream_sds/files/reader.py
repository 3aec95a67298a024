"""Cuts a file into blocks of whole records, in constant memory."""

import os
from collections.abc import Iterator

from stream_sds.config.formats import Format, FormatConfig
from stream_sds.document import Records
from stream_sds.document.sniff import BOM
from stream_sds.errors import UserError
from stream_sds.files.blocks import Block, Split, table_of
from stream_sds.files.buffer import Buffer
from stream_sds.files.documents import opens_document, read_documents
from stream_sds.files.private_keys import unfinished_key_start
from stream_sds.files.rows import whole_rows
from stream_sds.files.streams import InputError, Source, content_suffix, open_source, read_chunks
from stream_sds.files.tables import ANY_HEADER, Header, read_head
from stream_sds.storage import Storage

_FORMATS: dict[str, FormatConfig] = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}


def read_records(
    location: str, format: FormatConfig = "auto"
) -> Iterator[tuple[FormatConfig, Records]]:
    """A file's records, each batch with the format to read it in. Offsets are line numbers."""
    try:
        with open_source(location, lambda: None) as source:
            for block in read_blocks(source, format_of(location, format)):
                if block.role in ("records", "elements") and (records := Split(block).records):
                    yield block.format, records
    except InputError as error:
        raise UserError(f"{location}: {error}") from None


def folder_names(location: str) -> list[str] | None:
    """The relative names of a folder's files; None when the location is not a folder."""
    if "://" not in location and not os.path.isdir(location):
        return None  # Decided without the storage library, which is slow to import.
    storage = Storage(location)
    return storage.data_names(location) if storage.is_folder(location) else None


def format_of(location: str, format: FormatConfig) -> FormatConfig:
    return _FORMATS.get(content_suffix(location), format) if format == "auto" else format


def read_blocks(
    source: Source, format: FormatConfig, header: Header = ANY_HEADER
) -> Iterator[Block]:
    buffer = Buffer(read_chunks(source))
    if buffer.data.startswith(BOM):
        yield Block(buffer.take(len(BOM)), 1, format, "punctuation")
    if format == "csv" or format == "tsv":
        table = yield from read_head(buffer, "," if format == "csv" else "\t", header)
        format = Format(csv=table)
    if format in ("auto", "json") and opens_document(buffer):
        yield from read_documents(buffer, format)
    else:
        yield from _read_lines(buffer, format)


def _read_lines(buffer: Buffer, format: FormatConfig) -> Iterator[Block]:
    table = table_of(format)
    newline = buffer.newline
    while buffer.data or not buffer.at_end:
        line, end = buffer.line, buffer.whole_lines
        if table and not buffer.at_end:
            end = whole_rows(buffer.data, end, table.separator, newline)
        elif not buffer.at_end:
            end = unfinished_key_start(buffer.data, end, newline)
        if end:
            yield Block(buffer.take(end), line, format, newline=newline)
        elif buffer.is_overfull and table and newline in buffer.data:
            raise InputError(
                f"line {line}: a row over 16 MiB, so the rest is withheld. Is a quote left open?"
            )
        elif buffer.is_overfull and newline in buffer.data:
            yield Block(buffer.take(buffer.whole_lines), line, format, newline=newline)
        elif buffer.is_overfull:
            yield buffer.take_overlong_line(format)
            continue
        if not buffer.at_end:
            buffer.fill()
