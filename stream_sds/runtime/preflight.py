"""`check --connect`: what a start would meet on the cluster. It changes no topic or offset."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import msgspec
from confluent_kafka import KafkaException
from confluent_kafka.admin import AclOperation

from stream_sds.config.root import Config
from stream_sds.config.service import OwnTopic
from stream_sds.errors import UserError, located
from stream_sds.keyring import Keyring
from stream_sds.runtime import access
from stream_sds.runtime.cluster import Cluster, explain, offsets_of
from stream_sds.runtime.dead_letters import MAX_DEAD_LETTER_BYTES
from stream_sds.runtime.gaps import find_gaps, gap_error
from stream_sds.runtime.instance import instance_id
from stream_sds.runtime.plan import start_offsets
from stream_sds.runtime.topics import Layout, sink_topics, source_topics

_READ, _WRITE = AclOperation.READ, AclOperation.WRITE


class Verdict(msgspec.Struct, frozen=True):
    level: Literal["ok", "warn", "fail"]
    text: str


class Preflight:
    def __init__(self, config: Config, keyring: Keyring | None) -> None:
        self._config = config
        self._keyring = keyring
        with located(file=config.file):
            self._cluster = Cluster(config)
        self._partition_counts: dict[str, int] = {}
        """Of the topics that exist and may be seen."""

    def verdicts(self) -> Iterator[Verdict]:
        """Goes on after a failure where it can, so that one run lists all that is missing."""
        try:
            self._cluster.connect()
            yield Verdict("ok", "login")
            yield from self._after_login()
        except UserError as error:
            yield Verdict("fail", str(error))
        except KafkaException as error:
            yield Verdict("fail", f"Kafka did not answer as needed: {explain(error)}")

    def _after_login(self) -> Iterator[Verdict]:
        config = self._config
        sources = source_topics(self._cluster, config)
        sinks = {name: sink_topics(pipeline) for name, pipeline in config.pipelines.items()}
        read = sorted({topic for topics in sources.values() for topic in topics})
        for topic in read:
            yield self._topic(topic, _READ)
        for topic in sorted({topic for topics in sinks.values() for topic in topics}):
            yield self._topic(topic, _WRITE)
        yield self._own_topic(config.dead_letter_topic, config.topics.dead_letters)
        if config.dead_letter_topic in self._partition_counts:
            yield from self._dead_letter_settings(config.dead_letter_topic)
        if config.monitor.findings:
            yield self._own_topic(config.findings_topic, config.topics.findings)
        pairs = {(a, b) for name in sources for a in sources[name] for b in sinks[name]}
        for source, sink in sorted(pairs):
            if {source, sink} <= self._partition_counts.keys():
                yield from self._compare(source, sink)
        may_join = access.may_join_group(self._cluster, config.group)
        yield _acl(may_join, "Read", f"group {config.group}")
        own_id = f"{config.group}-{instance_id(config, slot=0)}-check"
        may_transact = access.may_transact(config, own_id)
        yield _acl(may_transact, "Write", f"transactional ids {config.group}-*")
        if may_join and set(read) <= self._partition_counts.keys():
            counts = {topic: self._partition_counts[topic] for topic in read}
            yield from self._backlog(Layout(sources, counts, {}))

    def _topic(self, topic: str, operation: AclOperation) -> Verdict:
        verb, resource = operation.name.title(), f"topic {topic}"
        try:
            count = self._cluster.partition_count(topic)
        except UserError:
            return _acl(False, verb, resource)
        if not count:
            return Verdict(
                "fail", f"{resource} does not exist. Create it, or run with --create-topics."
            )
        self._partition_counts[topic] = count
        if not access.may_use_topic(self._cluster, topic, operation):
            return _acl(False, verb, resource)
        facts = f"{verb} on {resource}, partitions: {count}"
        if operation == _READ:
            return Verdict("ok", facts)
        if limit_bytes := self._limit_bytes(topic):
            return Verdict("ok", f"{facts}, largest record: {limit_bytes} bytes")
        return Verdict(
            "warn",
            f"{facts}. Grant DescribeConfigs on {resource}: without its limits, a record that "
            "it will not take costs several aborted transactions.",
        )

    def _own_topic(self, topic: str, wanted: OwnTopic) -> Verdict:
        with suppress(UserError):  # which `_topic` reports
            if not self._cluster.partition_count(topic):
                may_create = access.may_create_topic(self._cluster, topic, wanted)
                return _acl(may_create, "Create", f"topic {topic}, which the first start creates")
        return self._topic(topic, _WRITE)

    def _dead_letter_settings(self, topic: str) -> Iterator[Verdict]:
        settings = self._cluster.topic_settings(topic)
        if int(settings.get("max.message.bytes", MAX_DEAD_LETTER_BYTES)) < MAX_DEAD_LETTER_BYTES:
            yield Verdict(
                "warn",
                f"{topic} takes less than {MAX_DEAD_LETTER_BYTES} bytes, so a larger dead "
                "letter keeps only its record's position. Raise its max.message.bytes.",
            )
        if "compact" in settings.get("cleanup.policy", ""):
            yield Verdict("fail", f"{topic} would lose dead letters. Set cleanup.policy=delete.")

    def _compare(self, source: str, sink: str) -> Iterator[Verdict]:
        if self._partition_counts[source] != self._partition_counts[sink]:
            yield Verdict(
                "warn",
                f"{source} and {sink} differ in their partition counts, so records go by key "
                "and do not keep their partition.",
            )
        source_bytes, sink_bytes = self._limit_bytes(source), self._limit_bytes(sink)
        if source_bytes and sink_bytes and sink_bytes < source_bytes:
            yield Verdict(
                "warn",
                f"{source} takes {source_bytes} bytes and {sink} only {sink_bytes}, so larger "
                "records become dead letters. Raise the sink's max.message.bytes.",
            )

    def _backlog(self, layout: Layout) -> Iterator[Verdict]:
        cluster, config = self._cluster, self._config
        commits = cluster.commits(config.group, layout.partitions)
        fingerprints = {commit.metadata for commit in commits if commit.metadata}
        if self._keyring and fingerprints - {self._keyring.fingerprint}:
            yield Verdict("warn", "the group last ran with another secret: pseudonyms will change.")
        committed = offsets_of(commits)
        positions = start_offsets(cluster, config, layout, committed) | committed
        if gaps := find_gaps(cluster, positions):
            raise gap_error(config, gaps)
        positions = cluster.first_offsets(layout.partitions) | positions
        ends = cluster.end_offsets(layout.partitions)
        for name, topics in layout.sources.items():
            if not topics:
                yield Verdict("warn", f"no topic matches the source of {name} yet.")
            records = sum(max(0, end - positions[p]) for p, end in ends.items() if p[0] in topics)
            yield Verdict("ok", f"backlog of {name}: up to {records} records")

    def _limit_bytes(self, topic: str) -> int | None:
        limit = self._cluster.topic_settings(topic).get("max.message.bytes")
        return int(limit) if limit else None


def _acl(is_allowed: bool, operation: str, resource: str) -> Verdict:
    if is_allowed:
        return Verdict("ok", f"{operation} on {resource}")
    return Verdict("fail", f"Kafka refuses this user. Grant {operation} on {resource}.")
