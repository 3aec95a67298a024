"""Runs the hints over a batch: Hyperscan for the literals, and one RE2 DFA for the shapes."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count
from operator import add

import hyperscan

from stream_sds.patterns.engine import compile_bytes
from stream_sds.scanner.matcher import Matcher
from stream_sds.scanner.prefilter import cache
from stream_sds.scanner.prefilter.plan import ESCAPE_HINT, Plan, make_plan, platform
from stream_sds.scanner.probes import Probes

HINT_BITS = 24
"""A hit is one integer: the offset of its end, and below that the hint's index."""
HINT_MASK = (1 << HINT_BITS) - 1
_LEAD_BYTES = 4
"""The DFA leaves out the one character before a sign."""

Suspect = tuple[int, int, Sequence[int]]
"""A value with hits: its index, the offset at which it starts, and the hits."""


class Prefilter:
    def __init__(self, matchers: Sequence[Matcher], unhinted: int = 0) -> None:
        """The last `unhinted` matchers are tried on every value."""
        total, matchers = len(matchers), matchers[: len(matchers) - unhinted]
        key = ([matcher.form for matcher in matchers], platform())
        plan = cache.remember(key, Plan, lambda: make_plan(matchers))
        self.probes = plan.probes
        self.always = plan.always.union(range(len(matchers), total))
        self.led_by_words = plan.led_by_words
        self._scans = list(map(_load, plan.databases))
        self._scan_wide = _load(plan.wide_database) if plan.wide_database else None
        self._find_shape = compile_bytes(plan.shapes).search if plan.shapes else None
        self._name_shapes = _load(plan.shape_database) if plan.shapes else self._scans[0]
        self._lock = threading.Lock()

    def scan(self, values: Sequence[bytes]) -> Iterator[Suspect]:
        suspects = list(self._suspects(values))
        # Most records whose only hits are `\u` escapes hold nothing, as one more pass shows.
        decoded = {
            index: text
            for index, _, hits in suspects
            if hits[0] & HINT_MASK == ESCAPE_HINT
            and (text := _without_escapes(values[index], hits)) is not None
        }
        if not decoded:
            return iter(suspects)
        indexes = list(decoded)
        for position, _, _ in self._suspects(list(decoded.values())):
            del decoded[indexes[position]]
        return (suspect for suspect in suspects if suspect[0] not in decoded)

    def _suspects(self, values: Sequence[bytes]) -> Iterator[Suspect]:
        hits = self._hits(b"\0".join((b"", *values, b""))) if values else ()
        if not hits:
            return
        # A hit may take in the separator before a value, and end on the one after it.
        ends = list(map(add, accumulate(map(len, values), initial=0), count(1)))
        first, index, total = 0, 1, len(hits)
        while first < total:
            index = bisect_right(ends, (hits[first] >> HINT_BITS) - 1, index)
            last, beyond = first + 1, (ends[index] + 1) << HINT_BITS
            if last < total and hits[last] < beyond:
                last = bisect_left(hits, beyond, last)
            yield index - 1, ends[index - 1], hits[first:last]
            first = last

    def probes_for(self, text: bytes) -> Probes:
        hints = {hit & HINT_MASK for hit in self._hits(b"\0%b\0" % text)}
        return self.always.union(*[self.probes[hint] for hint in hints])

    def _hits(self, data: bytes) -> Sequence[int]:
        """In order of their ends. `data` must end in a NUL."""
        hits: list[int] = []
        keep = hits.append

        def note(hint: int, _start: int, end: int, _flags: int, base: int) -> None:
            keep(base + end << HINT_BITS | hint)

        with self._lock:
            for scan in self._scans:
                scan(data, note, 0, 0)
            if self._scan_wide and not data.isascii():
                self._scan_wide(data, note, 0, 0)
            position = nul = 0
            find_shape, name_shapes, size = self._find_shape, self._name_shapes, len(data)
            while find_shape and (found := find_shape(data, position)):
                # No shape crosses a quote or a NUL, so all that overlap this one end by the next.
                start, end = found.span()
                if nul < end:
                    nul = data.find(0, end) % size
                position = quote if (quote := data.find(34, end, nul)) >= 0 else nul
                start = start - _LEAD_BYTES if start > _LEAD_BYTES else 0
                name_shapes(data[start : position + 1], note, 0, start)
                if end == size:
                    break
        hits.sort()
        return hits


def _without_escapes(value: bytes, hits: Sequence[int]) -> bytes | None:
    """The record with its `\\u` escapes decoded, if they are its only hits and are sound."""
    if any(hit & HINT_MASK != ESCAPE_HINT for hit in hits) or b"\\U" in value:
        return None
    try:
        units = value.decode().encode("raw_unicode_escape").decode("raw_unicode_escape")
        return units.encode("utf-16", "surrogatepass").decode("utf-16").encode()
    except UnicodeError:
        return None


def _load(serialized: bytes) -> Callable[..., object]:
    database = hyperscan.loadb(serialized, hyperscan.HS_MODE_BLOCK)
    database.scratch = hyperscan.Scratch(database)
    return database.scan
