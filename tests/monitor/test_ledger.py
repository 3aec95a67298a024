import random
from collections import defaultdict

import pytest
from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.errors import ConfigError
from stream_sds.keyring import SECRET_VARIABLE
from stream_sds.monitor import alerts
from stream_sds.monitor.report import report
from stream_sds.monitor.windows import HOUR_MS, MAX_SUMS_PER_WINDOW, MINUTE_MS
from tests.support.monitor import findings_record, found, ledger_for

NOON = 1_800_014_400_000
SPIKE = "{alerts: [{name: spike, threshold: 10, by: [service], when: '-rule:ipv4', %s}]}"


def feed(ledger, *records, first=0):
    """Each record is its minutes past noon, and its findings. Gives the new alerts' texts."""
    for offset, (minutes, *findings) in enumerate(records, first):
        time_ms = NOON + int(minutes * MINUTE_MS)
        ledger.count(findings_record(*findings, time_ms=time_ms), offset, time_ms)
    return [alert.describe() for alert in ledger.take_unsaved().alerts]


def test_a_threshold_fires_once_per_group_and_then_stays_quiet():
    ledger = ledger_for(SPIKE % "quiet_minutes: 30")
    assert feed(
        ledger,
        (0, found(count=9), found("ipv4", 50), found(count=9, service="other")),
        (5, found(count=9)),
        (6, found("ssn", 2)),
        (7, found(count=500)),
        (20, found(count=500), found(count=10, service="other")),
        (36, found(count=12)),
    ) == [
        "11 findings within 5 min, service cart",
        "10 findings within 5 min, service other",
        "12 findings within 5 min, service cart",
    ]


def test_without_a_quiet_time_a_threshold_fires_once_per_window_and_takes_late_findings():
    ledger = ledger_for(SPIKE % "quiet_minutes: 0")
    records = [
        (4, found(count=9)),
        (5, found()),
        (4.9, found()),
        (4.95, found()),
        (6, found(count=9)),
    ]
    assert feed(ledger, *records) == ["10 findings within 5 min, service cart"] * 2


def test_by_default_a_rule_alerts_the_first_time_that_it_fires_in_a_field():
    records = [(0, found()), (1, found(service="b"), found(field="to")), (9999, found())]
    assert feed(ledger_for(), *records) == [
        "email first seen in field message of logs.raw, service cart",
        "email first seen in field to of logs.raw, service cart",
    ]


def test_endless_new_fields_fill_neither_the_tables_nor_the_alerts(monkeypatch):
    monkeypatch.setattr(alerts, "MAX_GROUPS", 20)
    ledger = ledger_for()
    assert len(feed(ledger, (0, *(found(field=f"f{n}") for n in range(3000))))) == 21
    (window,) = ledger.timelines["hours"].windows.values()
    assert len(window.sums) == MAX_SUMS_PER_WINDOW + 1
    assert report(ledger, "1h", {}, NOON).total == 3000


def test_ranges_and_filters_choose_what_is_reported_and_old_windows_go():
    ledger = ledger_for()
    days = [(-24 * 60 * age, found(count=1000)) for age in (8, 6)]
    feed(ledger, *days, (-90, found(count=100)), (-3, found(count=10)), (0, found("ssn")))
    assert [report(ledger, span, {}, NOON).total for span in ("1h", "24h", "7d")] == [11, 111, 1111]
    emails = report(ledger, "1h", {"rule": "email", "service": "cart"}, NOON)
    assert [point.count for point in emails.series[-4:]] == [10, 0, 0, 0]
    assert min(ledger.timelines["hours"].windows) == NOON - 6 * 24 * HOUR_MS


def test_findings_count_in_a_topic_that_was_made_afresh():
    ledger = ledger_for()
    feed(ledger, (0, found()), first=500)
    feed(ledger, (0.1, found()), (0.1, found()))
    assert report(ledger, "1h", {}, NOON).total == 3


@pytest.mark.parametrize("seed", range(20))
def test_whichever_writes_a_crash_cuts_off_counts_and_alerts_come_out_the_same(seed):
    chance = random.Random(seed)
    config = "{alerts: [{name: a, threshold: 30, quiet_minutes: 0}, {name: b, first_seen: true}]}"
    values = [
        findings_record(found(f"r{chance.randrange(9)}", 1 + n % 7), time_ms=NOON + n * 20_000)
        for n in range(80)
    ]
    now_ms, unbroken = NOON + 30 * MINUTE_MS, ledger_for(config)
    for offset, value in enumerate(values):
        unbroken.count(value, offset, now_ms)

    tables, committed = defaultdict(dict), 0
    while committed < len(values):
        ledger = ledger_for(config)
        ledger.restore(tables)
        for offset in range(committed, len(values))[: chance.randint(1, 15)]:
            ledger.count(values[offset], offset, now_ms)
        unsaved = ledger.take_unsaved()
        writes = unsaved.log + chance.sample(unsaved.changes, len(unsaved.changes))
        if chance.random() < 0.6:
            writes = writes[: chance.randint(0, len(writes))]
        else:
            committed = unsaved.next_offset
        for change in writes:
            tables[change.table][change.key] = change.value

    for span in ("1h", "24h"):
        assert report(ledger, span, {}, now_ms) == report(unbroken, span, {}, now_ms)


def test_version_1_of_the_tables_still_opens():
    sums = (
        b'{"pipeline":"logs","topic":"logs.raw","rule":"email","service":"cart",'
        b'"field":"message","count":4,"sample":{"partition":0,"offset":7}}'
    )
    mark = b'"mark":{"offset":5,"time_ms":1800014400000},"version":1}'
    window = b'{"start_ms":1800014400000,"sums":[%b],%b' % (sums, mark)
    log = (
        b'{"recent":[{"version":1,"id":"00","name":"New finding","time_ms":1800014400000,'
        b'"labels":{},"count":4,"window_minutes":null,"latest":%b}],'
        b'"raised":1,"posted":1,"version":1}' % sums
    )
    memory = b'{"seen":["89000d41a44a6d6b"],"counts":{},"quiet_until_ms":{},%b' % mark
    ledger = ledger_for()
    stored = {"log": log, "New finding/first/topic/rule/field": memory}
    ledger.restore({"minutes": {0: window}, "hours": {}, "alerts": stored})
    assert feed(ledger, (0, found(count=4)), (0, found()), first=5) == []
    restored = report(ledger, "1h", {}, NOON)
    assert (restored.total, len(restored.alerts)) == (5, 1)


@pytest.mark.parametrize(
    ("monitor", "problem"),
    [
        ("{alerts: [{name: a}]}", "alerts[0]: an alert needs either"),
        ("{alerts: [{name: a, threshold: 1}, {name: a, threshold: 2}]}", "the same name"),
        ("{alerts: [{name: a, threshold: 1, by: [host]}]}", "alerts[0].by[0]"),
        ("{webhook: {url: 'hooks/s3cret'}}", "webhook.url: write a URL"),
    ],
)
def test_a_fault_in_the_section_is_named(monitor, problem):
    with pytest.raises(ConfigError) as error:
        ledger_for(monitor)
    assert problem in str(error.value)
    assert "s3cret" not in str(error.value)


@pytest.mark.parametrize("command", ["check", "monitor"])
def test_a_broken_condition_is_refused_before_any_connection(command, tmp_path):
    file = tmp_path / "sds.yaml"
    file.write_text("monitor: {alerts: [{name: a, threshold: 1, when: 'rule:('}]}")
    result = CliRunner().invoke(main, [command, "-c", str(file)])
    assert result.exit_code == 1
    assert "monitor.alerts[0].when" in result.output


@pytest.mark.parametrize("command", ["check", "run"])
def test_a_service_field_must_name_one_field(command, tmp_path):
    file = tmp_path / "sds.yaml"
    file.write_text(
        "monitor: {service_fields: ['*.name']}\n"
        "pipelines: {p: {source: {topics: [a]}, routes: [{sink: {topic: b}, raw: true}]}}"
    )
    result = CliRunner().invoke(main, [command, "-c", str(file)], env={SECRET_VARIABLE: "s" * 32})
    assert result.exit_code == 1
    assert "monitor.service_fields[0]: name one field" in result.output
