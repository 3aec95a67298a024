"""Files in a folder or S3, in paths such as `source_topic=logs/year=2027/month=01/day=31/`."""

import hashlib
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from urllib.parse import quote

from stream_sds.config.sinks import FilesSink
from stream_sds.errors import RecordError, located
from stream_sds.sinks.csv_lines import CsvLines
from stream_sds.sinks.external import Destination, Parcel, Refusal
from stream_sds.sinks.journal import Encoding, Journal, Line, Policy, now_ms
from stream_sds.sinks.json_lines import json_lines
from stream_sds.storage import Storage

JOURNALS = "_journal"

_DATE_FOLDERS = {
    "month": "year=%Y/month=%m",
    "day": "year=%Y/month=%m/day=%d",
    "hour": "year=%Y/month=%m/day=%d/hour=%H",
}
_HOUR_MS = 3_600_000
_LAST_HOUR = 70_389_527  # of the year 9999
_LONGEST_NAME = 200
_THREADS = 16
_UPKEEP_PAUSE_MS = 10_000


class FilesDestination(Destination):
    def __init__(self, config: FilesSink, writer: str) -> None:
        with located("columns"):
            self._csv = CsvLines(config.columns) if config.format == "csv" else None
        header = self._csv.header + b"\n" if self._csv else b""
        encoding = Encoding(config.format, config.compression, header)
        roll_ms = round(config.roll_seconds * 1000)
        self._policy = Policy(encoding, roll_ms, config.roll_bytes, opened_ms=now_ms())
        self._date_folder = _DATE_FOLDERS[config.partition_by]
        self._root = config.path.rstrip("/")
        self._storage = Storage(config.path, config.endpoint)
        self._writer = _safe_name(writer)
        self._journals: dict[str, Journal] = {}
        self._lines: dict[tuple[str, int], list[Line]] = {}
        self._next_sweep_ms = 0
        self._next_upkeep_ms = 0

    def load(self, parcels: list[Parcel]) -> list[Refusal]:
        refusals: list[Refusal] = []
        by_source: dict[tuple[str, int], list[Line]] = defaultdict(list)
        for parcel in parcels:
            records = parcel.records
            topics, partitions = records.topics, records.partitions
            offsets, timestamps_ms = records.offsets, records.timestamps_ms
            for row, line in self._encode(parcel, refusals):
                by_source[topics[row], partitions[row]].append(
                    ((offsets[row], timestamps_ms[row]), line)
                )
        for lines in by_source.values():
            lines.sort()  # Several routes may lead here.
        self._lines = by_source
        return refusals

    def advance(self, refusals: list[Refusal]) -> bool:
        _run_side_by_side([partial(self._append, *source) for source in self._lines])
        return True

    def tick(self) -> None:
        now = now_ms()
        if now < self._next_upkeep_ms:
            return
        self._next_upkeep_ms = now + _UPKEEP_PAUSE_MS  # It stays if the storage is down.
        if now >= self._next_sweep_ms:
            journals = self._all_journals()
            self._next_sweep_ms = now + max(self._policy.roll_ms, _UPKEEP_PAUSE_MS)
        else:
            journals = [j for j in self._journals.values() if j.due_ms and j.due_ms <= now]
        _run_side_by_side([partial(journal.publish, is_closing=False) for journal in journals])
        self._next_upkeep_ms = now

    def close(self) -> None:
        journals = self._all_journals()
        _run_side_by_side([partial(journal.publish, is_closing=True) for journal in journals])

    def _encode(self, parcel: Parcel, refusals: list[Refusal]) -> Iterable[tuple[int, bytes]]:
        output = parcel.output
        if self._csv is None:
            return zip(output.rows, json_lines(output), strict=True)
        lines = []
        for row, value in zip(output.rows, output.values, strict=True):
            try:
                lines.append((row, self._csv.line(value)))
            except RecordError as error:
                refusals.append(Refusal(parcel.records, row, str(error)))
        return lines

    def _append(self, topic: str, partition: int) -> None:
        journal = self._journal(f"{self._writer}/{_safe_name(topic)}-{partition}")
        journal.append(partition, self._lines[topic, partition], partial(self._by_folder, topic))
        del self._lines[topic, partition]

    def _by_folder(self, topic: str, lines: list[Line]) -> dict[str, bytes]:
        by_folder = defaultdict(list)
        for (_, timestamp_ms), line in lines:
            by_folder[_folder(topic, self._date_folder, timestamp_ms // _HOUR_MS)].append(line)
        return {folder: b"\n".join([*group, b""]) for folder, group in by_folder.items()}

    def _journal(self, name: str) -> Journal:
        if name not in self._journals:
            folder = f"{self._root}/{JOURNALS}/{name}"
            self._journals[name] = Journal(self._storage, self._root, folder, self._policy)
        return self._journals[name]

    def _all_journals(self) -> list[Journal]:
        """Every journal in the folder, since its worker may be dead or its pipeline renamed."""
        entries = self._storage.names(f"{self._root}/{JOURNALS}")
        return [self._journal(name) for name in {entry.rpartition("/")[0] for entry in entries}]


@lru_cache(maxsize=4096)
def _folder(topic: str, date_folder: str, hour: int) -> str:
    moment = time.gmtime(min(max(hour, 0), _LAST_HOUR) * 3600)
    return f"source_topic={_safe_name(topic)}/{time.strftime(date_folder, moment)}"


def _safe_name(text: str) -> str:
    """A name of its own for any text, which stays one level of a path."""
    name = quote(text, safe="", errors="surrogateescape")
    if name.startswith("."):
        name = f"%2E{name[1:]}"
    if len(name) > _LONGEST_NAME:
        return f"{name[:_LONGEST_NAME]}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    return name


def _run_side_by_side(jobs: list[Callable[[], None]]) -> None:
    """Run every job, then raise the first error. An executor's threads would delay the exit."""
    pending = iter(jobs)
    errors: list[Exception] = []

    def work() -> None:
        for job in pending:
            try:
                job()
            except Exception as error:
                errors.append(error)

    helpers = [threading.Thread(target=work, daemon=True) for _ in jobs[1:_THREADS]]
    for helper in helpers:
        helper.start()
    work()
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[0]
