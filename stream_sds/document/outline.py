"""The nesting of a valid JSON document, found from its brackets alone."""

import re
from bisect import bisect_left

from stream_sds.document.sniff import MAX_DEPTH, TOO_DEEP
from stream_sds.errors import RecordError

NO_PARENT = -1

_find_bracket = re.compile(rb"[\[\]{}]").search


class Outline:
    """Containers are known by the offset of their opening bracket."""

    __slots__ = ("_brackets", "_open_after", "ends")

    def __init__(self, masked: bytes) -> None:
        """`masked` is the document with its escaped quotes hidden."""
        self.ends: dict[int, int] = {}
        self._brackets = [-1]
        self._open_after = [NO_PARENT]
        stack = [NO_PARENT]
        position = 0
        while found := _find_bracket(masked, position):
            at = found.start()
            if masked.count(b'"', position, at) & 1:
                position = masked.index(b'"', at) + 1
                continue
            position = at + 1
            if masked[at] in b"[{":
                if len(stack) > MAX_DEPTH:
                    raise RecordError(TOO_DEEP)
                stack.append(at)
            else:
                self.ends[stack.pop()] = position
            self._brackets.append(at)
            self._open_after.append(stack[-1])

    def parent(self, start: int) -> int:
        """The container that directly holds the value or key that starts at `start`."""
        return self._open_after[bisect_left(self._brackets, start) - 1]
