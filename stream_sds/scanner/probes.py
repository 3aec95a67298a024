"""What there is to try on a value: matchers, by index, and these negative numbers."""

from stream_sds.scanner.encodings import ESCAPINGS

Probes = frozenset[int]

NO_PROBES: Probes = frozenset()

DECODE_AGAIN = -1
"""The value has escapes that hints do not spell, so its decoded text needs a look of its own."""
MARKERS = -2
BASE64 = -3
ESCAPING_PROBES = {-4 - index: escaping for index, escaping in enumerate(ESCAPINGS)}


def every_probe(matcher_count: int) -> Probes:
    return frozenset((MARKERS, BASE64, *ESCAPING_PROBES, *range(matcher_count)))
