"""What the page shows, as JSON."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

import msgspec
from msgspec.structs import replace

from stream_sds.config.monitor import Dimension
from stream_sds.monitor.ledger import Ledger
from stream_sds.runtime.findings import OTHER, FindingSum, Labels

DIMENSIONS: tuple[str, ...] = get_args(Dimension)
RANGES = {"1h": ("minutes", 60), "24h": ("hours", 24), "7d": ("hours", 7 * 24)}
"""The table, and how many of its windows."""
TOP = 10
CHARTED_RULES = 6
SHOWN_ROWS = 50


class Share(msgspec.Struct):
    name: str
    count: int


class Point(msgspec.Struct):
    start_ms: int
    count: int
    rules: dict[str, int]
    """The leading rules, and `(other)`."""


class Report(msgspec.Struct):
    total: int
    window_ms: int
    series: list[Point]
    distinct: dict[str, int]
    top: dict[str, list[Share]]
    """By dimension, like `distinct`."""
    findings: list[FindingSum]
    """The largest sums, each with its latest sample."""
    alerts: list[dict[str, object]]
    """Newest first, whatever the range and filters."""


def report(ledger: Ledger, span: str, filters: Mapping[str, str], now_ms: int) -> Report:
    table, size = RANGES[span]
    timeline = ledger.timelines[table]
    newest_ms = timeline.start_of(now_ms)
    by_rule = {newest_ms - age * timeline.size_ms: Counter[str]() for age in reversed(range(size))}
    sums: dict[Labels, FindingSum] = {}
    for start_ms, window in sorted(timeline.windows.items(), reverse=True):
        # A worker's clock may be ahead of ours.
        if (counts := by_rule.get(min(start_ms, newest_ms))) is None:
            break
        for found in window.sums:
            if not filters or all(getattr(found, name) == filters[name] for name in filters):
                counts[found.rule] += found.count
                if total := sums.get(found.labels):
                    total.count += found.count
                else:
                    sums[found.labels] = replace(found)

    totals = {name: Counter[str]() for name in DIMENSIONS}
    for found in sums.values():
        for name, counts in totals.items():
            counts[getattr(found, name)] += found.count
    charted = [rule for rule, _ in totals["rule"].most_common(CHARTED_RULES)]
    return Report(
        total=totals["rule"].total(),
        window_ms=timeline.size_ms,
        series=[_point(start_ms, counts, charted) for start_ms, counts in by_rule.items()],
        distinct={name: len(counts) for name, counts in totals.items()},
        top={name: [Share(*s) for s in each.most_common(TOP)] for name, each in totals.items()},
        findings=sorted(sums.values(), key=lambda found: -found.count)[:SHOWN_ROWS],
        alerts=[
            msgspec.structs.asdict(alert) | {"text": alert.describe()}
            for alert in ledger.log.recent[::-1][:SHOWN_ROWS]
        ],
    )


def _point(start_ms: int, counts: Counter[str], charted: list[str]) -> Point:
    rules = {rule: counts[rule] for rule in charted if rule in counts}
    if rest := counts.total() - sum(rules.values()):
        rules[OTHER] = rest
    return Point(start_ms, counts.total(), rules)
