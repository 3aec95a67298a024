"""Runs a pipeline over one block."""

from typing import cast

import msgspec

from stream_sds.config.formats import FormatConfig
from stream_sds.document import Document, Records
from stream_sds.document.formats.delimited import dialect
from stream_sds.document.formats.members import changed_members, json_object
from stream_sds.files.blocks import Block, Split, table_of
from stream_sds.pipeline import Pipeline


class Scrubbed(msgspec.Struct):
    data: bytes
    withheld: list[tuple[int, str]] = []
    """Line numbers with reasons."""


class Scrubber:
    """`pipeline` must have a single sink."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = self._formatted = pipeline
        self._format: FormatConfig | None = None

    def scrub(self, block: Block) -> Scrubbed:
        if block.role == "punctuation":
            return Scrubbed(block.data)
        if block.role == "header" and (table := table_of(block.format)):
            return self._scrub_header(block, table.separator)
        if block.format != self._format:
            self._format, self._formatted = block.format, self._pipeline.with_format(block.format)
        pipeline = self._formatted.unfiltered() if block.role == "title" else self._formatted
        split = Split(block)
        outcome = pipeline.process(split.records)
        lines = split.records.offsets
        withheld = [(lines[row], reason) for row, reason in sorted(outcome.failures.items())]
        if not outcome.outputs:
            return Scrubbed(split.join([], []), withheld)
        output = outcome.outputs[0]
        return Scrubbed(split.join(output.rows, cast(list[bytes], output.values)), withheld)

    def _scrub_header(self, block: Block, separator: str) -> Scrubbed:
        """Names are scanned as an event's keys are: this may be a row of data after all."""
        row = block.data.rstrip(b"\r\n")
        cells = dialect(separator)
        names = tuple(map(bytes.strip, cells.texts(row)))
        event = json_object(names, [b"#%d" % index for index in range(len(names))])
        outcome = self._pipeline.with_format("json").unfiltered().process(Records.of([event]))
        values = [value for output in outcome.outputs for value in output.values if value]
        if not values:
            reason = outcome.failures.get(0, "a rule dropped the header row")
            return Scrubbed(b"", [(block.first_line, reason)])
        changes = changed_members(Document(event), Document(values[0])).items()
        renamed = {at: new.name for at, new in changes if new and new.name != names[at]}
        return Scrubbed(cells.rewrite(row, renamed) + block.data[len(row) :])
