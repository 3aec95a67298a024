"""Each replay's state, as a log of events under its id in a topic of one partition.

Processes agree without a lock: each appends what it intends, reads the log back, and does what
the log then says. The first start counts, and nothing counts after a takeover.
"""

from collections.abc import Iterator
from typing import Literal

import msgspec
from confluent_kafka import KafkaError, KafkaException, Producer

from stream_sds.config.service import Service
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S, Cluster, Offsets
from stream_sds.runtime.replay.bounds import Bounds, Span
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.settings import admin_settings

_TOPIC_SETTINGS = {"cleanup.policy": "delete", "retention.ms": -1, "retention.bytes": -1}
_WRITE_TIMEOUT_MS = 30_000

_StoredOffsets = list[tuple[str, int, int]]
"""Topic, partition and offset."""


class Terms(msgspec.Struct, frozen=True):
    """All that an id stands for."""

    pipeline: str
    route: int
    topic: str | None
    """The source, when it is not the pipeline's own."""
    letters_of: str | None
    target: str
    bounds: Bounds
    rules: tuple[str, ...]
    fingerprint: str
    secret_fingerprint: str

    @property
    def is_open_ended(self) -> bool:
        """Whether it takes all of its source from some point on, and so can be carried on."""
        has_limits = self.bounds.end != Bounds().end or self.bounds.numbers
        return not has_limits and self.letters_of is None


class _Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="event"):
    version: Literal[1] = 1


class Started(_Event, frozen=True, tag="started"):
    terms: Terms
    starts: _StoredOffsets
    ends: _StoredOffsets
    since_ms: int | None
    until_ms: int | None
    old_sink: str | None
    """The topic that the route led to, which a takeover changes."""


class Extended(_Event, frozen=True, tag="extended"):
    """Comes before any record past the earlier ends is written."""

    ends: _StoredOffsets


class Reached(_Event, frozen=True, tag="reached"):
    """A copy of the group's offsets, which Kafka forgets after a week without members."""

    offsets: _StoredOffsets


class TakenOver(_Event, frozen=True, tag="taken_over"):
    """The live service writes the target from here on. Void unless these are still the ends."""

    ends: _StoredOffsets
    live: _StoredOffsets
    """Where the live service stood in the replay's source."""
    target_ends: _StoredOffsets
    """Where the replay's records end in the target, and the live service's begin."""


Event = Started | Extended | Reached | TakenOver


class State(msgspec.Struct):
    id: str
    terms: Terms
    span: Span
    old_sink: str | None
    reached: Offsets
    is_midway: bool = False
    """Whether the group may have committed more than `reached` says."""
    taken_over_at: Offsets | None = None
    target_ends: Offsets = {}

    @property
    def is_taken_over(self) -> bool:
        return self.taken_over_at is not None

    @property
    def topics(self) -> list[str]:
        return sorted({topic for topic, _ in self.span.ends})

    def apply(self, event: Event) -> None:
        if self.is_taken_over:
            return
        match event:
            case Extended():
                ends = furthest(self.span.ends, _loaded(event.ends))
                self.span = msgspec.structs.replace(self.span, ends=ends)
            case Reached():
                reached = furthest(self.reached, _loaded(event.offsets))
                if reached != self.reached:
                    self.reached, self.is_midway = reached, bool(self.span.left_from(reached))
            case TakenOver() if _loaded(event.ends) == self.span.ends:
                self.taken_over_at = _loaded(event.live)
                self.target_ends = _loaded(event.target_ends)
                self.reached, self.is_midway = self.span.ends, False


class StateLog:
    """Any method may raise KafkaException."""

    def __init__(self, cluster: Cluster, service: Service) -> None:
        self._cluster = cluster
        self._service = service
        self._topic = service.replay_topic

    def read(self) -> dict[str, State]:
        """By id, the oldest replay first."""
        # Asking for it by name would fail a service whose ACLs do not mention it.
        return self._states() if self._topic in self._cluster.topic_names() else {}

    def start(self, id: str, terms: Terms, span: Span, old_sink: str | None) -> State:
        """The state that counts, which may be that of a process that came first."""
        wanted = self._service.topics.replays
        if not self._cluster.partition_count(self._topic):
            settings = {**_TOPIC_SETTINGS, **wanted.settings}
            self._cluster.create_topic(self._topic, 1, wanted.replication_factor, settings)
        if "compact" in self._cluster.topic_settings(self._topic).get("cleanup.policy", ""):
            raise UserError(f"Compaction would lose the state in {self._topic}. Turn it off.")
        starts, ends = stored(span.starts), stored(span.ends)
        return self.append(id, Started(terms, starts, ends, span.since_ms, span.until_ms, old_sink))

    def append(self, id: str, event: Event) -> State:
        errors: list[KafkaError | None] = []
        settings = {"enable.idempotence": True, "message.timeout.ms": _WRITE_TIMEOUT_MS}
        producer = Producer({**admin_settings(self._service), **settings})
        producer.list_topics(self._topic, REQUEST_TIMEOUT_S)
        value = msgspec.json.encode(event)
        producer.produce(self._topic, value, id, 0, on_delivery=lambda e, _: errors.append(e))
        producer.flush()
        if errors[0]:
            raise KafkaException(errors[0])
        return self._states()[id]

    def _states(self) -> dict[str, State]:
        states: dict[str, State] = {}
        for id, event in self._events():
            if id in states:
                states[id].apply(event)
            elif isinstance(event, Started):
                starts = _loaded(event.starts)
                span = Span(starts, _loaded(event.ends), event.since_ms, event.until_ms)
                states[id] = State(id, event.terms, span, event.old_sink, starts)
        return states

    def _events(self) -> Iterator[tuple[str, Event]]:
        partitions = [(self._topic, 0)]
        whole = Span(self._cluster.first_offsets(partitions), self._cluster.end_offsets(partitions))
        for arrival in read_span(self._service, whole):
            for key, value in zip(arrival.records.keys, arrival.records.values, strict=True):
                yield (key or b"").decode(errors="replace"), decode(value)


def decode(value: bytes | None) -> Event:
    try:
        event: Event = msgspec.json.decode(value or b"", type=Event)
    except (msgspec.DecodeError, UnicodeError):
        raise UserError(
            "The replays' state holds a record that a later release, or another program, wrote."
        ) from None
    return event


def replay_group(service: Service, id: str) -> str:
    return f"{service.group}.replay.{id}"


def furthest(some: Offsets, others: Offsets) -> Offsets:
    return some | {p: max(offset, some.get(p, 0)) for p, offset in others.items()}


def stored(offsets: Offsets) -> _StoredOffsets:
    return sorted((topic, number, offset) for (topic, number), offset in offsets.items())


def _loaded(offsets: _StoredOffsets) -> Offsets:
    return {(topic, number): offset for topic, number, offset in offsets}
