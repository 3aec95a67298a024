"""Named pieces of text as a JSON object, and what the steps then did to its members."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec

from stream_sds.document.document import Document
from stream_sds.document.escapes import escape_json, quote_json
from stream_sds.document.node import Node
from stream_sds.errors import RecordError

_ESCAPED_IN_JSON = bytes(range(32)) + b'"\\'
_decode_strings = msgspec.json.Decoder(dict[str, str]).decode
_encode = msgspec.json.encode


class Member(msgspec.Struct, frozen=True, gc=False):
    name: bytes
    text: bytes
    """Empty for null."""
    raw: bytes


Changes = dict[int, Member | None]
"""By the member's former position; None when it was removed."""

_TRAITS: tuple[Callable[[int, Member], object], ...] = (
    lambda index, member: member.name,
    lambda index, member: (index, member.raw),
    lambda index, member: member.raw,
    # An array in a string's place is the list of tags that a scan appends.
    lambda index, member: (index, member.raw.startswith(b"[")),
)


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


def read_member(document: Document, node: Node, name: bytes = b"") -> Member:
    return Member(name, b"" if node.kind == "null" else document.text(node), document.raw(node))


def read_members(document: Document, container: Node) -> list[Member]:
    if container.kind != "object":
        return []
    if strings := _plain_strings(document.raw(container)):
        return list(map(_string_member, strings, strings.values()))
    named = zip(document.key_texts(container), document.children(container), strict=True)
    return [read_member(document, node, name) for name, node in named]


def _plain_strings(data: bytes) -> dict[str, str] | None:
    """The usual working form, decoded in one call; None if that loses anything, as a duplicate."""
    try:
        strings = _decode_strings(data)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return strings if _encode(strings) == data else None


def _string_member(name: str, text: str) -> Member:
    return Member(name.encode(), text.encode(), _encode(text))


def pair_members(before: list[Member], after: list[Member]) -> list[int | None]:
    """Where each member of `before` is in `after`.

    It is known by its name or, when that changed, by its value or its position.
    """
    if [member.name for member in before] == [member.name for member in after]:
        return list(range(len(before)))
    places: list[int | None] = [None] * len(before)
    free = set(range(len(after)))
    for trait in _TRAITS:
        candidates: dict[object, list[int]] = {}
        for place in sorted(free, reverse=True):
            candidates.setdefault(trait(place, after[place]), []).append(place)
        for index, old in enumerate(before):
            if places[index] is None and (found := candidates.get(trait(index, old))):
                places[index] = place = found.pop()
                free.remove(place)
    return places


def changed_members(before: Document, after: Document) -> Changes:
    """What became of the members of a working form. Members that were added are left out."""
    was, now = _plain_strings(before.data), _plain_strings(after.data)
    if was and now and list(was) == list(now):
        members = enumerate(now.items())
        return {at: _string_member(name, text) for at, (name, text) in members if text != was[name]}
    old, new = read_members(before, before.root), read_members(after, after.root)
    fates = (None if place is None else new[place] for place in pair_members(old, new))
    return {index: fate for index, fate in enumerate(fates) if fate != old[index]}
