"""The `default` set on each kind of event."""

from collections.abc import Iterator

from benchmarks.figures import ROUND_TRIP, Figure, beside_floor
from benchmarks.timing import Bench, medians, processing, round_trip
from stream_sds.pipeline import Pipeline


def measure(bench: Bench) -> Iterator[Figure]:
    pipeline = Pipeline.for_policy(None, None, None)
    escapes = bench.rounds(variant="escapes")
    kinds = {
        "Events with no finding": bench.rounds(finding_share=0),
        "Events, 5% with a finding": bench.rounds(),
        "Events, all with a finding": bench.rounds(finding_share=1),
        "Events of 100 B": bench.rounds(variant="100-bytes"),
        "Events of 2 KB": bench.rounds(variant="2-kb"),
        "Events of 1 MB": bench.rounds(2, variant="1-mb"),
        "Events with non-ASCII text": bench.rounds(variant="non-ascii"),
        r"Events with non-ASCII text as `\u` escapes": bench.rounds(variant="non-ascii-escaped"),
        "Events full of escapes": escapes,
    }
    for name, rounds in kinds.items():
        yield from beside_floor(
            {name: processing(pipeline, rounds)}, ROUND_TRIP, round_trip(rounds)
        )

    blanked = bench.rounds(variant="escapes-blanked")
    escaped, plain = medians(
        {"escaped": processing(pipeline, escapes), "plain": processing(pipeline, blanked)}
    ).values()
    against = "the same events with spaces for escapes"
    yield Figure("Events full of escapes", escaped.cpu, against, plain.cpu, most_cost=2)
