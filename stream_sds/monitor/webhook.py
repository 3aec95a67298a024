"""Alerts as Slack messages: one at a time, however many there are, and again until it is taken."""

import asyncio
import html
from collections.abc import Callable

import msgspec
import structlog

from stream_sds.config.monitor import Webhook
from stream_sds.config.sinks import HttpSink
from stream_sds.errors import UnavailableError
from stream_sds.monitor.alerts import AlertLog
from stream_sds.monitor.ledger import Ledger
from stream_sds.runtime.backoff import Backoff
from stream_sds.sinks.external import BusyError
from stream_sds.sinks.http import HttpDestination

ALERTS_PER_MESSAGE = 10
TIMEOUT_S = 10
_IDLE_S = 0.25

_log = structlog.get_logger()


class Poster:
    def __init__(self, config: Webhook) -> None:
        self.outage: str | None = None
        """Why the latest attempt failed."""
        headers = {"Content-Type": "application/json", **config.headers}
        sink = HttpSink(config.url, headers, timeout_seconds=TIMEOUT_S, tls=config.tls)
        self._destination = HttpDestination(sink)
        self._interval_s = config.interval_seconds
        self._backoff = Backoff(1, 300)

    async def run(self, current: Callable[[], Ledger | None]) -> None:
        while True:
            ledger = current()
            is_due = ledger is not None and ledger.log.posted < ledger.log.raised
            await asyncio.sleep(await self.post(ledger) if ledger and is_due else _IDLE_S)

    async def post(self, ledger: Ledger) -> float:
        """Try once, and say how many seconds to wait before the next message."""
        raised, body = ledger.log.raised, slack_message(ledger.log)
        try:
            status = await asyncio.to_thread(self._destination.post, body)
            if status >= 300:
                raise UnavailableError(f"the server answered {status}")
        except UnavailableError as error:
            asked_s = error.pause_seconds if isinstance(error, BusyError) else 0
            self.outage, wait_s = str(error), max(asked_s, self._backoff.next_s())
            _log.warning("the webhook failed", reason=self.outage, retry_in_s=wait_s)
            return wait_s
        ledger.note_posted(raised)
        self.outage = None
        self._backoff.reset()
        return self._interval_s


def slack_message(log: AlertLog) -> bytes:
    """The alerts not yet posted. Each alert rule gets a line before any gets a second."""
    waiting = log.raised - log.posted
    alerts = log.recent[-waiting:]
    names = [alert.name for alert in alerts]
    places = {alert.id: names[:index].count(alert.name) for index, alert in enumerate(alerts)}
    shown = sorted(alerts, key=lambda alert: places[alert.id])[:ALERTS_PER_MESSAGE]
    lines = [f"• *{alert.name}*: {alert.describe('`{}`'.format)}" for alert in shown]
    if waiting > len(shown):
        lines.append(f"…and {waiting - len(shown):,} more, all in the alerts topic.")
    title = f"stream-sds: {waiting:,} {'alert' if waiting == 1 else 'alerts'}"
    # Slack's mentions and links all begin with `<`.
    return msgspec.json.encode({"text": html.escape("\n".join([title, *lines]), quote=False)})
