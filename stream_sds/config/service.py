"""The keys that say how the service meets Kafka: connection, group, workers and batches."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.config.monitor import Monitor
from stream_sds.errors import ConfigError

Properties = dict[str, str | int | float | bool]
Positive = Annotated[int, Meta(ge=1)]

_DURATION = re.compile(r"(\d{1,5})([smhd])")
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


class GroupOffsets(Section, frozen=True):
    """Where another consumer group has committed."""

    group: str


Start = str | GroupOffsets
"""Where a group begins a partition that it has never read: `earliest`, `latest`, a time, a
duration before now such as `7d`, or `{group: NAME}`."""


class Batching(Section, frozen=True):
    max_records: Annotated[int, Meta(ge=1, le=100_000)] = 2000
    """The most records that pass the pipeline together."""
    commit_interval_ms: Annotated[int, Meta(ge=0, le=600_000)] = 100
    """How long a transaction gathers batches. Readers see a record only after its commit."""


class OwnTopic(Section, frozen=True):
    """A topic that the service creates for itself when it is missing."""

    name: str | None = None
    partitions: Positive = 1
    replication_factor: Positive | None = None
    """By default the broker's."""
    settings: Properties = {}
    """Kafka topic settings such as `retention.ms`."""


class OwnTopics(Section, frozen=True):
    dead_letters: OwnTopic = OwnTopic()
    findings: OwnTopic = OwnTopic()
    alerts: OwnTopic = OwnTopic()
    monitor: OwnTopic = OwnTopic()
    """The monitor's tables. The name is its consumer group, and begins each changelog's name."""
    replays: OwnTopic = OwnTopic()
    """The state of each replay. It always has one partition."""


class MskIam(Section, frozen=True):
    """Logs in to Amazon MSK with the AWS credentials that the process has."""

    region: Annotated[str, Meta(pattern=r"^[a-z0-9-]+$")]


class Service(Section, frozen=True, kw_only=True):
    kafka: Properties = {}
    """Any librdkafka property. With `.file` after its name, the value is read from that file."""
    msk_iam: MskIam | None = None
    group: Annotated[str, Meta(min_length=1)] = "stream-sds"
    workers: Positive | Literal["auto"] = "auto"
    consumers: Positive | Literal["all"] = "all"
    """How many workers hold a consumer. The others are spares, which only process batches."""
    instance_id: Annotated[str, Meta(min_length=1)] | None = None
    """Unique among running instances, and the same after a restart. By default the host name
    and the first free slot on the host."""
    batch: Batching = Batching()
    topics: OwnTopics = OwnTopics()
    monitor: Monitor = Monitor()
    pause_after_failures: Annotated[int, Meta(ge=0)] = 200
    """A pipeline pauses when 95% of this many recent records fail. With 0 it never does."""
    stamp_fingerprint: bool = False
    """Whether scrubbed records in topics get the header `stream-sds-fingerprint`."""
    stuck_after_seconds: Positive | None = None
    """/healthz fails when a worker is silent this long while Kafka answers. By default 50 more
    than the transaction timeout."""

    @property
    def dead_letter_topic(self) -> str:
        return self.topics.dead_letters.name or f"{self.group}.dead-letters"

    @property
    def replay_topic(self) -> str:
        return self.topics.replays.name or f"{self.group}.replays"

    @property
    def findings_topic(self) -> str:
        return self.topics.findings.name or f"{self.group}.findings"

    @property
    def alerts_topic(self) -> str:
        return self.topics.alerts.name or f"{self.group}.alerts"

    @property
    def monitor_group(self) -> str:
        return self.topics.monitor.name or f"{self.group}.monitor"

    def changelog_topic(self, table: str) -> str:
        return f"{self.monitor_group}-{table}-changelog"

    def own_topics(self) -> list[str]:
        changelogs = map(self.changelog_topic, ("minutes", "hours", "alerts"))
        of_monitor = [self.findings_topic, self.alerts_topic, *changelogs]
        return [*of_monitor, self.replay_topic, self.dead_letter_topic]


def parse_time_ms(text: str) -> int:
    """An ISO 8601 time (UTC unless it says otherwise) or a duration before now, as epoch ms."""
    if duration := _DURATION.fullmatch(text):
        moment = datetime.now(UTC) - timedelta(**{_UNITS[duration[2]]: int(duration[1])})
    else:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise ConfigError(
                f'"{text}" is not a time. Write one like 2026-01-31T09:00:00Z, '
                "or a duration before now like 90m, 12h or 7d."
            ) from None
    return max(0, int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000))


def check_start(start: Start) -> None:
    if isinstance(start, str) and start not in ("earliest", "latest"):
        try:
            parse_time_ms(start)
        except ConfigError as error:
            raise ConfigError(
                f"{error.problem} It may also be earliest, latest or {{group: NAME}}."
            ) from None
