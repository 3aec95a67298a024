"""The real workers on librdkafka's built-in cluster, which needs no set-up."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

import msgspec
from confluent_kafka import Consumer, KafkaException, Producer, TopicPartition

from stream_sds.config.formats import FormatConfig
from stream_sds.config.load import parse_config
from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S
from stream_sds.runtime.cpus import Cpus
from stream_sds.runtime.dead_letters import open_dead_letter
from stream_sds.runtime.job import Job
from stream_sds.runtime.report import Tally
from stream_sds.runtime.settings import consumer_settings, producer_settings
from stream_sds.runtime.supervisor import Supervisor, supervise

SOURCE, SINK, FILTER_SINK, DEAD_LETTERS = "logs.raw", "logs.clean", "logs.dropped", "logs.dead"
PARTITIONS = 4  # what the built-in cluster gives every topic
# Its partitions silently shed all but their last 5 MiB, and redaction can make records grow.
WINDOW_BYTES = 3 << 20
RECORD_OVERHEAD_BYTES = 100

_CONFIG = f"""
group: demo
batch: {{commit_interval_ms: 10}}
pause_after_failures: 0
monitor: {{findings: false}}
topics: {{dead_letters: {{name: {DEAD_LETTERS}}}}}
policies:
  quiet:
    filter: {{drop: [{{name: health-checks, when: 'http.path:"/healthz"'}}]}}
  scrub:
    processors: [{{scan: {{rules: [{{pattern: {{library: default}}}}]}}}}]
pipelines:
  logs:
    source: {{topics: [{SOURCE}]}}
    policies: [quiet, scrub]
    filter_sink: {{topic: {FILTER_SINK}}}
    routes: [{{sink: {{topic: {SINK}}}}}]
"""


class Trip(msgspec.Struct, gc=False):
    """What became of one record."""

    before: bytes
    topic: str | None = None
    after: bytes = b""
    failure: str | None = None
    """The reason, for a dead letter."""


class Summary(msgspec.Struct, frozen=True):
    tally: Tally
    workers: int
    seconds: float
    destinations: Counter[str]


def demo_config(format: FormatConfig, drops_health_checks: bool) -> Config:
    config = parse_config(_CONFIG)
    logs = config.pipelines["logs"]
    logs = msgspec.structs.replace(logs, source=msgspec.structs.replace(logs.source, format=format))
    if not drops_health_checks:
        logs = msgspec.structs.replace(logs, policies=("scrub",))
    workers = min(Cpus.detect().count, PARTITIONS)
    return msgspec.structs.replace(config, pipelines={"logs": logs}, workers=workers)


def run_demo(config: Config, values: Iterable[bytes], on_trip: Callable[[Trip], None]) -> Summary:
    """Send each value through Kafka and the workers. `on_trip` gets them back in order."""
    host = Producer({"test.mock.num.brokers": 1, "log_level": 2})
    for topic in (SOURCE, SINK, FILTER_SINK, DEAD_LETTERS):
        (broker,) = host.list_topics(topic, REQUEST_TIMEOUT_S).brokers.values()
    kafka = {
        "bootstrap.servers": f"{broker.host}:{broker.port}",
        # This cluster takes a whole session timeout over a rebalance in the classic protocol.
        "group.protocol": "consumer",
        # It also sits out the whole wait of a fetch that finds nothing at first.
        "fetch.wait.max.ms": 5,
    }
    config = msgspec.structs.replace(config, kafka=kafka)
    job = Job(config, Keyring.generate(), on_mock_cluster=True, log_level="error")
    # The rules are compiled once here, and the workers find them in the cache.
    Pipeline.build(config, "logs", job.keyring)
    destinations: Counter[str] = Counter()
    with supervise(job) as supervisor, closing(_Ends(job)) as ends:
        while not any(worker.positions for worker in supervisor.workers):
            _tick(supervisor, 0.05)
        started_at = time.monotonic()
        for trip in ends.trips(iter(values), supervisor):
            destinations[str(trip.topic)] += 1
            on_trip(trip)
        seconds = time.monotonic() - started_at
    return Summary(supervisor.tally, len(supervisor.workers), seconds, destinations)


def _tick(supervisor: Supervisor, wait_s: float) -> None:
    supervisor.tick(wait_s)
    if supervisor.tally["restarts",]:
        raise UserError("A worker died, and the embedded broker cannot make up for that.")


class _Ends:
    """Feeds the source and reads the sinks, with never more than a window between the two."""

    def __init__(self, job: Job) -> None:
        self._keyring = job.keyring
        self._producer = Producer(producer_settings(job.config, WINDOW_BYTES))
        self._reader = Consumer({**consumer_settings(job.config, 0), "enable.partition.eof": False})
        topics = (SINK, FILTER_SINK, DEAD_LETTERS)
        self._reader.assign([TopicPartition(t, n, 0) for t in topics for n in range(PARTITIONS)])
        self._travelling: deque[Trip] = deque()
        self._travelling_bytes = 0
        self._first_number = 0

    def trips(self, values: Iterator[bytes], supervisor: Supervisor) -> Iterator[Trip]:
        value = next(values, None)
        while value is not None or self._travelling:
            while value is not None and self._has_room(value):
                self._send(value)
                value = next(values, None)
            self._producer.flush()
            _tick(supervisor, 0)
            for message in self._reader.consume(1000, 0.01):
                self._receive(message)
            while self._travelling and self._travelling[0].topic:
                trip = self._travelling.popleft()
                self._first_number += 1
                self._travelling_bytes -= len(trip.before) + RECORD_OVERHEAD_BYTES
                yield trip

    def close(self) -> None:
        self._reader.close()
        self._producer.purge()
        self._producer.close()

    def _has_room(self, value: bytes) -> bool:
        return not self._travelling or self._travelling_bytes + len(value) <= WINDOW_BYTES

    def _send(self, value: bytes) -> None:
        number = self._first_number + len(self._travelling)
        # Timestamps pass unchanged and unscanned, so one can carry the number. Zero means "now".
        self._producer.produce(SOURCE, value, partition=number % PARTITIONS, timestamp=number + 1)
        self._travelling.append(Trip(value))
        self._travelling_bytes += len(value) + RECORD_OVERHEAD_BYTES

    def _receive(self, message: Any) -> None:
        if message.error():
            raise KafkaException(message.error())
        number, failure = message.timestamp()[1] - 1, None
        if message.topic() == DEAD_LETTERS:
            letter = open_dead_letter(self._keyring, message.value())
            number, failure = letter.offset * PARTITIONS + letter.partition, letter.reason
        # Without transactions, a record can come twice.
        if number >= self._first_number:
            trip = self._travelling[number - self._first_number]
            trip.topic, trip.after, trip.failure = message.topic(), message.value(), failure
