"""The topics that a configuration reads and writes, as they stand on the cluster."""

from collections.abc import Mapping

import msgspec
import structlog

from stream_sds.config.pipelines import PipelineConfig, Source
from stream_sds.config.root import Config
from stream_sds.config.service import OwnTopic
from stream_sds.errors import UserError
from stream_sds.patterns import compile_pattern
from stream_sds.runtime.cluster import Cluster, Partition
from stream_sds.runtime.dead_letters import MAX_DEAD_LETTER_BYTES
from stream_sds.sinks.topic import RECORD_OVERHEAD_BYTES, TopicSink

_LARGEST_RECORD_BYTES = MAX_DEAD_LETTER_BYTES + RECORD_OVERHEAD_BYTES
_DEAD_LETTER_SETTINGS = {
    "cleanup.policy": "delete",
    "retention.ms": -1,
    "retention.bytes": -1,
    # Compression adds a little to what it cannot shrink.
    "max.message.bytes": _LARGEST_RECORD_BYTES + 2**16,
}
FINDINGS_SETTINGS = {"cleanup.policy": "delete", "retention.ms": 7 * 86_400_000}
_UNLIMITED = str(2**63 - 1)

_log = structlog.get_logger()


class Layout(msgspec.Struct, frozen=True):
    """A worker starts its clients afresh whenever this changes."""

    sources: dict[str, list[str]]
    """Each pipeline's topics."""
    partition_counts: dict[str, int]
    """Of the source topics."""
    sinks: dict[str, TopicSink]
    """By name, the service's own topics included."""

    @property
    def partitions(self) -> list[Partition]:
        return [
            (t, number) for t, count in self.partition_counts.items() for number in range(count)
        ]


def read_layout(cluster: Cluster, config: Config, with_settings: bool = True) -> Layout:
    sources = source_topics(cluster, config)
    written = [topic for each in config.pipelines.values() for topic in sink_topics(each)]
    read = [topic for topics in sources.values() for topic in topics]
    own = [config.dead_letter_topic, *([config.findings_topic] if config.monitor.findings else [])]
    names = dict.fromkeys([*read, *written, *own])
    counts = {topic: cluster.partition_count(topic) for topic in names}
    if missing := [topic for topic, count in counts.items() if not count]:
        raise UserError(
            f"These topics do not exist: {', '.join(missing)}. "
            "Correct their names, create them, or add --create-topics."
        )
    user_limit_bytes = int(config.kafka.get("message.max.bytes", _LARGEST_RECORD_BYTES))
    limits = dict.fromkeys(written, min(user_limit_bytes, _LARGEST_RECORD_BYTES))
    limits |= dict.fromkeys(own, _LARGEST_RECORD_BYTES)
    sinks = {
        name: _sink(
            name, counts[name], limit, cluster.topic_settings(name) if with_settings else {}
        )
        for name, limit in limits.items()
    }
    return Layout(sources, {topic: counts[topic] for topic in read}, sinks)


def create_own_topics(cluster: Cluster, config: Config) -> None:
    own = config.topics
    create_own_topic(cluster, config.dead_letter_topic, own.dead_letters, _DEAD_LETTER_SETTINGS)
    if config.monitor.findings:
        create_own_topic(cluster, config.findings_topic, own.findings, FINDINGS_SETTINGS)


def create_own_topic(
    cluster: Cluster, name: str, wanted: OwnTopic, defaults: Mapping[str, object]
) -> None:
    if not cluster.partition_count(name):
        settings = {**defaults, **wanted.settings}
        cluster.create_topic(name, wanted.partitions, wanted.replication_factor, settings)
        _log.info("created topic", topic=name)


def create_pipeline_topics(cluster: Cluster, config: Config) -> None:
    """A new sink gets as many partitions as its source, so that records keep their partition."""

    def create(topic: str, partitions: int | None) -> None:
        if not cluster.partition_count(topic):
            cluster.create_topic(topic, partitions)
            _log.info("created topic", topic=topic, partitions=cluster.partition_count(topic))

    for name, sources in source_topics(cluster, config).items():
        for topic in sources:
            create(topic, None)
        widest = max(map(cluster.partition_count, sources), default=None)
        for topic in sink_topics(config.pipelines[name]):
            create(topic, widest)


def source_topics(cluster: Cluster, config: Config) -> dict[str, list[str]]:
    sources = {name: pipeline.source for name, pipeline in config.pipelines.items()}
    existing = cluster.topic_names() if any(each.pattern for each in sources.values()) else []
    return {name: _matching(source, existing) for name, source in sources.items()}


def _matching(source: Source, existing: list[str]) -> list[str]:
    # Matched here, since the client's own patterns are of another dialect and match in part.
    topics = set(source.topics)
    if source.pattern:
        regex = compile_pattern(rf"^(?:{source.pattern})\z", allow_empty=True).regex
        topics.update(topic for topic in existing if regex.search(topic.encode()))
    return sorted(topics)


def sink_topics(pipeline: PipelineConfig) -> list[str]:
    return [sink.topic for sink in pipeline.sinks if sink.topic]


def _sink(name: str, partition_count: int, limit_bytes: int, settings: dict[str, str]) -> TopicSink:
    def bound_ms(side: str) -> int | None:
        bound = settings.get(f"message.timestamp.{side}.max.ms", _UNLIMITED)
        is_checked = settings.get("message.timestamp.type") == "CreateTime"
        return int(bound) if is_checked and bound != _UNLIMITED else None

    return TopicSink(
        name,
        partition_count,
        max_bytes=min(limit_bytes, int(settings.get("max.message.bytes", limit_bytes))),
        needs_keys="compact" in settings.get("cleanup.policy", ""),
        max_age_ms=bound_ms("before"),
        max_lead_ms=bound_ms("after"),
    )
