"""Gives a downstream group offsets in a replay's target, at the place where it left the old one."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.cluster import Cluster, Offsets, Partition, offsets_of
from stream_sds.runtime.replay.alignment import Mark, Unclear, count_read, without_tail
from stream_sds.runtime.replay.bounds import Span, partitions_of
from stream_sds.runtime.replay.cutover import live_frontier, positions
from stream_sds.runtime.replay.groups import offsets_at_rest, set_offsets
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.replay.state import State

_CONTEXT_OFFSETS = 200
# Timestamps come in any order, so a search goes on until this many in a row are later.
_LOOKAHEAD_RECORDS = 5000


class Translator:
    """`pipeline` is the one that the replay ran. Any method may raise KafkaException."""

    def __init__(self, cluster: Cluster, config: Config, state: State, pipeline: Pipeline) -> None:
        self._cluster = cluster
        self._config = config
        self._state = state
        self._pipeline = pipeline

    def translate(self, group: str) -> Offsets:
        """Returns what it has committed. Offsets that the group has in the target never move."""
        cluster, state, target = self._cluster, self._state, self._state.terms.target
        if group == self._config.group:
            raise UserError(
                f"{group} is the live service's own group. Name one that reads its sink."
            )
        if existing := offsets_of(cluster.commits(group, partitions_of(cluster, [target]))):
            return existing
        old_topic = self._old_topic(group)
        counts = {cluster.partition_count(topic) for topic in (*state.topics, old_topic, target)}
        if len(state.topics) > 1 or len(counts) > 1:
            raise UserError(
                f"{old_topic} and {target} do not hold their records in the same order, so offsets "
                "cannot be translated. That takes one source topic, and equal partition counts."
            )
        partitions = partitions_of(cluster, [old_topic])
        commits = offsets_at_rest(cluster, group, partitions)
        if commits is None:
            raise UserError(f"The group {group} has members, which may read on. Stop them first.")
        translated = {}
        for old in partitions:
            try:
                translated[target, old[1]] = self._place(old, commits.get(old, 0))
            except Unclear as reason:
                raise UserError(
                    f"Cannot place the group {group} in {target} partition {old[1]}: {reason}. "
                    "Nothing was changed. Finish the replay, or let the group read on in "
                    f"{old_topic}."
                ) from None
        set_offsets(cluster, group, translated)
        return translated

    def _old_topic(self, group: str) -> str:
        """The route's sink, or else the replay's source: whichever the group reads."""
        topics = list(dict.fromkeys(filter(None, (self._state.old_sink, *self._state.topics))))
        for topic in topics:
            if self._cluster.commits(group, partitions_of(self._cluster, [topic])):
                return topic
        raise UserError(f"The group {group} has no offsets in {' or '.join(topics)}.")

    def _place(self, old: Partition, offset: int) -> int:
        cluster, config, state = self._cluster, self._config, self._state
        source, new = (state.topics[0], old[1]), (state.terms.target, old[1])
        times = _times_around(cluster, config, old, offset)
        if not times:  # the old partition is empty, since it never had a record or all have expired
            if offset and cluster.first_offsets([old])[old]:
                raise Unclear("the old partition's records have expired")
            return cluster.first_offsets([new])[new]
        frontier, was_at = self._frontier(old, source), self._reached(source)
        old_end = cluster.end_offsets([old])[old]
        old_offsets, old_marks = _marks_at(cluster, config, old, times, offset, old_end)
        # What the live service has added since a takeover is in the new topic alone.
        new_end = (cluster.end_offsets([new]) | state.target_ends)[new]
        reached = self._reached(source)
        new_offsets, new_marks = _marks_at(cluster, config, new, times, 0, new_end)
        if not new_marks:
            raise Unclear("the new topic has no record from that time")
        shared = without_tail(new_marks, self._marks_written(source, frontier, reached, times))
        # Had either writer moved meanwhile, too much may have been taken off.
        is_level = frontier <= was_at == reached and frontier == self._frontier(old, source)
        count = count_read(old_marks, bisect_left(old_offsets, offset), shared, is_level)
        return new_offsets[count - 1] + 1 if count else new_offsets[0]

    def _reached(self, source: Partition) -> int:
        return positions(self._cluster, self._config, self._state).get(source, 0)

    def _frontier(self, old: Partition, source: Partition) -> int:
        """The source's offset up to which the old partition has its records."""
        if old == source:
            return self._cluster.end_offsets([old])[old]
        frontier = self._state.taken_over_at
        if frontier is None:
            frontier, _ = live_frontier(self._cluster, self._config, self._state)
        return frontier.get(source, 0)

    def _marks_written(
        self, source: Partition, start: int, end: int, times: set[int]
    ) -> list[Mark]:
        """What the replay made of these offsets of the source, found by scrubbing them again."""
        if start >= end:
            return []
        span = self._state.span
        start = max(start, span.starts.get(source, 0))
        if start < self._cluster.first_offsets([source])[source]:
            raise Unclear("the replay went on past the old topic, and those records have expired")
        span = replace(span, starts={source: start}, ends={source: end})
        marks: list[Mark] = []
        for arrival in read_span(self._config, span):
            records = span.clip(arrival).records
            if not times.isdisjoint(records.timestamps_ms):
                for output in self._pipeline.process(records).outputs:
                    stamps = (records.timestamps_ms[row] for row in output.rows)
                    marks += map(Mark.of, stamps, output.keys, output.values)
        return [mark for mark in marks if mark.timestamp_ms in times]


def _times_around(cluster: Cluster, config: Config, partition: Partition, offset: int) -> set[int]:
    """The timestamps of the nearest records, which compaction or aborts may have put far away."""
    first, end = (
        ask([partition])[partition] for ask in (cluster.first_offsets, cluster.end_offsets)
    )
    reach = _CONTEXT_OFFSETS
    while True:
        start, stop = max(first, min(offset, end) - reach), min(end, max(offset, first) + reach)
        found = list(_read(config, partition, start, stop))
        has_read_one = any(each < offset for each, _ in found)
        if has_read_one or (start == first and (found or stop == end)):
            return {mark.timestamp_ms for _, mark in found}
        reach *= 8


def _marks_at(
    cluster: Cluster,
    config: Config,
    partition: Partition,
    times: set[int],
    least_end: int,
    end: int,
) -> tuple[list[int], list[Mark]]:
    """The offsets and marks of the records that have one of these timestamps."""
    latest_ms = max(times)
    start = cluster.offsets_at([partition], max(0, min(times))).get(partition, end)
    offsets, marks, later = [], [], 0
    for offset, mark in _read(config, partition, start, end):
        later = later + 1 if mark.timestamp_ms > latest_ms else 0
        if mark.timestamp_ms in times:
            offsets.append(offset)
            marks.append(mark)
        elif later > _LOOKAHEAD_RECORDS and offset > least_end:
            break
    return offsets, marks


def _read(config: Config, partition: Partition, start: int, end: int) -> Iterator[tuple[int, Mark]]:
    for arrival in read_span(config, Span({partition: start}, {partition: end})):
        records = arrival.records
        marks = map(Mark.of, records.timestamps_ms, records.keys, records.values)
        yield from zip(records.offsets, marks, strict=True)
