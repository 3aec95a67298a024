"""Questions to the Kafka cluster about topics and offsets."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from confluent_kafka import (
    Consumer,
    IsolationLevel,
    KafkaError,
    KafkaException,
    TopicPartition,
)
from confluent_kafka.admin import AdminClient, ConfigResource, NewTopic, OffsetSpec, ResourceType

from stream_sds.config.service import Service
from stream_sds.errors import ConfigError, UserError, located
from stream_sds.runtime.backoff import Backoff
from stream_sds.runtime.settings import admin_settings, offset_reader_settings

Partition = tuple[str, int]
Offsets = dict[Partition, int]

CONNECT_TIMEOUT_S = 15
REQUEST_TIMEOUT_S = 10
NOT_AUTHORIZED = (
    KafkaError.CLUSTER_AUTHORIZATION_FAILED,
    KafkaError.GROUP_AUTHORIZATION_FAILED,
    KafkaError.TOPIC_AUTHORIZATION_FAILED,
    KafkaError.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
)
_LOGIN_ERRORS = (KafkaError._AUTHENTICATION, KafkaError._SSL)

_Answer = TypeVar("_Answer")


class Cluster:
    """Any method may raise KafkaException."""

    def __init__(self, service: Service) -> None:
        settings = admin_settings(service)
        self._servers = settings["bootstrap.servers"]
        self._service = service
        self._offset_readers: dict[str, Consumer] = {}
        self._last_error: KafkaError | None = None
        settings["error_cb"] = self._note_error
        if make_token := settings.get("oauth_cb"):
            make_token("")  # The client would wait 10 s for a token, and not say why none came.
        try:
            self.admin = AdminClient(settings)
        except KafkaException as error:
            with located("kafka"):
                raise ConfigError(explain(error)) from None

    def connect(self) -> None:
        deadline = time.monotonic() + CONNECT_TIMEOUT_S
        # A refused login shows only when the wait is over, so the first waits are short.
        waits = Backoff(0.25, 3)
        while True:
            try:
                self.admin.list_topics(timeout=waits.next_s())
                return
            except KafkaException as failure:
                self.admin.poll(0)
                error = self._last_error or failure.args[0]
            # In TLS 1.3 a refused client certificate shows only after the handshake.
            if error.code() in _LOGIN_ERRORS or "SSL alert" in error.str():
                raise UserError(f"Cannot log in to Kafka at {self._servers}: {error.str()}")
            if time.monotonic() > deadline:
                raise UserError(
                    f"Cannot reach a Kafka broker at {self._servers}: {error.str()}\n"
                    "Check that it is running, and bootstrap.servers and security.protocol "
                    "under `kafka`."
                )

    def topic_names(self) -> list[str]:
        topics = self.admin.list_topics(timeout=REQUEST_TIMEOUT_S).topics
        return sorted(name for name in topics if not name.startswith("__"))

    def partition_count(self, topic: str) -> int:
        """Zero for a topic that does not exist."""
        found = self.admin.list_topics(topic, REQUEST_TIMEOUT_S).topics[topic]
        if found.error and found.error.code() == KafkaError.TOPIC_AUTHORIZATION_FAILED:
            raise UserError(f"Kafka does not let this user describe the topic {topic}.")
        return len(found.partitions)

    def topic_settings(self, topic: str) -> dict[str, str]:
        """Empty when we may not read them."""
        resource = ConfigResource(ResourceType.TOPIC, topic)

        def ask() -> dict[str, str]:
            answers = self.admin.describe_configs([resource], request_timeout=REQUEST_TIMEOUT_S)
            return {name: entry.value for name, entry in answers[resource].result().items()}

        try:
            return patiently(ask)
        except KafkaException as error:
            if error.args[0].code() != KafkaError.TOPIC_AUTHORIZATION_FAILED:
                raise
            return {}

    def create_topic(
        self,
        name: str,
        partitions: int | None = None,
        replication_factor: int | None = None,
        settings: Mapping[str, object] = {},
    ) -> None:
        """None leaves a number to the broker. Another instance may get there first."""
        config = {key: str(value) for key, value in settings.items()}
        topic = NewTopic(name, partitions or -1, replication_factor or -1, config=config)
        try:
            self.admin.create_topics([topic], request_timeout=REQUEST_TIMEOUT_S)[name].result()
        except KafkaException as error:
            if error.args[0].code() != KafkaError.TOPIC_ALREADY_EXISTS:
                raise UserError(f"Cannot create the topic {name}: {explain(error)}") from None
        deadline = time.monotonic() + REQUEST_TIMEOUT_S
        while not self.partition_count(name) and time.monotonic() < deadline:
            time.sleep(0.05)

    def first_offsets(self, partitions: Iterable[Partition]) -> Offsets:
        return self._offsets(partitions, OffsetSpec.earliest())

    def end_offsets(self, partitions: Iterable[Partition], stable: bool = True) -> Offsets:
        """The stable end is where the first open transaction begins."""
        return self._offsets(partitions, OffsetSpec.latest(), stable)

    def offsets_at(self, partitions: Iterable[Partition], time_ms: int) -> Offsets:
        """The first offset at or after a time, in the partitions that have one."""
        found = self._offsets(partitions, OffsetSpec.for_timestamp(time_ms))
        return {partition: offset for partition, offset in found.items() if offset >= 0}

    def commits(self, group: str, partitions: Iterable[Partition]) -> list[TopicPartition]:
        """What the group has committed, without waiting for open transactions."""
        wanted = [TopicPartition(*partition) for partition in partitions]
        if not wanted:
            return []

        # The admin client aborts the process when such a question times out (librdkafka 4605).
        if group not in self._offset_readers:
            self._offset_readers[group] = Consumer(offset_reader_settings(self._service, group))
        reader, waits = self._offset_readers[group], Backoff(0.5, REQUEST_TIMEOUT_S)

        def ask() -> list[TopicPartition]:
            # A refusal to name the group's coordinator comes as an event.
            if (event := reader.poll(0)) is not None:
                raise KafkaException(event.error())
            return committed_only(reader.committed(wanted, waits.next_s()))

        return patiently(ask)

    def _offsets(
        self, partitions: Iterable[Partition], spec: OffsetSpec, stable: bool = True
    ) -> Offsets:
        wanted = {TopicPartition(*partition): spec for partition in partitions}
        if not wanted:
            return {}
        level = IsolationLevel.READ_COMMITTED if stable else IsolationLevel.READ_UNCOMMITTED

        def ask() -> Offsets:
            answers = self.admin.list_offsets(
                wanted, isolation_level=level, request_timeout=REQUEST_TIMEOUT_S
            )
            return {(p.topic, p.partition): a.result().offset for p, a in answers.items()}

        return patiently(ask)

    def _note_error(self, error: KafkaError) -> None:
        if error.code() != KafkaError._ALL_BROKERS_DOWN:
            self._last_error = error


def patiently(ask: Callable[[], _Answer]) -> _Answer:
    """A partition or group that was just created or moved has no leader for a moment."""
    deadline = time.monotonic() + REQUEST_TIMEOUT_S
    while True:
        try:
            return ask()
        except KafkaException as error:
            if error.args[0].code() in NOT_AUTHORIZED or time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def committed_only(answers: list[TopicPartition]) -> list[TopicPartition]:
    """An error must not pass for a partition with no commit, which would be read again."""
    for answer in answers:
        if answer.error:
            raise KafkaException(answer.error)
    return [answer for answer in answers if answer.offset >= 0]


def offsets_of(partitions: Iterable[TopicPartition]) -> Offsets:
    return {(each.topic, each.partition): each.offset for each in partitions}


def explain(error: KafkaException) -> str:
    cause = error.args[0]
    return f"{cause.str()} ({cause.name()})" if isinstance(cause, KafkaError) else str(cause)
