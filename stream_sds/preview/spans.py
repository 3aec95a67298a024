"""Bytes of a record as highlighted text that is safe to show anywhere, and of bounded length."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Literal

import msgspec

from stream_sds.sampling.printable import printable

Mark = Literal["plain", "changed", "match", "group", "gap"]

_MARKS: tuple[Mark, ...] = ("plain", "changed", "match", "group")
_MAX_SPAN_BYTES = 2000
_MAX_SPANS = 300


class Span(msgspec.Struct, frozen=True):
    text: str
    mark: Mark = "plain"


def highlighted(data: bytes, ranges: Mapping[Mark, Iterable[tuple[int, int]]]) -> list[Span]:
    """Where ranges overlap, a group shows over a match, and a match over a change."""
    layers = sorted(
        (_MARKS.index(mark), start, end) for mark, each in ranges.items() for start, end in each
    )
    levels = bytearray(len(data))
    for level, start, end in layers:
        levels[start:end] = bytes([level]) * (end - start)
    spans: list[Span] = []
    start = 0
    for level, run in groupby(levels):
        if len(spans) >= _MAX_SPANS:
            return [*spans, _gap(len(data) - start)]
        end = start + len(bytes(run))
        spans += _shortened(data[start:end], _MARKS[level])
        start = end
    return spans


def _shortened(data: bytes, mark: Mark) -> list[Span]:
    if len(data) <= _MAX_SPAN_BYTES:
        return [Span(printable(data), mark)]
    kept = _MAX_SPAN_BYTES // 4
    head, tail = Span(printable(data[:kept]), mark), Span(printable(data[-kept:]), mark)
    return [head, _gap(len(data) - 2 * kept), tail]


def _gap(size: int) -> Span:
    return Span(f" … {size:,} bytes … ", "gap")
