"""Named pieces of text as a JSON object, and what the steps then did to its members."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from stream_sds.document.document import Document
from stream_sds.document.escapes import escape_json, quote_json
from stream_sds.document.node import Node
from stream_sds.errors import RecordError

_ESCAPED_IN_JSON = bytes(range(32)) + b'"\\'


class Member(msgspec.Struct, frozen=True, gc=False):
    name: bytes
    text: bytes
    """Empty for null."""
    raw: bytes


Changes = dict[int, Member | None]
"""By the member's former position; None when it was removed."""


def json_object(names: tuple[bytes, ...], texts: Sequence[bytes]) -> bytes:
    joined = b"".join(texts)
    if len(joined.translate(None, _ESCAPED_IN_JSON)) != len(joined):
        if 0 in joined:
            raise RecordError("binary data (a NUL byte) in a text format")
        texts = list(map(escape_json, texts))
    return _template(names) % tuple(texts)


@lru_cache(maxsize=256)
def _template(names: tuple[bytes, ...]) -> bytes:
    keys = (quote_json(name).replace(b"%", b"%%") for name in names)
    return b"{%b}" % b",".join(key + b':"%b"' for key in keys)


def read_member(document: Document, node: Node) -> Member:
    key = document.key(node)
    text = b"" if node.kind == "null" else document.text(node)
    return Member(document.text(key) if key else b"", text, document.raw(node))


def read_members(document: Document, container: Node) -> list[Member]:
    nodes = document.children(container) if container.kind == "object" else []
    return [read_member(document, node) for node in nodes]


def pair_members(before: list[Member], after: list[Member]) -> list[int | None]:
    """Where each member of `before` is in `after`.

    It is known by its name or, when that changed, by its value or its position.
    """
    if [member.name for member in before] == [member.name for member in after]:
        return list(range(len(before)))
    by_name: dict[bytes, list[int]] = {}
    for index in reversed(range(len(after))):
        by_name.setdefault(after[index].name, []).append(index)
    places = [found.pop() if (found := by_name.get(old.name)) else None for old in before]
    new = set(range(len(after))).difference(places)
    by_value = {after[index].raw: index for index in new}
    for index, old in enumerate(before):
        if places[index] is None:
            # An array in a member's place is the list of tags that a scan appends.
            in_place = index in new and not after[index].raw.startswith(b"[")
            if (place := index if in_place else by_value.get(old.raw)) in new:
                new.remove(place)
                places[index] = place
    return places


def changed_members(before: Document, after: Document) -> Changes:
    """What became of the members of a working form. Members that were added are left out."""
    old, new = read_members(before, before.root), read_members(after, after.root)
    fates = (None if place is None else new[place] for place in pair_members(old, new))
    return {index: fate for index, fate in enumerate(fates) if fate != old[index]}
