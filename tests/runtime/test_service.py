import json
import socket
import threading
import time

import psutil
import pytest
from confluent_kafka import TopicPartition

from stream_sds.keyring import Keyring
from tests.support.broker import wait_until
from tests.support.service import (
    Service,
    catch_up,
    dead_letters,
    has_ended,
    pipeline,
    service_config,
)


def test_records_keep_all_but_their_findings(broker, tmp_path):
    source, same, other = broker.topic("raw", 3), broker.name("same"), broker.topic("other", 5)
    headers = [("a", b"1"), ("a", b"2"), ("none", None)]
    records = [
        {
            "value": b'{"n": 1.50}',
            "key": b"k",
            "partition": 2,
            "timestamp": 1234,
            "headers": headers,
        },
        {"value": None, "key": b"k", "partition": 2, "timestamp": 1235},
        {"value": b"", "key": b"k", "partition": 2, "timestamp": 1236},
    ]
    broker.produce(source, [*records, {"value": b"my PIN1234", "key": b"j", "partition": 0}])
    config = service_config(broker, {"a": pipeline(source, same), "b": pipeline(source, other)})

    service = catch_up(tmp_path, config, "--create-topics")

    def parts(message):
        return message.value(), message.key(), message.timestamp(), message.headers()

    def of_key(topic, key=b"k"):
        return [message for message in broker.read(topic) if message.key() == key]

    java_hashed = broker.topic("hashed", 5)
    broker.produce(java_hashed, [{"key": b"k"}])
    for sink, partition in ((same, 2), (other, broker.read(java_hashed)[0].partition())):
        assert list(map(parts, of_key(sink))) == list(map(parts, of_key(source)))
        assert {message.partition() for message in of_key(sink)} == {partition}
        assert [b"1234" in message.value() for message in of_key(sink, b"j")] == [False]
    assert [entry["records"] for entry in service.logs("backlog")] == [4, 4]
    assert service.logs("caught up")[0]["records_out"] == 8


def test_a_transactional_source_ends_and_its_aborted_records_stay_out(broker, tmp_path):
    source, sink = broker.topic("raw", 2), broker.topic()
    producer = broker.producer(**{"transactional.id": broker.name("upstream")})
    producer.init_transactions(60)
    for value, end in ((b"yes", producer.commit_transaction), (b"no", producer.abort_transaction)):
        producer.begin_transaction()
        producer.produce(source, value, partition=0)
        producer.flush()
        end()
    config = service_config(
        broker, {"p": pipeline(source, sink)}, kafka={"group.protocol": "consumer"}
    )

    catch_up(tmp_path, config)

    assert broker.values(sink) == [b"yes"]
    assert broker.committed(config["group"], source) == {0: 4, 1: 0}


def test_records_that_a_sink_cannot_take_become_dead_letters(broker, tmp_path):
    source = broker.topic(settings={"message.timestamp.after.max.ms": str(10**12)})
    sink = broker.topic(settings={"max.message.bytes": "5000", "cleanup.policy": "compact"})
    tomorrow_ms = int(time.time() + 86_400) * 1000
    noise = Keyring.generate().seal(bytes(6000), "noise").hex().encode()
    bad = [
        {"key": b"k", "value": b"PIN1 " * 900},
        {"value": b"no key"},
        {"key": b"k", "value": b"early", "timestamp": tomorrow_ms},
        {"key": b"k", "value": b"binary\0"},
        {"key": b"k", "value": b"only the broker finds this one", "headers": [("h", noise)]},
    ]
    good = [{"key": b"%d" % number, "value": noise[number:][:1000]} for number in range(20)]
    broker.produce(source, [*good[:10], *bad[:4]])
    config = service_config(broker, {"p": pipeline(source, sink)})

    with Service(tmp_path, config) as service:
        broker.wait_for(sink, 10)
        broker.produce(source, [*good[10:15], bad[4], *good[15:]])
        service.wait_until(lambda: broker.committed(config["group"], source) == {0: 25}, "the end")

    assert broker.values(sink) == [record["value"] for record in good]
    letters = dead_letters(broker, config)
    assert [letter.original.value for letter in letters] == [record["value"] for record in bad]
    reasons = ("exceed the 5000", "has no key", "too far ahead", "NUL", "MSG_SIZE_TOO_LARGE")
    for letter, reason in zip(letters, reasons, strict=True):
        assert reason in letter.reason


def test_a_pipeline_that_fails_or_whose_sink_is_down_holds_no_other_back(broker, tmp_path):
    binary, held, healthy, sink = (broker.topic() for _ in range(4))
    broker.produce(binary, [b"\0"] * 3000)
    broker.produce(held, [b'{"n":%d}' % number for number in range(100)])
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        tcp = {"tcp": {"host": "127.0.0.1", "port": server.getsockname()[1]}}
        pipelines = {
            "binary": pipeline(binary, sink),
            "held": pipeline(held, tcp),
            "healthy": pipeline(healthy, sink),
        }
        config = service_config(broker, pipelines)
        with Service(tmp_path, config) as service:
            assert "NUL" in service.wait_for_log("paused")["reason"]
            service.wait_for_log("sink is down; holding records back")
            broker.produce(healthy, [b"fine"])
            assert [message.value() for message in broker.wait_for(sink, 1)] == [b"fine"]
            assert broker.committed(config["group"], held) == {}

            lines = []
            server.listen()
            threading.Thread(target=receive_lines, args=(server, lines), daemon=True).start()
            service.wait_until(
                lambda: broker.committed(config["group"], held) == {0: 100}, "the end"
            )
            wait_until(lambda: len(lines) >= 100)

    assert [json.loads(line)["n"] for line in lines] == list(range(100))
    assert len(dead_letters(broker, config)) < 200


def receive_lines(server, lines):
    while len(lines) < 100:
        with server.accept()[0] as link, link.makefile("rb") as stream:
            for line in stream:
                lines.append(line)


def test_each_kind_of_start_and_a_pattern_that_gains_a_topic(broker, tmp_path):
    stem, other_group = broker.name("tenant"), broker.name("other")
    starts = {"latest": "latest", "time": "2020-01-01T00:00:00Z", "group": {"group": other_group}}
    sources = {name: broker.topic(name) for name in starts}
    sinks = {name: broker.topic() for name in (*starts, "pattern")}
    years = {b"2001": 10**12, b"2023": 17 * 10**11, b"2026": 178 * 10**10}
    for topic in sources.values():
        broker.produce(topic, [{"value": value, "timestamp": ms} for value, ms in years.items()])
    consumer = broker.consumer(**{"group.id": other_group})
    consumer.commit(offsets=[TopicPartition(sources["group"], 0, 2)], asynchronous=False)
    consumer.close()
    broker.produce(broker.topic(name=f"{stem}.1x"), [b"matches only in part"])
    pipelines = {
        n: pipeline({"topics": [sources[n]], "start": starts[n]}, sinks[n]) for n in starts
    }
    pipelines["pattern"] = pipeline({"pattern": stem + r"\.\d"}, sinks["pattern"])
    config = service_config(broker, pipelines, kafka={"topic.metadata.refresh.interval.ms": 500})

    with Service(tmp_path, config) as service:
        service.wait_for_log("partitions assigned")
        broker.produce(broker.topic(name=f"{stem}.1"), [b"new"])
        broker.produce(sources["latest"], [b"new"])
        for sink in sinks.values():
            broker.wait_for(sink, 1)

    assert {name: broker.values(sink) for name, sink in sinks.items()} == {
        "latest": [b"new"],
        "time": [b"2023", b"2026"],
        "group": [b"2026"],
        "pattern": [b"new"],
    }


def test_expired_offsets_stop_the_service_until_the_gap_is_accepted(broker, tmp_path):
    source, sink = broker.topic(), broker.topic()
    config = service_config(broker, {"p": pipeline(source, sink)})
    broker.produce(source, [b"%d" % number for number in range(6)])
    consumer = broker.consumer(**{"group.id": config["group"]})
    consumer.commit(offsets=[TopicPartition(source, 0, 1, "another secret")], asynchronous=False)
    consumer.close()
    for deletion in broker.admin.delete_records([TopicPartition(source, 0, 4)]).values():
        deletion.result()

    refusal = catch_up(tmp_path, config, exit_code=1).output
    assert "offsets 1 to 3 expired" in refusal
    assert f"--accept-gap {source}" in refusal
    assert "pseudonyms will change" in refusal

    catch_up(tmp_path, config, "--accept-gap", source)
    assert broker.values(sink) == [b"4", b"5"]


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_workers_end_with_their_supervisor(broker, tmp_path, end):
    source, sink = broker.topic(), broker.topic()
    broker.produce(source, [b"in hand"])
    config = service_config(broker, {"p": pipeline(source, sink)})
    with Service(tmp_path, config) as service:
        broker.wait_for(sink, 1)
        worker = psutil.Process(service.worker_pids()[0])
        if (core := service.logs("worker started")[0]["core"]) is not None:
            assert worker.cpu_affinity() == [core]
        getattr(service.process, end)()
        assert service.wait() == {"terminate": 0, "kill": -9}[end]
        wait_until(lambda: has_ended(worker), "the worker to end")


def test_a_record_larger_than_a_fetch_and_the_producers_queue_passes(broker, tmp_path):
    source, sink = (broker.topic(settings={"max.message.bytes": 8 << 20}) for _ in range(2))
    values = [b"small", b"large " * 500_000, b"small"]
    broker.produce(source, values, **{"message.max.bytes": 8 << 20})
    config = service_config(broker, {"logs": pipeline(source, sink)})
    config["kafka"] |= {"fetch.max.bytes": 100_000, "queue.buffering.max.kbytes": 1000}
    catch_up(tmp_path, config)
    assert broker.values(sink) == values
