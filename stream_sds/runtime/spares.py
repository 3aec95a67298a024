"""Spare workers: they hold no Kafka client, and process batches for any consumer of the instance.

A spare listens on a socket in a private folder, and a consumer reserves it by locking a file
beside that socket. Both are let go when a process dies, so nothing is rewired after a restart.
A spare has no effect but its answer: when none comes, the consumer does the work itself.
"""

import fcntl
import pickle
import select
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import structlog

from stream_sds.document import Records
from stream_sds.errors import UnavailableError
from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.outcome import Outcome

ANSWER_TIMEOUT_S = 10
# A frozen spare would otherwise cost that timeout for every batch.
SHUN_S = 60
IDLE_TICK_S = 0.25

_log = structlog.get_logger()


class Task:
    """A batch on its way through a pipeline."""

    def __init__(self, pipeline: Pipeline, records: Records) -> None:
        self.records = records
        self.outcome: Outcome | UnavailableError | None = None
        self._pipeline = pipeline

    def process(self) -> None:
        try:
            self.outcome = self._pipeline.process(self.records)
        except UnavailableError as error:
            self.outcome = error
        else:
            # By the commit, the values will have left the processor's cache.
            for output in self.outcome.outputs:
                output.measure()


class _Spare:
    """A consumer's view of one spare."""

    def __init__(self, address: Path) -> None:
        self._address = address
        self._lock = address.with_suffix(".lock").open("wb")
        self._busy: tuple[Task, socket.socket] | None = None
        self._shunned_until = 0.0

    def take(self, name: str, task: Task) -> bool:
        if self._busy and select.select([self._busy[1]], [], [], 0)[0]:
            self.finish()
        if self._busy or time.monotonic() < self._shunned_until:
            return False
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(ANSWER_TIMEOUT_S)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            link.connect(str(self._address))
            _send(link, (name, task.records))
        except OSError as error:
            if isinstance(error, TimeoutError):
                self._note_silence(error)
            self._release(link)
            return False
        self._busy = task, link
        return True

    def finish(self) -> None:
        if self._busy is None:
            return
        (task, link), self._busy = self._busy, None
        try:
            task.outcome = pickle.loads(_receive(link))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._note_silence(error)
        self._release(link)
        if task.outcome is None:
            task.process()

    def _note_silence(self, error: Exception) -> None:
        _log.warning("a spare worker did not answer; its batch is processed here")
        if isinstance(error, TimeoutError):
            self._shunned_until = time.monotonic() + SHUN_S

    def _release(self, link: socket.socket) -> None:
        link.close()
        fcntl.flock(self._lock, fcntl.LOCK_UN)


class Pool:
    """Where a consumer gets its batches processed: by a free spare, or else by itself."""

    def __init__(self, pipelines: Mapping[str, Pipeline], spares: list[Path]) -> None:
        self._pipelines = pipelines
        self._spares = [_Spare(address) for address in spares]

    def submit(self, name: str, records: Records) -> Task:
        task = Task(self._pipelines[name], records)
        if not any(spare.take(name, task) for spare in self._spares):
            task.process()
        return task

    def finish(self) -> None:
        """Wait until every task has its outcome."""
        for spare in self._spares:
            spare.finish()


def serve(address: Path, pipelines: Mapping[str, Pipeline], goes_on: Callable[[], bool]) -> None:
    """Be a spare. `goes_on` is asked between batches."""
    address.unlink(missing_ok=True)
    with socket.create_server(str(address), family=socket.AF_UNIX) as server:
        server.settimeout(IDLE_TICK_S)
        while goes_on():
            with suppress(OSError, EOFError, pickle.UnpicklingError), server.accept()[0] as link:
                name, records = pickle.loads(_receive(link))
                task = Task(pipelines[name], records)
                task.process()
                _send(link, task.outcome)


def _send(link: socket.socket, message: object) -> None:
    link.sendall(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    link.shutdown(socket.SHUT_WR)


def _receive(link: socket.socket) -> bytes:
    with link.makefile("rb") as stream:
        return stream.read()
