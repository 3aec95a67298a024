"""Two workers beside one, in elapsed time. The broker shares their cores."""

from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.copiers import PARTITIONS, Copier, running_broker, service
from benchmarks.figures import Figure
from benchmarks.sections.kafka import DISTINCT_EVENTS, copying
from benchmarks.timing import PROCESS_RUNS, Bench, medians
from stream_sds.synthetic import generate_events
from tests.support.service import SCRUB

EVENTS_PER_ROUND = 100_000
ONE = "one worker"
LAYOUTS = {
    ONE: {"workers": 1},
    "two consumers": {"workers": 2},
    "a consumer and a spare": {"workers": 2, "consumers": 1},
}


def measure(bench: Bench) -> Iterator[Figure]:
    events = list(generate_events(bench.count(DISTINCT_EVENTS), seed=1))
    with running_broker() as broker:
        for partitions, topic in ((PARTITIONS, f"{PARTITIONS} partitions"), (1, "one partition")):
            with ExitStack() as stack:
                contenders = {}
                for name, keys in LAYOUTS.items():
                    launch = service(broker, bench.folder, SCRUB, **keys)
                    copier = stack.enter_context(Copier(broker, bench.folder, launch, partitions))
                    contenders[name] = copying(copier, events, bench.count(EVENTS_PER_ROUND))
                costs = medians(contenders, PROCESS_RUNS)
            one = costs.pop(ONE)
            for name, cost in costs.items():
                yield Figure(
                    f"`run` on {topic}, {name}, elapsed",
                    cost.elapsed,
                    ONE,
                    one.elapsed,
                    is_speed=True,
                )
