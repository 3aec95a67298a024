"""Histograms kept in a tally, so that they sum over the workers as any count does."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate

from stream_sds.runtime.report import Tally

BOUNDS_S = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800, 7200)
_BUCKETS = (*(str(float(bound)) for bound in BOUNDS_S), "+Inf")


def observe(tally: Tally, key: tuple[str, ...], seconds: float) -> None:
    # A producer's clock may be ahead of ours.
    seconds = max(seconds, 0)
    tally[*key, _BUCKETS[bisect_left(BOUNDS_S, seconds)]] += 1
    tally[*key, "sum_us"] += round(seconds * 1e6)


def histogram(
    tally: Mapping[tuple[str, ...], int], key: tuple[str, ...]
) -> tuple[list[tuple[str, int]], float]:
    """The running count at each bound, and the sum in seconds."""
    counts = accumulate(tally.get((*key, bucket), 0) for bucket in _BUCKETS)
    return list(zip(_BUCKETS, counts, strict=True)), tally.get((*key, "sum_us"), 0) / 1e6
