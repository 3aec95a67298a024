"""What makes a worker part of a replay: it keeps to a span, at a limited rate."""

import time
from collections.abc import Iterator
from itertools import groupby

import msgspec
import structlog
from confluent_kafka import Consumer, TopicPartition

from stream_sds.config.root import Config
from stream_sds.document import Records
from stream_sds.errors import UserError
from stream_sds.keyring import Keyring, SealError
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.cluster import Offsets
from stream_sds.runtime.dead_letters import open_dead_letter
from stream_sds.runtime.messages import Arrival
from stream_sds.runtime.replay.bounds import Span

_BURST_S = 0.1
# The consumer must be polled now and then, whatever its share of the limit.
_LEAST_RATE = 1.0

_log = structlog.get_logger()


class Recipe(msgspec.Struct, frozen=True):
    """One route of one pipeline, led to the replay's target."""

    config: Config
    """It holds that pipeline alone."""
    route: int
    rules: tuple[str, ...]
    letters_of: str | None
    """When the source holds dead letters, the pipeline's name in those to take."""

    def build(self, keyring: Keyring) -> Pipeline:
        name = self.config.pipeline(None)
        return Pipeline.build(self.config, name, keyring, self.route, self.rules or None)


class Window(msgspec.Struct, frozen=True):
    recipe: Recipe
    span: Span
    rate: int | None = None
    """Records a second, for all the workers of all the processes together."""

    def select(self, arrival: Arrival, keyring: Keyring) -> list[Arrival]:
        """The part of an arrival that is to be replayed, with one topic's records in each."""
        arrival = self.span.clip(arrival)
        records, next_offsets = arrival.records, arrival.next_offsets
        if self.recipe.letters_of is None or not records:
            return [arrival]
        originals = groupby(self._originals(records, keyring), key=lambda row: row[3])
        parts = [Records(*map(list, zip(*rows, strict=True))) for _, rows in originals]
        return [Arrival(part, next_offsets, {}) for part in parts or [Records.of([])]]

    def _originals(self, letters: Records, keyring: Keyring) -> Iterator[tuple[object, ...]]:
        """Rows in the order of `Records`, at the positions where they were first read."""
        for row, value in enumerate(letters.values):
            try:
                letter = open_dead_letter(keyring, value or b"")
            except SealError as error:
                raise UserError(
                    f"Cannot open the dead letter at {letters.partitions[row]}:"
                    f"{letters.offsets[row]}, since {error}. Leave it out with --from and --to."
                ) from None
            if letter.pipeline != self.recipe.letters_of:
                continue
            position = letter.topic, letter.partition, letter.offset
            if found := letter.original:
                yield found.value, found.key, found.headers, *position, found.timestamp_ms
            else:
                _log.warning("too large for its dead letter; replay its source", position=position)


class Intake:
    """A window as one consumer applies it. `owned` is where its partitions are committed."""

    def __init__(
        self, window: Window, keyring: Keyring, consumer: Consumer, owned: Offsets
    ) -> None:
        self._window = window
        self._keyring = keyring
        self._consumer = consumer
        self._owned = owned
        self._sizes = window.span.left_from({})
        self._rate = _LEAST_RATE
        self._paid_until = 0.0

    def await_turn(self, most_records: int) -> int:
        """Wait as the rate limit asks, and say how many records the next poll may bring."""
        if self._window.rate is None:
            return most_records
        time.sleep(max(0, self._paid_until - time.monotonic()))
        # A share in step with this consumer's part of the work, so that all end together.
        share = sum(self._sizes.get(p, 0) for p in self._owned) / sum(self._sizes.values())
        self._rate = max(_LEAST_RATE, self._window.rate * share)
        return min(most_records, max(1, int(self._rate * _BURST_S)))

    def admit(self, arrivals: dict[str, Arrival]) -> Iterator[tuple[str, Arrival]]:
        for topic, arrival in arrivals.items():
            finished = self.rest_finished() if self._overshoots(arrival) else {}
            for part in self._window.select(arrival, self._keyring):
                # Another process may have gone further, and a commit must never step back.
                part.next_offsets = {
                    p: offset for p, offset in part.next_offsets.items() if p not in finished
                }
                if self._window.rate is not None:
                    begun_at = max(self._paid_until, time.monotonic() - _BURST_S)
                    self._paid_until = begun_at + len(part.records) / self._rate
                if part.next_offsets:
                    yield topic, part

    def rest_finished(self) -> Offsets:
        """Fetch no more from the partitions that are committed to their end, and name them."""
        ends = self._window.span.ends
        finished = {p: n for p, n in self._owned.items() if p not in ends or n >= ends[p]}
        self._consumer.pause([TopicPartition(*partition) for partition in finished])
        return finished

    def _overshoots(self, arrival: Arrival) -> bool:
        ends = self._window.span.ends
        return any(offset >= ends.get(p, 0) for p, offset in arrival.next_offsets.items())
