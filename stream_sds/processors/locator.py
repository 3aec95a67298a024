"""Finds a field in the usual record without outlining the record, which costs ten times more."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from stream_sds.document import Document, FieldPath, Node
from stream_sds.document.paths import AnyDepth

Member = tuple[int, int, int]
"""Where a key starts, where its value starts, and where that ends."""

# Without a \u escape, such a name has one spelling, and two of it in quotes cannot overlap.
_PLAIN_NAME = re.compile(r"\w[\w .@-]*")
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


class Locator:
    """When msgspec finds the path and its last key is in the record once, that is the place.

    Whatever else a record holds (arrays on the way, repeated keys, NaN) is left to Document.
    """

    def __init__(self, field: FieldPath) -> None:
        self.field = field
        segments = field.segments
        names = [each for each in segments if isinstance(each, str) and _PLAIN_NAME.fullmatch(each)]
        self._needle = f'"{names[-1]}"'.encode() if names else b""
        self._depth = len(names) if len(names) == len(segments) else 0
        self._is_anywhere = len(names) == 1 and segments == (AnyDepth(), *names)
        shape: Any = msgspec.Raw
        for key in reversed(names[: self._depth]):
            shape = msgspec.defstruct("Level", [("below", shape, None)], rename={"below": key})
        self._decode = msgspec.json.Decoder(shape).decode

    def lacks(self, data: bytes) -> bool:
        """Whether `data` is surely a JSON object without the field."""
        if self._needle in data or data[:1] != b"{" or (92 in data and b"\\u" in data):
            return False
        try:
            self._decode(data)
        except _UNREADABLE:
            return False
        return True

    def member(self, data: bytes) -> Member | None:
        """The field's only occurrence in a JSON object, or None when that is not sure."""
        needle = self._needle
        if not self._depth or data.count(needle) != 1 or (92 in data and b"\\u" in data):
            return None
        try:
            value = self._decode(data)
        except _UNREADABLE:
            return None
        for _ in range(self._depth):
            if (value := value.below) is None:
                return None
        key = data.find(needle)
        start = data.find(value, data.find(58, key + len(needle)))
        return key, start, start + len(value)

    def find(self, document: Document) -> list[Node]:
        """The same as `document.find(field)`."""
        data = document.data
        if not document.is_json or (92 in data and b"\\u" in data):
            return document.find(self.field)
        if self._is_anywhere:
            return self._find_anywhere(document)
        if member := self.member(data):
            key, start, end = member
            if data[start] in b"[{":
                return [Node(start, end, "object" if data[start] == 123 else "array")]
            return [document.value(Node(key, key + len(self._needle), "key"))]
        return document.find(self.field)

    def _find_anywhere(self, document: Document) -> list[Node]:
        found, position, size = [], 0, len(self._needle)
        while (start := document.data.find(self._needle, position)) >= 0:
            node = document.locate(start + 1, position) or document.root
            if node == Node(start, start + size, "key"):
                found.append(document.value(node))
            position = node.end
        return found


def lacked_by(locators: list[Locator]) -> Callable[[bytes], bool]:
    """Whether a record is surely a JSON object with none of the fields."""
    if len(locators) == 1:
        return locators[0].lacks
    return lambda data: all(locator.lacks(data) for locator in locators)


def cut(data: bytes, member: Member) -> bytes:
    """The record without the member and one comma."""
    before, after = data[: member[0]], data[member[2] :]
    if (trimmed := before.rstrip())[-1] == 44:
        return trimmed[:-1].rstrip() + after
    rest = after.lstrip()
    return before + (rest[1:].lstrip() if rest[0] == 44 else after)
