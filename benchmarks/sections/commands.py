"""The other commands that read records, with the `default` set and without their start-up."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.sections.scan import write_events
from benchmarks.timing import PROCESS_RUNS, STREAM_SDS, Bench, Contender, Cost, medians, running

FILE_EVENTS = 100_000
PREVIEW_EVENTS = 10_000


def measure(bench: Bench) -> Iterator[Figure]:
    def on_file(events: int, *arguments: str) -> Contender:
        count = bench.count(events)
        files = (write_events(bench.folder / f"{n}.jsonl", n) for n in (count + 1, 1))
        return _beyond_start_up(*([*STREAM_SDS, *arguments, file] for file in files), count)

    contenders = {
        "`scan`": on_file(FILE_EVENTS, "scan", "--workers", "1"),
        "`discover`": on_file(FILE_EVENTS, "discover", "--sample-portion", "100%"),
        "`preview --json`": on_file(PREVIEW_EVENTS, "preview", "--json", "--limit", "1000000"),
        "`preview`": on_file(PREVIEW_EVENTS // 10, "preview", "--limit", "1000000"),
    }
    yield from _beside_first(contenders)


def _beyond_start_up(
    whole: Sequence[str | Path], start_up: Sequence[str | Path], count: int
) -> Contender:
    def contender(number: int) -> Cost:
        first, second = (running(command, count)(number) for command in (whole, start_up))
        return Cost(first.cpu - second.cpu, first.elapsed - second.elapsed)

    return contender


def _beside_first(contenders: dict[str, Contender]) -> Iterator[Figure]:
    (floor_name, floor), *others = medians(contenders, PROCESS_RUNS).items()
    for name, cost in others:
        yield Figure(f"Command {name}", cost.cpu, floor_name, floor.cpu)
