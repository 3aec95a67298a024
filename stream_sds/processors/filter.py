"""A policy's filter. It only marks records: the pipeline decides where those go."""

from functools import partial

from farmhash import fingerprint64

from stream_sds.config.filter import Filter, SampleRule
from stream_sds.document import Batch, Drop, FieldPath, Rows
from stream_sds.document.projection import Cell, Textless
from stream_sds.errors import located
from stream_sds.processors.step import Step, StepContext, without
from stream_sds.query import Condition, Queries


def build_filter(config: Filter, context: StepContext) -> Step:
    applies = context.condition(config.when)
    rules: list[tuple[Condition, Step]] = []
    for index, drop in enumerate(config.drop):
        with located("drop", index):
            dropper = partial(_drop, Drop(drop.name, drop.discard))
            rules.append((context.condition(drop.when), dropper))
    for index, sample in enumerate(config.sample):
        with located("sample", index):
            rules.append((context.condition(sample.when), _Sampler(sample, context.queries)))

    def run(batch: Batch, rows: Rows) -> None:
        # Dropping a tombstone would keep alive downstream what the source has deleted.
        if None in batch.values:
            rows = [row for row in rows if batch.values[row] is not None]
        rows = applies.select(batch, without(rows, batch.drops))
        selected: Rows = ()
        for condition, decide in rules:
            rows = batch.live(without(rows, set(selected)))
            selected = condition.select(batch, rows)
            decide(batch, selected)

    return run


def _drop(drop: Drop, batch: Batch, rows: Rows) -> None:
    batch.drops.update(dict.fromkeys(rows, drop))


class _Sampler:
    """Hashes a field or the record's position, so that a replay keeps the same sample."""

    def __init__(self, config: SampleRule, queries: Queries) -> None:
        self._keep_below = int(config.keep_percent / 100 * 2**64)
        self._drop = Drop(config.name, config.discard)
        with located("by"):
            self._field = None if config.by is None else FieldPath.parse(config.by)
        self._cells = None if self._field is None else queries.single_cells(self._field)

    def __call__(self, batch: Batch, rows: Rows) -> None:
        cells = self._cells(batch, rows) if self._cells else {}
        for row in batch.live(rows):
            try:
                if fingerprint64(self._identity(batch, row, cells.get(row))) >= self._keep_below:
                    batch.drops[row] = self._drop
            except Exception as error:
                batch.fail(row, error)

    def _identity(self, batch: Batch, row: int, cell: Cell | None) -> bytes:
        if isinstance(cell, str):
            return cell.encode(errors="surrogateescape")
        if isinstance(cell, bytes):
            return cell
        if cell is Textless.CONTAINER and self._field is not None:
            document = batch.document(row)
            nodes = document.find(self._field)
            if nodes and nodes[-1].kind != "null":
                return document.text(nodes[-1])
        source = batch.source
        topic = source.topics[row].encode(errors="surrogateescape")
        return b"%b/%d/%d" % (topic, source.partitions[row], source.offsets[row])
