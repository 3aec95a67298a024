"""Reads a topic backwards from its end, joining no group and committing nothing."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

from confluent_kafka import Consumer, KafkaException, TopicPartition

from stream_sds.config.formats import FormatConfig
from stream_sds.config.pipelines import Source
from stream_sds.config.service import Service
from stream_sds.errors import UserError
from stream_sds.pipeline.loops import topic_test
from stream_sds.query import Condition
from stream_sds.runtime.cluster import Cluster, explain
from stream_sds.runtime.messages import sort_messages
from stream_sds.runtime.settings import consumer_settings
from stream_sds.runtime.topic_reader import read_to
from stream_sds.sampling.sample import Part, first, matching

# Small at first, since most samples are, and records may be large.
_FIRST_ROUND_RECORDS = 100
_LARGEST_ROUND_RECORDS = 10_000
_MAX_SEARCHED_RECORDS = 1_000_000


class Topics:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._cluster = Cluster(service)
        self._cluster.connect()

    def names(self, source: Source) -> list[str]:
        """The topics that a source names, and those that its pattern matches but for our own."""
        names = set(source.topics)
        if source.pattern is not None:
            with _explaining("list the topics"):
                existing = set(self._cluster.topic_names()).difference(self._service.own_topics())
            names.update(filter(topic_test(source), existing))
        if not names:
            raise UserError(f"No topic's whole name matches the regex {source.pattern!r}.")
        return sorted(names)

    def capture(
        self, source: Source, format: FormatConfig, condition: Condition, limit: int
    ) -> list[Part]:
        """The newest records that meet the condition, a share from each topic, oldest first."""
        names = self.names(source)
        share = math.ceil(limit / len(names))
        searches = (first(self.newest_first(name, format), _MAX_SEARCHED_RECORDS) for name in names)
        shares = (first(matching(search, condition), share) for search in searches)
        newest = list(first(chain.from_iterable(shares), limit))
        return [part.take(range(len(part.records))[::-1]) for part in reversed(newest)]

    def newest_first(self, topic: str, format: FormatConfig) -> Iterator[Part]:
        """Committed records, from each partition in turn: any leading share is a fair sample."""
        with _explaining(f"read the topic {topic}"):
            partitions = [(topic, number) for number in range(self._cluster.partition_count(topic))]
            if not partitions:
                raise UserError(f"The topic {topic} does not exist.")
            ends = {n: end for (_, n), end in self._cluster.end_offsets(partitions).items()}
            size = _FIRST_ROUND_RECORDS
            with closing(Consumer(consumer_settings(self._service, worker=0))) as consumer:
                while windows := self._windows(topic, ends, size):
                    if messages := _read(consumer, topic, windows):
                        yield Part(format, sort_messages(messages)[topic].records)
                    ends = {number: window.start for number, window in windows.items()}
                    size = min(4 * size, _LARGEST_ROUND_RECORDS)

    def _windows(self, topic: str, ends: dict[int, int], size: int) -> dict[int, range]:
        """By partition, the offsets to read next. Retention may have moved on since last time."""
        firsts = self._cluster.first_offsets((topic, number) for number in ends)
        unread = {n: range(low, ends[n]) for (_, n), low in firsts.items() if low < ends[n]}
        return {n: offsets[-max(1, size // len(unread)) :] for n, offsets in unread.items()}


def _read(consumer: Consumer, topic: str, windows: dict[int, range]) -> list[Any]:
    consumer.assign([TopicPartition(topic, n, window.start) for n, window in windows.items()])
    messages: list[Any] = list(read_to(consumer, {n: window.stop for n, window in windows.items()}))
    consumer.unassign()
    return sorted(messages, key=lambda m: (windows[m.partition()].stop - m.offset(), m.partition()))


@contextmanager
def _explaining(task: str) -> Iterator[None]:
    try:
        yield
    except KafkaException as error:
        raise UserError(f"Cannot {task}: {explain(error)}") from None
