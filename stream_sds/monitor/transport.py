"""Faust's aiokafka driver, mended for a topic that is written in transactions."""

from typing import Any

from faust.transport.drivers import aiokafka
from faust.types import TP


class _CommittedReader(aiokafka.AIOKafkaConsumerThread):
    def _create_worker_consumer(self, transport: aiokafka.Transport) -> Any:
        consumer = super()._create_worker_consumer(transport)
        # Faust reads aborted records too, except in its exactly-once mode, which is not sound.
        consumer._isolation_level = "read_committed"
        # Each request of a table's recovery waits behind a fetch.
        consumer._fetch_max_wait_ms = 250
        return consumer


class Consumer(aiokafka.Consumer):
    """Commits only what it is told to.

    Faust would commit what its agents have seen, whether or not the tables are stored, and its
    bookkeeping stalls on the gaps that transaction markers leave between offsets.
    """

    def __post_init__(self) -> None:
        self.saved_offsets: dict[TP, int] = {}

    def last_fetch_ms(self, tp: TP) -> int | None:
        """When the broker last answered for the partition, even if with no records."""
        client = self._thread._ensure_consumer()
        return client.last_poll_timestamp(tp) if tp in client.assignment() else None

    def _new_consumer_thread(self) -> _CommittedReader:
        return _CommittedReader(self, loop=self.loop, beacon=self.beacon)

    def _new_offset(self, tp: TP) -> int | None:
        self._acked[tp].clear()
        self._acked_index[tp].clear()
        self._gap[tp].clear()
        return self.saved_offsets.get(tp)


class Transport(aiokafka.Transport):
    Consumer = Consumer
