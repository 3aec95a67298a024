import json
import random

from confluent_kafka import TopicPartition

from tests.support.broker import TIMEOUT_S
from tests.support.monitor import MonitorProcess, findings_record, found
from tests.support.service import catch_up, dead_letter_topic, pipeline, service_config


def write(producer, topic, *findings, commit=True):
    producer.begin_transaction()
    producer.produce(topic, findings_record(*findings))
    producer.flush(TIMEOUT_S)
    (producer.commit_transaction if commit else producer.abort_transaction)(TIMEOUT_S)


def test_committed_findings_count_once_across_a_kill(broker, tmp_path):
    config = service_config(broker, {})
    group = config["group"]
    topic = broker.topic(name=f"{group}.findings")
    broker.produce(topic, [b"not findings", None])
    producer = broker.producer(**{"transactional.id": group, "compression.type": "lz4"})
    producer.init_transactions(TIMEOUT_S)
    write(producer, topic, found(count=1000), found("aborted"), commit=False)
    for _ in range(3):
        write(producer, topic, found(count=2))

    with MonitorProcess(tmp_path, config) as first:
        assert first.report(lambda report: report["total"] >= 6)["total"] == 6
        first.wait_until(lambda: broker.committed(f"{group}.monitor", topic), "a commit")
        # These are in the tables but not behind a commit, or in neither, when the kill comes.
        hours = f"{group}.monitor-hours-changelog"
        stored = len(broker.read(hours))
        write(producer, topic, found(count=10))
        broker.wait_for(hours, stored + 1)
        write(producer, topic, found(count=100))
        first.kill()

    # Only the tables hold the first findings now.
    first_unread = broker.committed(f"{group}.monitor", topic)[0]
    (deletion,) = broker.admin.delete_records([TopicPartition(topic, 0, first_unread)]).values()
    deletion.result(TIMEOUT_S)
    write(producer, topic, found(count=1000), commit=False)
    write(producer, topic, found("last"))
    with MonitorProcess(tmp_path, config) as second:
        report = second.report(lambda report: report["distinct"]["rule"] > 1)
        assert report["top"]["rule"] == [
            {"name": "email", "count": 116},
            {"name": "last", "count": 1},
        ]
        end = {0: broker.read(topic)[-1].offset() + 1}
        second.wait_until(lambda: broker.committed(f"{group}.monitor", topic) == end, "the commit")
        assert second.stop() == 0

    alerts = {each.key(): json.loads(each.value()) for each in broker.read(f"{group}.alerts")}
    assert [alert["labels"]["rule"] for alert in alerts.values()] == ["email", "last"]


def test_findings_of_a_later_release_stop_the_monitor_and_are_not_skipped(broker, tmp_path):
    config = service_config(broker, {})
    topic = broker.topic(name=f"{config['group']}.findings", partitions=2)
    values = [b'{"version":2}', findings_record(found())]
    broker.produce(topic, [{"value": value, "partition": 0} for value in values])
    with MonitorProcess(tmp_path, config) as monitor:
        assert monitor.wait() == 1
        assert "Upgrade it" in monitor.output
    assert broker.committed(f"{config['group']}.monitor", topic) == {}


def test_the_findings_of_an_aborted_transaction_go_with_its_events(broker, tmp_path):
    source, sink = broker.topic("raw"), broker.topic("clean", settings={"max.message.bytes": 5000})
    # Only the broker can tell that this one is too large, and so the first commit fails.
    too_large = {"value": b"clean", "headers": {"padding": random.Random(0).randbytes(9000).hex()}}
    broker.produce(source, [b"PIN1", too_large, b"PIN2 PIN3"])
    config = service_config(broker, {"logs": pipeline(source, sink)})
    catch_up(tmp_path, config)
    assert len(broker.values(dead_letter_topic(config))) == 1
    records = map(json.loads, broker.values(f"{config['group']}.findings"))
    assert sum(each["count"] for record in records for each in record["findings"]) == 3
