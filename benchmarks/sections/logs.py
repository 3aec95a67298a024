"""The `--logs` folder: wrapped as events beside Datadog's scanner, and each file's raw lines."""

import random
from collections.abc import Iterator

import msgspec

from benchmarks.events import log_files, read_lines
from benchmarks.figures import ROUND_TRIP, Figure, beside_floor
from benchmarks.sections.engine import compare
from benchmarks.timing import Bench, in_rounds, processing, round_trip, scrubbed
from stream_sds.pipeline import Pipeline

MOST_FILES = 12
MOST_LINES_PER_FILE = 12_000


def measure(bench: Bench) -> Iterator[Figure]:
    files = log_files(bench.logs)[:MOST_FILES]
    by_file = {file.stem: read_lines([file])[:MOST_LINES_PER_FILE] for file in files}
    mixed = [line for lines in by_file.values() for line in lines]
    random.Random(0).shuffle(mixed)
    for rule_count in (40, None):
        yield compare(bench, rule_count, lines=mixed)

    pipeline = Pipeline.for_policy(None, None, None)
    for name, lines in by_file.items():
        if not lines:
            continue
        raw = [line.encode() for line in lines]
        wrapped = [msgspec.json.encode({"message": line}) for line in lines]
        (figure,) = beside_floor(
            {f"Raw lines of {name}": processing(pipeline, in_rounds(raw))},
            f"{ROUND_TRIP} of the line",
            round_trip(in_rounds(wrapped)),
        )
        changed = sum(map(bytes.__ne__, raw, scrubbed(pipeline, raw))) / len(raw)
        yield msgspec.structs.replace(figure, note=f"{changed:.0%} of the lines change.")
