"""What the probes and the metrics know of a running service."""

from collections.abc import Iterator
from contextlib import contextmanager

from stream_sds.config.root import Config
from stream_sds.runtime.cluster import Offsets
from stream_sds.runtime.kafka_watch import Contact, KafkaWatch
from stream_sds.runtime.settings import transaction_timeout_s
from stream_sds.runtime.stop import Stop
from stream_sds.runtime.supervisor import Supervisor, Worker

# A worker may wait 30 s for the offsets of a dead owner's partitions.
_STUCK_MARGIN_S = 50


class Status:
    """Read by the listener's threads, while the main thread runs the supervisor."""

    def __init__(self, config: Config, stop: Stop) -> None:
        self.config = config
        self._stop = stop
        self._supervisor: Supervisor | None = None
        self._kafka: KafkaWatch | None = None

    def follow(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor

    @contextmanager
    def watching_kafka(self) -> Iterator[None]:
        self._kafka = KafkaWatch(self.config, self._positions)
        with self._kafka.running():
            yield

    @property
    def workers(self) -> list[Worker]:
        return self._supervisor.workers if self._supervisor else []

    @property
    def tally(self) -> dict[tuple[str, ...], int]:
        return dict(self._supervisor.tally) if self._supervisor else {}

    @property
    def contact(self) -> Contact | None:
        return self._kafka.contact if self._kafka else None

    def why_unhealthy(self) -> str | None:
        if not (contact := self.contact):
            return None
        config = self.config
        limit_s = config.stuck_after_seconds or transaction_timeout_s(config) + _STUCK_MARGIN_S
        # A worker cannot report from inside a Kafka call, so only time with Kafka answering counts.
        stuck = [
            worker.post.index
            for worker in self.workers
            if worker.process and contact.until - max(worker.reported_at, contact.since) > limit_s
        ]
        return f"workers {stuck} are stuck" if stuck else None

    def why_unready(self) -> str | None:
        if self._stop.is_requested:
            return "stopping"
        if not self.workers:
            return "starting"
        outside = [worker.post.index for worker in self.workers if worker.positions is None]
        return f"workers {outside} have not joined the group" if outside else None

    def _positions(self) -> Offsets:
        return {p: at for worker in self.workers for p, at in (worker.positions or {}).items()}
