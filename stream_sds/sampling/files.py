"""Samples from files and pasted text, cut into records exactly as `scan` cuts them."""

import io
from collections.abc import Iterator

from stream_sds.config.formats import Csv, Format, FormatConfig
from stream_sds.errors import UserError
from stream_sds.files.blocks import Split
from stream_sds.files.reader import format_of, read_blocks
from stream_sds.files.streams import STDIN, InputError, Source, open_source, read_chunks
from stream_sds.files.tables import Header
from stream_sds.sampling import saved
from stream_sds.sampling.sample import Part


def read_file(
    location: str, format: FormatConfig | None, configured: FormatConfig, header: Header
) -> Iterator[Part]:
    """In `format`; failing that, in the one that the name suggests, or else the configured one."""
    if (suggested := format_of(location, "auto")) != "auto":
        format = format or suggested
    try:
        with open_source(location, lambda: None) as source:
            if source.peek().startswith(saved.SIGNATURE):
                yield Part(format or configured, saved.decode(b"".join(read_chunks(source))))
            else:
                yield from _parts(source, format, configured, header)
    except InputError as error:
        raise UserError(f"{'stdin' if location == STDIN else location}: {error}") from None


def read_text(
    text: bytes, format: FormatConfig | None, configured: FormatConfig, header: Header
) -> Iterator[Part]:
    return _parts(Source(io.BytesIO(text), lambda: None), format, configured, header)


def _parts(
    source: Source, format: FormatConfig | None, configured: FormatConfig, header: Header
) -> Iterator[Part]:
    # A pipeline's records have no header row.
    if configured == "csv" or configured == "tsv":
        configured = Format(csv=Csv(separator="," if configured == "csv" else "\t"))
    for block in read_blocks(source, format or configured, header):
        if block.role in ("records", "elements") and (records := Split(block).records):
            yield Part(block.format, records)
