"""Two things that the live service, too, does to its outputs for the sake of replays."""

from collections.abc import Mapping

from stream_sds.document import Records
from stream_sds.pipeline.outcome import Output
from stream_sds.runtime.cluster import Partition

FINGERPRINT_HEADER = "stream-sds-fingerprint"

Written = Mapping[Partition, range]
"""The source offsets whose output a replay has put in a sink, ahead of the live service."""


def stamp(output: Output, fingerprint: str) -> None:
    """An earlier stamp is replaced."""
    header = FINGERPRINT_HEADER, fingerprint.encode()
    alone: list[tuple[str, bytes | None]] = [header]
    output.headers = [
        [*(each for each in headers if each[0] != FINGERPRINT_HEADER), header] if headers else alone
        for headers in output.headers
    ]


def rows_written(records: Records, written: Written) -> set[int]:
    """`records` are of one topic."""
    topic, nothing = records.topics[0], range(0)
    firsts = dict(zip(reversed(records.partitions), reversed(records.offsets), strict=True))
    if all(first >= written.get((topic, n), nothing).stop for n, first in firsts.items()):
        return set()
    places = enumerate(zip(records.partitions, records.offsets, strict=True))
    return {row for row, (n, offset) in places if offset in written.get((topic, n), nothing)}
