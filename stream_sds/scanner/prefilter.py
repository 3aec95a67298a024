"""One Hyperscan pass over a batch that says where to look. It may over-report, never under-."""

import threading
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import hyperscan
import msgspec

from stream_sds.patterns import parse
from stream_sds.rules.rule import Form
from stream_sds.scanner import cache
from stream_sds.scanner.encodings import BASE64_SIGN, ESCAPINGS
from stream_sds.scanner.hints import Hint, find_hint
from stream_sds.scanner.markers import MARKER_HINT
from stream_sds.scanner.matcher import Matcher
from stream_sds.scanner.spelling import FOLDED_LETTER, RARE_ESCAPE

Probes = frozenset[int]
"""What to try on a value: indexes of matchers, and the negative numbers below."""

DECODE_AGAIN = -1
MARKERS = -2
BASE64 = -3
ESCAPING_PROBES = {-4 - index: escaping for index, escaping in enumerate(ESCAPINGS)}

HINT_BITS = 24
"""A hit is one integer: the offset of its end, and below that the hint's index."""
HINT_MASK = (1 << HINT_BITS) - 1

# A shape this rare fires less often than keywords do.
_DISTINCTIVE = 30.0


class _Compiled(msgspec.Struct):
    database: bytes
    probes: list[Probes]
    always: Probes


class Prefilter:
    def __init__(self, matchers: Sequence[Matcher]) -> None:
        forms: list[Form] = [matcher.form for matcher in matchers]
        platform = _build_database(["a"]).info()
        compiled = cache.remember((forms, platform), _Compiled, lambda: _compile(matchers))
        self.probes = compiled.probes
        """By hint."""
        self.always = compiled.always
        """The matchers without a hint, which must be tried on every value."""
        self._database = hyperscan.loadb(compiled.database, hyperscan.HS_MODE_BLOCK)
        self._database.scratch = hyperscan.Scratch(self._database)
        self._lock = threading.Lock()

    def scan(self, values: Sequence[bytes]) -> Iterator[tuple[int, int, Sequence[int]]]:
        """For each value with hits: its index, the offset at which it starts, and the hits."""
        hits = self._hits(b"\0".join((b"", *values, b"")))
        if not hits:
            return
        # A hit may take in the separator before a value, and end on the one after it.
        ends = list(accumulate(map((1).__add__, map(len, values)), initial=1))
        first = 0
        while first < len(hits):
            index = max(bisect_right(ends, (hits[first] >> HINT_BITS) - 1), 1)
            last = bisect_left(hits, (ends[index] + 1) << HINT_BITS, first)
            yield index - 1, ends[index - 1], hits[first:last]
            first = last

    def probes_for(self, text: bytes) -> Probes:
        hints = {hit & HINT_MASK for hit in self._hits(b"\0%b\0" % text)}
        return self.always.union(*[self.probes[hint] for hint in hints])

    def _hits(self, data: bytes) -> "array[int]":
        hits = array("q")
        add = hits.append
        with self._lock:
            self._database.scan(data, lambda hint, _, end, __, ___: add(end << HINT_BITS | hint))
        return hits


def every_probe(matcher_count: int) -> Probes:
    return frozenset((MARKERS, BASE64, *ESCAPING_PROBES, *range(matcher_count)))


def _compile(matchers: Sequence[Matcher]) -> _Compiled:
    probes: dict[str, set[int]] = {
        RARE_ESCAPE: {DECODE_AGAIN},
        FOLDED_LETTER: set(every_probe(len(matchers))),
    }
    signs = {MARKERS: MARKER_HINT, BASE64: BASE64_SIGN}
    signs |= {probe: escaping.sign for probe, escaping in ESCAPING_PROBES.items()}
    hints = {probe: [_hint(sign)] for probe, sign in signs.items()}
    hints |= {index: _hints(matcher) for index, matcher in enumerate(matchers)}
    always = frozenset(probe for probe, found in hints.items() if None in found)
    for probe in hints.keys() - always:
        for hint in filter(None, hints[probe]):
            for expression in hint.expressions:
                probes.setdefault(expression, set()).add(probe)
    database = hyperscan.dumpb(_build_database(list(probes)))
    return _Compiled(database, [frozenset(each) for each in probes.values()], always)


def _hint(pattern: str) -> Hint | None:
    return find_hint(parse(pattern))


def _hints(matcher: Matcher) -> list[Hint | None]:
    """Hints of which one is near every match."""
    words = matcher.keywords or matcher.fields
    shape = _hint(matcher.form.pattern)
    if words is None or (shape is not None and shape.rarity >= _DISTINCTIVE):
        return [shape]
    return [_hint(pattern) for pattern in words.hint_patterns()]


def _build_database(expressions: list[str]) -> hyperscan.Database:
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile([each.encode() for each in expressions], list(range(len(expressions))))
    return database
