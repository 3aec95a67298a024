"""Reads a span in batches, joining no group and committing nothing."""

from collections.abc import Iterator
from contextlib import closing

from confluent_kafka import Consumer, Message, TopicPartition

from stream_sds.config.service import Service
from stream_sds.runtime.messages import Arrival, sort_messages
from stream_sds.runtime.replay.bounds import Span
from stream_sds.runtime.settings import consumer_settings
from stream_sds.runtime.topic_reader import read_to

_BATCH_BYTES = 4 << 20


def read_span(service: Service, span: Span) -> Iterator[Arrival]:
    """By offsets alone. Raises KafkaException."""
    unread = span.left_from({})
    for topic in sorted({topic for topic, _ in unread}):
        ends = {number: span.ends[name, number] for name, number in unread if name == topic}
        with closing(Consumer(consumer_settings(service, worker=0))) as consumer:
            consumer.assign([TopicPartition(topic, n, span.starts[topic, n]) for n in ends])
            for messages in _batches(read_to(consumer, ends), service.batch.max_records):
                yield sort_messages(messages)[topic]


def _batches(messages: Iterator[Message], max_records: int) -> Iterator[list[Message]]:
    batch: list[Message] = []
    size_bytes = 0
    for message in messages:
        batch.append(message)
        size_bytes += len(message)
        if len(batch) == max_records or size_bytes > _BATCH_BYTES:
            yield batch
            batch, size_bytes = [], 0
    if batch:
        yield batch
