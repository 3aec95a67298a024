"""The consume loop, for the life of one consumer and one producer."""

import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress

import structlog
from confluent_kafka import Consumer, KafkaError, KafkaException, TopicPartition

from stream_sds.errors import UnavailableError, UserError
from stream_sds.runtime.assignment import Assignment
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S, Cluster, Offsets, Partition
from stream_sds.runtime.gaps import find_gaps, gap_error
from stream_sds.runtime.job import Job
from stream_sds.runtime.lane import Lane, NearlyAllFail, group_stages
from stream_sds.runtime.latency import observe
from stream_sds.runtime.messages import sort_messages
from stream_sds.runtime.replay.window import Intake
from stream_sds.runtime.report import Reporter
from stream_sds.runtime.settings import consumer_settings, is_cooperative
from stream_sds.runtime.spares import Pool
from stream_sds.runtime.stage import Result, Stage
from stream_sds.runtime.stop import Stop
from stream_sds.runtime.topics import read_layout
from stream_sds.runtime.transaction import Aborted, PlainCommits, Rejected, Transactions
from stream_sds.runtime.watchdog import exit_after

MIN_POLL_S, MAX_POLL_S = 0.005, 0.05
FIRST_POLL_RECORDS = 32
POLL_BYTES = 4 << 20
LAYOUT_CHECK_INTERVAL_MS = 30_000
LAST_DELIVERY_S = 5

_log = structlog.get_logger()


class Reconnect(Exception):
    """The session cannot go on, and a new one can."""


class Session:
    """After any exception it is closed, and a new one resumes from the committed offsets."""

    def __init__(
        self, job: Job, cluster: Cluster, stages: Iterable[Stage], pool: Pool, reporter: Reporter
    ) -> None:
        self._job = job
        self._cluster = cluster
        self._reporter = reporter
        self._layout = read_layout(cluster, job.config, with_settings=not job.on_mock_cluster)
        interval_s = job.config.batch.commit_interval_ms / 1000
        self._lanes = [
            Lane(group, self._layout, pool, interval_s)
            for group in group_stages(stages, self._layout)
            if not any(stage.is_stopped for stage in group)
        ]
        self._lane_of = {topic: lane for lane in self._lanes for topic in lane.topics}
        self._poll_records = min(FIRST_POLL_RECORDS, job.config.batch.max_records)
        self._to_rewind: set[Partition] = set()
        self._was_rebalanced = self._has_joined = self._is_closing = False

    def run(self, worker: int, transactional_id: str, stop: Stop) -> None:
        with ExitStack() as cleanup:
            kind = PlainCommits if self._job.on_mock_cluster else Transactions
            self._transactions = kind(self._job, self._layout, transactional_id)
            cleanup.callback(self._transactions.close)
            self._transactions.open()
            settings = consumer_settings(self._job.config, worker)
            self._consumer = Consumer(settings)
            cleanup.callback(self._leave)
            self._assignment = Assignment(self._consumer, self._job, is_cooperative(settings))
            window, owned = self._job.replay, self._assignment.committed
            self._intake = window and Intake(window, self._job.keyring, self._consumer, owned)
            if self._lane_of:
                self._consumer.subscribe(
                    sorted(self._lane_of), self._on_assign, self._on_revoke, self._on_lost
                )
            self._has_joined = not self._lane_of
            refresh_ms = settings.get("topic.metadata.refresh.interval.ms", 0)
            self._loop(stop, max(int(refresh_ms), 0) / 1000 or LAYOUT_CHECK_INTERVAL_MS / 1000)

    def _loop(self, stop: Stop, layout_check_interval_s: float) -> None:
        checked_at = time.monotonic()
        while not stop.is_requested:
            self._poll()
            now = time.monotonic()
            self._commit([lane for lane in self._lanes if lane.due_at <= now])
            paused = {topic for topic, lane in self._lane_of.items() if lane.is_paused}
            self._to_rewind.update(self._assignment.pause_only(paused))
            self._rewind()
            self._reporter.report(self._assignment.committed if self._has_joined else None)
            # Serves the idle clients' logs and token refreshes.
            self._transactions.producer.poll(0)
            self._cluster.admin.poll(0)
            if now - checked_at > layout_check_interval_s:
                self._check_layout()
                checked_at = time.monotonic()
        deadline = time.monotonic() + LAST_DELIVERY_S
        self._commit(self._lanes)
        while any(lane.next_offsets for lane in self._lanes) and time.monotonic() < deadline:
            time.sleep(MAX_POLL_S)
            self._commit(self._lanes)

    def _poll(self) -> None:
        intake = self._intake
        count = intake.await_turn(self._poll_records) if intake else self._poll_records
        polled_at = time.monotonic()
        due_at = min((lane.due_at for lane in self._lanes if not lane.is_paused), default=None)
        wait_s = MAX_POLL_S if due_at is None else due_at - polled_at
        self._was_rebalanced = False
        messages = self._consumer.consume(count, min(max(wait_s, MIN_POLL_S), MAX_POLL_S))
        try:
            arrivals = sort_messages(messages)
        except KafkaException as error:
            if error.args[0].code() == KafkaError._AUTO_OFFSET_RESET:
                self._commit(self._lanes)
                if gaps := find_gaps(self._cluster, self._assignment.committed):
                    self._stop_pipelines(gaps)
            raise
        polled_bytes = 0
        for topic, arrival in intake.admit(arrivals) if intake else arrivals.items():
            lane = self._lane_of[topic]
            polled_bytes += arrival.memory_bytes
            # Records gathered around a rebalance may follow ones that were just given up.
            if self._was_rebalanced or lane.is_paused:
                self._to_rewind.update(arrival.next_offsets)
            else:
                lane.add(topic, arrival, polled_at)
        if polled_bytes:
            fitting = max(1, POLL_BYTES * len(messages) // polled_bytes)
            limit = self._job.config.batch.max_records
            self._poll_records = min(fitting, 4 * self._poll_records, limit)

    def _commit(self, lanes: list[Lane]) -> None:
        ready = [lane for lane in lanes if lane.next_offsets and self._prepare(lane)]
        offsets = {p: offset for lane in ready for p, offset in lane.next_offsets.items()}
        results = [result for lane in ready for result in lane.results]
        try:
            if results or not offsets.items() <= self._assignment.committed.items():
                self._commit_or_find_rejects(results, offsets)
        except Rejected:
            return  # the lanes stay as they are, less the rejects, for the next commit
        except Aborted as abort:
            _log.warning("transaction aborted; its records are read again", reason=str(abort))
            self._reporter.tally["aborts",] += 1
            for lane in ready:
                self._give_up(lane)
                lane.hold()
            return
        self._assignment.committed |= offsets
        for lane in ready:
            lane.finish(self._reporter.tally)

    def _commit_or_find_rejects(self, results: list[Result], offsets: Offsets) -> None:
        began_at = time.monotonic()
        try:
            self._transactions.commit(results, offsets, self._consumer)
        except Rejected as rejection:
            self._reporter.tally["aborts",] += 1
            self._check_layout()
            if not self._transactions.withhold_rejects(results):
                raise Reconnect(
                    f"{rejection}, yet no output is rejected alone: check the dead-letter "
                    "topic's settings, or lower kafka's batch.size"
                ) from None
            raise
        self._reporter.tally["commits",] += 1
        observe(self._reporter.tally, ("commit_latency",), time.monotonic() - began_at)

    def _prepare(self, lane: Lane) -> bool:
        try:
            return lane.prepare()
        except UnavailableError as error:
            if isinstance(error, NearlyAllFail) and self._job.end_offsets is not None:
                raise UserError(f"Paused, and so unable to catch up. {error}") from None
            self._give_up(lane)
            names = [stage.name for stage in lane.stages]
            self._reporter.tally.update(("pauses", name) for name in names)
            _log.error("paused", pipelines=names, reason=str(error), retry_in_s=lane.hold())
            return False

    def _stop_pipelines(self, gaps: dict[Partition, str]) -> None:
        """The next session leaves their topics out. With no other pipeline, the service ends."""
        error = gap_error(self._job.config, gaps)
        lanes = {self._lane_of[topic] for topic, _ in gaps}
        if len(lanes) == len(self._lanes) or self._job.end_offsets is not None:
            raise error from None
        for stage in (stage for lane in lanes for stage in lane.stages):
            stage.is_stopped = True
            self._reporter.tally["stops", stage.name] += 1
            _log.error("pipeline stopped", pipeline=stage.name, reason=str(error))

    def _give_up(self, lane: Lane) -> None:
        self._to_rewind.update(lane.next_offsets)
        lane.clear()

    def _rewind(self) -> None:
        """Only between polls: a seek inside one would not recall what it has already gathered."""
        if self._to_rewind:
            in_hand = {p: offset for lane in self._lanes for p, offset in lane.next_offsets.items()}
            self._assignment.rewind(self._to_rewind, in_hand)
            self._to_rewind.clear()

    def _check_layout(self) -> None:
        if not self._job.on_mock_cluster:
            # An outage is for the consumer and producer to notice.
            with suppress(KafkaException):
                if read_layout(self._cluster, self._job.config) != self._layout:
                    raise Reconnect("topics were added or changed")

    def _on_assign(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        if self._is_closing:
            return
        if any(p.partition >= self._layout.partition_counts[p.topic] for p in partitions):
            raise Reconnect("partitions were added")
        self._note_rebalance("partitions assigned", partitions)
        self._assignment.add(partitions)
        if self._intake:
            self._intake.rest_finished()
        self._has_joined = True

    def _on_revoke(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        if not self._is_closing:
            self._commit(self._lanes)
            self._release("partitions revoked", partitions)

    def _on_lost(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        if not self._is_closing:
            self._release("partitions lost", partitions)

    def _release(self, event: str, partitions: list[TopicPartition]) -> None:
        for lane in self._lanes:
            lane.clear()
        self._assignment.remove(partitions)
        self._note_rebalance(event, partitions)

    def _note_rebalance(self, event: str, partitions: list[TopicPartition]) -> None:
        # The client pauses the partitions that we keep, and resumes them from a position of its
        # own, which another thread of it notes while a batch is still being gathered.
        self._was_rebalanced = True
        self._to_rewind = set(self._assignment.committed)
        if partitions:
            self._reporter.tally["rebalances",] += 1
            _log.info(event, partitions=[f"{p.topic}/{p.partition}" for p in partitions])

    def _leave(self) -> None:
        self._is_closing = True
        for lane in self._lanes:
            lane.clear()
        with suppress(KafkaException), exit_after(REQUEST_TIMEOUT_S, "leaving the group"):
            self._consumer.close()
