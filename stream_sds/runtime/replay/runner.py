"""One process's part in a replay: it agrees on the state, then runs the workers in rounds."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import msgspec
import structlog
from confluent_kafka import KafkaException
from msgspec.structs import replace

from stream_sds.config.pipelines import Source
from stream_sds.errors import UserError
from stream_sds.keyring import Keyring
from stream_sds.runtime.cluster import NOT_AUTHORIZED, Cluster, Offsets, explain
from stream_sds.runtime.gaps import find_gaps
from stream_sds.runtime.job import Job
from stream_sds.runtime.replay.bounds import partitions_of
from stream_sds.runtime.replay.cutover import live_frontier, positions
from stream_sds.runtime.replay.request import Request
from stream_sds.runtime.replay.start import join_or_start
from stream_sds.runtime.replay.state import (
    Extended,
    Reached,
    StateLog,
    Terms,
    furthest,
    replay_group,
    stored,
)
from stream_sds.runtime.replay.window import Window
from stream_sds.runtime.report import Tally
from stream_sds.runtime.stop import Stop
from stream_sds.runtime.supervisor import run_job
from stream_sds.runtime.topics import create_own_topics

# A follower that gets through a round this soon, or one this small, has caught up.
CAUGHT_UP_S = 10
CAUGHT_UP_OFFSETS = 10_000
_ROUND_PAUSE_S = 0.5
_PROGRESS_INTERVAL_S = 0.5

_log = structlog.get_logger()


class Options(msgspec.Struct, frozen=True):
    """What may differ from one start of a replay to the next."""

    create_topics: bool = False
    accept_gaps: bool = False
    rate: int | None = None
    log_level: str = "info"


class Replay:
    """Any method may raise KafkaException. `show` is told the offsets done, and those in all."""

    def __init__(
        self,
        cluster: Cluster,
        request: Request,
        terms: Terms,
        keyring: Keyring,
        options: Options,
        show: Callable[[int, int], None],
    ) -> None:
        self.tally: Tally = Counter()
        self._cluster = cluster
        self._request = request
        self._keyring = keyring
        self._options = options
        self._stop = Stop()
        self._show = show
        self._log = StateLog(cluster, request.config)
        self._shown_at = 0.0
        self.state = join_or_start(cluster, request, terms, keyring, options.create_topics)
        self.positions = self._resume()

    @property
    def is_finished(self) -> bool:
        return not (self._stop.is_requested or self.state.span.left_from(self.positions))

    def run(self, follow: bool, hand_over: bool) -> None:
        """Until it is finished, or SIGTERM or Ctrl-C."""
        self._stop.on_signals()
        self._finish()
        if hand_over:
            self._hand_over()
        elif follow:
            self._follow()

    def _finish(self) -> None:
        """Replay up to the ends that the state holds."""
        while not self._stop.is_requested and (left := self.state.span.left_from(self.positions)):
            if not self._cluster.partition_count(target := self._request.target):
                raise UserError(f"The target {target} is gone. Start again with another --id.")
            job = self._job(left)
            try:
                self.tally += run_job(job, self._stop, lambda _: self._watch())
            except UserError:
                self._gaps(self._measure())  # the worker's message names a command of `run`
                raise
            finally:
                self._note_progress()

    def _follow(self) -> None:
        """Go on to the source's present end, again and again until that is near."""
        while not (self._stop.is_requested or self.state.is_taken_over):
            partitions = partitions_of(self._cluster, self.state.topics)
            if self._advance_to(self._cluster.end_offsets(partitions)):
                return

    def _hand_over(self) -> None:
        """Keep up with the live service until it stops, and end where it did."""
        is_waiting = False
        while not (self._stop.is_requested or self.state.is_taken_over):
            try:
                ends, has_stopped = live_frontier(self._cluster, self._request.config, self.state)
                is_near = self._advance_to(ends)
            except KafkaException as error:
                if error.args[0].code() in NOT_AUTHORIZED:
                    raise
                _log.warning("waiting for Kafka", reason=explain(error))
                is_near = has_stopped = False
            if has_stopped:
                _log.info("the live service has stopped, and may now take over")
                return
            if is_near and not is_waiting:
                _log.warning("ready to hand over: stop the live service")
            is_waiting = is_near
            self._stop.sleep(_ROUND_PAUSE_S)

    def _resume(self) -> Offsets:
        group = replay_group(self._request.config, self.state.id)
        if self.state.is_midway and not self._cluster.commits(group, self.state.span.ends):
            raise UserError(
                f"The offsets of the group {group} have expired or were deleted, so what this "
                "replay has written is not known. Start another, with a new id and a new target."
            )
        return self._measure()

    def _advance_to(self, ends: Offsets) -> bool:
        """Say whether the replay was near them already."""
        started_at = time.monotonic()
        if furthest(self.state.span.ends, ends) == self.state.span.ends:
            self.state = self._log.read()[self.state.id]
        else:
            self.state = self._log.append(self.state.id, Extended(stored(ends)))
        backlog = sum(self.state.span.left_from(self._measure()).values())
        self._finish()
        return backlog <= CAUGHT_UP_OFFSETS or time.monotonic() - started_at < CAUGHT_UP_S

    def _job(self, left: Offsets) -> Job:
        request, options, span = self._request, self._options, self.state.span
        recipe = request.recipe()
        # Dead letters keep their partitions, so the workers need to know their topics too.
        origins = request.origin_topics(self._cluster) if request.letters_of else []
        source = Source((*self.state.topics, *origins))
        topics = request.config.topics
        letters = replace(topics.dead_letters, name=request.config.dead_letter_topic)
        config = replace(
            recipe.config,
            group=replay_group(request.config, request.id),
            topics=replace(topics, dead_letters=letters),
            pipelines={n: replace(p, source=source) for n, p in recipe.config.pipelines.items()},
        )
        create_own_topics(self._cluster, config)
        starts = {p: self.positions.get(p, 0) for p in left}
        ends = {p: span.ends[p] for p in left}
        return Job(
            config,
            self._keyring,
            start_offsets=starts,
            accepted_gaps={p: starts[p] for p in self._gaps(self.positions)},
            end_offsets=ends,
            log_level=options.log_level,
            replay=Window(recipe, replace(span, starts=starts, ends=ends), options.rate),
        )

    def _gaps(self, positions: Offsets) -> list[tuple[str, int]]:
        """The partitions whose next records are gone. Raises unless the user accepts that."""
        unfinished = {p: positions.get(p, 0) for p in self.state.span.left_from(positions)}
        gaps = find_gaps(self._cluster, unfinished)
        lines = [f"{topic} partition {n}: {gap}" for (topic, n), gap in sorted(gaps.items())]
        if gaps and not self._options.accept_gaps:
            raise UserError(
                "\n  ".join(["Records are gone that the replay has not read:", *lines])
                + "\nTo go on from the first record still there, add --accept-gap."
            ) from None
        for line in lines:
            _log.warning("gap accepted", gap=line)
        return list(gaps)

    def _watch(self) -> None:
        if time.monotonic() - self._shown_at > _PROGRESS_INTERVAL_S:
            self._shown_at = time.monotonic()
            if self.state.is_midway:
                with suppress(KafkaException):
                    self._measure()
            else:
                self._note_progress()

    def _note_progress(self) -> None:
        # The workers wait out an outage, and the group's offsets are what counts.
        with suppress(KafkaException, UserError):
            if self._measure() != self.state.reached:
                self.state = self._log.append(self.state.id, Reached(stored(self.positions)))

    def _measure(self) -> Offsets:
        span = self.state.span
        self.positions = positions(self._cluster, self._request.config, self.state)
        size = sum(span.left_from({}).values())
        self._show(size - sum(span.left_from(self.positions).values()), size)
        return self.positions
