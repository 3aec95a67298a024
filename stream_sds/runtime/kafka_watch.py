"""Asks Kafka for the lag now and then, and so also learns whether Kafka answers at all."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

import msgspec
from confluent_kafka import KafkaException

from stream_sds.config.service import Service
from stream_sds.errors import UserError
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S, Cluster, Offsets, offsets_of

INTERVAL_S = 2


class Contact(msgspec.Struct, frozen=True):
    """A stretch of the monotonic clock in which Kafka answered every question."""

    since: float
    until: float
    lags: Offsets
    """At its end, by owned partition."""


class KafkaWatch:
    """`positions` gives the partitions that this instance owns, and where its workers are."""

    def __init__(self, service: Service, positions: Callable[[], Offsets]) -> None:
        self.contact: Contact | None = None
        """None while Kafka does not answer."""
        self._cluster = Cluster(service)
        self._group = service.group
        self._positions = positions

    @contextmanager
    def running(self) -> Iterator[None]:
        ended = Event()
        thread = Thread(target=self._ask_until, args=(ended,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            # In an outage, its question must not hold up the exit.
            thread.join(INTERVAL_S)

    def _ask_until(self, ended: Event) -> None:
        while not ended.is_set():
            try:
                lags = self._lags()
            except (KafkaException, UserError):
                self.contact = None
            else:
                now = time.monotonic()
                self.contact = Contact(self.contact.since if self.contact else now, now, lags)
            self._cluster.admin.poll(0)
            ended.wait(INTERVAL_S)

    def _lags(self) -> Offsets:
        cluster, positions = self._cluster, self._positions()
        if not positions:
            cluster.admin.describe_cluster(request_timeout=REQUEST_TIMEOUT_S).result()
        # The group's commits come first, since a stuck worker's partitions move on without it.
        positions |= offsets_of(cluster.commits(self._group, positions))
        positions |= cluster.first_offsets(p for p, offset in positions.items() if offset < 0)
        ends = cluster.end_offsets(positions)
        return {partition: max(0, end - positions[partition]) for partition, end in ends.items()}
