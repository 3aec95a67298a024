"""What became of a batch. Plain data, so that it can pass between processes."""

import msgspec

from stream_sds.document import Finding, Headers
from stream_sds.pipeline.sightings import Sightings


class Output(msgspec.Struct):
    """The records for one sink, in source order. The lists run in parallel."""

    sink: int
    """An index into the pipeline's `sinks`."""
    rows: list[int]
    """Indexes into the source records, which hold the partition, offset and timestamp."""
    values: list[bytes | None]
    keys: list[bytes | None]
    headers: list[Headers | None]
    _sizes: tuple[int, int] | None = None

    def measure(self) -> tuple[int, int]:
        """The bytes of all values, and of the longest value and the longest key together."""
        if self._sizes is None:
            sizes = list(map(len, filter(None, self.values)))
            longest_key = max(map(len, filter(None, self.keys)), default=0)
            self._sizes = sum(sizes), max(sizes, default=0) + longest_key
        return self._sizes


class Outcome(msgspec.Struct):
    """Each source row is in an output, among the failures, or discarded."""

    outputs: list[Output]
    failures: dict[int, str]
    """The dead letters' reasons, by row."""
    discarded: dict[int, str]
    """The names of the filters that threw rows away, by row."""
    filtered: dict[str, int]
    """How many records each filter sent to the filter sink."""
    matches: dict[str, int]
    """How many matches each rule had."""
    findings: dict[int, list[Finding]] | None = None
    """By row, when they were asked for."""
    sightings: Sightings = {}
    """The findings summed, from a pipeline that is `summarising`."""
