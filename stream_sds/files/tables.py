"""The head of a CSV file: its separator, the titles above the table, and the header row."""

import re
from collections import Counter
from collections.abc import Generator, Set
from statistics import median_high

import msgspec

from stream_sds.config.formats import Csv, Format
from stream_sds.config.policies import Policy
from stream_sds.config.transform import Delete
from stream_sds.document import FieldPath
from stream_sds.document.formats.delimited import dialect
from stream_sds.files.blocks import Block
from stream_sds.files.buffer import Buffer
from stream_sds.files.rows import split_rows, whole_rows
from stream_sds.files.streams import InputError

_SEPARATORS = ",;\t|"
_SAMPLE_BYTES = 64 * 1024
_SAMPLE_ROWS = 50
_FIRST_ROW_ENDS_IN_CR = re.compile(rb'(?:"[^"]*+"|[^"\r\n]++)*+\r++[^\n]')
_EXCEL_HINT = re.compile(rb'"?sep=([,;\t|])"?[\r\n]')


class Header(msgspec.Struct, frozen=True):
    """What is known of a table's header row beforehand."""

    is_present: bool = True
    columns: frozenset[str] = frozenset()
    """Those that the steps name. A step that missed its column would leak it."""


ANY_HEADER = Header()


def columns_named_by(policy: Policy) -> frozenset[str]:
    fields: list[str] = []
    for step in policy.processors:
        for entry in step.mask or ():
            fields += entry.field
        for change in step.transform or ():
            fields += change.target_field if isinstance(change, Delete) else ()
        for rule in step.scan.rules if step.scan else ():
            fields += rule.scope.include
    paths = (FieldPath.parse(field).keys for field in fields)
    return frozenset(keys[0] for keys in paths if keys and len(keys) == 1)


def read_head(buffer: Buffer, usual: str, expected: Header) -> Generator[Block, None, Csv]:
    """Take all that precedes the first row of data. `usual` is the separator that wins a tie."""
    if _FIRST_ROW_ENDS_IN_CR.match(buffer.data):
        buffer.newline = b"\r"  # Whatever line feeds there are stand in cells.
    newline = buffer.newline
    while not (buffer.at_end or buffer.data[: _sample_end(buffer, usual)].strip()):
        if buffer.is_overfull:
            raise InputError("the header row does not end. Is a quote left open?")
        buffer.fill()
    sample = buffer.data[: _sample_end(buffer, usual)]
    if 0 in sample.partition(newline)[0]:
        raise InputError("the file is binary or UTF-16. Save it as UTF-8 text.")
    separator = _find_separator(sample, usual, newline)
    table = Csv(separator=separator)
    if not expected.is_present:
        return table
    rows, endings = split_rows(sample, separator, newline)
    cells = list(map(dialect(separator).texts, rows))
    spellings = {_fold(name): name for name in sorted(expected.columns)}
    header = _find_header(cells, spellings.keys())
    if header:
        size = sum(map(len, rows[:header] + endings[:header]))
        line = buffer.line
        yield Block(buffer.take(size), line, "text", "title", newline)
    if not rows:
        return table
    line = buffer.line
    data = buffer.take(len(rows[header] + endings[header]))
    yield Block(data, line, Format(csv=table), "header", newline)
    columns = (
        name if name in expected.columns else spellings.get(_fold(name), name)
        for name in _names(cells[header])
    )
    return Csv(tuple(columns), separator)


def _names(cells: list[bytes]) -> list[str]:
    return [cell.decode("utf-8", "replace").strip() for cell in cells]


def _fold(name: str) -> str:
    """The same for `Birth Date` and `birth_date`."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def _find_header(rows: list[list[bytes]], folded_columns: Set[str]) -> int:
    width = median_high([len(row) for row in rows[:_SAMPLE_ROWS] if any(row)] or [1])
    first = next((at for at, row in enumerate(rows) if not _is_title(row, width)), 0)
    if any(not folded_columns.isdisjoint(map(_fold, _names(row))) for row in rows[first:][:1]):
        return first
    # The row may be one of groups above the header, which leaves cells empty or repeats them.
    for at in range(first, min(first + 2, len(rows) - 1)):
        if len(set(rows[at]) - {b""}) >= width:
            break
        if not folded_columns.isdisjoint(map(_fold, _names(rows[at + 1]))):
            return at + 1
    return first


def _sample_end(buffer: Buffer, separator: str) -> int:
    data, end = buffer.data, buffer.whole_lines
    short = data.rfind(buffer.newline, 0, _SAMPLE_BYTES) + 1 if end > _SAMPLE_BYTES else end
    if buffer.at_end and short == end:
        return end
    return (
        whole_rows(data, short, separator, buffer.newline)
        or (end if buffer.at_end else 0)
        or whole_rows(data, end, separator, buffer.newline)
    )


def _find_separator(sample: bytes, usual: str, newline: bytes) -> str:
    """The one that most often cuts rows into equally many cells."""
    if hint := _EXCEL_HINT.match(sample):
        return hint[1].decode()

    def fitness(separator: str) -> tuple[int, int, bool]:
        rows = list(filter(bytes.strip, split_rows(sample, separator, newline)[0]))[:_SAMPLE_ROWS]
        widths = [len(dialect(separator).texts(row)) for row in rows]
        tally = Counter(width for width in widths if width > 1)
        if not tally or (widths[0] == 1 and 2 * tally.total() < len(rows)):
            return 0, 0, separator == usual
        # A row with a cell too few or too many counts, but less than one that fits.
        width, count = tally.most_common(1)[0]
        return tally.total() + count, width, separator == usual

    return max(_SEPARATORS, key=fitness)


def _is_title(cells: list[bytes], table_width: int) -> bool:
    filled = sum(bool(cell.strip()) for cell in cells)
    if not filled or cells[0] == b"sep=":
        return True
    is_narrow = len(cells) < table_width and (cells[0][:1] == b"#" or 2 * len(cells) <= table_width)
    return is_narrow or (filled == 1 and table_width > 1 and bool(cells[0].strip()))
