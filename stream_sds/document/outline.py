"""The nesting of a valid JSON document, found from its brackets alone."""

from bisect import bisect_left

from stream_sds.document.sniff import MAX_DEPTH, TOO_DEEP
from stream_sds.errors import RecordError

NO_PARENT = -1

_BRACKETS_AS_ONE = bytes.maketrans(b"]{}", b"[[[")
_ARRAYS_AS_OBJECTS = bytes.maketrans(b"[]", b"{}")
_ALL_BUT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')


def is_surely_top_level(masked: bytes, start: int) -> bool:
    """Whether only the root is open at `start`. Far quicker than an Outline, for one question."""
    # What is open there closes later, so the shorter side tells as well.
    side, bracket = (masked[:start], 123) if 2 * start < len(masked) else (masked[start:], 125)
    marks = side.translate(_ARRAYS_AS_OBJECTS, _ALL_BUT_STRUCTURE).replace(b'""', b"")
    # A quote is left only around a bracket inside a string.
    return 34 not in marks and 2 * marks.count(bracket) == len(marks) + 1


class Outline:
    """Containers are known by the offset of their opening bracket."""

    __slots__ = ("_brackets", "_open_after", "ends")

    def __init__(self, masked: bytes) -> None:
        """`masked` is the document with its escaped quotes hidden."""
        self.ends: dict[int, int] = {}
        self._brackets = [-1]
        self._open_after = [NO_PARENT]
        stack = [NO_PARENT]
        at = -1
        quotes = 0
        for between in masked.translate(_BRACKETS_AS_ONE).split(b"[")[:-1]:
            at += len(between) + 1
            quotes += between.count(34)
            if quotes & 1:
                continue
            if masked[at] in b"[{":
                if len(stack) > MAX_DEPTH:
                    raise RecordError(TOO_DEEP)
                stack.append(at)
            else:
                self.ends[stack.pop()] = at + 1
            self._brackets.append(at)
            self._open_after.append(stack[-1])

    def parent(self, start: int) -> int:
        """The container that directly holds the value or key that starts at `start`."""
        return self._open_after[bisect_left(self._brackets, start) - 1]
