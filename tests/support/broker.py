"""The real broker, as tests use it."""

import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    IsolationLevel,
    KafkaError,
    KafkaException,
    Producer,
    TopicPartition,
)
from confluent_kafka.admin import AdminClient, NewTopic, OffsetSpec

from scripts.kafka_cluster import die_with_parent

SCRIPT = Path(__file__).parents[2] / "scripts" / "kafka"
TIMEOUT_S = 90


def wait_until(condition, what="a condition", timeout_s=TIMEOUT_S):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextmanager
def running_kafka(*arguments):
    """Run scripts/kafka and give its bootstrap servers."""
    command = [sys.executable, SCRIPT, *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=die_with_parent
    ) as script:
        try:
            line = script.stdout.readline()
            assert line.startswith("bootstrap.servers="), "scripts/kafka failed: see its stderr"
            yield line.strip().partition("=")[2]
        finally:
            script.terminate()


class Broker:
    """Shared by all tests, so every topic and group gets a name of its own."""

    def __init__(self, bootstrap, **properties):
        self.bootstrap = bootstrap
        self.properties = {"bootstrap.servers": bootstrap, "log_level": 2, **properties}
        self.admin = AdminClient(self.properties)

    @staticmethod
    def name(stem):
        return f"{stem}-{uuid.uuid4().hex[:8]}"

    def topic(self, stem="topic", partitions=1, settings=None, name=None):
        """Create a topic and return its name."""
        name = name or self.name(stem)
        topic = NewTopic(name, partitions, config=settings or {})
        self.admin.create_topics([topic])[name].result()
        wait_until(lambda: self.partitions(name), f"topic {name}")
        return name

    def partitions(self, topic):
        return sorted(self.admin.list_topics(topic, TIMEOUT_S).topics[topic].partitions)

    def end_offsets(self, topic, stable=False):
        """By partition. The stable end is where the first open transaction begins."""
        level = IsolationLevel.READ_COMMITTED if stable else IsolationLevel.READ_UNCOMMITTED

        def ask():
            wanted = {TopicPartition(topic, p): OffsetSpec.latest() for p in self.partitions(topic)}
            answers = self.admin.list_offsets(wanted, isolation_level=level, request_timeout=5)
            # A partition has no leader for a moment after it is made or moved.
            with suppress(KafkaException):
                return {each.partition: answer.result().offset for each, answer in answers.items()}

        return wait_until(ask, f"the end of {topic}")

    def is_settled(self, topic):
        return self.end_offsets(topic) == self.end_offsets(topic, stable=True)

    def producer(self, **properties):
        defaults = {"enable.idempotence": True, "partitioner": "murmur2_random"}
        return Producer({**self.properties, **defaults, **properties})

    def consumer(self, **properties):
        defaults = {"group.id": "reader", "enable.auto.commit": False, "fetch.wait.max.ms": 20}
        return Consumer({**self.properties, **defaults, "fetch.queue.backoff.ms": 10, **properties})

    def produce(self, topic, records, **properties):
        """Each record is a value, a synthetic event, or the keyword arguments of `produce`."""
        errors = []
        reports = {"delivery.report.only.error": True, "on_delivery": lambda e, _: errors.append(e)}
        producer = self.producer(**reports, **properties)
        producer.list_topics(topic, TIMEOUT_S)
        for count, record in enumerate(records, 1):
            if isinstance(record, dict):
                producer.produce(topic, **record)
            elif record is None or isinstance(record, bytes):
                producer.produce(topic, record)
            else:
                producer.produce(topic, record.value, record.key)
            if count % 50_000 == 0:
                producer.flush(TIMEOUT_S)
        assert producer.flush(TIMEOUT_S) == 0
        assert not errors

    def stream(self, topic, committed=True):
        """Yield the topic's messages, up to its present end."""
        isolation = "read_committed" if committed else "read_uncommitted"
        consumer = self.consumer(**{"isolation.level": isolation, "enable.partition.eof": True})
        unfinished = set(self.partitions(topic))
        consumer.assign([TopicPartition(topic, p, OFFSET_BEGINNING) for p in unfinished])
        deadline = time.monotonic() + TIMEOUT_S
        try:
            while unfinished:
                assert time.monotonic() < deadline, f"gave up reading {topic}"
                for message in consumer.consume(5000, 0.02):
                    deadline = time.monotonic() + TIMEOUT_S
                    if not message.error():
                        yield message
                    elif message.error().code() == KafkaError._PARTITION_EOF:
                        unfinished.discard(message.partition())
                    else:
                        raise KafkaException(message.error())
        finally:
            consumer.close()

    def read(self, topic, committed=True):
        return list(self.stream(topic, committed))

    def values(self, topic):
        return [message.value() for message in self.stream(topic)]

    def wait_for(self, topic, count):
        """The topic's committed messages, once there are at least `count`."""

        def enough():
            messages = self.read(topic)
            return len(messages) >= count and messages

        return wait_until(enough, f"{count} records in {topic}")

    def committed(self, group, topic):
        """The group's offsets by partition, without waiting for open transactions."""
        consumer = self.consumer(**{"group.id": group, "isolation.level": "read_uncommitted"})
        try:
            wanted = [TopicPartition(topic, p) for p in self.partitions(topic)]
            found = consumer.committed(wanted, TIMEOUT_S)
            return {tp.partition: tp.offset for tp in found if tp.offset >= 0}
        finally:
            consumer.close()
