"""From the consumer's messages to records in columns, with no Python per record."""

from collections import defaultdict
from functools import cached_property
from itertools import compress
from operator import itemgetter, not_
from typing import Any

import msgspec
from confluent_kafka import KafkaError, KafkaException, Message

from stream_sds.document import Headers, Records
from stream_sds.runtime.cluster import Offsets

# What Python keeps for each record besides its value.
_RECORD_OVERHEAD_BYTES = 300

# The client's stubs allow None for everything, which only an error event has.
_Message: Any = Message


class Arrival(msgspec.Struct, dict=True):
    """What one poll brought from one topic."""

    records: Records
    next_offsets: Offsets
    unreadable: dict[int, str]
    """By row, why the client could not hand over the whole record."""

    @cached_property
    def value_bytes(self) -> int:
        return sum(map(len, filter(None, self.records.values)))

    @property
    def memory_bytes(self) -> int:
        return self.value_bytes + _RECORD_OVERHEAD_BYTES * len(self.records)


def sort_messages(messages: list[Any]) -> dict[str, Arrival]:
    """By topic. Any error event but a partition's end is raised, since records may be missing."""
    errors = list(map(_Message.error, messages))
    ends = list(compress(messages, errors))
    if ends:
        for error in filter(None, errors):
            if error.code() != KafkaError._PARTITION_EOF:
                raise KafkaException(error)
        messages = list(compress(messages, map(not_, errors)))

    topics = list(map(_Message.topic, messages))
    by_topic: dict[str, list[Any]] = defaultdict(list)
    if topics and topics.count(topics[0]) == len(topics):
        by_topic[topics[0]] = messages
    else:
        for topic, message in zip(topics, messages, strict=True):
            by_topic[topic].append(message)
    names = {*by_topic, *(end.topic() for end in ends)}
    arrivals = {topic: _arrival(topic, by_topic[topic]) for topic in names}

    # An end lies past transaction markers and aborted records, which no message stands for.
    for end in ends:
        offsets, partition = arrivals[end.topic()].next_offsets, (end.topic(), end.partition())
        offsets[partition] = max(offsets.get(partition, 0), end.offset())
    return arrivals


def _arrival(topic: str, messages: list[Any]) -> Arrival:
    headers, unreadable = _headers(messages)
    records = Records(
        values=list(map(_Message.value, messages)),
        keys=list(map(_Message.key, messages)),
        headers=headers,
        topics=[topic] * len(messages),
        partitions=list(map(_Message.partition, messages)),
        offsets=list(map(_Message.offset, messages)),
        timestamps_ms=list(map(itemgetter(1), map(_Message.timestamp, messages))),
    )
    last_offsets = dict(zip(records.partitions, records.offsets, strict=True))
    next_offsets = {(topic, number): offset + 1 for number, offset in last_offsets.items()}
    return Arrival(records, next_offsets, unreadable)


def _headers(messages: list[Any]) -> tuple[list[Headers | None], dict[int, str]]:
    headers: list[Headers | None] = []
    unreadable = {}
    remaining = iter(messages)
    while len(headers) < len(messages):
        try:
            headers.extend(map(_Message.headers, remaining))
        except (UnicodeDecodeError, SystemError):
            unreadable[len(headers)] = "a header's name is not UTF-8"
            headers.append(None)
    return headers, unreadable
