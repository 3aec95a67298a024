"""What writing the findings topic costs the service."""

from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.copiers import Copier, running_broker, service
from benchmarks.figures import Figure
from benchmarks.sections.kafka import DISTINCT_EVENTS, copying
from benchmarks.timing import Bench, medians
from stream_sds.synthetic import generate_events
from tests.support.service import SCRUB

# The difference is small, so it takes many short rounds to tell it from noise.
ROUNDS = 15


def measure(bench: Bench) -> Iterator[Figure]:
    events = list(generate_events(bench.count(DISTINCT_EVENTS), seed=1))
    with running_broker() as broker, ExitStack() as stack:
        contenders = {}
        for name, is_on in (("on", True), ("off", False)):
            launch = service(broker, bench.folder, SCRUB, monitor={"findings": is_on})
            copier = stack.enter_context(Copier(broker, bench.folder, launch))
            copier.copy(events, 1000)
            contenders[name] = copying(copier, events, len(events))
        on, off = medians(contenders, ROUNDS).values()
    yield Figure("Kafka to Kafka, with findings", on.cpu, "without", off.cpu, most_cost=1.05)
