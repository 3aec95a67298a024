"""From an unknown topic to an alert, with the commands of docs/discover.md and docs/monitor.md."""

import json

import yaml
from click.testing import CliRunner
from playwright.sync_api import expect

from stream_sds.cli import main
from tests.support.monitor import MonitorProcess
from tests.support.receivers import HttpReceiver
from tests.support.service import catch_up

ALERTS = """
monitor:
  webhook: {url: "${SLACK_WEBHOOK_URL:-}"}
"""


def test_discover_preview_run_and_see_the_findings_and_an_alert(broker, tmp_path, page):
    topic = broker.topic("signups", partitions=2)
    events = [
        {"service": "accounts", "user": {"email": f"ann{n}@example.com"}, "note": "welcome"}
        for n in range(40)
    ]
    events[7] |= {"service": "billing", "note": "paid by 4242 4242 4242 4242"}
    broker.produce(topic, [json.dumps(event).encode() for event in events])

    suggested = CliRunner().invoke(
        main, ["discover", "-b", broker.bootstrap, "--topic", topic, "--suggest"]
    )
    assert suggested.exit_code == 0, suggested.output
    file = tmp_path / "sds.yaml"
    file.write_text(suggested.stdout + ALERTS)
    previewed = CliRunner().invoke(main, ["preview", "-c", str(file)])
    assert previewed.exit_code == 0, previewed.output
    assert "[REDACTED" in previewed.stdout

    config = yaml.safe_load(file.read_text()) | {"group": broker.name("journey")}
    catch_up(tmp_path, config, "--create-topics", "--workers", "1")
    assert len(broker.values(f"{topic}.clean")) == 40

    with HttpReceiver() as slack:
        environment = {"SLACK_WEBHOOK_URL": slack.url}
        with MonitorProcess(tmp_path, config, environment=environment) as monitor:
            report = monitor.report(lambda report: report["total"] >= 41)
            page.goto(monitor.url)
            expect(page.locator("#totals dd").first).to_have_text("41")
            card_row = page.locator("#findings tr", has_text="credit-card")
            expect(card_row).to_contain_text("billing")
            monitor.wait_until(lambda: slack.requests, "a message")
            broker.wait_for(f"{config['group']}.alerts", 2)

    assert "first seen in field `user.email`" in json.loads(slack.requests[0].body)["text"]
    (card,) = (each for each in report["findings"] if each["rule"] == "credit-card")
    source = {(m.partition(), m.offset()): m.value() for m in broker.read(topic)}
    assert b"4242 4242" in source[card["sample"]["partition"], card["sample"]["offset"]]
    published = [broker.values(f"{config['group']}.{name}") for name in ("findings", "alerts")]
    everything = repr([published, report, slack.requests[0].body, monitor.output])
    assert "example.com" not in everything
    assert "4242 4242" not in everything
