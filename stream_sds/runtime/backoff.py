"""Waiting longer after each failure in a row."""


class Backoff:
    def __init__(self, first_s: float, longest_s: float) -> None:
        self._first_s = self._next_s = first_s
        self._longest_s = longest_s

    def next_s(self) -> float:
        delay_s, self._next_s = self._next_s, min(2 * self._next_s, self._longest_s)
        return delay_s

    def reset(self) -> None:
        self._next_s = self._first_s
