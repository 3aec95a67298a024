"""Finds a reader's place in one scrubbed copy of a partition from its place in another.

No record carries its source offset. But both copies keep the source's order and timestamps, and
most records are the same in both, so they can be laid side by side as in a diff.
"""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Self

import msgspec

_LACKS_NEXT = "the new topic lacks the group's next record"


class Mark(msgspec.Struct, frozen=True):
    """What a record is known by."""

    timestamp_ms: int
    key: bytes | None
    size_bytes: int
    value_hash: int

    @classmethod
    def of(cls, timestamp_ms: int, key: bytes | None, value: bytes | None) -> Self:
        return cls(timestamp_ms, key, len(value or b""), hash(value))

    @property
    def label(self) -> tuple[int, bytes | None]:
        """What is left to go by when the value was rewritten."""
        return self.timestamp_ms, self.key


class Unclear(Exception):
    """The place cannot be told for certain."""


def without_tail(marks: Sequence[Mark], tail: Sequence[Mark]) -> Sequence[Mark]:
    """`marks` ends with `tail`, less any that were compacted away or too large to be written."""
    end = len(marks)
    for mark in reversed(tail):
        # Not by value, which an encrypting rule writes anew each time.
        if end and (marks[end - 1].label, marks[end - 1].size_bytes) == (
            mark.label,
            mark.size_bytes,
        ):
            end -= 1
    return marks[:end]


def count_read(old: Sequence[Mark], read: int, new: Sequence[Mark], is_level: bool) -> int:
    """How many of `new` a reader has had that has read so many of `old`.

    `new` must go no further in the source than `old`. `is_level` says that it goes just as far.
    """
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    kind, old_start, old_end, new_start, new_end = next(
        block for block in blocks if block[1] < max(read, 1) <= block[2]
    )
    if not read:
        if _times(old[:1]) == _times(new[:1]):
            return 0
        raise Unclear(_LACKS_NEXT)
    before, after = old[old_start:read], old[read:old_end]
    candidates = new[new_start:new_end]
    # Where records are added, one may stand in for a dropped one and hide the shift.
    has_additions = any(j2 - j1 > i2 - i1 for _, i1, i2, j1, j2 in blocks)
    if kind == "equal" or (
        _run_in_step([*before, *after], candidates) and not (has_additions and after)
    ):
        return new_start + len(before)
    if new_end == len(new) and not is_level:
        raise Unclear("the replay has not come as far as the group")
    count = new_start + _count_by_likeness(before, after, candidates)
    # The replay may have begun later than where the group is.
    if not count and _times(old[read : read + 1]) != _times(new[:1]):
        raise Unclear(_LACKS_NEXT)
    return count


def _run_in_step(old: Sequence[Mark], new: Sequence[Mark]) -> bool:
    """Whether each record faces itself. A key may be rewritten, but not into a neighbour's."""
    labels = {mark.label for mark in old}
    return _times(old) == _times(new) and all(
        one.key == other.key or other.label not in labels
        for one, other in zip(old, new, strict=True)
    )


def _count_by_likeness(
    before: Sequence[Mark], after: Sequence[Mark], candidates: Sequence[Mark]
) -> int:
    """Some records are in one copy alone, so time and key must tell the read from the unread."""
    by_label: dict[object, set[bool]] = {}
    by_time: dict[int, set[bool]] = {}
    for is_read, marks in ((True, before), (False, after)):
        for mark in marks:
            by_label.setdefault(mark.label, set()).add(is_read)
            by_time.setdefault(mark.timestamp_ms, set()).add(is_read)
    sides = [by_label.get(m.label) or by_time.get(m.timestamp_ms, set()) for m in candidates]
    count = max((n for n, side in enumerate(sides, 1) if True in side), default=0)
    if any(False in side for side in sides[:count]):
        raise Unclear("records beside it were added or dropped, and look alike")
    return count


def _times(marks: Iterable[Mark]) -> list[int]:
    return [mark.timestamp_ms for mark in marks]
