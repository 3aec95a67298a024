"""Runs the `tests` of a configuration."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from difflib import unified_diff

import msgspec

from stream_sds.config.root import Config
from stream_sds.config.scalars import suggest
from stream_sds.config.tests import ConfigTest, Expectation
from stream_sds.document import Records
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import Keyring
from stream_sds.pipeline.pipeline import Pipeline
from stream_sds.processors.fields import to_json

DISCARDED = "discarded"
DEAD_LETTERS = "dead_letters"

_encode_sorted = msgspec.json.Encoder(decimal_format="number", order="sorted").encode


class Checker:
    """Builds every policy and pipeline, which finds the faults that loading cannot."""

    def __init__(self, config: Config, keyring: Keyring) -> None:
        self._config = config
        self._policies = {
            name: Pipeline.for_policy(config, name, keyring) for name in config.policies
        }
        self._pipelines = {name: Pipeline.build(config, name, keyring) for name in config.pipelines}

    def faults(self, test: ConfigTest) -> list[str]:
        """What differs from the test's expectations. A test that passes has none."""
        config = self._config
        if test.policy is not None or not (test.pipeline or config.pipelines):
            run = _Run(self._policies[config.policy(test.policy)], test, "")
        else:
            name = config.pipeline(test.pipeline)
            pipeline, section = self._pipelines[name], config.pipelines[name]
            if getattr(section.source.format, "schema_registry", None):
                pipeline = pipeline.with_format("json")
            run = _Run(pipeline, test, next(iter(section.source.topics), ""))
            for route in section.routes:
                run.name_sink(pipeline.sinks.index(route.sink), route.name, route.is_raw)
            if section.filter_sink is not None and pipeline.filter_sink is not None:
                run.name_sink(pipeline.filter_sink, "filter_sink", section.filter_sink.raw)
        with located("expect"):
            return [fault for expected in test.expect for fault in run.faults(expected)]


class _Run:
    def __init__(self, pipeline: Pipeline, test: ConfigTest, topic: str) -> None:
        records = Records.of([_as_bytes(test.input)], topic)
        records.keys[0] = _as_bytes(test.key)
        records.headers[0] = [(key, _as_bytes(text)) for key, text in test.headers.items()] or None
        self._outcome = pipeline.process(records)
        self._sinks = pipeline.sinks
        self._by_name = {sink.name: index for index, sink in enumerate(pipeline.sinks)}
        self._raw_sinks: set[int] = set()

    def name_sink(self, index: int, name: str | None, is_raw: bool) -> None:
        if name is not None:
            self._by_name[name] = index
        if is_raw:
            self._raw_sinks.add(index)

    def faults(self, expected: Expectation) -> Iterator[str]:
        outcome, destination = self._outcome, expected.destination
        ends = {DISCARDED: outcome.discarded, DEAD_LETTERS: outcome.failures}
        if destination in ends:
            if expected != Expectation(destination):
                raise ConfigError(f"{destination!r} has no output to check.")
            if not ends[destination]:
                yield f"expected {destination}, but got {self._fate()}"
            return
        if destination is None:
            outputs = [each for each in outcome.outputs if each.sink not in self._raw_sinks]
        elif destination in self._by_name:
            outputs = [each for each in outcome.outputs if each.sink == self._by_name[destination]]
        else:
            hint = suggest(destination, [*self._by_name, *ends])
            raise ConfigError(f"unknown destination {destination!r}. {hint}")
        if not outputs:
            yield f"expected {destination or 'scrubbed output'}, but got {self._fate()}"
        for output in outputs:
            for value, key, headers in zip(output.values, output.keys, output.headers, strict=True):
                envelope = [key, *(text for _, text in headers or ())]
                yield from _compare(expected, value, b"\n".join(filter(None, [value, *envelope])))

    def _fate(self) -> str:
        outcome = self._outcome
        places = [self._sinks[output.sink].name for output in outcome.outputs]
        places += [f"{DISCARDED} (by {name})" for name in outcome.discarded.values()]
        places += [f"{DEAD_LETTERS} ({reason})" for reason in outcome.failures.values()]
        return " and ".join(places)


def _compare(expected: Expectation, value: bytes | None, whole_record: bytes) -> Iterator[str]:
    text = whole_record.decode(errors="replace")
    yield from (
        f"{each!r} is missing from: {text}" for each in expected.contains if each not in text
    )
    yield from (f"{each!r} is still in: {text}" for each in expected.not_contains if each in text)
    if expected.output is not msgspec.UNSET:
        as_json = not isinstance(expected.output, str)
        wanted, got = _lines(_as_bytes(expected.output), as_json), _lines(value, as_json)
        if wanted != got:
            yield "\n".join(unified_diff(wanted, got, "expected", "actual", lineterm=""))


def _as_bytes(value: object) -> bytes | None:
    if value is None:
        return None
    if isinstance(value, str):
        return value.removesuffix("\n").encode(errors="surrogateescape")  # `|` adds a line end
    return to_json(value)


def _lines(value: bytes | None, as_json: bool) -> list[str]:
    """JSON is laid out a value to a line, so that neither spacing nor key order counts."""
    if value is None:
        return ["(a tombstone)"]
    if as_json:
        with suppress(ValueError):
            value = msgspec.json.format(_encode_sorted(json.loads(value, parse_float=Decimal)))
    return value.decode(errors="backslashreplace").split("\n")
