"""`stream_sds.Scanner` with the `default` set, by batch and one event at a time."""

from collections.abc import Iterator

from benchmarks.figures import ROUND_TRIP, Figure, beside_floor
from benchmarks.timing import Bench, calling, round_trip
from stream_sds import Scanner


def measure(bench: Bench) -> Iterator[Figure]:
    scanner, rounds = Scanner(), bench.rounds()
    texts = [[value.decode() for value in values] for values in rounds]
    contenders = {
        "Python API: a batch": calling(scanner.scan_batch, rounds),
        "Python API: a batch of `str`": calling(scanner.scan_batch, texts),
        "Python API: a batch, `findings=False`": calling(
            lambda values: scanner.scan_batch(values, findings=False), rounds
        ),
        "Python API: one event at a time": calling(
            lambda values: list(map(scanner.scan, values)), rounds
        ),
    }
    yield from beside_floor(contenders, ROUND_TRIP, round_trip(rounds))
