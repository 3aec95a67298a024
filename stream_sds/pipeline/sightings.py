"""A batch's findings, summed by service, rule and field, under names that are safe to publish."""

import re
from collections.abc import Callable, Container, Sequence
from operator import attrgetter
from typing import Any

import msgspec

from stream_sds.document import Batch, FieldPath, Finding, Path
from stream_sds.document.paths import format_path
from stream_sds.errors import ConfigError, located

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
        self._service_readers = list(map(_reader, service_keys(service_fields)))
        self._labels: dict[tuple[str, Path], tuple[str, list[bytes]]] = {}
        """For paths that hold only names: the label, and those names."""

    def summarise(self, batch: Batch) -> Sightings:
        """After the steps, so that services are read from scrubbed events."""
        sightings: Sightings = {}
        for row, findings in (batch.findings or {}).items():
            if row not in batch.failures:
                matched = batch.found_texts[row]
                service = self._service_label(batch.values[row] or b"", matched)
                for finding in findings:
                    key = (service, finding.rule, self._field_label(finding, matched))
                    sightings.setdefault(key, [0, row])[0] += 1
        return sightings

    def _service_label(self, event: bytes, matched: set[bytes]) -> str:
        for sign, decode, get_name in self._service_readers:
            if sign in event:
                try:
                    name: str = get_name(decode(event))
                except (msgspec.DecodeError, UnicodeError, RecursionError):
                    continue
                if name:
                    is_safe = _is_name(name) and name.encode() not in matched
                    return name if is_safe else HIDDEN_SERVICE
        return NO_SERVICE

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


def service_keys(service_fields: Sequence[str]) -> list[tuple[str, ...]]:
    """The keys down to each field."""
    paths = []
    for index, field in enumerate(service_fields):
        with located("monitor", "service_fields", index):
            paths.append(FieldPath.parse(field).keys or ())
            keys = "".join(paths[-1])
            if not keys or not keys.isprintable() or '"' in keys or "\\" in keys:
                raise ConfigError("name one field, with no wildcard, index or escape.")
    return paths


def _reader(
    keys: tuple[str, ...],
) -> tuple[bytes, Callable[[bytes], object], Callable[[object], str]]:
    """Bytes that an event with the field has, its decoder, and the way to the decoded string.

    A Projection would cost three times as much, to see duplicate keys that do not matter here.
    """
    shape: Any = str
    for key in reversed(keys):
        shape = msgspec.defstruct("Level", [("at", shape)], rename={"at": key}, gc=False)
    get_name = attrgetter(".".join(["at"] * len(keys)))
    return f'"{keys[0]}"'.encode(), msgspec.json.Decoder(shape).decode, get_name


def _label(part: str, keys: list[str], matched: Container[bytes]) -> str:
    """A path that a mask or a scope can use: it needs no indexes to reach into arrays."""
    shown = (
        format_path((key,)) if _is_name(key) and key.encode() not in matched else "*"
        for key in keys
    )
    return ".".join([*_ROOTS.get(part, ()), *shown]) or "$"
