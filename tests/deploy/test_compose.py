import json
import subprocess
import sys

import pytest

from scripts.conda_program import conda_program
from scripts.kafka_cluster import die_with_parent
from tests.deploy.manifests import ROOT

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def services():
    command = [conda_program("docker-compose"), "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT))["services"]


def test_ports_are_published_on_loopback_only(services):
    ports = [port for service in services.values() for port in service.get("ports", ())]
    assert {port.get("host_ip") for port in ports} == {"127.0.0.1"}


def test_processors_have_no_fixed_name_or_port_and_so_can_scale(services):
    processor = services["processor"]
    assert "container_name" not in processor
    assert not any(port.get("published") for port in processor["ports"])


def test_every_mounted_file_exists(services):
    volumes = [volume for service in services.values() for volume in service.get("volumes", ())]
    files = [ROOT / volume["source"] for volume in volumes if volume["type"] == "bind"]
    assert files
    assert all(file.is_file() for file in files)


def test_the_traffic_generator_feeds_a_topic(services, broker):
    traffic, topic = services["traffic"], broker.topic()
    script, options = traffic["volumes"][0]["source"], traffic["command"][2:]
    command = [sys.executable, script, broker.bootstrap, topic, *options]
    with subprocess.Popen(command, preexec_fn=die_with_parent) as generator:
        try:
            assert json.loads(broker.wait_for(topic, 1)[0].value())["id"] == 0
        finally:
            generator.kill()
