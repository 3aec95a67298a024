"""Runs a pipeline or policy over a sample, and tells record by record what became of it."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec.structs import replace

from stream_sds.config.formats import FormatConfig
from stream_sds.config.root import Config
from stream_sds.document import Batch, Finding, Headers, Records, Syntax
from stream_sds.errors import located
from stream_sds.files.tables import columns_named_by
from stream_sds.keyring import Keyring
from stream_sds.pipeline import FILTER_HEADER, Outcome, Output, Pipeline
from stream_sds.sampling.sample import Part


class Subject(msgspec.Struct, frozen=True):
    """What is tried."""

    kind: Literal["pipeline", "policy"]
    name: str

    def format(self, config: Config) -> FormatConfig:
        return config.pipelines[self.name].source.format if self.kind == "pipeline" else "auto"

    def counterpart(self, config: Config) -> "Subject":
        """Its like in another configuration: the only one there, whatever its name."""
        alike = [each for each in subjects_of(config) if each.kind == self.kind]
        return alike[0] if len(alike) == 1 else self

    def columns(self, config: Config) -> frozenset[str]:
        """The columns of a table that the steps name."""
        names = [self.name]
        if self.kind == "pipeline":
            pipeline = config.pipelines[self.name]
            names = [*pipeline.policies, *(n for route in pipeline.routes for n in route.policies)]
        return frozenset().union(*(columns_named_by(config.policies[name]) for name in names))


def subjects_of(config: Config) -> list[Subject]:
    pipelines = [Subject("pipeline", name) for name in config.pipelines]
    return pipelines + [Subject("policy", name) for name in config.policies]


class Content(msgspec.Struct, frozen=True):
    """A record as steps see it: as JSON, if its format is neither that nor text."""

    value: bytes | None
    key: bytes | None
    headers: Headers


class Destination(msgspec.Struct, frozen=True):
    kind: Literal["sink", "filter sink", "dead letters", "discarded"]
    name: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return (self.name or self.kind) + (f" ({self.reason})" if self.reason else "")


class Fate(msgspec.Struct):
    position: str
    syntax: Syntax
    arrived: Content
    findings: list[Finding]
    destinations: list[Destination] = []
    deliveries: list[tuple[str, Content]] = []
    """Each with the name of its sink."""


class Trial:
    def __init__(self, config: Config, subject: Subject, keyring: Keyring) -> None:
        build = Pipeline.build if subject.kind == "pipeline" else Pipeline.for_policy
        self._pipeline = build(config, subject.name, keyring, is_trial=True)
        self._file = config.file
        routes = config.pipelines[subject.name].routes if subject.kind == "pipeline" else ()
        self._raw_sinks = {self._pipeline.sinks.index(each.sink) for each in routes if each.is_raw}

    def run(self, part: Part) -> list[Fate]:
        with located(file=self._file):
            outcome = self._pipeline.with_format(part.format).process(part.records, findings=True)
        batch, findings = part.decoded(), outcome.findings or {}
        fates = [
            Fate(_position(part.records, row), batch.syntax, content, findings.get(row, []))
            for row, content in enumerate(_contents(batch))
        ]
        for output in outcome.outputs:
            contents = _contents(self._written(part, output).decoded())
            for row, content in zip(output.rows, contents, strict=True):
                self._deliver(fates[row], output.sink, content)
        _note_losses(fates, outcome)
        return fates

    def _written(self, part: Part, output: Output) -> Part:
        records = part.take(output.rows).records
        records = replace(records, values=output.values, keys=output.keys, headers=output.headers)
        # Sinks outside Kafka get the working form already, but for a raw copy.
        sink = self._pipeline.sinks[output.sink]
        is_encoded = sink.topic is not None or sink.raw or output.sink in self._raw_sinks
        return Part(part.format if is_encoded else "auto", records)

    def _deliver(self, fate: Fate, sink: int, content: Content) -> None:
        name = self._pipeline.sinks[sink].name
        is_raw = sink in self._raw_sinks and content == fate.arrived
        destination = Destination("sink", name, "unscrubbed" if is_raw else "")
        *own_headers, (last_name, rule) = content.headers or [("", None)]
        if sink == self._pipeline.filter_sink and last_name == FILTER_HEADER:
            reason = f"filtered by {(rule or b'').decode(errors='replace')}"
            destination = Destination("filter sink", name, reason)
            content = replace(content, headers=own_headers)
        fate.destinations.append(destination)
        fate.deliveries.append((name, content))


def _contents(batch: Batch) -> Iterator[Content]:
    return map(Content, batch.values, batch.keys, (each or [] for each in batch.headers))


def _note_losses(fates: list[Fate], outcome: Outcome) -> None:
    for row, reason in outcome.failures.items():
        fates[row].destinations.append(Destination("dead letters", reason=reason))
    for row, rule in outcome.discarded.items():
        fates[row].destinations.append(Destination("discarded", reason=f"by {rule}"))


def _position(records: Records, row: int) -> str:
    topic, offset = records.topics[row], records.offsets[row]
    return f"{topic}[{records.partitions[row]}]@{offset}" if topic else f"line {offset}"
