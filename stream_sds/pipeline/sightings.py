"""A batch's findings, summed by service, rule and field, under names that are safe to publish."""

import re
from collections.abc import Container, Sequence

from stream_sds.document import Batch, FieldPath, Finding, Path
from stream_sds.document.paths import format_path
from stream_sds.document.projection import Projection

Sightings = dict[tuple[str, str, str], list[int]]
"""By service, rule and field: the number of findings, and a row that has one."""

NO_SERVICE = "(none)"
HIDDEN_SERVICE = "(hidden)"
MAX_FIELD_DEPTH = 8
_MAX_KNOWN_LABELS = 4096

# Rules may leave keys or the service's field unscanned, so whatever could be data rather than a
# name is hidden too: addresses, sentences, long tokens, and anything with many digits.
_is_name = re.compile(
    r"(?!(?:\D{0,99}+\d){4})[@$]?[^\W\d][\w./:-]{0,63}(?: [^\W\d]\w{0,19}){0,2}"
).fullmatch
_ROOTS = {"header": ("_headers",), "record_key": ("_key",)}


class Summariser:
    def __init__(self, service_fields: Sequence[str]) -> None:
        self._service_fields = list(map(_ServiceField, service_fields))
        self._labels: dict[tuple[str, Path], tuple[str, list[bytes]]] = {}
        """For paths that hold only names: the label, and those names."""

    def summarise(self, batch: Batch) -> Sightings:
        """After the steps, so that services are read from scrubbed events."""
        findings = batch.findings or {}
        rows = findings.keys() - batch.failures.keys()
        services = self._services(batch, rows)
        sightings: Sightings = {}
        for row in rows:
            matched = batch.found_texts[row]
            service = _service_label(services[row], matched) if row in services else NO_SERVICE
            for finding in findings[row]:
                key = (service, finding.rule, self._field_label(finding, matched))
                sightings.setdefault(key, [0, row])[0] += 1
        return sightings

    def _services(self, batch: Batch, rows: set[int]) -> dict[int, str]:
        # An event whose fields cannot be read has no service, and is no dead letter for that.
        trial = batch.fork()
        trial.failures = {}
        services: dict[int, str] = {}
        for field in self._service_fields:
            services |= field.read(trial, rows - services.keys())
        return services

    def _field_label(self, finding: Finding, matched: set[bytes]) -> str:
        known = self._labels.get((finding.part, finding.path))
        if known and matched.isdisjoint(known[1]):
            return known[0]
        keys = [key for key in finding.path if isinstance(key, str)]
        label = _label(finding.part, keys[:MAX_FIELD_DEPTH], matched)
        if "*" not in label and len(keys) <= MAX_FIELD_DEPTH:
            if len(self._labels) >= _MAX_KNOWN_LABELS:
                self._labels.clear()
            self._labels[finding.part, finding.path] = label, [key.encode() for key in keys]
        return label


class _ServiceField:
    def __init__(self, text: str) -> None:
        self._field = FieldPath.parse(text)
        self._sign = f'"{self._field.segments[0]}"'.encode()
        self._projection = Projection()
        self._projection.add(self._field)

    def read(self, batch: Batch, rows: set[int]) -> dict[int, str]:
        rows = {row for row in rows if self._sign in (batch.values[row] or b"")}
        column = self._projection.column(self._field, batch, rows)
        cells = zip(column.rows, column.cells, strict=True)
        return {row: cell for row, cell in cells if cell and type(cell) is str}


def _service_label(name: str, matched: Container[bytes]) -> str:
    return name if _is_name(name) and name.encode() not in matched else HIDDEN_SERVICE


def _label(part: str, keys: list[str], matched: Container[bytes]) -> str:
    """A path that a mask or a scope can use: it needs no indexes to reach into arrays."""
    shown = (
        format_path((key,)) if _is_name(key) and key.encode() not in matched else "*"
        for key in keys
    )
    return ".".join([*_ROOTS.get(part, ()), *shown]) or "$"
