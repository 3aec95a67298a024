"""Finds a reader's place in one scrubbed copy of a partition from its place in another.

No record carries its source offset. But both copies keep the source's order and timestamps, and
most records are the same in both, so they can be laid side by side as in a diff.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

import msgspec


class Mark(msgspec.Struct, frozen=True):
    """What a record is known by."""

    timestamp_ms: int
    key: bytes | None
    value_hash: int


class Unclear(Exception):
    """The place cannot be told for certain."""


def count_read(old: Sequence[Mark], read: int, new: Sequence[Mark], is_level: bool) -> int:
    """How many of `new` a reader has had that has read so many of `old`.

    `is_level` says that `new` does not end sooner than `old` just for being behind.
    """
    _, old_start, old_end, new_start, new_end = next(
        block
        for block in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if block[1] < max(read, 1) <= block[2]
    )
    if not read:
        if _times(old[:1]) == _times(new[:1]):
            return 0
        raise Unclear("the new topic lacks the group's next record")
    before, after = old[old_start:read], old[read:old_end]
    candidates = new[new_start:new_end]
    if _times([*before, *after]) == _times(candidates):
        return new_start + len(before)
    is_last = new_end == len(new)
    if is_last and not after and _labels(before) == _labels(candidates[: len(before)]):
        return new_start + len(before)  # the new topic has gone on since the old one ended
    if is_last and not is_level:
        raise Unclear("the replay has not come as far as the group")
    # Some of these records are in one copy alone, so time and key must tell the sides apart.
    had, pending = set(_labels(before)), set(_labels(after))
    if not had.isdisjoint(pending):
        raise Unclear("records beside it were added or dropped, and look alike")
    matched = (n for n, label in enumerate(_labels(candidates), 1) if label in had)
    return new_start + max(matched, default=0)


def _times(marks: Sequence[Mark]) -> list[int]:
    return [mark.timestamp_ms for mark in marks]


def _labels(marks: Sequence[Mark]) -> list[tuple[int, bytes | None]]:
    return [(mark.timestamp_ms, mark.key) for mark in marks]
