"""How everything is timed: contenders take turns, the first round warms up, the median counts."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import click
import msgspec

from benchmarks.events import FINDING_SHARE, VARIANTS, Source
from stream_sds.document import Records
from stream_sds.pipeline import Pipeline
from tests.support.service import SECRET

RUNS = 5
PROCESS_RUNS = 3
"""For work that takes seconds a run."""
BATCH_RECORDS = 2000
STREAM_SDS = (sys.executable, "-m", "stream_sds")
ENVIRONMENT = {**os.environ, "STREAM_SDS_SECRET": SECRET}

Name = TypeVar("Name")
Rounds = list[list[bytes]]
"""The events of each round. They differ, so that no cache can answer for the work."""


class Cost(NamedTuple):
    """In microseconds per event."""

    cpu: float
    elapsed: float


Contender = Callable[[int], Cost]
"""Does the work of the round with this number."""


class Bench(msgspec.Struct, frozen=True):
    """What every section gets."""

    folder: Path
    scale: float
    logs: Path | None

    def count(self, events: int) -> int:
        return max(1, round(events * self.scale))

    def rounds(
        self,
        events_per_round: int = BATCH_RECORDS,
        variant: str = "plain",
        finding_share: float = FINDING_SHARE,
        lines: Sequence[str] | None = None,
    ) -> Rounds:
        source = Source(self.count(events_per_round) * (RUNS + 1), 1, finding_share, lines)
        return in_rounds(list(VARIANTS[variant](source)))


def in_rounds(values: list[bytes]) -> Rounds:
    return [values[number :: RUNS + 1] or values for number in range(RUNS + 1)]


def medians(contenders: Mapping[Name, Contender], runs: int = RUNS) -> dict[Name, Cost]:
    rounds = [
        [contender(number) for contender in contenders.values()] for number in range(runs + 1)
    ]
    return {
        name: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for name, *costs in zip(contenders, *rounds[1:], strict=True)
    }


def timed(work: Callable[[], object], events: int, cpu_clock: Callable[[], float]) -> Cost:
    cpu_s, started_at = cpu_clock(), time.perf_counter()
    work()
    elapsed_s = time.perf_counter() - started_at
    return Cost((cpu_clock() - cpu_s) * 1e6 / events, elapsed_s * 1e6 / events)


def calling(work: Callable[[list], object], rounds: Sequence[list]) -> Contender:
    """In this process, all its threads counted."""
    return lambda number: timed(
        lambda: work(rounds[number]), len(rounds[number]), time.process_time
    )


def running(
    command: Sequence[str | Path],
    events: int = 1,
    environment: Mapping[str, str] = ENVIRONMENT,
) -> Contender:
    """In a process tree of its own, start-up included."""

    def run() -> None:
        ended = subprocess.run(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        require(ended.returncode == 0, f"{command} failed:\n{ended.stderr}")

    return lambda _: timed(run, events, _children_cpu_s)


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise click.ClickException(otherwise)


def batches(values: list[bytes]) -> Iterable[list[bytes]]:
    return (values[at : at + BATCH_RECORDS] for at in range(0, len(values), BATCH_RECORDS))


def scrubbed(pipeline: Pipeline, values: list[bytes]) -> list[bytes]:
    """Bytes in and bytes out, in batches of the service's size."""
    results = []
    for batch in batches(values):
        outcome = pipeline.process(Records.of(batch))
        require(not outcome.failures, f"records failed: {set(outcome.failures.values())}")
        for output in outcome.outputs:
            results += output.values
    return results


def processing(pipeline: Pipeline, rounds: Rounds) -> Contender:
    return calling(lambda values: scrubbed(pipeline, values), rounds)


def decoding(rounds: Rounds) -> Contender:
    return calling(lambda values: deque(map(msgspec.json.decode, values), 0), rounds)


def round_trip(rounds: Rounds) -> Contender:
    """A msgspec decode and encode: the least that a scrubber which parses its events pays."""
    encode, decode = msgspec.json.encode, msgspec.json.decode
    return calling(lambda values: deque(map(encode, map(decode, values)), 0), rounds)
