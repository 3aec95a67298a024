"""The `scan` command: a large file on one core and two, and its start-up."""

import filecmp
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.events import Source
from benchmarks.figures import ROUND_TRIP, Figure
from benchmarks.timing import (
    ENVIRONMENT,
    PROCESS_RUNS,
    STREAM_SDS,
    Bench,
    Cost,
    medians,
    require,
    running,
)

EVENTS = 1_000_000
MANY_EVENTS = 5_000_000
DISTINCT_EVENTS = 100_000
ONE = "one core"
FLOOR = """
import sys
from msgspec.json import decode, encode
with open(sys.argv[1], "rb", buffering=1 << 20) as file:
    while lines := file.readlines(1 << 20):
        sys.stdout.buffer.write(b"\\n".join(map(encode, map(decode, lines))) + b"\\n")
"""


def write_events(file: Path, count: int) -> Path:
    values = Source(min(count, DISTINCT_EVENTS), seed=1).values()
    with file.open("wb") as stream:
        stream.writelines(islice(cycle(value + b"\n" for value in values), count))
    return file


def measure(bench: Bench) -> Iterator[Figure]:
    count = bench.count(EVENTS)
    large = write_events(bench.folder / "large.jsonl", count)
    one_line = write_events(bench.folder / "one.jsonl", 1)
    scan = (*STREAM_SDS, "scan")

    results = [bench.folder / f"{workers}.jsonl" for workers in (1, 2)]
    for result in results:
        running([*scan, "--workers", result.stem, "--output", result, large])(0)
    require(filecmp.cmp(*results, shallow=False), "one worker and two write different files")
    for result in results:
        result.unlink()

    def cold(number: int) -> Cost:
        environment = {**ENVIRONMENT, "XDG_CACHE_HOME": str(bench.folder / f"cache-{number}")}
        return running([*scan, one_line], environment=environment)(number)

    contenders = {
        "floor": running([sys.executable, "-c", FLOOR, large], count),
        "one": running([*scan, "--workers", "1", large], count),
        "two": running([*scan, "--workers", "2", large], count),
        "warm": running([*scan, one_line]),
        "cold": cold,
    }
    floor, one, two, warm, first = medians(contenders, PROCESS_RUNS).values()
    yield Figure(f"`scan` of {count:,} events", one.cpu, ROUND_TRIP, floor.cpu, most_cost=2.5)
    work, note = f"`scan` of {count:,} events on two cores", "Both write the same bytes."
    yield Figure(f"{work}, elapsed", two.elapsed, ONE, one.elapsed, is_speed=True, note=note)
    yield Figure(f"{work}, CPU", two.cpu, ONE, one.cpu)

    # Start-up cannot be shared out, and is a tenth of the time above.
    count = bench.count(MANY_EVENTS)
    write_events(large, count)
    workers = {each: running([*scan, "--workers", each, large], count) for each in "12"}
    one, two = medians(workers, PROCESS_RUNS).values()
    work = f"`scan` of {count:,} events on two cores, elapsed"
    yield Figure(work, two.elapsed, ONE, one.elapsed, least_speed=1.8)
    yield Figure("`scan` of one line, elapsed", warm.elapsed / 1e6, unit="s", most_cost=1.2)
    yield Figure("`scan` of one line with an empty cache, elapsed", first.elapsed / 1e6, unit="s")
