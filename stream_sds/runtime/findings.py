"""The findings topic: what each commit found, summed, and never the matched text."""

import time
from collections.abc import Iterable
from itertools import islice

import msgspec
from confluent_kafka import Producer

from stream_sds.runtime.stage import Result
from stream_sds.sinks.topic import TopicSink

VERSION = 1
OTHER = "(other)"
"""Stands for all the services or fields beyond a limit."""
MAX_SUMS_PER_COMMIT = 500
# Keeps a record far below Kafka's default limit, however long the names.
_SUMS_PER_RECORD = 250
PARTITION = 0
"""The only one written, so that one reader sees every finding, in order."""

Labels = tuple[str, str, str, str, str]


class Position(msgspec.Struct, gc=False):
    partition: int
    offset: int


class FindingSum(msgspec.Struct, gc=False):
    pipeline: str
    topic: str
    rule: str
    service: str
    field: str
    count: int
    sample: Position
    """Where in `topic` one of the events is."""

    @property
    def labels(self) -> Labels:
        return self.pipeline, self.topic, self.rule, self.service, self.field


class FindingsRecord(msgspec.Struct):
    version: int
    time_ms: int
    """When the worker committed."""
    findings: list[FindingSum]


def write_findings(producer: Producer, topic: TopicSink, results: Iterable[Result]) -> None:
    sums, time_ms = iter(sum_findings(results)), time.time_ns() // 1_000_000
    while share := list(islice(sums, _SUMS_PER_RECORD)):
        value = msgspec.json.encode(FindingsRecord(VERSION, time_ms, share))
        topic.produce(producer, [value], [None], [PARTITION], [0], [None])


def sum_findings(results: Iterable[Result]) -> list[FindingSum]:
    sums: dict[Labels, FindingSum] = {}
    for result in results:
        records = result.records
        for (service, rule, field), (count, row) in result.outcome.sightings.items():
            key = (result.stage.name, records.topics[row], rule, service, field)
            if key not in sums and len(sums) >= MAX_SUMS_PER_COMMIT:
                key = (result.stage.name, records.topics[row], rule, OTHER, OTHER)
            if key not in sums:
                sums[key] = FindingSum(
                    *key, 0, Position(records.partitions[row], records.offsets[row])
                )
            sums[key].count += count
    return list(sums.values())
