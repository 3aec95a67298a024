"""The values of a few chosen fields across a batch, for one msgspec decode per record."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache, cached_property, partial
from itertools import compress
from operator import is_not
from typing import Any

import msgspec

from stream_sds.document.batch import Batch, Records
from stream_sds.document.document import TEXT_FIELD, Document
from stream_sds.document.node import CONTAINERS, Node
from stream_sds.document.paths import FieldPath
from stream_sds.document.shapes import ByShape
from stream_sds.document.sniff import Syntax, sniff
from stream_sds.errors import RecordError


class Textless(Enum):
    NULL = "null"
    CONTAINER = "an object or an empty array"


Cell = str | bytes | Textless
"""A string, `true` or `false` as `str`; a number as the `bytes` of its exact digits."""

_Keys = tuple[str, ...]
_Search = Callable[[Document], list[Cell]]
_UNREAD = object()
_SCALAR = str | int | float | bool | None
_REFUSED = (msgspec.DecodeError, UnicodeError, RecursionError, RecordError)
_UNFIT_FOR_MSGSPEC = re.compile(r'[\\"\x00-\x1f\ud800-\udfff]')


def text_cell(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


class Column(msgspec.Struct):
    """A field's values. A row has none, one, or one for each array element and duplicate key."""

    rows: list[int] = []
    cells: list[Cell] = []

    def add(self, row: int, cells: Iterable[Cell]) -> None:
        self.cells += cells
        self.rows += [row] * (len(self.cells) - len(self.rows))

    def only(self, rows: set[int]) -> "Column":
        wanted = list(map(rows.__contains__, self.rows))
        return Column(list(compress(self.rows, wanted)), list(compress(self.cells, wanted)))


class Projection:
    """Remembers the latest batch, and reads a record again only once it has been edited.

    It serves one thread at a time.
    """

    def __init__(self) -> None:
        self._fields: set[FieldPath] = set()
        self._reader = _Reader(())
        self._search = cache(_build_search)

    def add(self, field: FieldPath) -> None:
        """Pool a field. One with wildcards or indexes is searched for, which is slower."""
        if field.keys and not _UNFIT_FOR_MSGSPEC.search("".join(field.keys)):
            self._fields.add(field)

    def column(self, field: FieldPath, batch: Batch, rows: set[int]) -> Column:
        """The field's values in these rows, and perhaps in others.

        A row that cannot be read is failed and has none.
        """
        if field in self._fields:
            if len(self._reader.columns) != len(self._fields):
                self._reader = _Reader(self._fields)
            return self._reader.column(field, batch, rows)
        column = Column()
        searches = [(self._search(field), column)]
        for row in rows:
            _read_document(batch, row, searches)
        return column


class _Reader:
    """Fills its columns from inside msgspec's decode.

    A decoded struct would keep only the last of duplicate keys. So each wanted field is declared
    as a type that msgspec does not know, which makes it hand every occurrence to `_collect`.
    """

    def __init__(self, fields: Iterable[FieldPath]) -> None:
        self.columns = {field: Column() for field in fields}
        self._searches = [(partial(_cells, field), each) for field, each in self.columns.items()]
        self._source: Records | None = None
        self._syntax: Syntax = "auto"
        self._values_read: list[object] = []
        self._rows_read: set[int] = set()
        self._row = 0

    def column(self, field: FieldPath, batch: Batch, rows: set[int]) -> Column:
        if batch.source is not self._source or batch.syntax != self._syntax:
            self._source, self._syntax = batch.source, batch.syntax
            self._values_read = [_UNREAD] * len(batch.values)
            self._keep(set())
        if unread := self._unread(batch, rows):
            if not unread.isdisjoint(self._rows_read):
                self._keep(self._rows_read - unread)
            self._read(batch, unread)
        column = self.columns[field]
        # Sifting costs as much as judging a few rows too many.
        return column if 2 * len(rows) > len(self._rows_read) else column.only(rows)

    def _unread(self, batch: Batch, rows: set[int]) -> set[int]:
        if not self._rows_read:
            return rows
        if batch.values == self._values_read:
            return set()
        differs = map(is_not, batch.values, self._values_read)
        return rows.intersection(compress(range(len(batch.values)), differs))

    def _keep(self, rows: set[int]) -> None:
        self._rows_read = rows
        for column in self.columns.values():
            kept = column.only(rows) if rows else Column()
            column.rows, column.cells = kept.rows, kept.cells

    def _read(self, batch: Batch, rows: set[int]) -> None:
        values, values_read, decode = batch.values, self._values_read, self._decode
        opening = None if batch.syntax == "text" else ord("{")
        message = self.columns.get(FieldPath((TEXT_FIELD,)))
        refused = []
        for row in rows:
            value = values_read[row] = values[row]
            if value is None:
                continue
            try:
                if (value and value[0] == opening) or sniff(value, batch.syntax) != "text":
                    self._row = row
                    decode(value)
                elif message is not None:
                    message.rows.append(row)
                    message.cells.append(text_cell(value))
            except _REFUSED:
                refused.append(row)
        if refused:
            # A decode may have collected some values before it gave up.
            self._keep((self._rows_read | rows).difference(refused))
        for row in refused:
            if not _read_document(batch, row, self._searches):
                values_read[row] = _UNREAD
        self._rows_read = self._rows_read | rows if self._rows_read else rows

    def _collect(self, field_type: Any, value: object) -> object:
        column = field_type.column
        if type(value) is str:
            column.rows.append(self._row)
            column.cells.append(value)
        elif type(value) is int:
            column.rows.append(self._row)
            column.cells.append(b"%d" % value)
        else:
            column.add(self._row, _decoded_cells(value))
        return field_type.placeholder

    @cached_property
    def _decode(self) -> Callable[[bytes], object]:
        record = self._struct({field.keys or (): column for field, column in self.columns.items()})
        return msgspec.json.Decoder(
            record | list[record],  # type: ignore[valid-type]
            dec_hook=self._collect,
            float_hook=str.encode,
        ).decode

    def _struct(self, columns: dict[_Keys, Column]) -> Any:
        """The type of an object that holds these fields. Other shapes go through Document."""
        members: list[tuple[str, Any, Any]] = []
        parents: dict[str, Column] = {}
        keys = {f"_{index}": key for index, key in enumerate({path[0] for path in columns})}
        for name, key in keys.items():
            below = {path[1:]: column for path, column in columns.items() if path[0] == key}
            own = below.pop((), None)
            if not below:
                member: Any = type("Field", (), {"column": own})
                member.placeholder = member()
            elif own is None:
                item = self._struct(below) | _SCALAR
                member = item | list[item]  # type: ignore[valid-type]
            else:
                item, parents[name] = self._struct(below), own
                member = item | list[item]  # type: ignore[valid-type]
            members.append((name, member, None))

        def collect_parents(struct: object) -> None:
            for name, column in parents.items():
                if getattr(struct, name) is not None:
                    column.add(self._row, (Textless.CONTAINER,))

        namespace = {"__post_init__": collect_parents} if parents else {}
        return msgspec.defstruct("Fields", members, rename=keys, namespace=namespace, gc=False)


def _decoded_cells(value: object) -> Iterator[Cell]:
    pending = [value]
    while pending:
        match pending.pop():
            case str() | bytes() as cell:
                yield cell
            case bool() as flag:
                yield "true" if flag else "false"
            case int() as number:
                yield b"%d" % number
            case None:
                yield Textless.NULL
            case list() as elements if elements:
                pending += elements
            case _:
                yield Textless.CONTAINER


def _read_document(batch: Batch, row: int, searches: Sequence[tuple[_Search, Column]]) -> bool:
    """Add a row to the columns, or fail it and return False."""
    if batch.values[row] is None:
        return True
    try:
        document = batch.document(row)
        found = [(search(document), column) for search, column in searches]
    except RecordError as error:
        batch.fail(row, error)
        return False
    for cells, column in found:
        if cells:
            column.add(row, cells)
    return True


def _build_search(field: FieldPath) -> _Search:
    # Document goes straight to a key, but a wildcard makes it read every member.
    if "*" not in field.outline:
        return partial(_cells, field)

    def learn(model: Document) -> tuple[list[int], list[Cell]]:
        cells = _cells(field, model)
        places = [int(cell) for cell in cells if isinstance(cell, bytes)]
        return places, [cell for cell in cells if not isinstance(cell, bytes)]

    by_shape = ByShape(learn)

    def search(document: Document) -> list[Cell]:
        if (known := by_shape(document)) is None:
            return _cells(field, document)
        (places, containers), shape = known
        return [_cell(document, node) for node in shape.nodes(places)] + containers

    return search


def _cells(field: FieldPath, document: Document) -> list[Cell]:
    pending = document.find(field)
    cells = []
    while pending:
        node = pending.pop()
        if node.kind == "array" and (elements := document.children(node)):
            pending += elements
        else:
            cells.append(_cell(document, node))
    return cells


def _cell(document: Document, node: Node) -> Cell:
    if node.kind == "number":
        return document.raw(node)
    if node.kind == "null":
        return Textless.NULL
    if node.kind in CONTAINERS:
        return Textless.CONTAINER
    return text_cell(document.text(node))
