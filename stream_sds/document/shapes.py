"""Work that depends only on a record's keys and nesting, done once for all records like it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Generic, TypeVar

from stream_sds.document.document import Document
from stream_sds.document.node import CONTAINERS, KINDS, Node

_Answer = TypeVar("_Answer")

_MAX_RECORD_BYTES = 64 * 1024
_MAX_SHAPE_BYTES = 4096
_MAX_SHAPES = 512

_PUNCTUATION = rb'[^"\w-]*+'
_PLAIN, _ESCAPED = (
    # The keys and punctuation up to a scalar, and that scalar. It is empty at the very end.
    re.compile(
        rb"(%b(?:%b\s*+:%b)*+)(%b|[\w.+-]*+)" % (_PUNCTUATION, string, _PUNCTUATION, string),
        re.DOTALL,
    )
    for string in (rb'"[^"]*+"', rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
)


class Shape:
    """A JSON object or array, cut into its scalars and the gaps around them."""

    __slots__ = ("_data", "_pieces", "gaps", "values")

    def __init__(self, data: bytes) -> None:
        self._data = data
        # Each match gives three pieces, the first of them empty. The last match is all empty.
        self._pieces = pieces = (_ESCAPED if 92 in data else _PLAIN).split(data)
        self.gaps = tuple(pieces[1:-4:3])
        self.values = pieces[2:-7:3]

    def nodes(self, places: Iterable[int], offset: int = 0) -> Iterator[Node]:
        """The scalars at these places in `values`, in a record where the data is at `offset`."""
        data, ends = self._data, list(accumulate(map(len, self._pieces), initial=offset))
        for place in places:
            start = ends[3 * place + 2]
            yield Node(start, ends[3 * place + 3], KINDS.get(data[start - offset], "number"))

    def model(self) -> Document:
        """A record of this shape, in which each scalar is the number of its place."""
        return Document(self.template() % tuple(b"%d" % n for n in range(len(self.values))), "json")

    def template(self) -> bytes:
        return b"%b".join([gap.replace(b"%", b"%%") for gap in self.gaps])


class ByShape(Generic[_Answer]):
    """Asks a question of each shape's model once. None for an answer means "ask the record"."""

    def __init__(self, question: Callable[[Document], _Answer | None]) -> None:
        self._question = question
        self._answers: dict[tuple[bytes, ...], _Answer | None] = {}
        self._met_once: set[int] = set()

    def __call__(self, document: Document) -> tuple[_Answer, Shape] | None:
        data = document.data
        if not document.is_json or data[0] not in b"{[" or len(data) > _MAX_RECORD_BYTES:
            return None
        shape = Shape(data)
        try:
            answer = self._answers[shape.gaps]
        except KeyError:
            answer = self._learn(shape)
        return None if answer is None else (answer, shape)

    def _learn(self, shape: Shape) -> _Answer | None:
        if len(self._met_once) >= _MAX_SHAPES:
            self._met_once.clear()
        # Where ids are keys, no shape comes twice, and asking would double the work.
        if (digest := hash(shape.gaps)) not in self._met_once:
            self._met_once.add(digest)
            return None
        if sum(map(len, shape.gaps)) > _MAX_SHAPE_BYTES:
            return None
        if len(self._answers) >= _MAX_SHAPES:
            self._answers.clear()
        answer = self._answers[shape.gaps] = self._question(shape.model())
        return answer


def once_per_shape(change: Callable[[Document], bytes]) -> Callable[[Document], bytes]:
    """Speeds up a change that moves and removes scalars, but neither reads nor adds one."""

    def learn(model: Document) -> tuple[bytes, list[int]] | None:
        changed = change(model)
        if len(changed) > 4 * _MAX_SHAPE_BYTES:
            return None
        shape = Shape(changed)
        return shape.template(), list(map(int, shape.values))

    by_shape = ByShape(learn)

    def repeat(document: Document) -> bytes:
        if (known := by_shape(document)) is None:
            return change(document)
        (template, places), shape = known
        changed = template % tuple(map(shape.values.__getitem__, places))
        # Later steps tell an unchanged record by its identity.
        return document.data if changed == document.data else changed

    return repeat


def scalars(document: Document, node: Node) -> Iterable[Node]:
    """The values of `document.walk(node)` that are neither objects nor arrays."""
    if node.kind not in CONTAINERS:
        return (node,)
    shape = Shape(document.raw(node))
    return shape.nodes(range(len(shape.values)), node.start)
