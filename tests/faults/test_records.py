"""Records that cannot be handled or written, and sources that are not plain."""

import socket
import struct
import time
from itertools import islice

import pytest
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy
from confluent_kafka import TopicPartition
from confluent_kafka.admin import AlterConfigOpType, ConfigEntry, ConfigResource, ResourceType
from msgspec.structs import replace

from stream_sds.synthetic import generate_events
from tests.faults.rig import sabotaged
from tests.support.oracle import Oracle, event_id
from tests.support.scenario import SCRUB_PLANTED, Scenario
from tests.support.service import (
    Service,
    catch_up,
    dead_letter_topic,
    dead_letters,
    pipeline,
    service_config,
)


def test_a_step_that_raises_costs_only_its_record_and_quotes_nothing(broker, tmp_path):
    scenario = Scenario(broker)
    poisoned = range(50, 300, 100)
    scenario.feed(
        replace(event, value=event.value.replace(b"shop", b"poison"))
        if event.id in poisoned
        else event
        for event in generate_events(300, finding_share=1)
    )

    service = catch_up(tmp_path, scenario.config, **sabotaged("step"))

    assert scenario.faults([service]) == {}
    letters = dead_letters(broker, scenario.config)
    assert sorted(event_id(letter.original.value) for letter in letters) == list(poisoned)
    assert all("ValueError" in letter.reason for letter in letters)


@pytest.mark.chaos
@pytest.mark.parametrize(
    ("setting", "change"),
    [
        (("cleanup.policy", "compact"), {"key": None}),
        (("message.timestamp.before.max.ms", "86400000"), {"timestamp": 1000}),
        (("max.message.bytes", "1000000"), {"headers": [("h", bytes(1_010_000))]}),
    ],
    ids=["key", "timestamp", "size"],
)
def test_a_record_that_a_sink_newly_rejects_becomes_a_dead_letter(
    broker, tmp_path, setting, change
):
    source, sink, oracle = broker.topic(), broker.topic(), Oracle()
    policy, kafka = SCRUB_PLANTED, {"compression.type": "none"}
    config = service_config(broker, {"p": pipeline(source, sink)}, policy, kafka)
    records = [{"key": b"%d" % e.id, "value": e.value} for e in oracle.watch(generate_events(50))]
    records[25] |= change
    with Service(tmp_path, config) as service:
        service.wait_for_log("partitions assigned")
        set_topic(broker, sink, *setting)
        broker.produce(source, records, **{"message.max.bytes": 2_000_000})
        service.wait_until(lambda: broker.committed(config["group"], source) == {0: 50}, "the end")

    assert oracle.faults(broker, [sink], dead_letter_topic(config), [service.output]) == {}
    assert [letter.offset for letter in dead_letters(broker, config)] == [25]


def set_topic(broker, topic, name, value):
    entry = ConfigEntry(name, value, incremental_operation=AlterConfigOpType.SET)
    resource = ConfigResource(ResourceType.TOPIC, topic, incremental_configs=[entry])
    broker.admin.incremental_alter_configs([resource])[resource].result()
    while broker.admin.describe_configs([resource])[resource].result()[name].value != value:
        time.sleep(0.05)


def test_a_header_name_that_is_not_utf8_costs_only_its_record(broker, tmp_path):
    source, sink = broker.topic(), broker.topic()
    broker.produce(source, [{"value": b"before", "headers": [("a", b"1")]}])
    produce_with_header_name(broker, source, b"odd", b"\xff\xfe")
    broker.produce(source, [{"value": b"after", "headers": [("b", b"2")]}])
    config = service_config(broker, {"p": pipeline(source, sink)})

    catch_up(tmp_path, config)

    passed = [(message.value(), message.headers()) for message in broker.read(sink)]
    assert passed == [(b"before", [("a", b"1")]), (b"after", [("b", b"2")])]
    (letter,) = dead_letters(broker, config)
    assert (letter.original.value, letter.reason) == (b"odd", "a header's name is not UTF-8")


def produce_with_header_name(broker, topic, value, name):
    """No Python client takes a name as bytes, so this writes a Produce request, version 3."""

    class Name(str):
        def encode(self, *_):
            return name

    builder = _DefaultRecordBatchBuilderPy(2, 0, False, -1, -1, -1, 1000)
    builder.append(0, None, None, value, [(Name(), b"v")])
    batch, layout = bytes(builder.build()), f">hhihhhiih{len(topic)}siii"
    header, options = (0, 3, 1, -1), (-1, -1, 60_000)
    request = struct.pack(
        layout, *header, *options, 1, len(topic), topic.encode(), 1, 0, len(batch)
    )
    host, port = broker.bootstrap.split(":")
    with socket.create_connection((host, int(port))) as link:
        link.sendall(len(request + batch).to_bytes(4) + request + batch)
        link.recv(1)


@pytest.mark.chaos
def test_a_transactional_source_is_passed_on_without_its_aborted_records(broker, tmp_path):
    scenario = Scenario(broker, kafka={"session.timeout.ms": 2000})
    producer = broker.producer(**{"transactional.id": broker.name("upstream")})
    producer.init_transactions(60)
    events, services = scenario.oracle.watch(scenario.events(3000)), []
    for _ in range(3):
        with Service(tmp_path, scenario.config) as service:
            before = scenario.progress()
            for _ in range(5):
                some = list(islice(events, 200))
                for end in (producer.abort_transaction, producer.commit_transaction):
                    producer.begin_transaction()
                    for event in some:
                        producer.produce(scenario.source, event.value, event.key)
                    producer.flush()
                    end()
            service.wait_until(lambda before=before: scenario.progress() > before, "a commit")
        services.append(service)
    services.append(catch_up(tmp_path, scenario.config))

    assert scenario.faults(services) == {}


@pytest.mark.chaos
def test_a_source_whose_records_and_last_marker_are_gone_still_ends(broker, tmp_path):
    source = broker.topic()
    producer = broker.producer(**{"transactional.id": broker.name("upstream")})
    producer.init_transactions(60)
    producer.begin_transaction()
    producer.produce(source, b"gone")
    producer.commit_transaction()
    while broker.end_offsets(source) != {0: 2}:
        time.sleep(0.05)
    delete_before(broker, source, 2)
    config = service_config(broker, {"p": pipeline(source, broker.topic())})

    catch_up(tmp_path, config)

    assert broker.committed(config["group"], source) == {0: 2}


def test_expired_offsets_stop_only_their_own_pipeline(broker, tmp_path):
    expired, healthy, sink = broker.topic(), broker.topic(), broker.topic()
    pipelines = {"expired": pipeline(expired, sink), "healthy": pipeline(healthy, sink)}
    config = service_config(broker, pipelines)
    broker.produce(expired, [b"unread"] * 6)
    consumer = broker.consumer(**{"group.id": config["group"]})
    consumer.commit(offsets=[TopicPartition(expired, 0, 1)], asynchronous=False)
    consumer.close()
    delete_before(broker, expired, 4)

    with Service(tmp_path, config) as service:
        stopped = service.wait_for_log("pipeline stopped")
        broker.produce(healthy, [b"fine"])
        assert [message.value() for message in broker.wait_for(sink, 1)] == [b"fine"]

    assert stopped["pipeline"] == "expired"
    assert "offsets 1 to 3 expired" in stopped["reason"]
    assert f"--accept-gap {expired}" in stopped["reason"]
    assert broker.committed(config["group"], expired) == {0: 1}


def delete_before(broker, topic, offset):
    for deletion in broker.admin.delete_records([TopicPartition(topic, 0, offset)]).values():
        deletion.result()
