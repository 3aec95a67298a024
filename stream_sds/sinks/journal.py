"""One source partition's way into files: durable at every commit, yet published in large files.

A journal is a folder of numbered entries. An entry is created only if its number is free, so of
two workers that believe they own the partition, one wins and the other looks again. The last
entry holds the whole state: which records a retry must skip, and which file is open. An
entry that seals the file fixes its content; then anyone may publish it, any number of times.
"""

import gzip
import secrets
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from stream_sds.errors import UnavailableError
from stream_sds.storage import ExistsError, MissingError, Storage, StorageError
from stream_sds.zstd import zstd

Position = tuple[int, int]
"""A record's offset and timestamp. The offset alone would recur in a recreated topic."""
Line = tuple[Position, bytes]

_VERSION = 1
_RACES = 8
_EXTENSIONS = {"none": "", "gzip": ".gz", "zstd": ".zst"}


class Encoding(msgspec.Struct, frozen=True):
    format: str
    compression: str
    header: bytes


class OpenFile(msgspec.Struct, frozen=True):
    """A file that is gathering records. It appears once in each date folder that it has any for."""

    name: str
    encoding: Encoding
    first_entry: int
    due_ms: int
    size_bytes: int = 0
    is_sealed: bool = False


class Entry(msgspec.Struct, frozen=True):
    version: int
    number: int
    written_ms: int
    uncommitted: list[Position]
    """The stored records from the start of the last delivery on: all that a retry can bring."""
    file: OpenFile
    parts: dict[str, bytes] = {}
    """The lines that this entry adds, compressed with zstd, by date folder."""


class Policy(msgspec.Struct, frozen=True):
    """How a sink wants its files."""

    encoding: Encoding
    roll_ms: int
    roll_bytes: int
    opened_ms: int
    """When the sink was opened."""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Journal:
    def __init__(self, storage: Storage, root: str, folder: str, policy: Policy) -> None:
        self._storage, self._root, self._folder, self._policy = storage, root, folder, policy
        self._last: Entry | None = None

    @property
    def due_ms(self) -> int | None:
        """When the open file should be published, by the last look at the journal."""
        return None if self._last is None or self._last.file.is_sealed else self._last.file.due_ms

    def append(
        self, partition: int, lines: list[Line], by_folder: Callable[[list[Line]], dict[str, bytes]]
    ) -> None:
        """Store those of the lines that are not stored yet."""

        positions = [position for position, _ in lines]

        def attempt() -> bool:
            # Our own entry counts only once a listing shows it to be part of the journal.
            last = self._settle(stays_open=self._can_extend)
            stored = self._stored_since(last, first_offset=positions[0][0])
            if stored == positions:
                return True
            known = set(stored)
            fresh = [line for line in lines if line[0] not in known] if known else lines
            if fresh:
                uncommitted = sorted(known.union(positions)) if known else positions
                self._create(self._next_entry(last, partition, uncommitted, by_folder(fresh)))
            return not fresh

        _race(attempt)

    def publish(self, is_closing: bool) -> None:
        """Publish the open file if it is due, or the sink is closing."""

        def attempt() -> bool:
            self._settle(stays_open=lambda file: not is_closing and now_ms() < file.due_ms)
            return True

        _race(attempt)

    def _settle(self, stays_open: Callable[[OpenFile], bool]) -> Entry | None:
        """Read the state, publish what is due, and return the last entry."""
        names = self._storage.names(self._folder)
        numbers = [int(name) for name in names if name.isdecimal()]
        if not numbers:
            self._last = None
            return None
        if self._last is None or self._last.number != numbers[-1]:
            self._last = replace(self._read(numbers[-1:])[0], parts={})
        last = self._last
        if not last.file.is_sealed and not stays_open(last.file):
            sealed = replace(last.file, is_sealed=True)
            last = self._create(replace(last, number=last.number + 1, file=sealed))
        if last.file.is_sealed and numbers[0] < last.number:
            members = range(last.file.first_entry, last.number)
            # Entries are removed only once the files are written.
            if set(numbers).issuperset(members):
                self._write_files(last.file, members)
            # Drafts that a killed worker left go too.
            self._storage.delete(self._folder, [n for n in names if n != _name(last.number)])
        return last

    def _can_extend(self, file: OpenFile) -> bool:
        policy = self._policy
        has_room = file.size_bytes < policy.roll_bytes and file.encoding == policy.encoding
        return has_room and now_ms() < file.due_ms

    def _stored_since(self, last: Entry | None, first_offset: int) -> list[Position]:
        """The records to skip in a delivery that starts at this offset."""
        if last is None:
            return []
        if first_offset >= last.uncommitted[0][0]:
            return last.uncommitted[bisect_left(last.uncommitted, (first_offset,)) :]
        if last.written_ms < self._policy.opened_ms:
            return []  # The group was moved back while the service was stopped.
        raise UnavailableError(
            f"{self._folder}: another worker has written past these records. If this lasts, "
            "the offsets went back, and a restart writes them again; or a namesake group "
            "of another cluster writes here too."
        )

    def _next_entry(
        self,
        last: Entry | None,
        partition: int,
        uncommitted: list[Position],
        parts: dict[str, bytes],
    ) -> Entry:
        number = 0 if last is None else last.number + 1
        if last is None or last.file.is_sealed:
            encoding = self._policy.encoding
            stem = f"part-{partition:05}-{uncommitted[0][0]:020}-{secrets.token_hex(4)}"
            name = f"{stem}.{encoding.format}{_EXTENSIONS[encoding.compression]}"
            file = OpenFile(name, encoding, number, now_ms() + self._policy.roll_ms)
        else:
            file = last.file
        return Entry(
            _VERSION,
            number,
            now_ms(),
            uncommitted,
            file=replace(file, size_bytes=file.size_bytes + sum(map(len, parts.values()))),
            parts={folder: zstd.compress(part, level=1) for folder, part in parts.items()},
        )

    def _create(self, entry: Entry) -> Entry:
        with self._storage.write(f"{self._folder}/{_name(entry.number)}", replace=False) as stream:
            stream.write(msgspec.msgpack.encode(entry))
        self._last = replace(entry, parts={})
        return self._last

    def _read(self, numbers: Sequence[int]) -> list[Entry]:
        contents = self._storage.read_all(self._folder, [_name(number) for number in numbers])
        with suppress(msgspec.DecodeError):
            entries = [msgspec.msgpack.decode(content, type=Entry) for content in contents]
            if all(entry.version == _VERSION for entry in entries):
                return entries
        raise StorageError(f"{self._folder}: an entry is damaged, or from a later release.")

    def _write_files(self, file: OpenFile, numbers: range) -> None:
        parts_by_folder = defaultdict(list)
        for entry in self._read(numbers):
            if entry.file.name != file.name:
                return  # It is published, and a late worker has taken a number that came free.
            for folder, part in entry.parts.items():
                parts_by_folder[folder].append(part)
        for folder, parts in parts_by_folder.items():
            location = f"{self._root}/{folder}/{file.name}"
            with (
                suppress(ExistsError),
                self._storage.write(location, replace=False, draft_folder=self._folder) as stream,
                _compressing(stream, file.encoding.compression) as content,
            ):
                content.write(file.encoding.header)
                for part in parts:
                    content.write(zstd.decompress(part))


def _race(attempt: Callable[[], bool]) -> None:
    """Repeat until done, looking again when another worker creates or removes an entry first."""
    for _ in range(_RACES):
        with suppress(ExistsError, MissingError):
            if attempt():
                return
    if not attempt():
        raise UnavailableError("the storage does not list the journal entries written to it")


def _name(number: int) -> str:
    return f"{number:020}"


def _compressing(stream: IO[bytes], compression: str) -> AbstractContextManager[Any]:
    """One gzip member or zstd frame, since some readers stop after the first."""
    if compression == "gzip":
        return gzip.GzipFile(filename="", mode="wb", fileobj=stream, compresslevel=3)
    if compression == "zstd":
        return zstd.ZstdFile(stream, "w", options={zstd.CompressionParameter.checksum_flag: 1})
    return nullcontext(stream)
