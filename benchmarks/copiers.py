"""Long-running programs that copy one topic to another, all timed from outside in the same way."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import cycle, islice
from pathlib import Path

import psutil
from confluent_kafka import TopicPartition

from benchmarks.peers import Command
from benchmarks.timing import ENVIRONMENT, STREAM_SDS, Cost, require, timed
from scripts.kafka_cluster import die_with_parent
from stream_sds.synthetic import Event
from tests.support.broker import TIMEOUT_S, Broker, running_kafka, wait_until
from tests.support.service import pipeline, service_config

PARTITIONS = 8
CATCH_UP_TIMEOUT_S = 600

Launch = Callable[[str, str, str], Command]
"""The command for a group, a source and a sink."""


@contextmanager
def running_broker() -> Iterator[Broker]:
    existing = os.environ.get("STREAM_SDS_TEST_BROKER")
    with nullcontext(existing) if existing else running_kafka() as bootstrap:
        yield Broker(bootstrap)


def peer(broker: Broker, command: Command) -> Launch:
    return lambda *names: [*command, broker.bootstrap, *names]


def service(broker: Broker, folder: Path, policy: dict | None, **keys: object) -> Launch:
    return lambda *names: [
        *STREAM_SDS,
        "run",
        "-c",
        write_config(broker, folder, policy, *names, **keys),
    ]


def write_config(
    broker: Broker,
    folder: Path,
    policy: dict | None,
    group: str,
    source: str,
    sink: str,
    **keys: object,
) -> Path:
    """Without a policy, the route is raw."""
    route = {"topic": sink, "raw": policy is None}
    logs = pipeline(source, route, policies=["scrub"] if policy else [])
    config = service_config(broker, {"logs": logs}, policy or {}, group=group, **keys)
    file = folder / f"{group}.yaml"
    file.write_text(json.dumps(config))
    return file


class Copier:
    """Runs, with topics of its own, for the length of a `with` block."""

    def __init__(
        self, broker: Broker, folder: Path, launch: Launch, partitions: int = PARTITIONS
    ) -> None:
        self.broker, group = broker, broker.name("bench")
        appended = {"message.timestamp.type": "LogAppendTime"}
        self.source = broker.topic("source", partitions, appended)
        self.sink = broker.topic("sink", partitions)
        self._partitions = [TopicPartition(self.source, number) for number in range(partitions)]
        self._offsets = broker.consumer(
            **{"group.id": group, "isolation.level": "read_uncommitted"}
        )
        self._feeder = broker.producer(
            **{"transactional.id": self.source, "compression.type": "lz4", "linger.ms": 50}
        )
        self._feeder.list_topics(self.source, TIMEOUT_S)
        self._feeder.init_transactions(TIMEOUT_S)
        self._log = folder / f"{group}.log"
        with self._log.open("wb") as log:
            self._process = psutil.Popen(
                launch(group, self.source, self.sink),
                cwd=folder,
                env=ENVIRONMENT,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=die_with_parent,
            )

    def __enter__(self) -> "Copier":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._offsets.close()
        for deleted in self.broker.admin.delete_topics([self.source, self.sink]).values():
            deleted.result()

    def require_running(self) -> None:
        if self._process.poll() is not None:
            require(False, f"{self._process.args} stopped:\n{self._log.read_text()}")

    def copy(self, events: Sequence[Event], count: int) -> Cost:
        """The backlog is one transaction, so it appears at once to a process that is warm."""
        self._feeder.begin_transaction()
        for number, event in enumerate(islice(cycle(events), count), 1):
            self._feeder.produce(self.source, event.value, event.key)
            if number % 50_000 == 0:
                self._feeder.flush(TIMEOUT_S)
        self._feeder.flush(TIMEOUT_S)
        ends = [
            self._offsets.get_watermark_offsets(each, TIMEOUT_S)[1] for each in self._partitions
        ]

        def has_caught_up() -> bool:
            self.require_running()
            committed = self._offsets.committed(self._partitions, TIMEOUT_S)
            return all(max(0, each.offset) >= ends[each.partition] for each in committed)

        def catch_up() -> None:
            self._feeder.commit_transaction(TIMEOUT_S)
            wait_until(has_caught_up, "the backlog", CATCH_UP_TIMEOUT_S)

        return timed(catch_up, count, self._cpu_s)

    def _cpu_s(self) -> float:
        tree = [self._process, *self._process.children(recursive=True)]
        return sum(sum(process.cpu_times()[:4]) for process in tree)
