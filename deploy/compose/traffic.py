"""Sends generated log events, some with made-up sensitive values, to a topic until stopped."""

import sys
import time
from itertools import islice

import click
from confluent_kafka import Producer

from stream_sds.synthetic import generate_events


@click.command(help=__doc__)
@click.argument("bootstrap_servers")
@click.argument("topic")
@click.option("--per-second", type=click.IntRange(1, 100_000), default=1000, show_default=True)
def main(bootstrap_servers: str, topic: str, per_second: int) -> None:
    producer = Producer({"bootstrap.servers": bootstrap_servers, "compression.type": "lz4"})
    events = generate_events(sys.maxsize)
    while True:
        due_at = time.monotonic() + 1
        for event in islice(events, per_second):
            producer.produce(topic, event.value, event.key)
        producer.flush()
        time.sleep(max(0, due_at - time.monotonic()))


if __name__ == "__main__":
    main()
