"""What the terminal and the editor both show: plain data, with every text made printable."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

import msgspec
from msgspec.structs import replace

from stream_sds.document import Path, format_path
from stream_sds.keyring import Keyring, SealError
from stream_sds.preview import firings
from stream_sds.preview.difference import Range, compare, readable
from stream_sds.preview.firings import Firing
from stream_sds.preview.spans import Span, highlighted
from stream_sds.preview.trial import Content, Destination, Fate, Trial
from stream_sds.sampling.printable import excerpt, printable
from stream_sds.sampling.sample import Part
from stream_sds.scanner.actions.encryption import ENCRYPTED, decrypt

MAX_LISTED = 50
"""Of one event's findings, and of its changed fields."""

Deliveries = list[tuple[str, Content]]


class Row(msgspec.Struct):
    label: str
    side: Literal["before", "after", "same"]
    spans: list[Span]


class Event(msgspec.Struct):
    position: str
    destinations: list[Destination]
    rows: list[Row]
    changed_fields: list[str]
    firings: list[Firing]
    unlisted_firings: int
    old_destinations: list[Destination] | None = None
    """Set when the old configuration sends it elsewhere."""


class Report(msgspec.Struct):
    is_comparison: bool
    sampled: int = 0
    changed: int = 0
    """Events that leave changed or not at all; in a comparison, those that fare differently."""
    rules: dict[str, int] = {}
    destinations: dict[str, int] = {}
    events: list[Event] = []


def make_report(
    parts: Iterable[Part],
    trial: Trial,
    old_trial: Trial | None,
    keyring: Keyring,
    only_changed: bool = False,
    max_events: int | None = None,
) -> Report:
    report = Report(is_comparison=old_trial is not None)
    rules, destinations = Counter[str](), Counter[str]()
    for part in parts:
        fates = trial.run(part)
        olds = old_trial.run(part) if old_trial else [None] * len(fates)
        for fate, old in zip(fates, olds, strict=True):
            is_changed = _differs(old, fate, keyring) if old else _is_touched(fate)
            report.sampled += 1
            report.changed += is_changed
            rules.update(printable(finding.rule) for finding in fate.findings)
            destinations.update(printable(each.name or each.kind) for each in fate.destinations)
            if (is_changed or not (only_changed or old)) and len(report.events) != max_events:
                report.events.append(_compared(old, fate) if old else _event(fate))
    report.rules, report.destinations = dict(rules.most_common()), dict(destinations.most_common())
    return report


def _is_touched(fate: Fate) -> bool:
    return (
        bool(fate.findings)
        or any(destination.kind != "sink" for destination in fate.destinations)
        or any(content != fate.arrived for _, content in fate.deliveries)
    )


def _differs(old: Fate, new: Fate, keyring: Keyring) -> bool:
    def opened(data: bytes | None) -> bytes | None:
        """Encrypting the same text twice gives different bytes."""
        with suppress(SealError):
            return data and ENCRYPTED.sub(lambda m: b"[ENC:%b]" % decrypt(keyring, m[0]), data)
        return data

    def essence(fate: Fate) -> object:
        contents = [
            [opened(aspect(content)) for aspect in _ASPECTS.values()]
            for _, content in fate.deliveries
        ]
        return fate.destinations, contents, Counter(finding.rule for finding in fate.findings)

    return essence(old) != essence(new)


def _event(fate: Fate) -> Event:
    listed = fate.findings[:MAX_LISTED]
    rows, fields = _rows(fate, [("", fate.arrived)], fate.deliveries, ("before", "after"))
    return Event(
        printable(fate.position),
        _printable(fate.destinations),
        rows,
        fields,
        list(map(firings.describe, listed)),
        len(fate.findings) - len(listed),
    )


def _compared(old: Fate, new: Fate) -> Event:
    event = _event(new)
    gone = [each for each in old.deliveries if each not in new.deliveries]
    come = [each for each in new.deliveries if each not in old.deliveries]
    if gone and come:
        event.rows, event.changed_fields = _rows(new, gone, come, ("old", "new"))
    if old.destinations != new.destinations:
        event.old_destinations = _printable(old.destinations)
    changes = [
        *(replace(firing, change="gone") for firing in _lacking(old, new)),
        *(replace(firing, change="new") for firing in _lacking(new, old)),
    ]
    event.firings = changes[:MAX_LISTED]
    event.unlisted_firings = len(changes) - len(event.firings)
    return event


def _lacking(fate: Fate, other: Fate) -> Iterator[Firing]:
    """The firings of `fate` that `other` lacks."""
    known = {
        (each.rule, each.field, each.matched) for each in map(firings.describe, other.findings)
    }
    described = map(firings.describe, fate.findings)
    return (each for each in described if (each.rule, each.field, each.matched) not in known)


def _printable(destinations: list[Destination]) -> list[Destination]:
    return [Destination(d.kind, printable(d.name), printable(d.reason)) for d in destinations]


def _headers_text(content: Content) -> bytes | None:
    lines = (
        b"%b: %b" % (name.encode(errors="replace"), value or b"") for name, value in content.headers
    )
    return b", ".join(lines) or None


_ASPECTS: dict[str, Callable[[Content], bytes | None]] = {
    "": lambda content: content.value,
    "key": lambda content: content.key,
    "headers": _headers_text,
}


def _rows(
    fate: Fate, befores: Deliveries, afters: Deliveries, labels: tuple[str, str]
) -> tuple[list[Row], list[str]]:
    """For value, key and headers: a row as it was, and one for each other form that it takes."""
    rows: list[Row] = []
    fields: list[Path] = []
    for name, aspect in _ASPECTS.items():
        original = aspect(befores[0][1])
        sinks: dict[bytes | None, list[str]] = {}
        for sink, content in afters:
            sinks.setdefault(aspect(content), []).append(sink)
        if original is None and not any(sinks):
            rows += [] if name else [Row("event", "same", [Span("tombstone", "gap")])]
            continue
        syntax = "auto" if name else fate.syntax
        before = readable(original or b"", syntax)
        changed: list[Range] = []
        after_rows = []
        for data in filter(lambda data: data != original, sinks):
            difference = compare(before, readable(data or b"", syntax))
            changed += difference.before
            fields += [] if name else difference.fields
            label = f"{name} {labels[1]}".strip()
            if len(sinks) > 1:
                label += f" in {printable(', '.join(sinks[data]))}"
            spans = highlighted(data or b"", {"changed": difference.after})
            after_rows.append(Row(label, "after", spans))
        ranges = firings.locate(before, [] if name else fate.findings[:MAX_LISTED])
        spans = highlighted(before.data, {"changed": changed, **ranges})
        if after_rows:
            rows += [Row(f"{name} {labels[0]}".strip(), "before", spans), *after_rows]
        else:
            rows.append(Row(name or "event", "same", spans))
    return rows, _outermost(fields)


def _outermost(paths: list[Path]) -> list[str]:
    """What lay in a field that was removed or added needs no mention of its own."""
    distinct = dict.fromkeys(filter(None, paths))
    outermost = (path for path in distinct if path[:-1] not in distinct)
    return [excerpt(format_path(path)) for path in islice(outermost, MAX_LISTED)]
