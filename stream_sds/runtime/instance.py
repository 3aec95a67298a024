"""The name of this running service. Its workers' transactional ids are made from it."""

import fcntl
import os
import socket
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from stream_sds.config.service import Service


class Instance(msgspec.Struct, frozen=True):
    id: str
    slot: int
    """Tells apart the group's instances on this host."""


@contextmanager
def claim_instance(service: Service) -> Iterator[Instance]:
    """Hold the first free slot. The system frees it when we die, so a restart gets it back."""
    stem = f"stream-sds-{zlib.crc32(service.group.encode()):08x}"
    for slot in count():
        lock = _lock(Path(tempfile.gettempdir(), f"{stem}-{slot}.lock"))
        if lock is not None:
            try:
                yield Instance(instance_id(service, slot), slot)
            finally:
                os.close(lock)
            return


def instance_id(service: Service, slot: int) -> str:
    chosen = service.instance_id or os.environ.get("STREAM_SDS_INSTANCE_ID")
    return chosen or f"{socket.gethostname()}-{slot}"


def _lock(path: Path) -> int | None:
    # Opened for reading, so that instances run by different users see each other's locks.
    with suppress(FileExistsError):
        path.touch(0o444, exist_ok=False)
    try:
        lock = os.open(path, os.O_RDONLY)
    except PermissionError:
        return None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        return None
    return lock
