import time

import pytest

from tests.support.replay import refusal
from tests.support.service import pipeline, service_config

DAY_MS = 86_400_000


@pytest.fixture(scope="module")
def config(broker):
    source = broker.topic("raw", 2, {"retention.ms": str(DAY_MS)})
    now_ms = int(time.time() * 1000)
    # The newer record keeps the broker from deleting the segment.
    times = [now_ms - 2 * DAY_MS, now_ms]
    broker.produce(source, [{"value": b"old", "partition": 0, "timestamp": ms} for ms in times])
    routes = [
        {"sink": {"topic": "archive"}, "raw": True, "final": False},
        {"when": "a:b", "sink": {"topic": "some"}},
        {"sink": {"topic": "rest"}},
    ]
    logs = pipeline(source, "rest", routes=routes, filter_sink={"topic": "dropped"})
    return service_config(broker, {"logs": logs})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--into {source}", "is a source"),
        ("--into some --topic some", "is a source"),
        ("--into {source} --topic rest", "is a source"),
        ("--into rest", "is a sink"),
        ("--into archive", "is a sink"),
        ("--into dropped", "is a sink"),
        ("--into some --dead-letters", "is a sink"),
        ("--into {group}.dead-letters", "service's own"),
        ("--into a/b", "is not a topic name"),
        ("", "does not exist. Create it, or add --create-topics"),
        ("--create-topics", "would at once expire records from"),
        ("--rules pin", "this source is not scrubbed"),
        ("--rules pin --topic archive", "this source is not scrubbed"),
        ("--rules pim --topic rest", "no scan step has a rule 'pim'"),
        ("--topic missing", "missing does not exist"),
        ("--route nowhere", "unknown route"),
        ("--from yesterday", "is not a time"),
        ("--from 1h --to 2h", "--from must come before --to"),
        ("--from 9 --to 3", "--from must come before --to"),
        ("--to 1767225600000", "If it is a time"),
        ("--from 20260131", "If it is a time"),
        ("--partitions 2", "has no partition 2"),
        ("--partitions a", "takes numbers"),
        ("--follow --to 1h", "do not go with"),
        ("--id a/b", "An --id is"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(broker, tmp_path, config, arguments, message):
    (source,) = config["pipelines"]["logs"]["source"]["topics"]
    group = config["group"]
    arguments = arguments.format(source=source, group=group).split()
    usual = ["--id", "x", "--into", f"{group}-new", "--route", "rest"]

    assert message in refusal(tmp_path, config, "replay", *usual, *arguments)
    assert not [t for t in broker.admin.list_topics(timeout=60).topics if t.startswith(group)]


def test_routes_are_never_merged(tmp_path, config):
    message = refusal(tmp_path, config, "replay", "--id", "x", "--into", "new")
    assert "name one with --route: archive, some, rest" in message


@pytest.mark.parametrize(
    "setting",
    [
        f"retention.ms={DAY_MS}",
        "retention.bytes=1",
        f"message.timestamp.before.max.ms={DAY_MS}",
        "message.timestamp.type=LogAppendTime",
    ],
)
def test_a_target_that_would_lose_history_is_refused(broker, tmp_path, config, setting):
    target = broker.topic("new", settings=dict([setting.split("=")]))
    arguments = ["--id", "x", "--into", target, "--route", "rest"]
    assert setting in refusal(tmp_path, config, "replay", *arguments)
