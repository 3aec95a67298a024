"""Time `stream-sds run` beside a bare transactional loop, on a real broker.

    .venv/bin/python -m benchmarks.service

CPU time is that of the whole process tree, without the broker. Each contender also runs on an
empty topic, and that start-up cost is shown apart.
"""

import multiprocessing
import os
import resource
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
from confluent_kafka import Consumer, Producer, TopicPartition

from stream_sds.config.service import Service as ServiceConfig
from stream_sds.runtime.settings import consumer_settings, producer_settings
from stream_sds.synthetic import Event, generate_events
from tests.support.broker import Broker, running_kafka
from tests.support.service import SCRUB, Service, catch_up, pipeline, service_config

MANY_PARTITIONS = 8
LATENCY_SECONDS = 10

Contender = Callable[[str, str, int], None]
"""Copies a number of records from a source topic to a sink, in child processes."""


def bare_loop(bootstrap: str, source: str, sink: str, count: int) -> None:
    """The floor: the service's client settings and commit interval, and no work on the records."""
    config = ServiceConfig(kafka={"bootstrap.servers": bootstrap}, group=Broker.name("bare"))
    overrides = {"auto.offset.reset": "earliest", "enable.partition.eof": False}
    consumer = Consumer(consumer_settings(config, 0) | overrides)
    producer = Producer(producer_settings(config, 2**20) | {"transactional.id": config.group})
    producer.list_topics(sink)
    producer.init_transactions()
    consumer.subscribe([source])
    while count:
        producer.begin_transaction()
        due_at = time.monotonic() + config.batch.commit_interval_ms / 1000
        while count and time.monotonic() < due_at:
            messages = consumer.consume(config.batch.max_records, 0.05)
            count -= len(messages)
            for message in messages:
                producer.produce(sink, message.value(), message.key(), message.partition())
        if positions := [p for p in consumer.position(consumer.assignment()) if p.offset >= 0]:
            producer.send_offsets_to_transaction(positions, consumer.consumer_group_metadata())
        producer.commit_transaction()
    consumer.close()


def run_bare(broker: Broker, source: str, sink: str, count: int) -> None:
    arguments = broker.bootstrap, source, sink, count
    process = multiprocessing.get_context("spawn").Process(target=bare_loop, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == 0


def run_service(
    broker: Broker, folder: Path, source: str, sink: str, count: int, raw: bool = False, **keys: int
) -> None:
    logs = pipeline(source, {"topic": sink, "raw": raw}, policies=[] if raw else ["scrub"])
    service = catch_up(
        folder, service_config(broker, {"logs": logs}, SCRUB, **keys), timeout_s=3600
    )
    assert service.logs("caught up")[0]["records_out"] == count


def timed(contender: Contender, source: str, sink: str, count: int) -> tuple[float, float]:
    """CPU seconds and elapsed seconds."""

    def children_cpu_s() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu_s, started_at = children_cpu_s(), time.monotonic()
    contender(source, sink, count)
    return children_cpu_s() - cpu_s, time.monotonic() - started_at


def compare(
    broker: Broker, contenders: dict[str, Contender], source: str, count: int
) -> dict[str, float]:
    """Print a row for each, the first being the floor, and return their records per second."""
    partitions = len(broker.partitions(source))
    empty = broker.topic("empty", partitions)
    click.echo(f"\n{count:,} records, partitions: {partitions}")
    click.echo(f"{'':26}{'per CPU s':>10}{'of floor':>10}{'per s':>10}{'start-up CPU s':>16}")
    floor, rates = 0.0, {}
    for name, contender in contenders.items():
        sink = broker.topic("sink", partitions)
        start_cpu_s, start_s = min(timed(contender, empty, sink, 0) for _ in range(2))
        cpu_s, elapsed_s = timed(contender, source, sink, count)
        per_cpu_s, rates[name] = count / (cpu_s - start_cpu_s), count / (elapsed_s - start_s)
        floor = floor or per_cpu_s
        click.echo(
            f"{name:26}{per_cpu_s:10,.0f}{per_cpu_s / floor:10.0%}{rates[name]:10,.0f}"
            f"{start_cpu_s:16.2f}"
        )
        broker.admin.delete_topics([sink])[sink].result()
    return rates


def latencies_ms(broker: Broker, folder: Path, events: list[Event], per_s: float) -> list[float]:
    """From producing a record to reading it committed in the sink, at a steady rate."""
    source, sink = broker.topic(), broker.topic()
    producer, reader = broker.producer(**{"compression.type": "lz4"}), broker.consumer()
    producer.list_topics(source)
    reader.assign([TopicPartition(sink, 0, 0)])
    step, steps = max(1, int(per_s / 100)), 100 * LATENCY_SECONDS

    def feed() -> None:
        started_at, endless = time.monotonic(), cycle(events)
        for number in range(steps):
            time.sleep(max(0, started_at + number / 100 - time.monotonic()))
            for event in islice(endless, step):
                producer.produce(source, event.value, event.key)
            producer.poll(0)
        producer.flush()

    found: list[float] = []
    with Service(
        folder, service_config(broker, {"logs": pipeline(source, sink)}, SCRUB)
    ) as service:
        service.wait_for_log("partitions assigned")
        threading.Thread(target=feed, daemon=True).start()
        while len(found) < step * steps and service.process.poll() is None:
            messages, now_ms = reader.consume(5000, 0.005), time.time() * 1000
            found += [now_ms - message.timestamp()[1] for message in messages]
    reader.close()
    return found


@click.command(help=__doc__)
@click.option("--records", default=1_000_000, show_default=True)
@click.option("--floor-only", is_flag=True, help="Leave out the comparison of two workers.")
def main(records: int, floor_only: bool) -> None:
    events = list(generate_events(min(records, 100_000)))
    existing = os.environ.get("STREAM_SDS_TEST_BROKER")
    kafka = nullcontext(existing) if existing else running_kafka()
    with kafka as bootstrap, tempfile.TemporaryDirectory() as folder:
        broker = Broker(bootstrap)
        service = partial(run_service, broker, Path(folder))
        contenders: dict[str, Contender] = {
            "bare loop": partial(run_bare, broker),
            "run, raw route": partial(service, raw=True),
            "run": service,
        }
        if not floor_only:
            contenders["run, consumer and spare"] = partial(service, workers=2, consumers=1)
            contenders["run, two consumers"] = partial(service, workers=2)
        for partitions in (MANY_PARTITIONS,) if floor_only else (MANY_PARTITIONS, 1):
            source = broker.topic("source", partitions)
            broker.produce(source, islice(cycle(events), records), **{"compression.type": "lz4"})
            rates = compare(broker, contenders, source, records)
            broker.admin.delete_topics([source])[source].result()
        per_s = rates["run"] / 2
        cuts = statistics.quantiles(latencies_ms(broker, Path(folder), events, per_s), n=100)
        click.echo(
            f"\nLatency of one worker at half load, {per_s:,.0f} records/s: "
            f"median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f} ms"
        )


if __name__ == "__main__":
    main()
