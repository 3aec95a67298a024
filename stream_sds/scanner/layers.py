"""Brings matches found under an encoding up to the text that holds the encoding."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from stream_sds.document import Document, Node
from stream_sds.document.escapes import (
    OffsetMap,
    escape_json,
    json_span_mapper,
    quote_json,
    unescape_json,
)
from stream_sds.document.shapes import scalars
from stream_sds.scanner.encodings import BACKSLASHES, ESCAPINGS, Coder, Escaping, percent_encode
from stream_sds.scanner.markers import Span
from stream_sds.scanner.match import Match
from stream_sds.scanner.place import Found

_ESCAPE_AT_ANY_DEPTH = re.compile(
    rb'\\+(?:x5[cC]){0,3}(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|["/bfnrt])?'
    rb"|%(?:25){0,3}[0-9a-fA-F]{2}|&(?:amp;){0,3}#?[0-9A-Za-z]{2,8};"
    rb"|(?:\x1b|#033)?\[[0-9;]{1,24}m"
)
_ESCAPERS = frozenset(escaping.encode for escaping in ESCAPINGS)
_TEXT_KINDS = ("string", "number")


def add_escaped(
    text: bytes, escaping: Escaping, inner: list[Match], pieces: list[Span], matches: list[Match]
) -> None:
    """Add what was found in the decoded text, but not within its `pieces` of JSON."""
    offsets = OffsetMap(text, escaping.escape, escaping.decode_one)
    if escaping.is_for_library:
        inner = [match for match in inner if not match.matcher.is_custom]
    known = {_identity(match): match for match in reversed(matches)}
    hidden = []
    for match in inner:
        match.start, match.end = offsets.span(match.start, match.end)
        if pieces and _is_within(pieces, match):
            continue
        earlier = known.get(_identity(match))
        if earlier is None or _reads_better(match, escaping, earlier):
            match.encoders += (escaping.encode,)
            hidden.append(match)
    if blocks := sorted((match.start, match.end) for match in hidden if match.block):
        # Read raw, base64 breaks off at each `%2B` or `%3D`.
        matches[:] = [each for each in matches if not (each.block and _is_within(blocks, each))]
    _merge(text, escaping, hidden, matches)


def _is_within(spans: list[Span], match: Match) -> bool:
    index = bisect_right(spans, match.start, key=itemgetter(0))
    return index > 0 and match.end <= spans[index - 1][1]


def _identity(match: Match) -> tuple[int, int, int, bool]:
    return match.start, match.end, match.rule.rank, match.block is None


def _reads_better(match: Match, escaping: Escaping, earlier: Match) -> bool:
    """Whether a match found again under `escaping` has its encodings right, and not `earlier`.

    An escape elsewhere in the text, as in a URL beside a JSON body, does not lie over the match.
    """
    if not earlier.encoders:
        # A field's whole value, or what a user's pattern matches as it stands, is taken literally.
        is_literal = earlier.matcher.is_custom or earlier.matcher.fields is not None
        is_in_url = escaping.encode is percent_encode and match.text != earlier.text
        return bool(match.encoders) or (is_in_url and not is_literal)
    encoders = (*match.encoders, escaping.encode)
    return len(encoders) < len(earlier.encoders) and (
        _structural(encoders) == _structural(earlier.encoders)
    )


def _structural(encoders: tuple[Coder, ...]) -> list[Coder]:
    """Those that keep JSON or base64 valid."""
    return [encode for encode in encoders if encode not in _ESCAPERS]


def add_embedded(
    text: bytes, offset: int, document: Document, found: list[Found], matches: list[Match]
) -> None:
    """Add what was found in the document that stands at `offset` in the text."""
    _fit_to_values(document, offset, matches)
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


def _fit_to_values(document: Document, offset: int, matches: list[Match]) -> None:
    """Keep the JSON whole where a match that was read raw lies outside its strings.

    A number becomes a string. A library rule that took punctuation for part of a value keeps only
    the values. A user's pattern may well mean the punctuation.
    """
    node, strays = None, []
    for match in sorted(matches, key=attrgetter("start")):
        start, end = match.start - offset, match.end - offset
        if start >= 0 and end <= len(document.data):
            if node is None or start >= node.end:
                node = document.locate(start, node.end if node else 0) or node
            if node and node.kind == "number" and node.start <= start and end <= node.end:
                _lift(document, node, offset, [match])
            elif not (match.matcher.is_custom or (node and node.start < start and end < node.end)):
                strays.append(match)
    if strays:
        values = [each for each in scalars(document, document.root) if each.kind in _TEXT_KINDS]
        gone = set(map(id, strays))
        matches[:] = [match for match in matches if id(match) not in gone]
        for match in strays:
            matches += _parts(document, offset, values, match)


def _parts(document: Document, offset: int, values: list[Node], match: Match) -> Iterator[Match]:
    start, end = match.start - offset, match.end - offset
    first = bisect_right(values, start, key=attrgetter("end"))
    for node in values[first : bisect_left(values, end, key=attrgetter("start"))]:
        span, encoder = (node.start, node.end), quote_json
        if node.kind == "string":
            span, encoder = (max(start, node.start + 1), min(end, node.end - 1)), escape_json
        if text := unescape_json(document.data[span[0] : span[1]]):
            part = replace(match, start=offset + span[0], end=offset + span[1], text=text)
            part.encoders = (encoder,)
            yield part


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
