"""Which fields differ between two forms of a record, and which bytes in them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq

import msgspec

from stream_sds.document import CONTAINERS, Document, Node, Path
from stream_sds.errors import RecordError

Range = tuple[int, int]

# One of our markers, a word, or any other byte.
_TOKEN = re.compile(rb"\[[A-Z]+\d?:[\w-]+\]|[\w\x80-\xff]+|.", re.DOTALL)
# Aligning takes quadratic time: longer runs are aligned by their rare items, or marked whole.
_MAX_EXACT_PAIRS = 250_000
_MAX_ALIGNED_PAIRS = 100_000_000


class Difference(msgspec.Struct):
    before: list[Range] = []
    after: list[Range] = []
    fields: list[Path] = []


class _Piece(msgspec.Struct):
    """A value with its key; of an object or array, only up to the opening bracket."""

    node: Node
    start: int
    name: str | None
    text: bytes


def compare(before: Document, after: Document) -> Difference:
    difference = Difference()
    olds, news = _pieces(before), _pieces(after)
    for old_run, new_run in _unequal([p.text for p in olds], [p.text for p in news]):
        gone, come = olds[old_run], news[new_run]
        is_parallel = len(gone) == len(come)
        names = ([str(piece.name).encode() for piece in run] for run in (gone, come))
        # From the end, so that deleting leaves the earlier runs where they are.
        for old_rest, new_rest in [] if is_parallel else reversed(list(_unequal(*names))):
            difference.before += [(p.start, p.node.end) for p in gone[old_rest]]
            difference.after += [(p.start, p.node.end) for p in come[new_rest]]
            difference.fields += [before.path(p.node) for p in gone[old_rest]]
            difference.fields += [after.path(p.node) for p in come[new_rest]]
            del gone[old_rest], come[new_rest]
        for old, new in zip(gone, come, strict=True):
            if old.text != new.text:
                _compare_words(old, new, difference)
                difference.fields.append(before.path(old.node))
    return difference


def readable(data: bytes, syntax: str) -> Document:
    """A document that can be walked: as text, if it is nested too deeply for anything else."""
    try:
        document = Document(data, "text" if syntax == "text" else "auto")
        if document.is_json:
            _ = document.outline
    except RecordError:
        return Document(data, "text")
    return document


def _pieces(document: Document) -> list[_Piece]:
    pieces = []
    for node in document.walk(document.root):
        start = (document.key(node) or node).start
        end = node.start + 1 if node.kind in CONTAINERS else node.end
        pieces.append(_Piece(node, start, document.name(node), document.data[start:end]))
    return pieces


def _compare_words(old: _Piece, new: _Piece, difference: Difference) -> None:
    old_words, new_words = _TOKEN.findall(old.text), _TOKEN.findall(new.text)
    old_at = list(accumulate(map(len, old_words), initial=old.start))
    new_at = list(accumulate(map(len, new_words), initial=new.start))
    for old_run, new_run in _unequal(old_words, new_words):
        difference.before.append((old_at[old_run.start], old_at[old_run.stop]))
        difference.after.append((new_at[new_run.start], new_at[new_run.stop]))


def _unequal(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[tuple[slice, slice]]:
    """The runs that differ. What lies between them is equal, and so of equal length."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MAX_ALIGNED_PAIRS:
        yield slice(head, head + len(old)), slice(head, head + len(new))
        return
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) * len(new) > _MAX_EXACT_PAIRS)
    for kind, a, b, c, d in matcher.get_opcodes():
        if kind != "equal":
            yield slice(head + a, head + b), slice(head + c, head + d)


def _common(old: Sequence[bytes], new: Sequence[bytes]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))
