"""Offsets that the broker no longer holds. Moving on from them loses records, so the user says."""

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import Cluster, Offsets, Partition


def find_gaps(cluster: Cluster, positions: Offsets) -> dict[Partition, str]:
    """What is wrong with each position that lies outside its partition."""
    firsts = cluster.first_offsets(positions)
    ends = cluster.end_offsets(positions, stable=False)
    gaps = {}
    for partition, offset in positions.items():
        first, end = firsts[partition], ends[partition]
        if 0 <= offset < first:
            gaps[partition] = (
                f"offsets {offset} to {first - 1} expired unread, a gap of {first - offset}"
            )
        elif offset > end:
            gaps[partition] = (
                f"the group is at offset {offset} but the partition ends at {end}, "
                "so it was truncated or created again"
            )
    return gaps


def gap_error(config: Config, gaps: dict[Partition, str]) -> UserError:
    lines = "".join(f"  {topic} partition {n}: {gap}\n" for (topic, n), gap in sorted(gaps.items()))
    flags = " ".join(f"--accept-gap {topic}" for topic in sorted({topic for topic, _ in gaps}))
    return UserError(
        f"Records are gone that the group {config.group} has not read:\n{lines}"
        "To accept that and go on from the first record still there, run once:\n"
        f"  stream-sds run -c {config.file or 'FILE'} {flags}"
    )
