"""Scrubs blocks on several cores and delivers them in order."""

import mmap
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import cycle

from stream_sds.errors import UserError
from stream_sds.files.blocks import Block
from stream_sds.files.scrubber import Scrubbed, Scrubber
from stream_sds.files.streams import BLOCK_BYTES

Deliver = Callable[[Scrubbed], None]

# Starting workers costs about as much as this much work, and they inherit what it compiled.
_INLINE_BYTES = 2 * BLOCK_BYTES
_SMALL_BLOCK_BYTES = BLOCK_BYTES // 16
_SLOT_BYTES = 2 * BLOCK_BYTES

_scrubber: Scrubber
_slots: list[mmap.mmap]


class Pool:
    """Workers are forked, so they compile nothing. Blocks pass through shared memory."""

    def __init__(self, scrubber: Scrubber, workers: int) -> None:
        self._scrubber = scrubber
        self._workers = workers
        self._seen_bytes = 0
        self._executor: Executor | None = None
        self._slots: list[mmap.mmap] = []
        self._turns = cycle(range(2 * workers))
        self._pending: deque[tuple[Future[tuple[Scrubbed, int]], int, Deliver]] = deque()

    def submit(self, block: Block, deliver: Deliver) -> None:
        size = len(block.data) + sum(map(len, block.pieces or ()))
        self._seen_bytes += size
        is_worth_sending = self._seen_bytes > _INLINE_BYTES and size > _SMALL_BLOCK_BYTES
        if self._workers == 1 or size > _SLOT_BYTES or not is_worth_sending:
            self.drain()
            deliver(self._scrubber.scrub(block))
            return
        executor = self._executor or self._start()
        if len(self._pending) == len(self._slots):
            self._deliver_oldest()
        turn = next(self._turns)
        stored = _store(self._slots[turn], block)
        try:
            self._pending.append((executor.submit(_work, block, turn, stored), turn, deliver))
        except BrokenExecutor:
            raise _worker_died() from None

    def drain(self) -> None:
        while self._pending:
            self._deliver_oldest()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def _start(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor

        self._slots = [mmap.mmap(-1, _SLOT_BYTES) for _ in range(2 * self._workers)]
        context = multiprocessing.get_context("fork")
        arguments = (self._scrubber, self._slots)
        self._executor = ProcessPoolExecutor(self._workers, context, _start_worker, arguments)
        return self._executor

    def _deliver_oldest(self) -> None:
        future, turn, deliver = self._pending.popleft()
        try:
            scrubbed, stored = future.result()
        except BrokenExecutor:
            raise _worker_died() from None
        scrubbed.data += self._slots[turn][:stored]
        deliver(scrubbed)


def _worker_died() -> UserError:
    return UserError("a worker was killed, perhaps for lack of memory. Try fewer --workers.")


def _store(slot: mmap.mmap, carrier: Block | Scrubbed) -> int:
    """Move the carrier's data to the slot if it fits, and say how many bytes are there."""
    size = len(carrier.data)
    if size > len(slot):
        return 0
    slot[:size], carrier.data = carrier.data, b""
    return size


def _start_worker(scrubber: Scrubber, slots: list[mmap.mmap]) -> None:
    global _scrubber, _slots
    _scrubber, _slots = scrubber, slots
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(block: Block, turn: int, stored: int) -> tuple[Scrubbed, int]:
    block.data += _slots[turn][:stored]
    scrubbed = _scrubber.scrub(block)
    return scrubbed, _store(_slots[turn], scrubbed)
