"""What `run` settles before any worker starts: the cluster, the topics and the first offsets."""

from collections.abc import Container

import structlog
from confluent_kafka import KafkaException

from stream_sds.config.root import Config
from stream_sds.config.service import GroupOffsets, Start, parse_time_ms
from stream_sds.errors import ConfigError, UserError, located
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.sightings import service_keys
from stream_sds.runtime.cluster import Cluster, Offsets, Partition, explain, offsets_of
from stream_sds.runtime.gaps import find_gaps, gap_error
from stream_sds.runtime.job import Job
from stream_sds.runtime.replay.cutover import take_over
from stream_sds.runtime.settings import check_settings
from stream_sds.runtime.topics import Layout, create_own_topics, create_pipeline_topics, read_layout

_log = structlog.get_logger()


def plan_job(
    config: Config,
    keyring: Keyring,
    *,
    create_topics: bool = False,
    until_caught_up: bool = False,
    accept_gaps: Container[str] = (),
    log_level: str = "info",
) -> Job:
    with located(file=config.file):
        if not config.pipelines:
            raise ConfigError("there is nothing to run. Add `pipelines`.")
        check_settings(config)
        service_keys(config.monitor.service_fields)
        for name in config.pipelines:
            fingerprint = Pipeline.build(config, name, keyring).fingerprint
            _log.info("pipeline is valid", pipeline=name, fingerprint=fingerprint)
        cluster = Cluster(config)
    cluster.connect()
    try:
        if create_topics:
            create_pipeline_topics(cluster, config)
        create_own_topics(cluster, config)
        layout = read_layout(cluster, config)
        committed = _committed(cluster, config, keyring, layout)
        starts = start_offsets(cluster, config, layout, committed)
        gaps = find_gaps(cluster, starts | committed)
        refused = {p: gaps.pop(p) for p in list(gaps) if p[0] not in accept_gaps}
        # While other pipelines can run, the workers stop only those that meet a gap.
        is_stopped = (any(p[0] in topics for p in refused) for topics in layout.sources.values())
        if refused and (until_caught_up or all(is_stopped)):
            raise gap_error(config, refused)
        written = take_over(cluster, config, starts, accept_gaps)
        firsts = cluster.first_offsets(layout.partitions)
        ends = cluster.end_offsets(layout.partitions)
    except KafkaException as error:
        raise UserError(f"Kafka did not answer as needed: {explain(error)}") from None

    for (topic, number), gap in gaps.items():
        _log.warning("gap accepted", topic=topic, partition=number, gap=gap)
    positions = firsts | {p: offset for p, offset in (starts | committed).items() if p not in gaps}
    _log_backlog(layout, positions, ends)
    return Job(
        config,
        keyring,
        start_offsets={p: offset for p, offset in starts.items() if p not in gaps},
        accepted_gaps={p: offset for p, offset in committed.items() if p in gaps},
        end_offsets=ends if until_caught_up else None,
        log_level=log_level,
        written=written,
    )


def _committed(cluster: Cluster, config: Config, keyring: Keyring, layout: Layout) -> Offsets:
    commits = cluster.commits(config.group, layout.partitions)
    if any(commit.metadata and commit.metadata != keyring.fingerprint for commit in commits):
        _log.error(
            "the secret is not the one that this group last ran with, so pseudonyms will change",
            fix="restore it, and change it with `stream-sds secret rotate`",
        )
    return offsets_of(commits)


def start_offsets(cluster: Cluster, config: Config, layout: Layout, committed: Offsets) -> Offsets:
    starts: dict[str, Start] = {}
    for name, topics in layout.sources.items():
        start = config.pipelines[name].source.start
        for topic in topics:
            if starts.setdefault(topic, start) != start:
                with located("pipelines", name, "source", "start", file=config.file):
                    raise ConfigError(
                        f"the pipelines that read {topic} share its offsets: give them one start."
                    )
    offsets: Offsets = {}
    for topic, start in starts.items():
        partitions = [(topic, number) for number in range(layout.partition_counts[topic])]
        unread = [partition for partition in partitions if partition not in committed]
        # A partition added since the group began holds nothing older than that beginning.
        was_added = start == "latest" and unread != partitions
        if unread and start != "earliest" and not was_added:
            offsets |= _resolve(cluster, start, partitions)
    return {
        partition: offset for partition, offset in offsets.items() if partition not in committed
    }


def _resolve(cluster: Cluster, start: Start, partitions: list[Partition]) -> Offsets:
    if isinstance(start, GroupOffsets):
        if offsets := offsets_of(cluster.commits(start.group, partitions)):
            return offsets
        raise UserError(
            f"source.start names the group {start.group}, which has no offsets in "
            f"{partitions[0][0]}. Correct the name, or choose another start."
        )
    ends = cluster.end_offsets(partitions)
    return (
        ends if start == "latest" else ends | cluster.offsets_at(partitions, parse_time_ms(start))
    )


def _log_backlog(layout: Layout, positions: Offsets, ends: Offsets) -> None:
    for name, topics in layout.sources.items():
        if not topics:
            _log.warning("no topic matches the source's pattern yet", pipeline=name)
        backlog = sum(max(0, end - positions[p]) for p, end in ends.items() if p[0] in topics)
        _log.info("backlog", pipeline=name, topics=topics, records=backlog)
