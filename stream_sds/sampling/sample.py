"""A sample, and the ways to narrow one. Each takes no more from its source than it needs."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import astuple

from stream_sds.config.formats import FormatConfig
from stream_sds.document import Batch, Records
from stream_sds.document.formats import build_codec
from stream_sds.pipeline.screen import screen_contents, screen_sizes
from stream_sds.query import Condition


class Part(msgspec.Struct, frozen=True):
    """Records of one format."""

    format: FormatConfig
    records: Records

    def take(self, rows: Sequence[int]) -> "Part":
        columns = ([column[row] for row in rows] for column in astuple(self.records))
        return Part(self.format, Records(*columns))

    def decoded(self) -> Batch:
        """The records as the first step sees them. Those that no step would see have failed."""
        batch = Batch(
            self.records,
            "json" if self.format == "json" else "text" if self.format == "text" else "auto",
        )
        screen_sizes(batch)
        if codec := build_codec(self.format):
            codec.decode(batch)
        screen_contents(batch)
        return batch


def first(parts: Iterable[Part], limit: int) -> Iterator[Part]:
    for part in parts:
        yield part.take(range(limit)) if len(part.records) > limit else part
        if (limit := limit - len(part.records)) <= 0:
            return


def matching(parts: Iterable[Part], condition: Condition) -> Iterator[Part]:
    for part in parts:
        if condition.is_always:  # Records that cannot be read then belong in the sample too.
            yield part
            continue
        batch = part.decoded()
        if rows := condition.select(batch, batch.live(range(len(part.records)))):
            yield part.take(rows)


def portion_of(parts: Iterable[Part], portion: float) -> Iterator[Part]:
    """Chosen at random, since every tenth record could always be of one kind; but repeatably."""
    chooser, seen, taken = random.Random(0), 0, 0
    for part in parts:
        size = len(part.records)
        seen += size
        if count := min(size, math.ceil(round(seen * portion, 9)) - taken):
            taken += count
            yield part.take(sorted(chooser.sample(range(size), count)))
