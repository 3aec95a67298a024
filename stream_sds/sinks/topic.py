"""Kafka topics as sinks. The caller owns the producer and its transaction."""

import time
from itertools import repeat

import msgspec
from confluent_kafka import Producer

from stream_sds.document import Headers, Records
from stream_sds.pipeline.outcome import Output

BY_KEY = -1
# Upper bounds of what Kafka's format adds to a lone record, and to each of its headers.
RECORD_OVERHEAD_BYTES = 100
HEADER_OVERHEAD_BYTES = 10


class TopicSink(msgspec.Struct, frozen=True):
    """A topic, with what is known of the records that it takes."""

    name: str
    partition_count: int
    max_bytes: int
    needs_keys: bool = False
    max_age_ms: int | None = None
    max_lead_ms: int | None = None
    """How far ahead of the clock a timestamp may be."""

    def rejections(self, records: Records, output: Output) -> dict[int, str]:
        """Why the broker would never take a record, by row. One such fails a whole transaction."""
        found: dict[int, str] = {}
        rows = output.rows
        # Headers are dear to measure; the rare record that they alone make too large is left
        # for the broker to reject.
        _, longest_bytes = output.measure()
        if longest_bytes > self.max_bytes // 2:
            sizes = map(_size, output.values, output.keys, output.headers)
            for row, size in zip(rows, sizes, strict=True):
                if size > self.max_bytes:
                    found[row] = f"{size} bytes exceed the {self.max_bytes} that {self.name} takes"
        if self.needs_keys and None in output.keys:
            keyless = (row for row, key in zip(rows, output.keys, strict=True) if key is None)
            found |= dict.fromkeys(keyless, f"{self.name} is compacted and the record has no key")
        now_ms, times = time.time() * 1000, records.timestamps_ms
        if self.max_lead_ms is not None and max(times) > (latest := now_ms + self.max_lead_ms):
            ahead = (row for row in rows if times[row] > latest)
            found |= dict.fromkeys(ahead, f"the timestamp is too far ahead for {self.name}")
        if self.max_age_ms is not None and min(times) < (oldest := now_ms - self.max_age_ms):
            old = (row for row in rows if 0 < times[row] < oldest)
            found |= dict.fromkeys(old, f"the timestamp is too old for {self.name}")
        return found

    def write(
        self, producer: Producer, records: Records, output: Output, source_partition_count: int
    ) -> None:
        partitions, timestamps = records.partitions, records.timestamps_ms
        if len(output.rows) != len(records):
            partitions = [partitions[row] for row in output.rows]
            timestamps = [timestamps[row] for row in output.rows]
        if source_partition_count != self.partition_count:
            partitions = [BY_KEY] * len(partitions)
        self.produce(producer, output.values, output.keys, partitions, timestamps, output.headers)

    def produce(
        self,
        producer: Producer,
        values: list[bytes | None],
        keys: list[bytes | None],
        partitions: list[int],
        timestamps_ms: list[int],
        headers: list[Headers | None],
    ) -> None:
        """Queue records with no Python per record, waiting whenever the queue is full."""
        queued: list[None] = []
        no_callback = repeat(None)
        while (done := len(queued)) < len(values):
            calls = map(
                producer.produce,
                repeat(self.name),
                values[done:],
                keys[done:],
                partitions[done:],
                no_callback,
                no_callback,
                timestamps_ms[done:],
                headers[done:],
            )
            try:
                queued.extend(calls)  # keeps what it got before an exception
            except BufferError:
                producer.poll(0.05)


def _size(value: bytes | None, key: bytes | None, headers: Headers | None) -> int:
    header_bytes = sum(
        len(name.encode()) + len(text or b"") + HEADER_OVERHEAD_BYTES
        for name, text in headers or ()
    )
    return len(value or b"") + len(key or b"") + header_bytes + RECORD_OVERHEAD_BYTES
