"""What writing the findings topic costs the service."""

import os
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks.copiers import Copier, Launch, running_broker, service
from benchmarks.figures import Figure
from benchmarks.timing import Bench
from stream_sds.synthetic import generate_events
from tests.support.service import SCRUB

ROUNDS = 15
EVENTS_PER_ROUND = 100_000


def measure(bench: Bench) -> Iterator[Figure]:
    """The difference is smaller than that between two cores or two minutes, so both services run
    at once, on one core."""
    events = list(generate_events(bench.count(EVENTS_PER_ROUND), seed=1))
    with running_broker() as broker, ExitStack() as stack, ThreadPoolExecutor() as pool:
        launches = [
            service(broker, bench.folder, SCRUB, monitor={"findings": is_on})
            for is_on in (True, False)
        ]
        copiers = [
            stack.enter_context(Copier(broker, bench.folder, _on_one_core(launch)))
            for launch in launches
        ]
        rounds = [
            list(pool.map(lambda copier: copier.copy(events, len(events)).cpu, copiers))
            for _ in range(ROUNDS + 1)
        ][1:]
    off = statistics.median(off for _, off in rounds)
    ratio = statistics.median(on / off for on, off in rounds)
    yield Figure("Kafka to Kafka, with findings", off * ratio, "without", off, most_cost=1.05)


def _on_one_core(launch: Launch) -> Launch:
    core = max(os.sched_getaffinity(0))
    return lambda *names: ["taskset", "--cpu-list", str(core), *launch(*names)]
