"""A compiled condition. Each part narrows a set of rows, a column at a time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

import msgspec

from stream_sds.document import Batch, FieldPath
from stream_sds.document.paths import Glob
from stream_sds.document.projection import Cell, Column, Projection, Textless, text_cell
from stream_sds.query.matchers import Matcher, OneOf


class Topic(msgspec.Struct, frozen=True):
    def column(self, batch: Batch, rows: set[int]) -> Column:
        return Column(list(rows), list(map(batch.source.topics.__getitem__, rows)))


class RecordKey(msgspec.Struct, frozen=True):
    def column(self, batch: Batch, rows: set[int]) -> Column:
        keys = {row: key for row in rows if (key := batch.keys[row]) is not None}
        return Column(list(keys), list(map(text_cell, keys.values())))


class Header(msgspec.Struct, frozen=True):
    name: str | Glob

    def column(self, batch: Batch, rows: set[int]) -> Column:
        is_wanted = self.name.matches if isinstance(self.name, Glob) else self.name.__eq__
        column = Column()
        for row in rows:
            for name, value in batch.headers[row] or ():
                if is_wanted(name):
                    cell: Cell = Textless.NULL if value is None else text_cell(value)
                    column.rows.append(row)
                    column.cells.append(cell)
        return column


Subject = FieldPath | Topic | RecordKey | Header


class Term(msgspec.Struct, frozen=True):
    """Holds where any of the subject's values matches."""

    subject: Subject
    matcher: Matcher

    def select(self, batch: Batch, rows: set[int], projection: Projection) -> set[int]:
        if isinstance(self.subject, FieldPath):
            column = projection.column(self.subject, batch, rows)
        else:
            column = self.subject.column(batch, rows)
        # Most fields have few different values, so each is judged once.
        matching = set(filter(self.matcher, set(column.cells)))
        if not matching:
            return set()
        return rows.intersection(compress(column.rows, map(matching.__contains__, column.cells)))


class Not(msgspec.Struct, frozen=True):
    part: "Expression"

    def select(self, batch: Batch, rows: set[int], projection: Projection) -> set[int]:
        return rows - self.part.select(batch, rows, projection)


class AllOf(msgspec.Struct, frozen=True):
    parts: tuple["Expression", ...]

    def select(self, batch: Batch, rows: set[int], projection: Projection) -> set[int]:
        for part in self.parts:
            rows = rows and part.select(batch, rows, projection)
        return rows


class AnyOf(msgspec.Struct, frozen=True):
    parts: tuple["Expression", ...]

    def select(self, batch: Batch, rows: set[int], projection: Projection) -> set[int]:
        undecided = rows
        for part in self.parts:
            undecided = undecided and undecided - part.select(batch, undecided, projection)
        return rows - undecided


Expression = Term | Not | AllOf | AnyOf

ALWAYS = AllOf(())


def all_of(parts: Sequence[Expression]) -> Expression:
    return AllOf(tuple(part for part in parts if part != ALWAYS))


def any_of(parts: Sequence[Expression]) -> Expression:
    """Equalities on one subject become one look-up, so a long list costs what one value does."""
    if ALWAYS in parts:
        return ALWAYS
    equalities: dict[Subject, list[OneOf]] = defaultdict(list)
    others = []
    for part in parts:
        if isinstance(part, Term) and isinstance(part.matcher, OneOf):
            equalities[part.subject].append(part.matcher)
        else:
            others.append(part)
    merged = (Term(subject, OneOf.union(matchers)) for subject, matchers in equalities.items())
    return AnyOf((*merged, *others))
