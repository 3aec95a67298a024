"""Joins two sets of edits to one line, so that what either of them hid stays hidden."""

import re
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq

from stream_sds.document.escapes import Splice, apply_splices
from stream_sds.errors import RecordError

MAX_COMPARED_TOKENS = 5000
"""Comparing takes quadratic time."""

_split_tokens = re.compile(rb"[\w\x80-\xff]+|.", re.DOTALL).findall


def merge_edits(line: bytes, splices: list[Splice], edited: bytes) -> bytes:
    """`line` with both `splices` and the edits that made `edited`. `splices` win a clash."""
    spliced = apply_splices(line, splices)
    if edited in (line, spliced):
        return spliced
    if spliced == line:
        return edited
    edits = [(*edit, False) for edit in _differences(line, edited, 0)]
    for start, end, text in splices:
        edits += [(*edit, True) for edit in _differences(line[start:end], text, start)]
    merged: list[tuple[int, int, bytes, bool]] = []
    for start, end, text, wins in sorted(edits):
        if merged and (start < merged[-1][1] or start == merged[-1][0]):
            start, last, earlier, won = merged.pop()
            text = (earlier if won else b"") + (text if wins else b"")
            end, wins = max(end, last), True
        merged.append((start, end, text, wins))
    return apply_splices(line, [edit[:3] for edit in merged])


def _differences(old: bytes, new: bytes, offset: int) -> list[Splice]:
    before, after = _split_tokens(old), _split_tokens(new)
    head = _count_equal(before, after)
    tail = _count_equal(before[head:][::-1], after[head:][::-1])
    starts = list(accumulate(map(len, before), initial=offset))[head:]
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    if min(len(before), len(after)) > MAX_COMPARED_TOKENS:
        raise RecordError("the line is too long to merge the changes to it and to its fields")
    return [
        (starts[first], starts[last], b"".join(after[start:end]))
        for tag, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes()
        if tag != "equal"
    ]


def _count_equal(first: list[bytes], second: list[bytes]) -> int:
    return sum(takewhile(bool, map(eq, first, second)))
