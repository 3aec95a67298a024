"""Reads a whole topic once, joining no group and committing nothing."""

import time
from collections.abc import Iterator
from contextlib import closing

from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    KafkaError,
    KafkaException,
    Message,
    TopicPartition,
)

from stream_sds.config.service import Service
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import Cluster, explain
from stream_sds.runtime.settings import consumer_settings

_SILENCE_LIMIT_S = 60


def read_topic(service: Service, topic: str) -> Iterator[Message]:
    """The committed messages, up to where each partition ended at the start."""
    cluster = Cluster(service)
    cluster.connect()
    try:
        partitions = [(topic, number) for number in range(cluster.partition_count(topic))]
        if not partitions:
            raise UserError(f"The topic {topic} does not exist.")
        ends = {number: end for (_, number), end in cluster.end_offsets(partitions).items()}
        with closing(Consumer(consumer_settings(service, worker=0))) as consumer:
            consumer.assign([TopicPartition(topic, number, OFFSET_BEGINNING) for number in ends])
            yield from read_to(consumer, ends)
    except KafkaException as error:
        raise UserError(f"Cannot read the topic {topic}: {explain(error)}") from None


def read_to(consumer: Consumer, ends: dict[int, int]) -> Iterator[Message]:
    deadline = time.monotonic() + _SILENCE_LIMIT_S
    while ends:
        # A short wait, since Ctrl-C is not seen during it.
        message = consumer.poll(0.5)
        if message is None:
            if time.monotonic() > deadline:
                raise KafkaException(KafkaError(KafkaError._TIMED_OUT))
            continue
        error, partition = message.error(), message.partition() or 0
        if error and error.code() != KafkaError._PARTITION_EOF:
            raise KafkaException(error)
        if error or (message.offset() or 0) >= ends.get(partition, 0):
            ends.pop(partition, None)
        else:
            yield message
        deadline = time.monotonic() + _SILENCE_LIMIT_S
