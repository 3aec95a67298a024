"""For calls into the Kafka client that can hang past their timeout, and cannot be interrupted."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

_log = structlog.get_logger()


@contextmanager
def exit_after(seconds: float, doing: str) -> Iterator[None]:
    """End the worker if the block takes longer. Its replacement settles what it left open."""
    timer = threading.Timer(seconds, _exit, [doing])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _exit(doing: str) -> None:
    _log.error("the Kafka client hangs, so the worker ends", doing=doing)
    os._exit(1)
