"""A pipeline as a consumer runs it, and one batch's results on their way to its sinks."""

import time
from collections import Counter
from collections.abc import Container
from itertools import compress

from confluent_kafka import Producer

from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.outcome import Outcome, Output
from stream_sds.runtime.breaker import Breaker
from stream_sds.runtime.dead_letters import seal_dead_letter
from stream_sds.runtime.job import Job
from stream_sds.runtime.latency import observe
from stream_sds.runtime.messages import Arrival
from stream_sds.runtime.replay.outputs import rows_written, stamp
from stream_sds.runtime.report import Tally
from stream_sds.runtime.topics import Layout
from stream_sds.sinks import ExternalSink, open_sink
from stream_sds.sinks.topic import BY_KEY, RECORD_OVERHEAD_BYTES, TopicSink


class Stage:
    """What a pipeline keeps for the life of a worker, across reconnections."""

    def __init__(self, job: Job, name: str, pipeline: Pipeline) -> None:
        self.job = job
        self.name = name
        self.sinks = pipeline.sinks
        self.is_stopped = False
        self.fingerprint = pipeline.fingerprint if job.config.stamp_fingerprint else None
        routes = job.config.pipelines[name].routes
        raw = [route.sink for route in routes if route.is_raw]
        self.unstamped_sinks = [sink for sink in self.sinks if sink.raw or sink in raw]
        self.breaker = Breaker(job.config.pause_after_failures)
        self.external_sinks: dict[int, ExternalSink] = {
            index: open_sink(sink, f"{job.config.group}/{name}/{index}")
            for index, sink in enumerate(self.sinks)
            if sink.topic is None
        }


class Result:
    """A processed batch of one topic's records."""

    def __init__(self, stage: Stage, layout: Layout, arrival: Arrival, outcome: Outcome) -> None:
        self.stage = stage
        self.records = records = arrival.records
        self._bytes_in = arrival.value_bytes
        self.outcome = outcome
        self._layout = layout
        outcome.outputs = list(map(self._finished, outcome.outputs))
        for output in self.topic_outputs():
            self.withhold(self._topic(output).rejections(records, output), output.sink)
        self.withhold(arrival.unreadable)

    def topic_outputs(self) -> list[Output]:
        return [output for output in self.outcome.outputs if self.stage.sinks[output.sink].topic]

    def withhold(self, reasons: dict[int, str], sink: int | None = None) -> None:
        """Make dead letters of rows, in place of their outputs to one sink or to all."""
        if reasons:
            outcome = self.outcome
            outcome.failures = reasons | outcome.failures
            outcome.outputs = [
                without_rows(output, reasons) if sink in (None, output.sink) else output
                for output in outcome.outputs
            ]

    def write_external(self) -> None:
        for output in self.outcome.outputs:
            if sink := self.stage.external_sinks.get(output.sink):
                sink.write(self.records, output)

    def write_topic(self, producer: Producer, output: Output) -> None:
        source_partition_count = self._layout.partition_counts.get(self.records.topics[0], 0)
        self._topic(output).write(producer, self.records, output, source_partition_count)

    def write_dead_letters(self, producer: Producer) -> None:
        job, name = self.stage.job, self.stage.name
        topic = self._layout.sinks[job.config.dead_letter_topic]
        max_bytes = topic.max_bytes - RECORD_OVERHEAD_BYTES
        for row, reason in sorted(self.outcome.failures.items()):
            letter = seal_dead_letter(job.keyring, name, self.records, row, reason, max_bytes)
            # The key keeps the letters of one source partition in order.
            key = f"{self.records.topics[row]}/{self.records.partitions[row]}".encode()
            topic.produce(producer, [letter], [key], [BY_KEY], [0], [None])

    def count(self, tally: Tally) -> None:
        name, outcome = self.stage.name, self.outcome
        tally["records_in", name] += len(self.records)
        tally["bytes_in", name] += self._bytes_in
        tally["dead_letters", name] += len(outcome.failures)
        # A record without a timestamp has -1.
        if (oldest_ms := min(self.records.timestamps_ms)) > 0:
            observe(tally, ("end_to_end_latency", name), time.time() - oldest_ms / 1000)
        for output in outcome.outputs:
            destination = self.stage.sinks[output.sink].name
            tally["records_out", name, destination] += len(output.rows)
            tally["bytes_out", name, destination] += output.measure()[0]
        for kind, counts in (
            ("matches", outcome.matches),
            ("filtered", outcome.filtered),
            ("discarded", Counter(outcome.discarded.values())),
        ):
            for label, count in counts.items():
                tally[kind, name, label] += count

    def _finished(self, output: Output) -> Output:
        stage = self.stage
        sink = stage.sinks[output.sink]
        written = stage.job.written.get((stage.name, sink.name))
        if written and (rows := rows_written(self.records, written)):
            output = without_rows(output, rows)
        if stage.fingerprint and sink.topic and sink not in stage.unstamped_sinks:
            stamp(output, stage.fingerprint)
        return output

    def _topic(self, output: Output) -> TopicSink:
        return self._layout.sinks[self.stage.sinks[output.sink].name]


def without_rows(output: Output, rows: Container[int]) -> Output:
    kept = [row not in rows for row in output.rows]
    return Output(
        output.sink,
        list(compress(output.rows, kept)),
        list(compress(output.values, kept)),
        list(compress(output.keys, kept)),
        list(compress(output.headers, kept)),
    )
