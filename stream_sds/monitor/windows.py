"""Findings summed over a stretch of time."""

import time

import msgspec

from stream_sds.runtime.findings import OTHER, FindingSum

STATE_VERSION = 1
MAX_SUMS_PER_WINDOW = 1000
MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Mark(msgspec.Struct):
    """How far into the findings topic a stored value has counted.

    It is stored in the same record as the counts, so whichever records a crash leaves behind,
    reading the findings again adds to each exactly what it lacks.
    """

    offset: int = -1
    time_ms: int = 0

    def advance(self, offset: int, time_ms: int) -> bool:
        """Whether the record is new. Its time tells when the topic has been made afresh."""
        if offset <= self.offset and time_ms <= self.time_ms:
            return False
        self.offset, self.time_ms = offset, max(time_ms, self.time_ms)
        return True


class Window(msgspec.Struct, dict=True):
    start_ms: int
    sums: list[FindingSum] = []
    mark: Mark = msgspec.field(default_factory=Mark)
    version: int = STATE_VERSION

    def __post_init__(self) -> None:
        self._by_labels = {each.labels: each for each in self.sums}

    def add(self, found: FindingSum) -> None:
        """A full window gives up the service and field, and one twice as full all but the rule."""
        labels, size = found.labels, len(self.sums)
        if labels not in self._by_labels and size >= MAX_SUMS_PER_WINDOW:
            labels = (found.pipeline, found.topic, found.rule, OTHER, OTHER)
        if labels not in self._by_labels and size >= 2 * MAX_SUMS_PER_WINDOW:
            labels = (OTHER, OTHER, found.rule, OTHER, OTHER)
        if (total := self._by_labels.get(labels)) is None:
            total = self._by_labels[labels] = FindingSum(*labels, 0, found.sample)
            self.sums.append(total)
        total.count += found.count
        total.sample = found.sample


class Timeline:
    """Tumbling windows of one size."""

    def __init__(self, size_ms: int, kept_windows: int) -> None:
        self.size_ms = size_ms
        self.windows: dict[int, Window] = {}
        """By their start."""
        self._kept_windows = kept_windows

    def start_of(self, time_ms: int) -> int:
        return time_ms - time_ms % self.size_ms

    def oldest_start(self, now_ms: int) -> int:
        return self.start_of(now_ms) - (self._kept_windows - 1) * self.size_ms

    def window_at(self, time_ms: int, now_ms: int) -> Window | None:
        """None for a time too old to keep."""
        start_ms, oldest_ms = self.start_of(time_ms), self.oldest_start(now_ms)
        if start_ms < oldest_ms:
            return None
        if start_ms not in self.windows:
            self.windows = {at: each for at, each in self.windows.items() if at >= oldest_ms}
            self.windows[start_ms] = Window(start_ms)
        return self.windows[start_ms]
