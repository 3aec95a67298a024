"""One large or hostile record beside its tenth, by the `default` set."""

from collections.abc import Callable, Iterator

import msgspec

from benchmarks.figures import Figure
from benchmarks.timing import PROCESS_RUNS, Bench, medians, processing
from stream_sds.pipeline import Pipeline

ABOUT_TEN = 13
MEGABYTE = 1_000_000
SENTENCE = "the order moved from reserved to packed and left. "

RECORDS: dict[str, tuple[int, Callable[[int], str]]] = {
    "A 10 MB value": (10 * MEGABYTE // len(SENTENCE), SENTENCE.__mul__),
    "100,000 matches in a record": (
        100_000,
        lambda count: " ".join(f"user{number}@example.com" for number in range(count)),
    ),
    "A megabyte of digits": (MEGABYTE // 10, "4929173650".__mul__),
    "A megabyte of `@`": (MEGABYTE, "@".__mul__),
    "A megabyte of `%`": (MEGABYTE, "%".__mul__),
    "A megabyte of backslashes": (MEGABYTE // 2, "\\".__mul__),
}


def measure(_: Bench) -> Iterator[Figure]:
    """The sizes are in the names, so --scale leaves them alone."""
    pipeline = Pipeline.for_policy(None, None, None)
    for name, (size, make) in RECORDS.items():
        tenth = size // 10
        records = (msgspec.json.encode({"message": make(each)}) for each in (tenth * 10, tenth))
        contenders = (processing(pipeline, [[record]] * (PROCESS_RUNS + 1)) for record in records)
        whole, part = medians(dict(enumerate(contenders)), PROCESS_RUNS).values()
        yield Figure(name, whole.cpu / 1e3, "its tenth", part.cpu / 1e3, "ms", most_cost=ABOUT_TEN)
