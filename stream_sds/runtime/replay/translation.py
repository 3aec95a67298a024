"""Gives a downstream group offsets in a replay's target, at the place where it left the old one."""

from bisect import bisect_left
from collections.abc import Iterator

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import Cluster, Offsets, Partition, offsets_of
from stream_sds.runtime.replay.alignment import Mark, Unclear, count_read
from stream_sds.runtime.replay.bounds import Span, partitions_of
from stream_sds.runtime.replay.cutover import live_frontier, positions
from stream_sds.runtime.replay.groups import offsets_at_rest, set_offsets
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.replay.state import State

_CONTEXT_OFFSETS = 200
# Timestamps come in any order, so a search goes on until this many in a row are later.
_LOOKAHEAD_RECORDS = 5000


def translate_group(cluster: Cluster, config: Config, state: State, group: str) -> Offsets:
    """Returns what it has committed. Offsets that the group has in the target are never moved."""
    target = state.terms.target
    if group == config.group:
        raise UserError(f"{group} is the live service's own group. Name one that reads its sink.")
    if existing := offsets_of(cluster.commits(group, partitions_of(cluster, [target]))):
        return existing
    old_topic = _old_topic(cluster, state, group)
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
    is_level = state.is_taken_over or _is_level(cluster, config, state)
    # What the live service has added since a takeover is in the new topic alone.
    new_ends = cluster.end_offsets(partitions_of(cluster, [target])) | state.target_ends
    translated = {}
    for partition in partitions:
        new = target, partition[1]
        try:
            translated[new] = _translate(
                cluster, config, partition, commits.get(partition, 0), new, new_ends[new], is_level
            )
        except Unclear as reason:
            raise UserError(
                f"Cannot place the group {group} in {target} partition {new[1]}: {reason}. "
                f"Nothing was changed. Finish the replay, or let the group read on in {old_topic}."
            ) from None
    set_offsets(cluster, group, translated)
    return translated


def _old_topic(cluster: Cluster, state: State, group: str) -> str:
    """The route's sink, or else the replay's source: whichever the group reads."""
    topics = list(dict.fromkeys(filter(None, (state.old_sink, *state.topics))))
    for topic in topics:
        if cluster.commits(group, partitions_of(cluster, [topic])):
            return topic
    raise UserError(f"The group {group} has no offsets in {' or '.join(topics)}.")


def _is_level(cluster: Cluster, config: Config, state: State) -> bool:
    frontier, _ = live_frontier(cluster, config, state)
    return not Span(state.span.starts, frontier).left_from(positions(cluster, config, state))


def _translate(
    cluster: Cluster,
    config: Config,
    old: Partition,
    offset: int,
    new: Partition,
    new_end: int,
    is_level: bool,
) -> int:
    times = _times_around(cluster, config, old, offset)
    if not times:  # the old partition is empty, since it never had a record or all have expired
        if offset and cluster.first_offsets([old])[old]:
            raise Unclear("the old partition's records have expired")
        return cluster.first_offsets([new])[new]
    old_end = cluster.end_offsets([old])[old]
    old_offsets, old_marks = _marks_at(cluster, config, old, times, offset, old_end)
    new_offsets, new_marks = _marks_at(cluster, config, new, times, 0, new_end)
    if not new_marks:
        raise Unclear("the new topic has no record from that time")
    count = count_read(old_marks, bisect_left(old_offsets, offset), new_marks, is_level)
    return new_offsets[count - 1] + 1 if count else new_offsets[0]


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
        marks = map(Mark, records.timestamps_ms, records.keys, map(hash, records.values))
        yield from zip(records.offsets, marks, strict=True)
