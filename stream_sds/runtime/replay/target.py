"""The topic that a replay writes: made like the source, and able to keep what it is given."""

import time
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime

import structlog
from confluent_kafka.admin import ConfigResource, ConfigSource, ResourceType

from stream_sds.document import Records
from stream_sds.errors import UserError
from stream_sds.keyring import Keyring
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S, Cluster
from stream_sds.runtime.replay.bounds import Span, partitions_of
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.replay.window import Window

_SAMPLE_OFFSETS = 200
_AGE_LIMIT = "message.timestamp.before.max.ms"
# Without these a copy of the source would replace old timestamps, or reject them.
_KEEPS_TIMESTAMPS = {"message.timestamp.type": "CreateTime", _AGE_LIMIT: str(2**63 - 1)}

_log = structlog.get_logger()


def prepare_target(
    cluster: Cluster, target: str, model: str | None, window: Window, keyring: Keyring
) -> None:
    """Create it like `model` if need be. A refusal comes first, and so leaves nothing behind."""
    if partitions := partitions_of(cluster, [target]):
        _refuse_loss(target, cluster.topic_settings(target), window, keyring)
        is_empty = cluster.first_offsets(partitions) == cluster.end_offsets(partitions)
        if not is_empty and window.recipe.letters_of is None:
            _log.warning("the target is not empty, and the replay adds to it", topic=target)
    elif model is None:
        raise UserError(f"The topic {target} does not exist. Create it, or add --create-topics.")
    else:
        settings = cluster.topic_settings(model)
        changes = {k: v for k, v in _KEEPS_TIMESTAMPS.items() if settings.get(k, v) != v}
        _refuse_loss(f"{target}, as a copy of {model},", settings | changes, window, keyring)
        _copy_topic(cluster, model, target, changes)


def _refuse_loss(subject: str, settings: dict[str, str], window: Window, keyring: Keyring) -> None:
    if not settings:
        _log.warning("the topic's settings may not be read, so its retention is not checked")
    elif problem := _loss(settings, window, keyring):
        raise UserError(
            f"{subject} {problem}. Give the target other settings, or replay less with --from."
        )


def _loss(settings: dict[str, str], window: Window, keyring: Keyring) -> str | None:
    """How a topic with these settings would lose what is replayed."""
    if settings.get("message.timestamp.type") == "LogAppendTime":
        return "would replace the records' timestamps (message.timestamp.type=LogAppendTime)"
    oldest_ms, size_bytes = _survey(window, keyring)
    age_ms = time.time() * 1000 - oldest_ms
    since = f"records from {datetime.fromtimestamp(oldest_ms / 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"
    limits = [(_AGE_LIMIT, age_ms, f"would reject {since}")]
    if "delete" in settings.get("cleanup.policy", ""):
        limits += [
            ("retention.ms", age_ms, f"would at once expire {since}"),
            ("retention.bytes", size_bytes, f"would expire part of about {size_bytes} bytes"),
        ]
    for name, needed, outcome in limits:
        if 0 <= int(settings.get(name, -1)) < needed:
            return f"{outcome} ({name}={settings[name]})"
    return None


def _survey(window: Window, keyring: Keyring) -> tuple[int, int]:
    """From each partition's first records: the oldest time, and the largest compressed size."""
    oldest_ms, sizes = int(time.time() * 1000), dict[tuple[str, int], int]()
    left = window.span.left_from({})
    for records in _first_records(window, keyring):
        oldest_ms = min([oldest_ms, *(ms for ms in records.timestamps_ms if ms > 0)])
        values: dict[tuple[str, int], list[bytes]] = {}
        for row, value in enumerate(records.values):
            partition = records.topics[row], records.partitions[row]
            values.setdefault(partition, []).append(value or b"")
        for partition, sample in values.items():
            scale = max(1, left.get(partition, 0) / _SAMPLE_OFFSETS)
            size_bytes = int(len(zlib.compress(b"".join(sample))) * scale)
            sizes[partition] = sizes.get(partition, 0) + size_bytes
    # With an end in time, the offsets overstate how much there is.
    return oldest_ms, max(sizes.values(), default=0) if window.span.until_ms is None else 0


def _first_records(window: Window, keyring: Keyring) -> Iterator[Records]:
    """Further and further into the partitions that have shown none, as compacted ones may."""
    span, size = window.span, _SAMPLE_OFFSETS
    starts = {partition: span.starts[partition] for partition in span.left_from({})}
    while starts:
        ends = {p: min(start + size, span.ends[p]) for p, start in starts.items()}
        head, starts = Span(starts, ends), {p: n for p, n in ends.items() if n < span.ends[p]}
        for arrival in read_span(window.recipe.config, head):
            for part in window.select(arrival, keyring):
                yield part.records
                for partition in part.next_offsets if part.records else ():
                    starts.pop(partition, None)
        size *= 8


def _copy_topic(cluster: Cluster, model: str, name: str, changes: dict[str, str]) -> None:
    resource = ConfigResource(ResourceType.TOPIC, model)
    answers = cluster.admin.describe_configs([resource], request_timeout=REQUEST_TIMEOUT_S)
    entries = answers[resource].result()
    settings = {
        key: entry.value
        for key, entry in entries.items()
        # Throttles name the replicas of the model's own partitions.
        if entry.source == ConfigSource.DYNAMIC_TOPIC_CONFIG.value and "throttled" not in key
    }
    settings |= changes
    partitions = cluster.admin.list_topics(model, REQUEST_TIMEOUT_S).topics[model].partitions
    cluster.create_topic(name, len(partitions), len(partitions[0].replicas), settings)
    _log.info("created topic", topic=name, partitions=len(partitions), settings=settings)
