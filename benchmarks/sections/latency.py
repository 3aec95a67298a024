"""From the source's append to a `read_committed` reader of the sink, at half of full load."""

import statistics
import threading
import time
from collections.abc import Iterator
from itertools import cycle, islice

from confluent_kafka import TopicPartition

from benchmarks.copiers import PARTITIONS, Copier, running_broker, service
from benchmarks.figures import Figure
from benchmarks.sections.kafka import DISTINCT_EVENTS, copying
from benchmarks.timing import PROCESS_RUNS, Bench, medians
from stream_sds.synthetic import Event, generate_events
from tests.support.broker import TIMEOUT_S
from tests.support.service import SCRUB

FULL_LOAD_EVENTS = 200_000
SECONDS = 10
BURSTS_PER_S = 100


def measure(bench: Bench) -> Iterator[Figure]:
    events = list(generate_events(bench.count(DISTINCT_EVENTS), seed=1))
    with (
        running_broker() as broker,
        Copier(broker, bench.folder, service(broker, bench.folder, SCRUB)) as copier,
    ):
        contenders = {"full": copying(copier, events, bench.count(FULL_LOAD_EVENTS))}
        per_s = 1e6 / medians(contenders, PROCESS_RUNS)["full"].elapsed / 2
        cuts = statistics.quantiles(_latencies_ms(copier, events, per_s), n=100)
    note = f"One worker, `default` set, {per_s:,.0f} events a second; median {cuts[49]:.0f} ms."
    yield Figure("Latency at half load, p99", cuts[98], unit="ms", most_cost=250, note=note)


def _latencies_ms(copier: Copier, events: list[Event], per_s: float) -> list[float]:
    producer = copier.broker.producer(**{"compression.type": "lz4"})
    producer.list_topics(copier.source, TIMEOUT_S)
    reader = copier.broker.consumer()
    partitions = [TopicPartition(copier.sink, number) for number in range(PARTITIONS)]
    for each in partitions:
        each.offset = reader.get_watermark_offsets(each, TIMEOUT_S)[1]
    reader.assign(partitions)
    burst, bursts = max(1, round(per_s / BURSTS_PER_S)), BURSTS_PER_S * SECONDS

    def feed() -> None:
        started_at, endless = time.monotonic(), cycle(events)
        for number in range(bursts):
            time.sleep(max(0, started_at + number / BURSTS_PER_S - time.monotonic()))
            for event in islice(endless, burst):
                producer.produce(copier.source, event.value, event.key)
            producer.poll(0)
        producer.flush(TIMEOUT_S)

    feeder = threading.Thread(target=feed, daemon=True)
    feeder.start()
    found: list[float] = []
    while len(found) < burst * bursts:
        copier.require_running()
        messages, now_ms = reader.consume(5000, 0.005), time.time() * 1000
        # The service keeps each record's timestamp, which is the source's append time.
        found += [now_ms - message.timestamp()[1] for message in messages]
    feeder.join()
    reader.close()
    return found
