"""A place in a document."""

from typing import Literal

import msgspec

Kind = Literal["object", "array", "string", "number", "boolean", "null", "key", "text"]
CONTAINERS = ("object", "array")

KINDS: dict[int, Kind] = {
    ord("{"): "object",
    ord("["): "array",
    ord('"'): "string",
    ord("t"): "boolean",
    ord("f"): "boolean",
    ord("n"): "null",
}
"""By a value's first byte. Any other starts a number."""


class Node(msgspec.Struct, frozen=True, gc=False):
    """A value or key as a span of its document's bytes, quotes and brackets included.

    A record that is not JSON has a single node, of kind `text`.
    """

    start: int
    end: int
    kind: Kind
