import json
import socket

import pytest
import structlog
from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.config.service import Service
from stream_sds.runtime import cluster
from stream_sds.runtime.cpus import Cpus, cgroup_quota
from stream_sds.runtime.instance import claim_instance
from tests.support.service import SECRET, pipeline, service_config


@pytest.fixture
def refusal(tmp_path):
    def run(config, secret=SECRET):
        (file := tmp_path / "config.yaml").write_text(json.dumps(config))
        environment = {"STREAM_SDS_SECRET": secret, "STREAM_SDS_SECRET_FILE": None}
        result = CliRunner().invoke(main, ["run", "-c", str(file)], env=environment)
        assert isinstance(result.exception, SystemExit)
        assert result.exit_code == 1
        return result.stderr

    yield run
    structlog.reset_defaults()


def test_run_refuses_to_start_without_a_secret(broker, refusal):
    assert "STREAM_SDS_SECRET" in refusal(service_config(broker, {"p": pipeline("a", "b")}), None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("enable.auto.commit", True),
        ("isolation.level", "read_uncommitted"),
        ("acks", 1),
        ("topic.auto.offset.reset", "latest"),
        ("transactional.id", "shared"),
        ("no.such.property", 1),
    ],
)
def test_an_unsafe_or_unknown_kafka_setting_is_refused_by_name(broker, refusal, name, value):
    message = refusal(service_config(broker, {"p": pipeline("a", "b")}, kafka={name: value}))
    assert "config.yaml: kafka" in message
    assert name in message


def test_missing_topics_are_named_and_not_created(broker, refusal):
    source, sink = broker.topic(), broker.name("typo")
    message = refusal(service_config(broker, {"p": pipeline(source, sink)}))
    assert f"do not exist: {sink}." in message
    assert "--create-topics" in message
    assert broker.partitions(sink) == []


def test_an_unreachable_broker_is_named(broker, refusal, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT_S", 0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        kafka = {"bootstrap.servers": address}
        message = refusal(service_config(broker, {"p": pipeline("a", "b")}, kafka=kafka))
    assert f"Cannot reach a Kafka broker at {address}" in message


def test_instances_on_one_host_differ_and_a_restart_gets_its_id_back(tmp_path):
    service = Service(group=str(tmp_path))
    with claim_instance(service) as first, claim_instance(service) as second:
        assert first.id != second.id
    with claim_instance(service) as restarted:
        assert restarted == first


@pytest.mark.parametrize(
    ("membership", "files", "quota"),
    [
        ("0::/", {"cpu.max": "max 100000"}, None),
        ("0::/a/b", {"a/cpu.max": "150000 100000", "a/b/cpu.max": "400000 100000"}, 1.5),
        ("4:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": "200", "cpu/cpu.cfs_period_us": "100"}, 2),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, None),
    ],
)
def test_the_tightest_cgroup_quota_counts(tmp_path, membership, files, quota):
    for name, text in {"membership": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cgroup_quota(tmp_path, tmp_path / "membership") == quota


@pytest.mark.parametrize(
    ("cpus", "cores"),
    [
        (Cpus((2, 5), None), [2, 5]),
        (Cpus((2, 5), 2.0), [2, 5]),
        (Cpus((0, 1, 2, 3), 2.5), [None, None]),
        (Cpus((0, 1), 0.5), [None]),
        (Cpus(None, 1.0), [None]),
    ],
)
def test_workers_are_pinned_only_to_cores_that_are_theirs(cpus, cores):
    assert [cpus.core(index) for index in range(cpus.count)] == cores
