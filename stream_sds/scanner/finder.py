"""Finds every match in a document, looking through the encodings inside its values."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from stream_sds.document import Document, Node
from stream_sds.document.escapes import OffsetMap, escape_json, json_span_mapper
from stream_sds.patterns import matchable
from stream_sds.scanner.encodings import BACKSLASHES, Escaping, base64_blocks, sign_regex
from stream_sds.scanner.keywords import Names
from stream_sds.scanner.markers import marker_spans
from stream_sds.scanner.match import Block, Match
from stream_sds.scanner.matcher import Matcher
from stream_sds.scanner.place import Place, named_values
from stream_sds.scanner.prefilter import HINT_BITS, HINT_MASK, Prefilter
from stream_sds.scanner.probes import (
    BASE64,
    DECODE_AGAIN,
    ESCAPING_PROBES,
    MARKERS,
    Probes,
    every_probe,
)

MAX_ENCODING_DEPTH = 4

Found = tuple[Place, bytes, list[Match]]
"""A value or key, its text, and its matches, which may overlap."""

_NO_PROBES: Probes = frozenset()
_find_embedded_json = re.compile(rb'(?:\[\s{0,64})?\{\s{0,64}"').search


class Finder:
    """With no prefilter it tries every matcher on every value, to the same result."""

    def __init__(self, matchers: Sequence[Matcher], prefilter: Prefilter | None) -> None:
        self._matchers = matchers
        self._prefilter = prefilter
        self._always = prefilter.always if prefilter else every_probe(len(matchers))
        self._hint_probes = prefilter.probes if prefilter else []
        self._name_readers = frozenset(i for i, each in enumerate(matchers) if each.reads_names)

    def look(self, values: Sequence[bytes]) -> Iterator[tuple[int, int, Sequence[int]]]:
        """The values that may hold a match, as `Prefilter.scan` gives them."""
        hits = self._prefilter.scan(values) if self._prefilter else iter(())
        if not self._always:
            return hits
        found = {entry[0]: entry for entry in hits}
        return (found.get(index, (index, 0, ())) for index in range(len(values)))

    def in_document(
        self,
        document: Document,
        base: int,
        hits: Sequence[int],
        everywhere: Probes = _NO_PROBES,
        outer: Place | None = None,
        depth: int = MAX_ENCODING_DEPTH,
        prefix: Names | None = None,
    ) -> list[Found]:
        found = []
        for node, probes in self._suspects(document, base, hits, everywhere).items():
            place = Place(document, node, node.kind == "key", outer, prefix)
            text = document.text(node)
            if matches := self._in_text(text, probes, place, depth):
                found.append((place, text, matches))
        return found

    def in_part(self, document: Document, names: Names) -> list[Found]:
        """Search a header's value, given its name, or a record key."""
        return self._in_whole(document, self._called_for(names), None, MAX_ENCODING_DEPTH, names)

    def in_header_name(self, document: Document) -> list[Found]:
        place, name = Place(document, document.root, True, None, ()), document.data
        matches = self._in_text(name, self._probes_for(name), place, MAX_ENCODING_DEPTH)
        return [(place, name, matches)] if matches else []

    def in_node(self, document: Document, node: Node) -> list[Match]:
        """Search the text of one value."""
        place, text = Place(document, node), document.text(node)
        probes = self._probes_for(text) | self._called_for(place.labelled_names())
        return self._in_text(text, probes, place, MAX_ENCODING_DEPTH)

    def _called_for(self, names: Names) -> Probes:
        keys = "".join(f'"{name}":{{' for name in names).encode("utf-8", "surrogateescape")
        return self._probes_for(keys) & self._name_readers if names else _NO_PROBES

    def _in_whole(
        self,
        document: Document,
        named: Probes,
        outer: Place | None,
        depth: int,
        prefix: Names | None,
    ) -> list[Found]:
        _, base, hits = next(self.look([document.data]), (0, 0, ()))
        return self.in_document(document, base, hits, named, outer, depth, prefix)

    def _probes_for(self, text: bytes) -> Probes:
        return self._prefilter.probes_for(text) if self._prefilter else self._always

    def _suspects(
        self, document: Document, base: int, hits: Sequence[int], everywhere: Probes
    ) -> dict[Node, Probes]:
        """The values and keys to search, each with what to try on it."""
        suspects: dict[Node, Probes] = {}
        node = None
        probes = named = _NO_PROBES
        clear = 0
        last_offset = len(document.data) - 1
        for hit in hits:
            offset = min((hit >> HINT_BITS) - base - 1, last_offset)
            if offset >= clear:
                # A hit that ends between values belongs to the one before.
                if located := document.locate(offset, clear):
                    node, probes = located, _NO_PROBES
                clear = max(offset + 1, located.end if located else 0)
            if node is not None and not (more := self._hint_probes[hit & HINT_MASK]) <= probes:
                suspects[node] = probes = probes | more if probes else more
                named = named or more & self._name_readers or more & {DECODE_AGAIN}
        if named:
            self._add_named(document, suspects)
        if everywhere or self._always:
            _spread(document, document.root, everywhere | self._always, suspects)
        return suspects

    def _add_named(self, document: Document, suspects: dict[Node, Probes]) -> None:
        """A hit in a name makes suspects of everything that it names."""
        spread: dict[Node, Probes] = {}
        for node, probes in list(suspects.items()):
            if DECODE_AGAIN in probes:
                text = document.text(node)
                suspects[node] = probes = probes | self._probes_for(text)
                probes |= self._probes_for(b'"%b":{' % text)
            if readers := probes & self._name_readers:
                for value in named_values(document, node):
                    if not readers <= (done := spread.get(value, _NO_PROBES)):
                        spread[value] = done | readers
                        _spread(document, value, readers, suspects)

    def _in_text(self, text: bytes, probes: Probes, place: Place, depth: int) -> list[Match]:
        subject = text if text.isascii() else matchable(text)
        markers = marker_spans(subject) if MARKERS in probes else []
        matches: list[Match] = []
        is_encoded = False
        for probe in sorted(probes) if len(probes) > 1 else probes:
            if probe >= 0:
                matches += self._matchers[probe].find(subject, place, markers)
            else:
                is_encoded = True
        if subject is not text:
            for match in matches:
                match.text = text[match.start : match.end]
        if depth and (is_encoded or 92 in text or 123 in text):
            self._look_through(text, probes, place, depth - 1, matches)
        return matches

    def _look_through(
        self, text: bytes, probes: Probes, place: Place, depth: int, matches: list[Match]
    ) -> None:
        """Add the matches that lie under an encoding."""
        readers = probes & self._name_readers
        start, end = self._add_embedded_json(text, readers, place, depth, matches)
        escapings = [
            escaping
            for probe, escaping in ESCAPING_PROBES.items()
            if probe in probes and sign_regex(escaping.sign).contains(text)
        ]
        if 92 in text[:start] or 92 in text[end:]:
            escapings.append(BACKSLASHES)
        for escaping in escapings:
            decoded = escaping.decode(text)
            if decoded != text:
                inner = self._in_text(decoded, self._probes_for(decoded) | readers, place, depth)
                _add_escaped(text, escaping, inner, matches)
        if BASE64 in probes:
            for start, end, decoded, encode in base64_blocks(text):
                inner = self._in_text(decoded, self._probes_for(decoded) | readers, place, depth)
                if inner:
                    rule, action = inner[0].rule, inner[0].action
                    matches.append(
                        Match(start, end, decoded, rule, action, None, (encode,), Block(inner))
                    )

    def _add_embedded_json(
        self, text: bytes, readers: Probes, place: Place, depth: int, matches: list[Match]
    ) -> tuple[int, int]:
        """Add the matches in the JSON that the text holds, if any, and return its span."""
        opening = _find_embedded_json(text) if 123 in text else None
        if opening is None:
            return 0, 0
        start = opening.start()
        end = text.rfind(b"]" if text[start] == ord("[") else b"}") + 1
        if (
            place.node.kind == "text"
            and place.document.is_broken
            and (start, end) == (0, len(text))
        ):
            return 0, 0
        document = Document(text[start:end], "json")
        if not document.is_json:
            return 0, 0
        named = frozenset(probe for probe in readers if self._matchers[probe].is_named(place))
        lifted = []
        hidden_keys: Counter[Node | None] = Counter()
        for inner, _, found in self._in_whole(document, named, place, depth, None):
            _lift(document, inner.node, start, found)
            if inner.is_key:
                hidden_keys[parent := document.parent(inner.node)] += 1
                if hidden_keys[parent] > 1:
                    found[-1].encoders += (partial(_numbered, hidden_keys[parent]),)
            lifted += found
        _merge(text, BACKSLASHES, lifted, matches)
        return start, end


def _spread(document: Document, top: Node, probes: Probes, suspects: dict[Node, Probes]) -> None:
    for value in document.walk(top):
        key = document.key(value) if value is not top else None
        for node in (key, value):
            if node is not None and node.kind in ("string", "number", "key", "text"):
                suspects[node] = suspects[node] | probes if node in suspects else probes


def _numbered(number: int, name: bytes) -> bytes:
    return b"%b#%d" % (name, number)


def _quoted(text: bytes) -> bytes:
    return b'"%b"' % escape_json(text)


def _lift(document: Document, node: Node, offset: int, matches: list[Match]) -> None:
    """Move matches from a node's text to the text in which its document stands at `offset`."""
    if node.kind == "number":
        for match in matches:
            match.start, match.end = offset + node.start, offset + node.end
            match.encoders += (_quoted,)
        return
    original = json_span_mapper(document.raw(node)[1:-1])
    first = offset + node.start + 1
    for match in matches:
        start, end = original(match.start, match.end)
        match.start, match.end = first + start, first + end
        match.encoders += (escape_json,)


def _add_escaped(text: bytes, escaping: Escaping, inner: list[Match], matches: list[Match]) -> None:
    if not inner:
        return
    offsets = OffsetMap(text, escaping.escape, escaping.decode_one)
    plain = {(match.start, match.end, match.rule.rank, match.text) for match in matches}
    hidden = []
    for match in inner:
        match.start, match.end = offsets.span(match.start, match.end)
        if (match.start, match.end, match.rule.rank, match.text) not in plain:
            match.encoders += (escaping.encode,)
            hidden.append(match)
    _merge(text, escaping, hidden, matches)


def _merge(text: bytes, escaping: Escaping, inner: list[Match], matches: list[Match]) -> None:
    """Put decoded matches first, so that they win ties against the same ones read raw.

    Read raw, `%20bob@example.com` holds the address `20bob@example.com`. Such a match is cut back
    to whole escapes, unless stray backslashes show that the text is not escaped at all.
    """
    if inner and matches and escaping.escape.search(text):
        is_escaped = escaping is not BACKSLASHES or 92 not in escaping.escape.sub(b"", text)
        offsets = OffsetMap(text, escaping.escape, escaping.decode_one)
        starts = {(match.start, match.rule.rank) for match in inner}
        ends = {(match.end, match.rule.rank) for match in inner}
        for match in matches if is_escaped else ():
            start, end = offsets.whole_escapes(match.start, match.end)
            start = start if (start, match.rule.rank) in starts else match.start
            end = end if (end, match.rule.rank) in ends else match.end
            if start < end and (start, end) != (match.start, match.end) and match.block is None:
                match.start, match.end, match.text = start, end, text[start:end]
    matches[:0] = inner
