"""Conditions, and the pool of fields that they share."""

import threading
from collections import Counter
from collections.abc import Callable

from stream_sds.document import Batch, FieldPath, Rows
from stream_sds.document.projection import Cell, Projection, Textless
from stream_sds.query.expressions import ALWAYS, Expression


class Queries:
    """The conditions of one pipeline. Together they decode each record once."""

    def __init__(self) -> None:
        self._projection = Projection()
        self._lock = threading.Lock()

    def compile(self, text: str) -> "Condition":
        """Raises a ConfigError that points at the fault's column."""
        if text.strip() == "*":
            return Condition(self, ALWAYS, uses_exists=False)
        from stream_sds.query.compiler import Compiler  # building the parser takes 0.1 s

        compiler = Compiler(text)
        expression = compiler.compile()
        for field in compiler.fields:
            self._projection.add(field)
        return Condition(self, expression, compiler.uses_exists)

    def single_cells(self, field: FieldPath) -> Callable[[Batch, Rows], dict[int, Cell]]:
        """Reads a field by row, in the conditions' decode. Several values count as a container."""
        self._projection.add(field)

        def read(batch: Batch, rows: Rows) -> dict[int, Cell]:
            with self._lock:
                column = self._projection.column(field, batch, set(rows))
                cells = dict(zip(column.rows, column.cells, strict=True))
                if len(cells) < len(column.rows):
                    repeated = (row for row, count in Counter(column.rows).items() if count > 1)
                    cells.update(dict.fromkeys(repeated, Textless.CONTAINER))
            return cells

        return read

    def evaluate(self, expression: Expression, batch: Batch, rows: Rows) -> set[int]:
        with self._lock:
            return expression.select(batch, set(rows), self._projection)


class Condition:
    def __init__(self, queries: Queries, expression: Expression, uses_exists: bool) -> None:
        self.is_always = expression == ALWAYS
        self.uses_exists = uses_exists
        """Whether it asks if a field exists, which never varies in a fixed format."""
        self._queries = queries
        self._expression = expression

    def select(self, batch: Batch, rows: Rows) -> Rows:
        """The rows for which it holds. One that cannot be judged is failed and left out."""
        if self.is_always:
            return rows
        selected = self._queries.evaluate(self._expression, batch, rows)
        return batch.live(rows if len(selected) == len(rows) else sorted(selected))
