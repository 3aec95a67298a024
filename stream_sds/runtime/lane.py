"""Pipelines that share a topic share its offsets, so they commit, wait and rewind as one lane.

Lanes are independent: one whose sink is down holds no other back.
"""

import time
from collections import Counter
from collections.abc import Iterable

from stream_sds.errors import UnavailableError
from stream_sds.pipeline.outcome import Outcome
from stream_sds.runtime.backoff import Backoff
from stream_sds.runtime.cluster import Offsets
from stream_sds.runtime.messages import Arrival
from stream_sds.runtime.report import Tally
from stream_sds.runtime.spares import Pool, Task
from stream_sds.runtime.stage import Result, Stage
from stream_sds.runtime.topics import Layout

MAX_PENDING_BYTES = 12 << 20
# S3 charges by the request, and each commit makes several.
S3_COMMIT_INTERVAL_S = 1.0
# A lane whose sinks take longer than this waits aside, and the others go on.
DELIVERY_WAIT_S = 0.5


class NearlyAllFail(UnavailableError):
    """Committing would bury the topic in the dead letters."""


class Lane:
    """All that has been read from its topics since their last commit."""

    def __init__(self, stages: list[Stage], layout: Layout, pool: Pool, interval_s: float) -> None:
        self.stages = stages
        self.topics = {topic for stage in stages for topic in layout.sources[stage.name]}
        self.next_offsets: Offsets = {}
        self.results: list[Result] = []
        self.due_at = float("inf")
        self._layout = layout
        self._pool = pool
        self._sinks = [sink for stage in stages for sink in stage.external_sinks.values()]
        uses_s3 = any(sink.name.startswith("s3://") for sink in self._sinks)
        self._interval_s = max(interval_s, S3_COMMIT_INTERVAL_S) if uses_s3 else interval_s
        self._tasks: list[tuple[Stage, Task, Arrival]] = []
        self._pending_bytes = 0
        self._is_sealed = False
        self._held_until = 0.0
        self._backoff = Backoff(0.1, 15)

    @property
    def is_paused(self) -> bool:
        return self._is_sealed or time.monotonic() < self._held_until

    def add(self, topic: str, arrival: Arrival, polled_at: float) -> None:
        self.next_offsets |= arrival.next_offsets
        self._pending_bytes += arrival.memory_bytes
        is_full = self._pending_bytes > MAX_PENDING_BYTES
        self.due_at = 0 if is_full else min(self.due_at, polled_at + self._interval_s)
        for stage in self.stages:
            if arrival.records and topic in self._layout.sources[stage.name]:
                task = self._pool.submit(stage.name, arrival.records)
                self._tasks.append((stage, task, arrival))

    def prepare(self) -> bool:
        """Take no more records, and say whether the sinks outside Kafka have them all yet.

        That comes before the transaction begins, so that a slow sink cannot make it time out.
        Raises UnavailableError when the lane should be rewound and tried later.
        """
        wait_s = 0 if self._is_sealed else DELIVERY_WAIT_S
        if not self._is_sealed:
            self._is_sealed = True
            self._collect()
            self._check_failures()
            for result in self.results:
                result.write_external()
        # The first round starts every delivery, so that they run side by side.
        is_durable = self._flush(0) or self._flush(wait_s)
        self._check_failures()
        return is_durable

    def finish(self, tally: Tally) -> None:
        """After the commit."""
        for result in self.results:
            result.count(tally)
            result.stage.breaker.note(len(result.records), result.outcome.failures)
        if self.results:
            self._backoff.reset()
        self.clear()

    def hold(self) -> float:
        """Pause for longer each time that nothing was committed in between; say how long."""
        delay_s = self._backoff.next_s()
        self._held_until = time.monotonic() + delay_s
        return delay_s

    def clear(self) -> None:
        self._pool.finish()
        for sink in self._sinks:
            sink.discard()
        self.next_offsets, self.results, self._tasks = {}, [], []
        self.due_at, self._pending_bytes, self._is_sealed = float("inf"), 0, False

    def _collect(self) -> None:
        self._pool.finish()
        for stage, task, arrival in self._tasks:
            if not isinstance(task.outcome, Outcome):
                raise UnavailableError(str(task.outcome))
            self.results.append(Result(stage, self._layout, arrival, task.outcome))

    def _flush(self, wait_s: float) -> bool:
        is_durable = True
        for stage in self.stages:
            results = {id(each.records): each for each in self.results if each.stage is stage}
            for sink in stage.external_sinks.values():
                refusals = sink.flush(wait_s)
                is_durable &= refusals is not None
                for refusal in refusals or ():
                    results[id(refusal.records)].outcome.failures[refusal.row] = refusal.reason
        return is_durable

    def _check_failures(self) -> None:
        for stage in self.stages:
            results = [result for result in self.results if result.stage is stage]
            reasons = Counter(why for each in results for why in each.outcome.failures.values())
            if stage.breaker.would_trip(sum(len(r.records) for r in results), reasons.total()):
                raise NearlyAllFail(
                    f"Nearly all recent records of the pipeline {stage.name} fail, most often "
                    f"because: {reasons.most_common(1)[0][0]}. Correct its format, steps or sink, "
                    "or set `pause_after_failures: 0` to send them all to the dead letters."
                )


def group_stages(stages: Iterable[Stage], layout: Layout) -> list[list[Stage]]:
    """Those linked by a source topic, directly or through others, end up together."""
    groups: list[list[Stage]] = []
    for stage in stages:
        topics = set(layout.sources[stage.name])
        linked = [g for g in groups if any(topics & set(layout.sources[s.name]) for s in g)]
        groups = [group for group in groups if group not in linked]
        groups.append([*(other for group in linked for other in group), stage])
    return groups
