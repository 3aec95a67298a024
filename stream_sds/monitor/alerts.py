"""Alert rules, and what they must remember."""

from collections.abc import Callable, Iterator
from hashlib import blake2b

import msgspec

from stream_sds.config.monitor import AlertRule, Monitor
from stream_sds.document import Batch, Records
from stream_sds.errors import located
from stream_sds.monitor.windows import MINUTE_MS, STATE_VERSION, Mark
from stream_sds.query import Queries
from stream_sds.runtime.findings import OTHER, FindingSum

ALERT_VERSION = 1
MAX_GROUPS = 10_000
"""What one alert rule tells apart. Any more are watched together, as `(other)`."""
RECENT_ALERTS = 200


class Alert(msgspec.Struct):
    version: int
    id: str
    """The same when a crash makes the monitor raise the alert again."""
    name: str
    time_ms: int
    labels: dict[str, str]
    """The values of the rule's `by`."""
    count: int
    window_minutes: int | None
    """None for a first sighting."""
    latest: FindingSum
    """The findings that set it off."""

    def describe(self, quote: Callable[[str], str] = str) -> str:
        if self.window_minutes is None:
            found = self.latest
            return (
                f"{quote(found.rule)} first seen in field {quote(found.field)} "
                f"of {quote(found.topic)}, service {quote(found.service)}"
            )
        labels = "".join(f", {name} {quote(value)}" for name, value in self.labels.items())
        noun = "finding" if self.count == 1 else "findings"
        return f"{self.count:,} {noun} within {self.window_minutes} min{labels}"


class AlertLog(msgspec.Struct):
    recent: list[Alert] = []
    """Oldest first."""
    raised: int = 0
    posted: int = 0
    """How many of those raised the webhook has been told of."""
    version: int = STATE_VERSION

    def add(self, alert: Alert) -> bool:
        """Whether it is new."""
        if any(each.id == alert.id for each in self.recent):
            return False
        self.recent = [*self.recent, alert][-RECENT_ALERTS:]
        self.raised += 1
        return True


class Memory(msgspec.Struct):
    """One rule's state. A group is a digest of the values of its `by`."""

    seen: set[str] = set()
    counts: dict[int, dict[str, int]] = {}
    """By the window's start, and group."""
    quiet_until_ms: dict[str, int] = {}
    mark: Mark = msgspec.field(default_factory=Mark)
    version: int = STATE_VERSION


class Watch:
    """An alert rule at work."""

    def __init__(self, rule: AlertRule) -> None:
        self.memory = Memory()
        self.has_changed = False
        shape = "first" if rule.first_seen else f"{rule.window_minutes}m"
        self.key = "/".join([rule.name, shape, *rule.dimensions])
        """Names the memory, which would mean nothing to a rule of another shape."""
        self._rule = rule
        with located("when"):
            self._condition = Queries().compile(rule.when)

    def observe(self, findings: list[FindingSum], offset: int, time_ms: int) -> Iterator[Alert]:
        rule, findings = self._rule, self._selected(findings)
        if not findings or not self.memory.mark.advance(offset, time_ms):
            return
        for found in findings:
            labels: dict[str, str] = {name: getattr(found, name) for name in rule.dimensions}
            if rule.threshold is None:
                count = found.count if self._is_first(labels) else 0
            else:
                count = self._count_if_due(labels, found.count, time_ms, rule.threshold)
            if count:
                alert_id = _digest([self.key, labels, time_ms])
                minutes = None if rule.first_seen else rule.window_minutes
                yield Alert(
                    ALERT_VERSION, alert_id, rule.name, time_ms, labels, count, minutes, found
                )

    def _selected(self, findings: list[FindingSum]) -> list[FindingSum]:
        if self._condition.is_always:
            return findings
        batch = Batch(Records.of(list(map(msgspec.json.encode, findings))))
        return [findings[row] for row in self._condition.select(batch, range(len(findings)))]

    def _is_first(self, labels: dict[str, str]) -> bool:
        seen = self.memory.seen
        group = _group(labels, seen)
        if group in seen:
            return False
        seen.add(group)
        self.has_changed = True
        return True

    def _count_if_due(self, labels: dict[str, str], count: int, time_ms: int, limit: int) -> int:
        """Count the findings, and give the window's total if that is to be reported, or else 0."""
        memory, size_ms = self.memory, self._rule.window_minutes * MINUTE_MS
        start_ms = time_ms - time_ms % size_ms
        if start_ms not in memory.counts:
            # Workers commit out of step, so the window before may still get findings.
            previous_ms = start_ms - size_ms
            memory.counts = {at: old for at, old in memory.counts.items() if at >= previous_ms}
            quiet = memory.quiet_until_ms.items()
            memory.quiet_until_ms = {group: end for group, end in quiet if end > previous_ms}
        counts = memory.counts.setdefault(start_ms, {})
        group = _group(labels, counts)
        total = counts[group] = counts.get(group, 0) + count
        self.has_changed = True
        if total < limit or time_ms < memory.quiet_until_ms.get(group, 0):
            return 0
        quiet_ms = self._rule.quiet_minutes * MINUTE_MS
        memory.quiet_until_ms[group] = max(start_ms + size_ms, time_ms + quiet_ms)
        return total


def build_watches(config: Monitor) -> list[Watch]:
    watches = []
    for index, rule in enumerate(config.alerts):
        with located("monitor", "alerts", index):
            watches.append(Watch(rule))
    return watches


def _group(labels: dict[str, str], known: set[str] | dict[str, int]) -> str:
    """When there is no room for one more, `labels` loses all but its rule."""
    if len(known) >= MAX_GROUPS and _digest(labels) not in known:
        labels.update({name: OTHER for name in labels if name != "rule"})
    return _digest(labels)


def _digest(content: object) -> str:
    return blake2b(msgspec.json.encode(content), digest_size=8).hexdigest()
