"""Keeps compiled prefilters on disk, since the whole library takes seconds to compile."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_KEPT_FILES = 64
_SLOW_SECONDS = 0.3


def remember(key: object, kind: type[T], build: Callable[[], T]) -> T:
    """What `build` gave for this key and this code, if the cache has it intact."""
    name = hashlib.sha256(msgspec.msgpack.encode((key, _code()))).hexdigest()
    with contextlib.suppress(OSError, RuntimeError):
        file = _folder() / name
        digest, _, payload = file.read_bytes().partition(b"\n")
        if digest == _digest(payload) and file.stat().st_uid == os.getuid():
            with contextlib.suppress(OSError):
                file.touch()  # the least recently used files go first
            return msgspec.msgpack.decode(payload, type=kind)
    started = os.times().user
    value = build()
    if os.times().user - started > _SLOW_SECONDS:
        # A read-only file system only makes the next start as slow as this one.
        with contextlib.suppress(OSError, RuntimeError):
            _store(name, msgspec.msgpack.encode(value))
    return value


def _folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "stream-sds/prefilters")


def _code() -> list[bytes]:
    package = Path(__file__).parent.parent.parent
    sources = (
        "scanner/prefilter/*",
        "scanner/keywords",
        "scanner/encodings",
        "scanner/markers",
        "scanner/probes",
        "patterns/*",
    )
    modules = [module for source in sources for module in package.glob(f"{source}.py")]
    return [module.read_bytes() for module in sorted(modules)]


def _digest(payload: bytes) -> bytes:
    return hashlib.sha256(payload).hexdigest().encode()


def _store(name: str, payload: bytes) -> None:
    folder = _folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(_digest(payload) + b"\n" + payload)
    os.replace(file.name, folder / name)
    for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_KEPT_FILES]:
        old.unlink()
