"""Takes one batch through the filters, the processors and the routes."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import TypeVar

import msgspec

from stream_sds.document import Batch, Drop, Records, Rows
from stream_sds.document.formats.codec import Encode
from stream_sds.pipeline.outcome import Outcome, Output
from stream_sds.pipeline.policies import Steps
from stream_sds.processors.step import without
from stream_sds.query import Condition

FILTER_HEADER = "stream-sds-filter"
"""On a record in the filter sink, the name of the rule that sent it there."""

OTHER_ROUTE = "other route"

_Item = TypeVar("_Item")


class Target(msgspec.Struct, frozen=True):
    sink: int | None
    """None when the records are only to be kept from later routes."""
    is_raw: bool = False
    keeps_format: bool = True
    """False for a sink that takes the JSON working form of Avro, CSV and the like."""


class Route(msgspec.Struct, frozen=True):
    target: Target
    condition: Condition
    is_final: bool = True
    steps: Steps | None = None


class Plan(msgspec.Struct, frozen=True):
    steps: Steps
    routes: Sequence[Route]
    archives: Sequence[Route] = ()
    """Raw copies that no final route precedes. They are made first, and so are complete."""
    filter_target: Target | None = None


class _Share(msgspec.Struct):
    """Rows bound for a sink, as they stand in one fork of the batch."""

    target: Target
    batch: Batch
    rows: Rows
    drops: dict[int, Drop] | None = None


class Routing:
    def __init__(self, plan: Plan, batch: Batch, encode: Encode | None) -> None:
        self._plan = plan
        self._batch = batch
        self._encode = encode
        self._shares: list[_Share] = []
        self._discarded: dict[int, str] = {}
        self._filtered: dict[int, str] = {}

    def run(self) -> Outcome:
        plan, batch = self._plan, self._batch
        everything = range(len(batch.values))
        has_raw = plan.archives or any(route.target.is_raw for route in plan.routes)
        arrived = batch.fork() if has_raw else batch
        copies = [
            _take(route.target.sink, batch.source, self._archived(route, arrived, everything))
            for route in plan.archives
            if route.target.sink is not None
        ]
        pending = self._apply(plan.steps, batch, batch.live(everything))
        for route in plan.routes:
            rows = route.condition.select(arrived if route.target.is_raw else batch, pending)
            if route.is_final:
                pending = () if len(rows) == len(pending) else without(pending, set(rows))
            self._send(route, rows)
            pending = batch.live(pending)
        return self._outcome(copies)

    def _archived(self, route: Route, arrived: Batch, rows: Rows) -> Rows:
        if route.condition.is_always:
            return rows
        return route.condition.select(arrived, arrived.live(rows))

    def _send(self, route: Route, rows: Rows) -> None:
        if route.target.sink is None:
            self._discarded.update(dict.fromkeys(rows, OTHER_ROUTE))
            return
        batch = self._batch
        if route.steps is not None and rows:
            batch = batch.fork()
            batch.drops = {}
            rows = self._apply(route.steps, batch, rows)
        self._shares.append(_Share(route.target, batch, rows))

    def _apply(self, steps: Steps, batch: Batch, rows: Rows) -> Rows:
        """Run the steps, set the dropped rows aside, and return the others."""
        target = self._plan.filter_target
        steps.filter(batch, rows)
        skipping = batch.drops.copy()
        if target is not None:
            skipping = {row: drop for row, drop in skipping.items() if drop.discard}
        rows = without(batch.live(rows), skipping)
        steps.process(batch, rows)
        filtered = {}
        for row, drop in batch.drops.items():
            if drop.discard or target is None:
                self._discarded.setdefault(row, drop.reason)
            elif row not in self._filtered:
                self._filtered[row] = drop.reason
                filtered[row] = drop
        if filtered and target is not None:
            self._shares.append(_Share(target, batch, sorted(filtered), filtered))
        return without(batch.live(rows), batch.drops.keys() - skipping.keys())

    def _outcome(self, copies: list[Output]) -> Outcome:
        batch = self._batch
        # Encoding can fail a row, which must then be missing from the other sinks too.
        for share in self._shares:
            if self._encode and share.target.keeps_format and not share.target.is_raw:
                share.batch = share.batch.fork()
                self._encode(share.batch, batch.live(share.rows))
        outputs = list(map(_output, self._shares))
        discarded = self._discarded
        if discarded:
            for row in discarded.keys() & chain(batch.failures, *(each.rows for each in outputs)):
                del discarded[row]
        filtered = [self._filtered[row] for row in batch.live(list(self._filtered))]
        return Outcome(
            _merged(copies + outputs),
            batch.failures,
            discarded,
            _counts(filtered),
            _counts(batch.matched_rules),
            batch.findings,
        )


def _counts(names: list[str]) -> dict[str, int]:
    return dict(Counter(names)) if names else {}


def _output(share: _Share) -> Output:
    batch = share.batch
    columns = batch.source if share.target.is_raw else batch
    output = _take(share.target.sink or 0, columns, batch.live(share.rows))
    if share.drops is not None:
        output.headers = [
            [*(headers or ()), (FILTER_HEADER, share.drops[row].reason.encode())]
            for row, headers in zip(output.rows, output.headers, strict=True)
        ]
    return output


def _take(sink: int, columns: Batch | Records, rows: Rows) -> Output:
    values, keys, headers = columns.values, columns.keys, columns.headers
    return Output(sink, list(rows), _at(values, rows), _at(keys, rows), _at(headers, rows))


def _at(column: list[_Item], rows: Rows) -> list[_Item]:
    if len(rows) == len(column):
        return column.copy()
    return list(itemgetter(*rows)(column)) if len(rows) > 1 else [column[row] for row in rows]


def _merged(outputs: list[Output]) -> list[Output]:
    """One output per sink, in source order, which keeps the order per key where routes meet."""
    if len(outputs) == 1 and outputs[0].rows:
        return outputs
    by_sink: dict[int, list[Output]] = {}
    for output in outputs:
        if output.rows:
            by_sink.setdefault(output.sink, []).append(output)
    merged = []
    for sink, (first, *others) in sorted(by_sink.items()):
        if others:
            parts = (zip(o.rows, o.values, o.keys, o.headers, strict=True) for o in by_sink[sink])
            records = sorted(chain.from_iterable(parts), key=itemgetter(0))
            rows, values, keys, headers = map(list, zip(*records, strict=True))
            first = Output(sink, rows, values, keys, headers)
        merged.append(first)
    return merged
