"""What the sinks outside Kafka share: delivery in a thread that tries until it succeeds."""

import queue
import random
import threading
import time
from abc import abstractmethod
from concurrent.futures import Future, wait
from typing import Protocol

import msgspec
import structlog

from stream_sds.document import Records
from stream_sds.errors import UnavailableError, UserError
from stream_sds.pipeline.outcome import Output

FIRST_PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 15.0
TICK_SECONDS = 1.0

_log = structlog.get_logger()


class Refusal(msgspec.Struct, frozen=True):
    """A source record that the sink will never take, and that becomes a dead letter."""

    records: Records
    row: int
    reason: str


class Parcel(msgspec.Struct, frozen=True):
    """What one batch holds for a sink."""

    records: Records
    output: Output


class BusyError(UnavailableError):
    """The destination has said how long to stay away."""

    def __init__(self, problem: str, pause_seconds: float) -> None:
        super().__init__(problem)
        self.pause_seconds = pause_seconds


class Destination(Protocol):
    """One kind of sink. All its methods run in the sink's thread and may block."""

    @abstractmethod
    def load(self, parcels: list[Parcel]) -> list[Refusal]:
        """Encode the next delivery, in place of what is left of the last."""

    @abstractmethod
    def advance(self, refusals: list[Refusal]) -> bool:
        """Deliver a part, and say whether that was the last. After an error it is called again."""

    def tick(self) -> None:
        """Do what is due between deliveries."""
        return

    @abstractmethod
    def close(self) -> None:
        """Finish, and let go of connections."""


class _Delivery:
    def __init__(self, parcels: list[Parcel]) -> None:
        self.parcels = parcels
        self.abandoned = threading.Event()
        self.refusals: Future[list[Refusal]] = Future()


class ExternalSink:
    """A sink that never blocks its caller for longer than the caller allows."""

    def __init__(self, name: str, destination: Destination) -> None:
        self.name = name
        self.outage: str | None = None
        """Why the sink is down, while it is."""
        self._destination = destination
        self._parcels: list[Parcel] = []
        self._delivery: _Delivery | None = None
        self._deliveries: queue.SimpleQueue[_Delivery | None] = queue.SimpleQueue()
        self._resume_at = 0.0
        # A daemon, so that a peer that hangs cannot keep the process from ending.
        self._thread = threading.Thread(target=self._serve, name=f"sink {name}", daemon=True)
        self._thread.start()

    def write(self, records: Records, output: Output) -> None:
        """Hold a batch's records for the next flush."""
        if output.rows:
            self._parcels.append(Parcel(records, output))

    def flush(self, wait_seconds: float) -> list[Refusal] | None:
        """Deliver what was written. None means not yet: call again, and commit nothing.

        A list means that each record is durable, save the refused ones in it. The offsets must
        then be committed or rewound before any later record is written.
        """
        if self._delivery is None:
            if not self._parcels:
                return []
            self._delivery, self._parcels = _Delivery(self._parcels), []
            self._deliveries.put(self._delivery)
        if not wait([self._delivery.refusals], wait_seconds).done:
            return None
        delivery, self._delivery = self._delivery, None
        return delivery.refusals.result()

    def discard(self) -> None:
        """Give up what is not yet delivered, since it will be read again."""
        self._parcels = []
        if self._delivery is not None:
            self._delivery.abandoned.set()
            self._delivery = None

    def close(self, wait_seconds: float) -> bool:
        """Discard, publish open files and stop. Says whether all that was done in time."""
        self.discard()
        self._deliveries.put(None)
        self._thread.join(wait_seconds)
        return not self._thread.is_alive() and self.outage is None

    def _serve(self) -> None:
        while True:
            try:
                delivery = self._deliveries.get(timeout=TICK_SECONDS)
                if delivery is None:
                    break
                self._deliver(delivery)
            except queue.Empty:
                pass
            try:
                self._destination.tick()
            except Exception as error:
                _log.warning("sink upkeep failed", sink=self.name, reason=_describe(error))
        try:
            self._destination.close()
        except Exception as error:
            self._report(_describe(error))

    def _deliver(self, delivery: _Delivery) -> None:
        try:
            refusals = self._destination.load(delivery.parcels)
        except Exception as error:
            delivery.refusals.set_exception(UserError(f"{self.name}: {_describe(error)}"))
            return
        pause_seconds = FIRST_PAUSE_SECONDS
        while not delivery.abandoned.wait(max(0, self._resume_at - time.monotonic())):
            try:
                is_done = self._destination.advance(refusals)
            except Exception as error:
                self._report(_describe(error))
                asked_seconds = error.pause_seconds if isinstance(error, BusyError) else 0
                jittered_seconds = pause_seconds * random.uniform(0.5, 1)
                self._resume_at = time.monotonic() + max(asked_seconds, jittered_seconds)
                pause_seconds = min(2 * pause_seconds, LONGEST_PAUSE_SECONDS)
                continue
            pause_seconds = FIRST_PAUSE_SECONDS
            if is_done:
                self._report(None)
                delivery.refusals.set_result(refusals)
                return
        self.outage = None

    def _report(self, outage: str | None) -> None:
        if outage is None and self.outage is not None:
            _log.info("sink is back", sink=self.name)
        elif outage != self.outage:
            _log.error("sink is down; holding records back", sink=self.name, reason=outage)
        self.outage = outage


def _describe(error: Exception) -> str:
    """Only our own errors and the system's are known to hold no event data or credentials."""
    if isinstance(error, UserError | UnavailableError):
        return str(error)
    return getattr(error, "strerror", None) or type(error).__name__
