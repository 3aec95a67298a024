"""All that the monitor knows, and which of it is not yet stored. It knows nothing of Faust."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from stream_sds.config.monitor import Monitor
from stream_sds.errors import UserError
from stream_sds.monitor.alerts import Alert, AlertLog, Memory, build_watches
from stream_sds.monitor.windows import HOUR_MS, MINUTE_MS, STATE_VERSION, Timeline, Window
from stream_sds.runtime.findings import VERSION, FindingsRecord

TIMELINES = {"minutes": (MINUTE_MS, 60), "hours": (HOUR_MS, 7 * 24)}
"""By table: the windows' size, and how many are kept."""
ALERTS_TABLE = "alerts"
_LOG_KEY = "log"

_Stored = TypeVar("_Stored")


class _Versioned(msgspec.Struct):
    version: int


class Change(msgspec.Struct):
    table: str
    key: int | str
    """A window's start, or a name."""
    value: bytes


class Unsaved(msgspec.Struct):
    """To be stored in this order, after which the findings before `next_offset` are done with."""

    alerts: list[Alert]
    log: list[Change]
    """Before the rules' memories, which would otherwise hold back an alert that was lost."""
    changes: list[Change]
    next_offset: int | None


class Ledger:
    def __init__(self, config: Monitor) -> None:
        self.timelines = {table: Timeline(*shape) for table, shape in TIMELINES.items()}
        self.log = AlertLog()
        self._watches = build_watches(config)
        self._next_offset: int | None = None
        self._new_alerts: list[Alert] = []
        self._has_log_changed = False
        self._changed_windows: dict[tuple[str, int], Window] = {}

    def restore(self, tables: Mapping[str, Mapping[object, bytes]]) -> None:
        for table, timeline in self.timelines.items():
            windows = (_decode(value, Window, STATE_VERSION) for value in tables[table].values())
            timeline.windows = {window.start_ms: window for window in windows}
        stored = tables[ALERTS_TABLE]
        if _LOG_KEY in stored:
            self.log = _decode(stored[_LOG_KEY], AlertLog, STATE_VERSION)
        for watch in self._watches:
            if watch.key in stored:
                watch.memory = _decode(stored[watch.key], Memory, STATE_VERSION)

    def count(self, value: bytes, offset: int, now_ms: int) -> None:
        """Take a record of the findings topic. Raises DecodeError for one that is no such thing."""
        record = _decode(value, FindingsRecord, VERSION)
        for table, timeline in self.timelines.items():
            window = timeline.window_at(record.time_ms, now_ms)
            if window is not None and window.mark.advance(offset, record.time_ms):
                self._changed_windows[table, window.start_ms] = window
                for found in record.findings:
                    window.add(found)
        for watch in self._watches:
            for alert in watch.observe(record.findings, offset, record.time_ms):
                if self.log.add(alert):
                    self._new_alerts.append(alert)
                    self._has_log_changed = True
        self._next_offset = offset + 1

    def note_posted(self, count: int) -> None:
        self.log.posted, self._has_log_changed = count, True

    def take_unsaved(self) -> Unsaved:
        encode = msgspec.json.encode
        changes = [Change(*where, encode(each)) for where, each in self._changed_windows.items()]
        for watch in self._watches:
            if watch.has_changed:
                changes.append(Change(ALERTS_TABLE, watch.key, encode(watch.memory)))
                watch.has_changed = False
        log = [Change(ALERTS_TABLE, _LOG_KEY, encode(self.log))] if self._has_log_changed else []
        unsaved = Unsaved(self._new_alerts, log, changes, self._next_offset)
        self._new_alerts, self._has_log_changed, self._changed_windows = [], False, {}
        return unsaved


def _decode(value: bytes, kind: type[_Stored], known_version: int) -> _Stored:
    if (version := msgspec.json.decode(value, type=_Versioned).version) > known_version:
        raise UserError(
            f"A later release wrote version {version} of the findings or tables, and this monitor "
            f"reads up to version {known_version}. Upgrade it; nothing was skipped."
        )
    return msgspec.json.decode(value, type=kind)
