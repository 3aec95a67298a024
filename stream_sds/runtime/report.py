"""What workers tell the supervisor. Nothing here holds event data."""

import time
from collections import Counter
from multiprocessing.connection import Connection

import msgspec

from stream_sds.runtime.cluster import Offsets

REPORT_INTERVAL_S = 0.25

Tally = Counter[tuple[str, ...]]
"""Counts under a name and its labels. Records count once they are committed.

For example ("records_out", pipeline, sink) and ("commits",). `metrics` lists them all.
"""


class Report(msgspec.Struct, frozen=True):
    """Also a sign of life from the worker's loop."""

    tally: Tally
    """Since the last report."""
    positions: Offsets | None
    """Where each owned partition is committed. None while the worker is not in the group."""


class Failure(msgspec.Struct, frozen=True):
    """A fault that no restart will mend, so the service stops."""

    message: str


class Reporter:
    """The worker's end of the pipe."""

    def __init__(self, pipe: Connection) -> None:
        self.tally: Tally = Counter()
        self._pipe = pipe
        self._due_at = 0.0

    def report(self, positions: Offsets | None, at_once: bool = False) -> None:
        if at_once or time.monotonic() >= self._due_at:
            self._pipe.send(Report(self.tally, positions))
            self.tally.clear()
            self._due_at = time.monotonic() + REPORT_INTERVAL_S

    def fail(self, message: str) -> None:
        self._pipe.send(Failure(message))


def total(tally: Tally, name: str) -> int:
    return sum(count for labels, count in tally.items() if labels[0] == name)
