import pytest

from tests.support.service import dead_letter_topic, pipeline, service_config

OFFLINE = {"pipelines": {"p": pipeline("a", {"topic": "b", "raw": True}, policies=[])}}


def test_the_preflight_reports_topics_and_backlog_and_changes_nothing(broker, check):
    source, sink = broker.topic("raw", 3), broker.topic("clean", 3)
    broker.produce(source, [b"x"] * 57)
    config = service_config(broker, {"logs": pipeline(source, sink)})
    result = check(config, "--connect")
    assert result.exit_code == 0, result.output
    assert f"Read on topic {source}, partitions: 3" in result.output
    assert f"Write on topic {sink}, partitions: 3, largest record: 1048588 bytes" in result.output
    assert "backlog of logs: up to 57 records" in result.output
    assert "warn" not in result.output
    assert broker.partitions(dead_letter_topic(config)) == []
    assert broker.committed(config["group"], source) == {}


def test_the_backlog_follows_the_sources_start(broker, check):
    broker.produce(source := broker.topic(), [b"x"] * 5)
    latest = pipeline({"topics": [source], "start": "latest"}, broker.topic())
    assert "up to 0 records" in check(service_config(broker, {"p": latest}), "--connect").output


def test_a_smaller_sink_and_another_partition_count_are_warned_of(broker, check):
    source, sink = broker.topic("raw", 2), broker.topic("clean", 1, {"max.message.bytes": "5000"})
    result = check(service_config(broker, {"p": pipeline(source, sink)}), "--connect")
    assert result.exit_code == 0
    assert "differ in their partition counts" in result.output
    assert f"{sink} only 5000" in result.output


def test_every_missing_topic_and_a_compacted_dead_letter_topic_fail(broker, check):
    source, sink = broker.name("raw"), broker.name("clean")
    config = service_config(broker, {"p": pipeline(source, sink)})
    broker.topic(name=dead_letter_topic(config), settings={"cleanup.policy": "compact"})
    result = check(config, "--connect")
    assert result.exit_code == 1
    assert f"{source} does not exist" in result.output
    assert f"{sink} does not exist" in result.output
    assert "would lose dead letters" in result.output


@pytest.mark.parametrize(
    ("kafka", "problem"),
    [
        ({"bootstrap.server": "x"}, "No such configuration property"),
        ({"security.protocol": "SASL"}, "Invalid value"),
        ({"sasl.jaas.config": "password=hunter2"}, "JAAS"),
        ({"error_cb": "x"}, "option of the Python client"),
        ({"acks.file": "x"}, "can come from a file"),
        ({"group.id.file": "x"}, "can come from a file"),
        ({"sasl.password.file": "x", "sasl.password": "hunter2"}, "set as well"),
    ],
)
def test_a_bad_property_is_named_without_a_broker(check, kafka, problem):
    result = check({**OFFLINE, "kafka": kafka})
    assert result.exit_code == 1
    assert f"kafka.{next(iter(kafka))}: " in result.output
    assert problem in result.output
    assert "hunter2" not in result.output


def test_a_password_written_in_place_of_its_file_is_not_echoed(broker, check):
    kafka = {"bootstrap.servers": broker.bootstrap, "sasl.password.file": "hunter2"}
    output = check({**OFFLINE, "kafka": kafka}, "--connect").output
    assert "kafka.sasl.password.file: cannot read this file" in output
    assert "hunter2" not in output


@pytest.mark.parametrize(
    ("kind", "keys"),
    [("http", {"url": "https://127.0.0.1:1"}), ("tcp", {"host": "127.0.0.1", "port": 1})],
)
def test_a_sinks_unreadable_tls_file_is_named_without_a_broker(check, tmp_path, kind, keys):
    sink = {kind: {**keys, "tls": {"ca_file": str(tmp_path / "ca.pem")}}, "raw": True}
    result = check({"pipelines": {"p": pipeline("a", sink, policies=[])}})
    assert result.exit_code == 1
    assert f"pipelines.p.routes[0].sink.{kind}: cannot load" in result.output
