"""The Faust app: it reads the findings topic into the ledger, and keeps that in its tables."""

import asyncio
from asyncio import FIRST_COMPLETED
from typing import Any, cast

import faust
import msgspec
import structlog
from aiokafka.errors import KafkaError
from faust.types import TP, StreamT, TopicT

from stream_sds.config.service import Service
from stream_sds.monitor.ledger import ALERTS_TABLE, TIMELINES, Change, Ledger
from stream_sds.monitor.login import broker_urls, credentials
from stream_sds.monitor.transport import Consumer, Transport
from stream_sds.monitor.windows import now_ms
from stream_sds.runtime.backoff import Backoff
from stream_sds.runtime.findings import PARTITION
from stream_sds.runtime.settings import admin_settings

SAVE_INTERVAL_S = 1.0
STOP_TIMEOUT_S = 15
SILENCE_LIMIT_MS = 15_000
_MAX_RECORD_BYTES = 8 << 20

_log = structlog.get_logger()


class FindingsApp:
    """Make it inside the event loop."""

    def __init__(self, config: Service, folder: str) -> None:
        self.ledger: Ledger | None = None
        """None until the tables are restored, and while another monitor holds the findings."""
        self._write_problem: str | None = None
        self._fetched_at_ms = now_ms()
        self._config = config
        self._source = TP(config.findings_topic, PARTITION)
        self._saving = asyncio.Lock()
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._app = app = _faust_app(config, folder)
        self._alerts = app.topic(config.alerts_topic)
        self._tables: dict[str, Any] = {ALERTS_TABLE: app.Table(ALERTS_TABLE, value_type=bytes)}
        for name, (size_ms, _) in TIMELINES.items():
            # Faust's own expiry misses restored windows, so `_forget_old_windows` does that.
            self._tables[name] = app.Table(name, value_type=bytes).tumbling(size_ms / 1000).table
        app.agent(app.topic(config.findings_topic), name="count")(self._count)
        app.on_rebalance_complete.connect(self._restore)

    @property
    def outage(self) -> str | None:
        """Why the ledger may be behind. Silence must not pass for an absence of findings."""
        fetched_at_ms = self._consumer.last_fetch_ms(self._source) or 0
        self._fetched_at_ms = max(self._fetched_at_ms, fetched_at_ms)
        if now_ms() - self._fetched_at_ms > SILENCE_LIMIT_MS:
            return "Kafka does not answer, so the latest findings are missing."
        return self._write_problem

    async def run(self) -> None:
        """Until it is cancelled or fails."""
        jobs = [asyncio.create_task(job) for job in (self._run_faust(), self._keep_saving())]
        try:
            ended, _ = await asyncio.wait([self._failure, *jobs], return_when=FIRST_COMPLETED)
            ended.pop().result()
        finally:
            await self._stop()

    async def _run_faust(self) -> None:
        await self._app.start()
        await self._app.wait_until_stopped()
        raise self._app.crash_reason or RuntimeError("Faust stopped")

    async def _stop(self) -> None:
        """What is not saved now is read again at the next start."""
        try:
            async with asyncio.timeout(STOP_TIMEOUT_S):
                await self._save()
                await self._app.stop()
        except TimeoutError:
            _log.warning("stopped without an answer from Kafka")

    async def _restore(self, *_: object, **__: object) -> None:
        """After each rebalance. Faust then reads on from the committed offset."""
        self.ledger = None
        self._consumer.saved_offsets.clear()
        if self._source not in self._consumer.assignment():
            _log.info("standing by, since another monitor of this group is running")
            return
        ledger = Ledger(self._config.monitor)
        try:
            ledger.restore({name: table.data for name, table in self._tables.items()})
        except Exception as error:
            self._fail(error)
        else:
            self.ledger, self._fetched_at_ms = ledger, now_ms()
            _log.info("tables restored", topic=self._source.topic)

    async def _count(self, stream: StreamT[bytes]) -> None:
        async for event in stream.events():
            message = event.message
            if self.ledger is None or message.tp != self._source:
                continue
            try:
                self.ledger.count(message.value or b"", message.offset, now_ms())
            except (msgspec.DecodeError, UnicodeDecodeError):
                _log.warning("skipped a record that holds no findings", offset=message.offset)
            except Exception as error:
                # Faust would restart the agent and go on without the record.
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.ledger = None
        if not self._failure.done():
            self._failure.set_exception(error)

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVE_INTERVAL_S)
            await self._save()

    async def _save(self) -> None:
        async with self._saving:
            if (ledger := self.ledger) is None:
                return
            unsaved = ledger.take_unsaved()
            for alert in unsaved.alerts:
                _log.info("alert", name=alert.name, text=alert.describe())
            await asyncio.gather(
                *(
                    self._send(self._alerts, alert.id.encode(), msgspec.json.encode(alert))
                    for alert in unsaved.alerts
                )
            )
            for changes in (unsaved.log, unsaved.changes):
                await asyncio.gather(*map(self._store, changes))
            if ledger is self.ledger and unsaved.next_offset is not None:
                self._consumer.saved_offsets[self._source] = unsaved.next_offset
            self._forget_old_windows(ledger)

    async def _store(self, change: Change) -> None:
        """Like `table[key] = value`, which would not tell when the changelog has it."""
        table, key = self._tables[change.table], cast(object, change.key)
        if isinstance(key, int):
            key = ("findings", table.window.current(key / 1000))
        await self._send(table.changelog_topic, key, change.value)
        table.data[key] = change.value

    async def _send(self, topic: TopicT, key: Any, value: bytes) -> None:
        backoff = Backoff(0.5, 15)
        while True:
            try:
                await (await topic.send(key=key, value=value, partition=PARTITION))
            except (KafkaError, faust.exceptions.ProducerSendError) as error:
                self._write_problem = (
                    f"Cannot write to {topic.get_topic_name()}: {type(error).__name__}"
                )
                _log.warning("cannot write", topic=topic.get_topic_name(), reason=repr(error))
                await asyncio.sleep(backoff.next_s())
            else:
                self._write_problem = None
                return

    def _forget_old_windows(self, ledger: Ledger) -> None:
        """The changelog's retention does the same in Kafka."""
        for name, timeline in ledger.timelines.items():
            stored, oldest_s = self._tables[name].data, timeline.oldest_start(now_ms()) / 1000
            for key in [key for key in stored if key[1][0] < oldest_s]:
                del stored[key]

    @property
    def _consumer(self) -> Consumer:
        return cast(Consumer, self._app.consumer)


def _faust_app(config: Service, folder: str) -> faust.App:
    properties = admin_settings(config)
    session_timeout_s = int(properties.get("session.timeout.ms", 6000)) / 1000
    app = faust.App(
        config.monitor_group,
        broker=broker_urls(properties),
        broker_credentials=credentials(properties),
        broker_client_id="stream-sds-monitor",
        broker_session_timeout=session_timeout_s,
        broker_heartbeat_interval=1,
        broker_request_timeout=max(30, session_timeout_s),
        datadir=folder,
        producer_compression_type="gzip",
        producer_max_request_size=_MAX_RECORD_BYTES,
        stream_wait_empty=False,
        table_standby_replicas=0,
        topic_allow_declare=False,
        topic_disable_leader=True,
        value_serializer="raw",
        # Faust's server would show the tables to anyone.
        web_enabled=False,
    )
    app.transport = Transport(app.conf.broker_consumer, app)
    return app
