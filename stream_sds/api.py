"""Scrubbing from your own Python code."""

import os
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

import msgspec

from stream_sds.config.formats import FormatConfig
from stream_sds.config.load import load_config, parse_config
from stream_sds.config.root import Config
from stream_sds.document import Finding, Records
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline

Record = TypeVar("Record", bytes, str)


class Result(msgspec.Struct, Generic[Record], frozen=True, gc=False):
    """What became of one record."""

    value: Record | None
    """The scrubbed record; None when it was dropped or could not be handled."""
    findings: Sequence[Finding] = ()
    dropped_by: str | None = None
    """The name of the filter or rule that dropped it."""
    error: str | None = None
    """Why it could not be handled. This never quotes the record."""


class Scanner:
    """One policy, compiled. Make it once: threads may share it, and take turns."""

    def __init__(
        self,
        config: Config | None = None,
        policy: str | None = None,
        *,
        format: FormatConfig = "auto",
        secret: str | None = None,
    ) -> None:
        """With no arguments, a scan by the `default` rules.

        Keyed actions use `secret`, or else the environment's STREAM_SDS_SECRET.
        """
        keyring = Keyring.from_environment() if secret is None else Keyring.from_secret(secret)
        self._pipeline = Pipeline.for_policy(config, policy, keyring, format)
        self._lock = threading.Lock()
        self._count = 0

    @classmethod
    def from_config(
        cls,
        path: str | os.PathLike[str],
        policy: str | None = None,
        *,
        format: FormatConfig = "auto",
        secret: str | None = None,
    ) -> Self:
        """A policy of a configuration file. It needs no name if it is the only one."""
        return cls(load_config(path), policy, format=format, secret=secret)

    @classmethod
    def from_yaml(
        cls,
        text: str,
        policy: str | None = None,
        *,
        format: FormatConfig = "auto",
        secret: str | None = None,
    ) -> Self:
        """Like `from_config`, but the text can name no environment variable and no rule file."""
        return cls(parse_config(text), policy, format=format, secret=secret)

    def scan(self, record: Record, *, findings: bool = True) -> Result[Record]:
        return self.scan_batch([record], findings=findings)[0]

    def scan_batch(
        self, records: Iterable[Record], *, findings: bool = True
    ) -> list[Result[Record]]:
        """A result for each record, in order. Without `findings`, no path is worked out."""
        if isinstance(records, bytes | str):
            raise TypeError("scan_batch takes several records. Use scan for one.")
        return self._scan(list(records), findings)

    def _scan(self, given: list[Any], findings: bool) -> list[Result[Any]]:
        is_bytes = set(map(type, given)) <= {bytes}
        values = given if is_bytes else list(map(_as_bytes, given))
        with self._lock:
            # Sampling goes by position, so each record needs its own.
            source = Records.of(values, first=self._count)
            self._count += len(values)
            outcome = self._pipeline.process(source, findings)
        scrubbed: list[Any] = [None] * len(values)
        for output in outcome.outputs:
            if len(output.rows) == len(values):
                scrubbed[:] = output.values
            else:
                for row, value in zip(output.rows, output.values, strict=True):
                    scrubbed[row] = value
        if not is_bytes:
            scrubbed = list(map(_like, given, scrubbed))
        results = list(map(Result, scrubbed))
        found = outcome.findings or {}
        for row in {*found, *outcome.discarded, *outcome.failures}:
            dropped_by, error = outcome.discarded.get(row), outcome.failures.get(row)
            results[row] = Result(scrubbed[row], found.get(row, ()), dropped_by, error)
        return results


def _as_bytes(record: object) -> bytes:
    if isinstance(record, str):
        return record.encode("utf-8", "surrogatepass")
    if isinstance(record, bytes | bytearray | memoryview):
        return bytes(record)
    raise TypeError(f"a record is bytes or str, not {type(record).__name__}. Encode it as JSON.")


def _like(record: object, value: bytes | str | None) -> bytes | str | None:
    if isinstance(record, str) and isinstance(value, bytes):
        return value.decode("utf-8", "surrogatepass")
    return value
