"""The partitions that a consumer owns, and where each would resume."""

from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition

from stream_sds.runtime.cluster import (
    REQUEST_TIMEOUT_S,
    Offsets,
    Partition,
    committed_only,
    offsets_of,
)
from stream_sds.runtime.job import Job

# Asking for commits waits out a dead owner's open transaction, and the broker's sweep for it.
_COMMITTED_TIMEOUT_S = 3 * REQUEST_TIMEOUT_S


class Assignment:
    """Offsets are tracked here because an abort does not move the consumer back."""

    def __init__(self, consumer: Consumer, job: Job, is_cooperative: bool) -> None:
        self.committed: Offsets = {}
        self._consumer = consumer
        self._job = job
        self._assign = consumer.incremental_assign if is_cooperative else consumer.assign
        self._paused: set[str] = set()

    def add(self, partitions: list[TopicPartition]) -> None:
        answers = self._consumer.committed(partitions, _COMMITTED_TIMEOUT_S) if partitions else []
        commits = offsets_of(committed_only(answers))
        starts = {}
        for partition in offsets_of(partitions):
            offset = commits.get(
                partition, self._job.start_offsets.get(partition, OFFSET_BEGINNING)
            )
            has_expired = offset == self._job.accepted_gaps.get(partition)
            starts[partition] = OFFSET_BEGINNING if has_expired else offset
        self._assign(_listed(starts))
        self.committed |= starts
        self._consumer.pause([each for each in partitions if each.topic in self._paused])

    def remove(self, partitions: list[TopicPartition]) -> None:
        # The client would remember the pause if the partition came back.
        self._consumer.resume([each for each in partitions if each.topic in self._paused])
        for partition in offsets_of(partitions):
            self.committed.pop(partition, None)

    def pause_only(self, topics: set[str]) -> set[Partition]:
        """Returns the resumed partitions, to rewind: the client's position is not ours."""
        if topics == self._paused:
            return set()
        self._consumer.pause(self._owned(topics - self._paused))
        resumed = self._owned(self._paused - topics)
        self._consumer.resume(resumed)
        self._paused = topics
        return set(offsets_of(resumed))

    def rewind(self, moved: set[Partition], in_hand: Offsets) -> None:
        """Go back to just after the records in hand, or else to the last commit."""
        positions = self.committed | in_hand
        for partition in _listed({p: positions[p] for p in moved & self.committed.keys()}):
            self._consumer.seek(partition)

    def _owned(self, topics: set[str]) -> list[TopicPartition]:
        return [
            TopicPartition(*partition) for partition in self.committed if partition[0] in topics
        ]


def _listed(offsets: Offsets) -> list[TopicPartition]:
    return [TopicPartition(*partition, offset) for partition, offset in offsets.items()]
