"""What `--from`, `--to` and `--partitions` ask for, and the offsets that it comes to."""

import re
from collections.abc import Iterable
from math import inf
from typing import Self

import msgspec
import structlog

from stream_sds.config.service import parse_time_ms
from stream_sds.document import Records
from stream_sds.errors import ConfigError, UserError
from stream_sds.runtime.cluster import Cluster, Offsets, Partition
from stream_sds.runtime.messages import Arrival

_NUMBER = r"[0-9]{1,18}"
_DURATION = re.compile(r"[0-9]+[smhd]")
_PARTITION_OFFSET = re.compile(rf"({_NUMBER}):({_NUMBER})")
_LOOKS_LIKE_A_TIME = 10**9

_log = structlog.get_logger()


class Bound(msgspec.Struct, frozen=True, omit_defaults=True):
    """At most one field is set. With none, the bound is the topic's own beginning or end."""

    time_ms: int | None = None
    ago: str | None = None
    offset: int | None = None
    offsets: dict[int, int] = {}
    """By partition."""

    @classmethod
    def parse(cls, text: str) -> Self:
        text = text.strip()
        if re.fullmatch(_NUMBER, text):
            return cls(offset=int(text))
        pairs = [_PARTITION_OFFSET.fullmatch(part.strip()) for part in text.split(",")]
        offsets = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
        if len(offsets) == len(pairs):
            return cls(offsets=offsets)
        try:
            time_ms = parse_time_ms(text)
        except ConfigError as error:
            raise UserError(
                f"{error} It may also be an offset, or one for each partition as in 0:150,2:90."
            ) from None
        return cls(ago=text) if _DURATION.fullmatch(text) else cls(time_ms=time_ms)

    def moment_ms(self) -> int | None:
        return parse_time_ms(self.ago) if self.ago else self.time_ms

    def offsets_in(self, partitions: Iterable[Partition]) -> Offsets:
        found = {partition: self.offsets.get(partition[1], self.offset) for partition in partitions}
        return {partition: offset for partition, offset in found.items() if offset is not None}


class Bounds(msgspec.Struct, frozen=True):
    start: Bound = Bound()
    end: Bound = Bound()
    partitions: tuple[int, ...] = ()
    """By default those that `start` and `end` name, or else all."""

    @property
    def numbers(self) -> set[int]:
        return set(self.partitions or (*self.start.offsets, *self.end.offsets))


class Span(msgspec.Struct, frozen=True):
    """Bounds, fixed. Starts and `since_ms` are included, ends and `until_ms` are not."""

    starts: Offsets
    ends: Offsets
    since_ms: int | None = None
    until_ms: int | None = None

    def left_from(self, positions: Offsets) -> Offsets:
        """How many offsets remain in each unfinished partition."""
        left = {p: end - positions.get(p, self.starts.get(p, 0)) for p, end in self.ends.items()}
        return {partition: count for partition, count in left.items() if count > 0}

    def clip(self, arrival: Arrival) -> Arrival:
        """Without what lies past the ends or outside the times."""
        ends, records = self.ends, arrival.records
        next_offsets = {p: min(n, ends[p]) for p, n in arrival.next_offsets.items() if p in ends}
        since_ms = -inf if self.since_ms is None else self.since_ms
        until_ms = inf if self.until_ms is None else self.until_ms
        times_ms = records.timestamps_ms
        if next_offsets == arrival.next_offsets and (
            not records or (since_ms <= min(times_ms) and max(times_ms) < until_ms)
        ):
            return arrival
        places = zip(records.topics, records.partitions, strict=True)
        columns = enumerate(zip(places, records.offsets, times_ms, strict=True))
        rows = [
            row
            for row, (partition, offset, time_ms) in columns
            if offset < ends.get(partition, 0) and since_ms <= time_ms < until_ms
        ]
        kept = Records(*([each[row] for row in rows] for each in msgspec.structs.astuple(records)))
        reasons = arrival.unreadable
        unreadable = {new: reasons[old] for new, old in enumerate(rows) if old in reasons}
        return Arrival(kept, next_offsets, unreadable)


def partitions_of(cluster: Cluster, topics: Iterable[str]) -> list[Partition]:
    return [(topic, n) for topic in topics for n in range(cluster.partition_count(topic))]


def fix_span(cluster: Cluster, topics: Iterable[str], bounds: Bounds) -> Span:
    partitions = _chosen_partitions(cluster, topics, bounds)
    firsts, lasts = cluster.first_offsets(partitions), cluster.end_offsets(partitions)
    since_ms, until_ms = bounds.start.moment_ms(), bounds.end.moment_ms()
    asked_starts, asked_ends = (b.offsets_in(partitions) for b in (bounds.start, bounds.end))
    if (since_ms is not None and until_ms is not None and since_ms >= until_ms) or any(
        start > asked_ends.get(partition, start) for partition, start in asked_starts.items()
    ):
        raise UserError("--from must come before --to.")
    # An end may lie beyond the topic's, within reason. Such a start would replay nothing.
    for bound, allowed in ((bounds.start, 0), (bounds.end, _LOOKS_LIKE_A_TIME)):
        if (bound.offset or 0) > max(allowed, *lasts.values()):
            raise UserError(
                f"No partition reaches the offset {bound.offset}. "
                "If it is a time, write it like 2026-01-31T09:00:00Z."
            )
    for partition, start in asked_starts.items():
        if start < firsts[partition]:
            _log.warning("older offsets have expired", partition=partition, first=firsts[partition])

    if since_ms is not None:
        asked_starts = lasts | cluster.offsets_at(partitions, since_ms)
    if until_ms is not None:
        # Producers' timestamps come in any order, so an older record may lie anywhere after.
        ordered = {topic for topic in topics if has_broker_timestamps(cluster, topic)}
        asked_ends = cluster.offsets_at((p for p in partitions if p[0] in ordered), until_ms)
    starts = {p: min(max(asked_starts.get(p, 0), firsts[p]), lasts[p]) for p in partitions}
    ends = {p: max(min(asked_ends.get(p, lasts[p]), lasts[p]), starts[p]) for p in partitions}
    return Span(starts, ends, since_ms, until_ms)


def has_broker_timestamps(cluster: Cluster, topic: str) -> bool:
    return cluster.topic_settings(topic).get("message.timestamp.type") == "LogAppendTime"


def _chosen_partitions(cluster: Cluster, topics: Iterable[str], bounds: Bounds) -> list[Partition]:
    chosen: list[Partition] = []
    for topic in topics:
        count = cluster.partition_count(topic)
        if not count:
            raise UserError(f"The topic {topic} does not exist.")
        highest = max((*bounds.partitions, *bounds.start.offsets, *bounds.end.offsets), default=0)
        if highest >= count:
            raise UserError(f"{topic} has no partition {highest}: its last is {count - 1}.")
        chosen += [(topic, number) for number in sorted(bounds.numbers or range(count))]
    return chosen
