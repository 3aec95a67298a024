import asyncio
import json

from structlog.testing import capture_logs

from stream_sds.config.monitor import Webhook
from stream_sds.monitor.webhook import Poster, slack_message
from stream_sds.monitor.windows import now_ms
from tests.support.monitor import findings_record, found, ledger_for
from tests.support.receivers import HttpReceiver


def test_a_failed_message_is_tried_again_later_and_then_never():
    answers = [500, (429, {"Retry-After": "30"}), 400, 200]
    receiver, ledger = HttpReceiver(lambda _: answers.pop(0)), ledger_for()
    poster = Poster(Webhook(receiver.url))
    ledger.count(findings_record(found()), 0, now_ms())
    with capture_logs() as logs:
        waits_s = [asyncio.run(poster.post(ledger))]
        with receiver:
            waits_s += [asyncio.run(poster.post(ledger)) for _ in range(3)]
            assert (ledger.log.posted, poster.outage) == (0, "the server answered 400")
            waits_s += [asyncio.run(poster.post(ledger))]
    assert waits_s == [1, 2, 30, 8, 60]
    assert (ledger.log.posted, poster.outage) == (1, None)
    assert receiver.requests[-1].headers["Content-Type"] == "application/json"
    assert json.loads(receiver.requests[-1].body) == {
        "text": "stream-sds: 1 alert\n• *New finding*: "
        "`email` first seen in field `message` of `logs.raw`, service `cart`"
    }
    assert "/ingest" not in repr(logs)


def test_many_alerts_share_one_short_message_that_pings_nobody():
    ledger = ledger_for("{alerts: [{name: new, first_seen: true}, {name: many, threshold: 300}]}")
    findings = [found(field=f"f{n}", service="<!channel>") for n in range(300)]
    ledger.count(findings_record(*findings), 0, now_ms())
    lines = json.loads(slack_message(ledger.log))["text"].splitlines()
    assert len(lines) == 12
    assert lines[1].endswith("`&lt;!channel&gt;`")
    assert lines[2] == "• *many*: 300 findings within 5 min"
    assert lines[-1] == "…and 291 more, all in the alerts topic."
