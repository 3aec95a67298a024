import json
import time
from datetime import UTC, datetime
from functools import partial

from confluent_kafka import TopicPartition
from confluent_kafka.admin import ConfigResource

from stream_sds.keyring import Keyring
from stream_sds.runtime.dead_letters import open_dead_letter
from tests.support.broker import wait_until
from tests.support.replay import (
    commit,
    invoke,
    refusal,
    replay,
    report_of,
    rule,
    scan,
    start_replay,
)
from tests.support.service import SECRET, catch_up, dead_letter_topic, pipeline, service_config

HOUR_MS = 3_600_000


def now_ms():
    return int(time.time() * 1000)


def iso(time_ms):
    return datetime.fromtimestamp(time_ms / 1000, UTC).isoformat()


def in_order(broker, topic):
    return sorted(broker.read(topic), key=lambda message: message.partition())


def settings_of(broker, topic):
    (answer,) = broker.admin.describe_configs([ConfigResource("topic", topic)]).values()
    return {name: entry.value for name, entry in answer.result().items()}


def delete_before(broker, topic, offset):
    (answer,) = broker.admin.delete_records([TopicPartition(topic, 0, offset)]).values()
    answer.result()


def test_one_route_is_rebuilt_whole_and_nothing_live_is_touched(broker, tmp_path):
    source = broker.topic("raw", 3, {"retention.ms": "999999999", "max.message.bytes": "555555"})
    live = archive, billing, clean, dropped = [broker.topic() for _ in range(4)]
    target, then = broker.name("new"), now_ms() - HOUR_MS
    headers = [("a", b"1"), ("a", b"2"), ("none", None)]
    producer = broker.producer(**{"transactional.id": broker.name("upstream")})
    producer.init_transactions(60)
    producer.begin_transaction()
    for age, value in enumerate([b'{"n": 1.50}', None, b'{"pin":"PIN12"}', b"\0"]):
        producer.produce(source, value, b"k", partition=2, timestamp=then - age, headers=headers)
    for value in (b'{"service":"billing"}', b'{"level":"debug"}'):
        producer.produce(source, value, partition=0)
    producer.commit_transaction()
    producer.begin_transaction()
    producer.produce(source, b"aborted", partition=0)
    producer.flush()
    producer.abort_transaction()
    wait_until(lambda: broker.is_settled(source), "the markers")
    routes = [
        {"sink": {"topic": archive}, "raw": True, "final": False},
        {"when": "service:billing", "sink": {"topic": billing}},
        {"name": "rest", "sink": {"topic": clean}},
    ]
    policy = {"filter": {"drop": [{"name": "debug", "when": "level:debug"}]}}
    logs = pipeline(source, clean, routes=routes, filter_sink={"topic": dropped})
    config = service_config(broker, {"logs": logs}, policy | scan(rule("pin", r"PIN\d+")))
    arguments = ["--id", "one", "--into", target, "--route", "rest", "--create-topics"]

    trial = json.loads(invoke(tmp_path, config, "replay", *arguments, "--dry-run", "--json").stdout)
    assert trial["findings"] == [
        {"rule": "pin", "field": "pin", "matches": 1, "first": f"{source}/2@2"}
    ]
    assert (trial["records_out"], trial["changed"], trial["dead_letters"]) == (3, 1, 1)
    topics = broker.admin.list_topics(timeout=60).topics
    assert not [name for name in topics if name == target or name.startswith(config["group"])]

    report = replay(tmp_path, config, *arguments)

    assert (report["records_in"], report["records_out"], report["discarded"]) == (6, 3, 2)
    assert report["matches"] == [{"rule": "pin", "matches": 1}]
    assert [
        (m.value(), m.key(), m.partition(), m.timestamp()[1], m.headers())
        for m in broker.read(target)
    ] == [
        (value, b"k", 2, then - age, headers)
        for age, value in enumerate([b'{"n": 1.50}', None, b'{"pin":"[REDACTED:pin]"}'])
    ]
    assert broker.partitions(target) == [0, 1, 2]
    assert settings_of(broker, target) == settings_of(broker, source)
    assert not any(offset for topic in live for offset in broker.end_offsets(topic).values())
    assert broker.committed(config["group"], source) == {}
    (letter,) = broker.values(dead_letter_topic(config))
    assert open_dead_letter(Keyring.from_secret(SECRET), letter).pipeline == "logs@one"

    # It stays finished although the source grows and Kafka forgets the replay's group.
    broker.produce(source, [b"later"])
    broker.admin.delete_consumer_groups([report["group"]])[report["group"]].result()
    ends = broker.end_offsets(target)
    again = invoke(tmp_path, config, "replay", *arguments)
    assert (again.exit_code, "finished" in again.stdout) == (0, True)
    assert broker.end_offsets(target) == ends

    other_rules = config | {"policies": {"scrub": policy | scan(rule("pin", r"PIN\d"))}}
    assert "policy or library rules: was" in refusal(tmp_path, other_rules, "replay", *arguments)
    assert "bounds: was" in refusal(tmp_path, config, "replay", *arguments, "--from", "7d")
    assert "target: was" in refusal(tmp_path, config, "replay", *arguments, "--into", "other")
    assert "secret: was" in refusal(tmp_path, config, "replay", *arguments, secret="x" + SECRET)
    assert invoke(tmp_path, config, "verify", target).exit_code == 0


def test_a_killed_replay_is_resumed_and_shared_within_its_first_bounds(broker, tmp_path):
    source, target = broker.topic("raw", 4), broker.topic("new", 4)
    values = [b"%05d PIN1" % number for number in range(20_000)]
    broker.produce(source, ({"value": v, "partition": n % 4} for n, v in enumerate(values)))
    config = service_config(broker, {"logs": pipeline(source, broker.name("clean"))})
    arguments = ["--id", "shared", "--into", target, "--from", "1h"]
    group = f"{config['group']}.replay.shared"

    def progress():
        return sum(broker.committed(group, source).values())

    with start_replay(tmp_path, config, *arguments, "--rate", "50") as first:
        first.wait_until(progress, "a commit")
    broker.produce(source, [b"after the first start"] * 100)
    started_at, done_before = time.monotonic(), progress()
    with (
        start_replay(tmp_path, config, *arguments, "--rate", "50") as one,
        start_replay(tmp_path, config, *arguments, "--rate", "50") as other,
    ):
        for each in (one, other):
            each.wait_for_log("partitions assigned")
        before = broker.committed(group, source)

        def have_both_gone_on():
            moved = {
                f"{source}/{p}" for p, _ in broker.committed(group, source).items() - before.items()
            }
            shares = [set(s.logs("partitions assigned")[-1]["partitions"]) for s in (one, other)]
            return all(moved & share for share in shares)

        one.wait_until(have_both_gone_on, "progress in both processes")
        assert progress() - done_before <= 50 * (time.monotonic() - started_at) + 20
        one.process.terminate()
        other.process.terminate()
        assert {report_of(each, exit_code=1)["status"] for each in (one, other)} == {"stopped"}
    report = replay(tmp_path, config, *arguments)

    assert 0 < report["records_in"] < len(values)
    assert [m.value()[:5] for m in in_order(broker, target)] == [
        value[:5] for partition in range(4) for value in values[partition::4]
    ]


def test_bounds_choose_records_by_time_in_any_order_and_by_offset(broker, tmp_path):
    source, now = broker.topic("raw", 2), now_ms()
    ages = [9, 5, 1, 4, 8, 3, 0]
    broker.produce(
        source,
        [
            {"value": b"PIN%d" % age, "partition": p, "timestamp": now - age * HOUR_MS}
            for age in ages
            for p in (0, 1)
        ],
    )
    config = service_config(broker, {"logs": pipeline(source, "clean")})

    def count(*bounds):
        result = invoke(tmp_path, config, "replay", "--dry-run", "--json", *bounds)
        return json.loads(result.stdout)["records_in"]

    assert count() == 14
    assert count("--from", "6h") == 10
    assert count("--from", "2", "--to", "5") == 6
    assert count("--from", "1:4") == 3
    assert count("--to", "0:2,1:99") == 9
    assert count("--from", iso(now + HOUR_MS)) == 0

    target = broker.topic("new", 2)
    bounds = ["--from", iso(now - 5 * HOUR_MS), "--to", iso(now - HOUR_MS), "--partitions", "1"]
    replay(tmp_path, config, "--id", "some", "--into", target, *bounds)
    found = [(m.partition(), (now - m.timestamp()[1]) // HOUR_MS) for m in broker.read(target)]
    assert found == [(1, 5), (1, 4), (1, 3)]


def test_named_rules_alone_reach_a_scrubbed_topic_and_its_readers_move_once(broker, tmp_path):
    clean, target = broker.topic("clean"), broker.topic("new")
    stamped = [("stream-sds-fingerprint", b"old"), ("a", b"1")]
    broker.produce(clean, [{"value": b"id 4711 PIN1", "headers": stamped}] * 50)
    policy = scan(rule("id", r"\d{4}", on_match="hash"), rule("pin", r"PIN\d"))
    policy["filter"] = {"sample": [{"when": "*", "keep_percent": 10}]}
    config = service_config(broker, {"a": pipeline("raw", clean)}, policy, stamp_fingerprint=True)

    arguments = ["--id", "pins", "--into", target, "--topic", clean, "--rules", "pin"]
    report = replay(tmp_path, config, *arguments)

    headers = [("a", b"1"), ("stream-sds-fingerprint", report["fingerprint"].encode())]
    found = [(message.value(), message.headers()) for message in broker.read(target)]
    assert found == [(b"id 4711 [REDACTED:pin]", headers)] * 50

    reader = broker.name("reader")
    commit(broker, reader, clean, {0: 20})
    translate = partial(invoke, tmp_path, config, "replay", *arguments, "--translate-group", reader)
    translate()
    assert broker.committed(reader, target) == {0: broker.read(target)[19].offset() + 1}
    commit(broker, reader, target, {0: 40})
    assert translate().exit_code == 0
    assert broker.committed(reader, target) == {0: 40}


def test_dead_letters_reach_the_live_sink_just_once_when_the_cause_is_fixed(broker, tmp_path):
    source, sink, then = broker.topic("raw", 2), broker.topic("clean", 2), now_ms() - HOUR_MS
    record = {"value": b"PIN1", "key": b"k", "partition": 1, "timestamp": then}
    broker.produce(source, [record | {"headers": [("a", b"1")]}, record | {"value": b"{}"}])
    masking = {"processors": [{"mask": [{"field": "a", "method": "remove"}]}]}
    strict = {"topics": [source], "format": "json"}
    pipelines = {"logs": pipeline(strict, sink), "other": pipeline(strict, broker.topic())}
    config = service_config(broker, pipelines)
    for name in pipelines:
        pipelines[name]["policies"] = ["masking"]
    config["policies"]["masking"] = masking
    catch_up(tmp_path, config)
    assert len(broker.read(dead_letter_topic(config))) == 2

    pipelines["logs"] = pipeline(source, sink)
    arguments = ["--pipeline", "logs", "--into", sink, "--dead-letters"]
    replay(tmp_path, config, *arguments, "--id", "fix")
    assert invoke(tmp_path, config, "replay", *arguments, "--id", "another").exit_code == 0

    found = [(m.value(), m.partition(), m.timestamp()[1], m.headers()) for m in broker.read(sink)]
    assert found == [(b"{}", 1, then, None), (b"[REDACTED:pin]", 1, then, [("a", b"1")])]


def test_a_paused_replay_names_what_it_has_lost(broker, tmp_path):
    source, target = broker.topic("raw"), broker.topic("new")
    broker.produce(source, [b"%d" % number for number in range(1000)])
    config = service_config(broker, {"logs": pipeline(source, "clean")})
    arguments = ["--id", "paused", "--into", target]
    with start_replay(tmp_path, config, *arguments, "--rate", "5") as service:
        service.wait_until(lambda: broker.values(target), "a commit")
        service.process.terminate()
        report = report_of(service, exit_code=1)
    done = report["partitions"][0]["at"]

    group = report["group"]
    broker.admin.delete_consumer_groups([group])[group].result()
    assert "have expired or were deleted" in refusal(tmp_path, config, "replay", *arguments)
    commit(broker, group, source, {0: done})

    delete_before(broker, source, 990)
    assert f"offsets {done} to 989 expired" in refusal(tmp_path, config, "replay", *arguments)
    replay(tmp_path, config, *arguments, "--accept-gap")
    assert list(map(int, broker.values(target))) == [*range(done), *range(990, 1000)]
