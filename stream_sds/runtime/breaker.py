"""Tells a few bad records from a pipeline that is wrong for its topic."""

from collections import deque

FAILING_SHARE = 0.95


class Breaker:
    def __init__(self, window: int) -> None:
        self._window = window
        self._recent: deque[bool] = deque(maxlen=window)
        """Whether each of the last committed records failed."""

    def would_trip(self, records: int, failures: int) -> bool:
        """Whether these records, with enough earlier ones to fill the window, nearly all fail."""
        if not failures or not self._window:
            return False
        earlier = list(self._recent)[::-1][: max(0, self._window - records)]
        records, failures = records + len(earlier), failures + sum(earlier)
        return records >= self._window and failures >= FAILING_SHARE * records

    def note(self, records: int, failed_rows: dict[int, str]) -> None:
        last_rows = range(max(0, records - self._window), records)
        self._recent.extend(map(failed_rows.__contains__, last_rows))
