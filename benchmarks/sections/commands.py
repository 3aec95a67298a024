"""The other commands that read records, with the `default` set and without their start-up."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from benchmarks.copiers import PARTITIONS, running_broker, write_config
from benchmarks.events import Source
from benchmarks.figures import Figure, beside_floor
from benchmarks.sections.scan import write_events
from benchmarks.timing import PROCESS_RUNS, STREAM_SDS, Bench, Contender, Cost, running, scrubbed
from stream_sds.pipeline import Pipeline
from tests.support.broker import Broker
from tests.support.service import SCRUB

EVENTS = 100_000
SAMPLED_EVENTS = 10_000

Arguments = Callable[[int], list[str | Path]]
"""Those of a command that reads this many events."""


def measure(bench: Bench) -> Iterator[Figure]:
    yield from _on_files(bench)
    with running_broker() as broker:
        yield from _on_topics(bench, broker)


def _on_files(bench: Bench) -> list[Figure]:
    file_of = cache(lambda count: write_events(bench.folder / f"{count}.jsonl", count))

    def command(events: int, *arguments: str) -> Contender:
        return _beyond_start_up(lambda count: [*arguments, file_of(count)], bench.count(events))

    preview = "preview", "--limit", str(EVENTS)
    contenders = {
        "`discover` of a file": command(SAMPLED_EVENTS, "discover", "--sample-portion", "100%"),
        "`preview --json` of a file": command(SAMPLED_EVENTS, *preview, "--json"),
        "`preview` of a file": command(SAMPLED_EVENTS // 4, *preview),
    }
    scan = command(EVENTS, "scan", "--workers", "1")
    return beside_floor(contenders, "`scan`", scan, PROCESS_RUNS)


def _on_topics(bench: Bench, broker: Broker) -> list[Figure]:
    @cache
    def topic_of(count: int, is_scrubbed: bool = False) -> str:
        values = list(Source(count, seed=1).values())
        if is_scrubbed:
            values = scrubbed(Pipeline.for_policy(None, None, None), values)
        topic = broker.topic("source", PARTITIONS)
        broker.produce(topic, values, **{"compression.type": "lz4"})
        return topic

    def configured(name: str, count: int) -> list[str | Path]:
        names = broker.name("bench"), topic_of(count), broker.topic("sink", PARTITIONS)
        return [name, "-c", write_config(broker, bench.folder, SCRUB, *names)]

    def replay(count: int) -> list[str | Path]:
        target = broker.topic("replayed", PARTITIONS)
        return [*configured("replay", count), "--id", target, "--into", target]

    commands: dict[str, Arguments] = {
        "`run`": lambda count: [*configured("run", count), "--until-caught-up"],
        "`replay`": replay,
        "`verify`": lambda count: [*configured("verify", count), topic_of(count, True)],
    }
    contenders = {
        name: _beyond_start_up(each, bench.count(EVENTS)) for name, each in commands.items()
    }
    run = contenders.pop("`run`")
    return beside_floor(contenders, "`run`", run, PROCESS_RUNS)


def _beyond_start_up(arguments: Arguments, count: int) -> Contender:
    def run(events: int) -> Cost:
        return running([*STREAM_SDS, *arguments(events)], count)(0)

    start_up = cache(lambda: run(1))

    def contender(number: int) -> Cost:
        if number == 0:
            return run(1)  # enough to warm a command up: it fills the cache of compiled rules
        whole = run(count + 1)
        return Cost(whole.cpu - start_up().cpu, whole.elapsed - start_up().elapsed)

    return contender
