"""Brings matches found under an encoding up to the text that holds the encoding."""

import re
from bisect import bisect_left
from collections import Counter
from functools import partial
from operator import attrgetter

from stream_sds.document import Document, Node
from stream_sds.document.escapes import OffsetMap, escape_json, json_span_mapper, quote_json
from stream_sds.scanner.encodings import BACKSLASHES, Escaping
from stream_sds.scanner.match import Match
from stream_sds.scanner.place import Found

_ESCAPE_AT_ANY_DEPTH = re.compile(
    rb'\\+(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|["/bfnrt])?'
    rb"|%(?:25){0,3}[0-9a-fA-F]{2}|&(?:amp;){0,3}#?[0-9A-Za-z]{2,8};"
)


def add_escaped(text: bytes, escaping: Escaping, inner: list[Match], matches: list[Match]) -> None:
    offsets = OffsetMap(text, escaping.escape, escaping.decode_one)
    plain = {(match.start, match.end, match.rule.rank, match.text) for match in matches}
    hidden = []
    for match in inner:
        match.start, match.end = offsets.span(match.start, match.end)
        if match.encoders or (match.start, match.end, match.rule.rank, match.text) not in plain:
            match.encoders += (escaping.encode,)
            hidden.append(match)
    _merge(text, escaping, hidden, matches)


def add_embedded(
    text: bytes, offset: int, document: Document, found: list[Found], matches: list[Match]
) -> None:
    """Add what was found in the document that stands at `offset` in the text."""
    _widen_to_numbers(document, offset, matches)
    lifted = []
    hidden_keys: Counter[Node | None] = Counter()
    for place, _, inner in found:
        _lift(document, place.node, offset, inner)
        if place.is_key:
            hidden_keys[parent := document.parent(place.node)] += 1
            for match in inner if hidden_keys[parent] > 1 else ():
                match.encoders += (partial(_numbered, hidden_keys[parent]),)
        lifted += inner
    _merge(text, BACKSLASHES, lifted, matches)


def _widen_to_numbers(document: Document, offset: int, matches: list[Match]) -> None:
    """A match read raw may lie in a number, which must become a string for the JSON to hold."""
    node = None
    for match in sorted(matches, key=attrgetter("start")):
        start, end = match.start - offset, match.end - offset
        if start >= 0 and end <= len(document.data):
            if node is None or start >= node.end:
                node = document.locate(start, node.end if node else 0) or node
            if node and node.kind == "number" and node.start <= start and end <= node.end:
                _lift(document, node, offset, [match])


def _numbered(number: int, name: bytes) -> bytes:
    return b"%b#%d" % (name, number)


def _lift(document: Document, node: Node, offset: int, matches: list[Match]) -> None:
    """Move matches from a node's text to the text in which its document stands at `offset`."""
    if node.kind == "number":
        for match in matches:
            match.start, match.end = offset + node.start, offset + node.end
            match.encoders += (quote_json,)
        return
    original = json_span_mapper(document.raw(node)[1:-1])
    first = offset + node.start + 1
    for match in matches:
        start, end = original(match.start, match.end)
        match.start, match.end = first + start, first + end
        match.encoders += (escape_json,)


def _merge(text: bytes, escaping: Escaping, inner: list[Match], matches: list[Match]) -> None:
    """Put decoded matches first, so that they win ties against the same ones read raw.

    Read raw, `%20bob@example.com` holds the address `20bob@example.com`. Such a match is cut back
    to whole escapes, unless stray backslashes show that the text is not escaped at all.
    """
    is_escaped = escaping is not BACKSLASHES or 92 not in escaping.escape.sub(b"", text)
    if inner and matches and is_escaped:
        escapes = [found.span() for found in _ESCAPE_AT_ANY_DEPTH.finditer(text)]
        starts = {(match.start, match.rule.rank) for match in inner}
        ends = {(match.end, match.rule.rank) for match in inner}
        for match in matches:
            start, end = _escape_at(escapes, match.start)[1], _escape_at(escapes, match.end)[0]
            start = start if (start, match.rule.rank) in starts else match.start
            end = end if (end, match.rule.rank) in ends else match.end
            if start < end and (start, end) != (match.start, match.end) and match.block is None:
                match.start, match.end, match.text = start, end, text[start:end]
    matches[:0] = inner


def _escape_at(escapes: list[tuple[int, int]], offset: int) -> tuple[int, int]:
    """The span of the escape that `offset` cuts through, or else an empty one there."""
    index = bisect_left(escapes, (offset, 0))
    return escapes[index - 1] if index and offset < escapes[index - 1][1] else (offset, offset)
