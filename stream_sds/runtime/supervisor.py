"""Starts the workers, replaces dead ones, and stops them."""

import multiprocessing
import socket
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import structlog
from confluent_kafka import KafkaException

from stream_sds.errors import UserError
from stream_sds.runtime.backoff import Backoff
from stream_sds.runtime.cluster import Cluster, Offsets, offsets_of
from stream_sds.runtime.cpus import Cpus
from stream_sds.runtime.instance import claim_instance
from stream_sds.runtime.job import Job
from stream_sds.runtime.report import Failure, Report, Tally, total
from stream_sds.runtime.stop import Stop
from stream_sds.runtime.worker import Post, work

TICK_S = 0.25
PROGRESS_INTERVAL_S = 60
# Inside Kubernetes' default grace of 30 s, and beyond the transaction timeout.
STOP_TIMEOUT_S = 25
HEALTHY_WORKER_S = 60

_log = structlog.get_logger()


class Worker:
    """The supervisor's view of whichever process holds a post."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.process: BaseProcess | None = None
        self.pipe: Connection | None = None
        self.starts_at = self.reported_at = time.monotonic()
        self.positions: Offsets | None = None
        """As last reported: None until the worker has joined the group."""
        # Shorter than the session, for which the dead worker's partitions wait in any case.
        self.backoff = Backoff(0.25, 4)


class Supervisor:
    def __init__(self, job: Job, posts: list[Post]) -> None:
        self.workers = [Worker(post) for post in posts]
        self.tally: Tally = Counter()
        """Summed over the workers, since the start."""
        self.failure: str | None = None
        self._job = job
        self._is_stopping = False

    def tick(self, wait_s: float = TICK_S) -> None:
        """Start the workers that are due, and take in reports and deaths."""
        for worker in self.workers:
            if not (worker.process or self._is_stopping) and worker.starts_at <= time.monotonic():
                self._start(worker)
        readable = wait([worker.pipe for worker in self.workers if worker.pipe], wait_s)
        for worker in self.workers:
            if worker.pipe and worker.pipe in readable:
                self._listen(worker, worker.pipe)
        if self.failure and not self._is_stopping:
            raise UserError(self.failure)

    def stop(self) -> None:
        """Let each worker commit what it has in hand."""
        self._is_stopping = True
        for process in self._processes():
            process.terminate()
        deadline = time.monotonic() + STOP_TIMEOUT_S
        while self._processes():
            self.tick()
            if time.monotonic() > deadline:
                for process in self._processes():
                    _log.warning("worker did not stop in time and is killed", pid=process.pid)
                    process.kill()

    def _processes(self) -> list[BaseProcess]:
        return [worker.process for worker in self.workers if worker.process]

    def _start(self, worker: Worker) -> None:
        # Kafka clients do not survive a fork.
        context, post = multiprocessing.get_context("spawn"), worker.post
        worker.pipe, theirs = context.Pipe(duplex=False)
        worker.process = context.Process(target=work, args=(self._job, post, theirs))
        worker.process.start()
        theirs.close()
        worker.starts_at = worker.reported_at = time.monotonic()
        role = "spare" if post.index in post.spares else "consumer"
        _log.info(
            "worker started", worker=post.index, role=role, pid=worker.process.pid, core=post.core
        )

    def _listen(self, worker: Worker, pipe: Connection) -> None:
        try:
            while pipe.poll():
                message: Report | Failure = pipe.recv()
                if isinstance(message, Failure):
                    self.failure = self.failure or message.message
                else:
                    self.tally.update(message.tally)
                    worker.positions, worker.reported_at = message.positions, time.monotonic()
        except (EOFError, OSError):
            pipe.close()
            self._bury(worker)

    def _bury(self, worker: Worker) -> None:
        process, worker.process, worker.pipe, worker.positions = worker.process, None, None, None
        assert process
        # A worker closes its pipe just before it ends, and must not outlive that.
        process.join(5)
        process.kill()
        process.join()
        if self._is_stopping or self.failure:
            return
        if time.monotonic() - worker.starts_at > HEALTHY_WORKER_S:
            worker.backoff.reset()
        delay_s = worker.backoff.next_s()
        worker.starts_at = time.monotonic() + delay_s
        self.tally["restarts",] += 1
        _log.error(
            "worker died",
            worker=worker.post.index,
            exit_code=process.exitcode,
            restart_in_s=delay_s,
        )


@contextmanager
def supervise(job: Job) -> Iterator[Supervisor]:
    """The caller keeps calling `tick`. The workers are stopped when the block ends."""
    config, cpus = job.config, Cpus.detect()
    count = cpus.count if config.workers == "auto" else config.workers
    consumers = count if config.consumers == "all" else min(count, config.consumers)
    with ExitStack() as cleanup:
        instance = cleanup.enter_context(claim_instance(config))
        spares = {}
        if consumers < count:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="stream-sds-"))
            spares = {index: Path(folder, f"{index}.socket") for index in range(consumers, count)}
        # Other groups and instances begin at other cores, and so do containers, by their name.
        owner = f"{config.group} {socket.gethostname()}"
        first_core = zlib.crc32(owner.encode()) + instance.slot * count
        posts = [
            Post(
                index,
                cpus.core(first_core + index),
                f"{config.group}-{instance.id}-{index}",
                spares,
            )
            for index in range(count)
        ]
        _log.info(
            "starting", group=config.group, instance=instance.id, workers=count, consumers=consumers
        )
        if cpus.why_unpinned:
            _log.info("workers are not pinned", reason=cpus.why_unpinned)
        else:
            _log.info("workers are pinned", cores=[post.core for post in posts])
        supervisor = Supervisor(job, posts)
        cleanup.callback(supervisor.stop)
        yield supervisor
    if supervisor.failure:
        raise UserError(supervisor.failure)


def run_job(job: Job, stop: Stop, watch: Callable[[Supervisor], None] | None = None) -> Tally:
    """Until `stop` or the job's end offsets. `watch` is called several times a second."""
    cluster = None if job.end_offsets is None else Cluster(job.config)
    with supervise(job) as supervisor:
        logged_at = time.monotonic()
        while not stop.is_requested and not (cluster and _is_caught_up(cluster, job)):
            supervisor.tick()
            if watch:
                watch(supervisor)
            if time.monotonic() - logged_at > PROGRESS_INTERVAL_S:
                _log_totals("progress", supervisor.tally)
                logged_at = time.monotonic()
    _log_totals("stopped" if stop.is_requested else "caught up", supervisor.tally)
    return supervisor.tally


def _is_caught_up(cluster: Cluster, job: Job) -> bool:
    """The group is asked, since other instances may own some of the partitions."""
    ends = job.end_offsets or {}
    cluster.admin.poll(0)
    with suppress(KafkaException):
        committed = offsets_of(cluster.commits(job.config.group, ends))
        # An expired commit can lie beyond the end of a topic that was created again.
        valid = dict(committed.items() - job.accepted_gaps.items())
        return all(valid.get(partition, -1) >= end for partition, end in ends.items())
    return False


def _log_totals(event: str, tally: Tally) -> None:
    names = ("records_in", "records_out", "matches", "filtered", "discarded", "dead_letters")
    _log.info(event, **{name: total(tally, name) for name in names})
