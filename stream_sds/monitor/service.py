"""The monitor as a process: its topics, the Faust app, the webhook and the page."""

import asyncio
import logging
import signal
import tempfile
from contextlib import suppress

import structlog
from confluent_kafka import KafkaException
from msgspec.structs import replace

from stream_sds.config.service import Service
from stream_sds.errors import UserError
from stream_sds.monitor.app import FindingsApp
from stream_sds.monitor.server import monitor_page
from stream_sds.monitor.webhook import Poster
from stream_sds.monitor.windows import HOUR_MS, MINUTE_MS, now_ms
from stream_sds.runtime.cluster import Cluster, explain
from stream_sds.runtime.topics import FINDINGS_SETTINGS, create_own_topic
from stream_sds.web import Address, serving

_DAY_MS = 24 * HOUR_MS
# The open windows are rewritten every second, and a restart reads all that is not yet compacted.
_COMPACTED = {"segment.ms": 10 * MINUTE_MS, "min.cleanable.dirty.ratio": 0.1}
_CHANGELOG_SETTINGS = {
    "minutes": {**_COMPACTED, "cleanup.policy": "compact,delete", "retention.ms": 2 * HOUR_MS},
    "hours": {**_COMPACTED, "cleanup.policy": "compact,delete", "retention.ms": 8 * _DAY_MS},
    "alerts": {**_COMPACTED, "cleanup.policy": "compact"},
}
_ALERTS_SETTINGS = {"cleanup.policy": "delete", "retention.ms": 30 * _DAY_MS}

_log = structlog.get_logger()


class _FaustLog(logging.Handler):
    """Faust sees only findings, so its messages can quote no event."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_at_ms: dict[tuple[str, int], int] = {}

    def emit(self, record: logging.LogRecord) -> None:
        # In an outage the client would repeat itself a hundred times a second.
        origin = record.pathname, record.lineno
        if now_ms() - self._logged_at_ms.get(origin, 0) > MINUTE_MS:
            self._logged_at_ms[origin] = now_ms()
            _log.warning("faust", source=record.name, detail=record.getMessage()[:500])


def create_topics(config: Service) -> None:
    cluster, own = Cluster(config), config.topics
    cluster.connect()
    try:
        create_own_topic(cluster, config.findings_topic, own.findings, FINDINGS_SETTINGS)
        create_own_topic(cluster, config.alerts_topic, own.alerts, _ALERTS_SETTINGS)
        # Faust pairs each partition of the source with one of each changelog.
        like_source = replace(
            own.monitor, partitions=cluster.partition_count(config.findings_topic)
        )
        for table, settings in _CHANGELOG_SETTINGS.items():
            create_own_topic(cluster, config.changelog_topic(table), like_source, settings)
    except KafkaException as error:
        raise UserError(f"Kafka did not answer as needed: {explain(error)}") from None


def run_monitor(config: Service, address: Address) -> None:
    """Until SIGTERM or Ctrl-C."""
    logging.basicConfig(level=logging.WARNING, handlers=[_FaustLog()])
    create_topics(config)  # here, since the event loop would hold Ctrl-C back while this waits
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(config, address, folder))


async def _run(config: Service, address: Address, folder: str) -> None:
    webhook = config.monitor.webhook
    poster = Poster(webhook) if webhook and webhook.url else None
    app = FindingsApp(config, folder)

    def problems() -> list[str]:
        failing = f"The webhook fails: {poster.outage}." if poster and poster.outage else None
        return list(filter(None, [app.outage, failing]))

    page = monitor_page(address, config.group, lambda: app.ledger, problems)
    async with serving(page, address) as url:
        _log.info("serving the page", url=url)
        counting = asyncio.create_task(app.run())
        posting = [asyncio.create_task(poster.run(lambda: app.ledger))] if poster else []
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, counting.cancel)
        with suppress(asyncio.CancelledError):
            for ended in asyncio.as_completed([counting, *posting]):
                await ended
