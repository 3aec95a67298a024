import json
import re
from contextlib import ExitStack
from itertools import count

import pytest

from tests.deploy.manifests import ROOT, build, build_with, find, replace
from tests.deploy.pods import Pod, warm_cache
from tests.deploy.servers import prometheus
from tests.faults.traffic import Traffic
from tests.support.broker import TIMEOUT_S, wait_until
from tests.support.scenario import Scenario

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def image_cache(tmp_path_factory):
    return warm_cache(tmp_path_factory.mktemp("image"))


@pytest.fixture
def scenario(broker, checkout):
    """The checkout, with the broker's address and names of its own for the group and topics."""
    scenario = Scenario(broker, partitions=6)
    base, group = checkout / "base", scenario.config["group"]
    (base / "kafka.env").write_text(f"KAFKA_BOOTSTRAP={broker.bootstrap}\nKAFKA_GROUP={group}\n")
    replace(base / "config.yaml", "logs.raw", scenario.source)
    replace(base / "config.yaml", "logs.clean", scenario.sinks[0])
    return scenario


@pytest.fixture
def start_pod(tmp_path, image_cache):
    numbers = count()
    with ExitStack() as cleanup:

        def start(objects, kind, name):
            template, folder = find(objects, kind)["spec"]["template"], f"pod-{next(numbers)}"
            pod = Pod(objects, template, name, tmp_path / folder, image_cache)
            cleanup.callback(pod.kill)
            return pod

        yield start


def test_three_pods_roll_under_load_with_nothing_lost_or_doubled(scenario, checkout, start_pod):
    objects = build(checkout)
    names = [f"stream-sds-{n}" for n in range(find(objects, "StatefulSet")["spec"]["replicas"])]
    assert len(names) == 3
    pods = {name: start_pod(objects, "StatefulSet", name) for name in names}
    for pod in pods.values():
        pod.wait_until_ready()
    old_pods = list(pods.values())

    replace(checkout / "base" / "config.yaml", "compliance", "revised")
    objects, traffic = build(checkout), Traffic(scenario, seed=6)
    traffic.start()
    try:
        for name in reversed(names):
            traffic.wanted = traffic.sent + 30_000
            before = scenario.progress()
            wait_until(lambda before=before: scenario.progress() > before, "records to flow")
            pods[name].delete()
            pods[name] = start_pod(objects, "StatefulSet", name)
            pods[name].wait_until_ready()
            assert all(pod.passes("livenessProbe") for pod in pods.values())
        traffic.finish()
    finally:
        traffic.abandon()
    wait_until(lambda: scenario.progress() >= traffic.sent, "the group to catch up")

    every_pod = [*old_pods, *pods.values()]
    metrics = [pod.listener.get("/metrics")[1] for pod in pods.values()]
    assert scenario.faults(every_pod, metrics) == {}
    instances = [re.search(r'"instance": "(.*?)"', pod.output)[1] for pod in every_pod]
    assert instances == names * 2


def test_a_pod_finds_the_images_prefilter_and_compiles_none(
    scenario, checkout, start_pod, tmp_path, image_cache
):
    start_pod(build(checkout), "StatefulSet", "stream-sds-0").wait_until_ready()
    cached = [
        {file.name for file in folder.rglob("*") if file.is_file()}
        for folder in (image_cache, tmp_path / "pod-0" / "cache")
    ]
    assert cached[0] == cached[1] != set()


def test_the_replay_job_rebuilds_a_topic_and_ends(broker, scenario, checkout, start_pod):
    target = broker.name("replayed")
    replace(checkout / "components" / "replay" / "job.yaml", "logs.clean.v2", target)
    broker.produce(scenario.source, [b"sent to ann@example.com"])
    pod = start_pod(build_with(checkout, ["replay"]), "Job", "replay")
    assert pod.process.wait(TIMEOUT_S) == 0, pod.output
    assert broker.values(target) == [b"sent to [REDACTED:email]"]


def test_prometheus_runs_every_query_on_metrics_that_a_pod_has(
    scenario, checkout, start_pod, tmp_path
):
    objects = build_with(checkout, ["prometheus"])
    groups = find(objects, "PrometheusRule", "stream-sds")["spec"]["groups"]
    rules = [rule for group in groups for rule in group["rules"]]
    (dashboard,) = find(objects, "ConfigMap", "stream-sds-dashboard")["data"].values()
    panels = json.loads(dashboard)["panels"]
    queries = [each["expr"] for each in (*rules, *(t for p in panels for t in p["targets"]))]

    pod = start_pod(objects, "StatefulSet", "stream-sds-0")
    pod.wait_until_ready()
    listener = pod.listener
    # A metric has no series before its first finding or drop, but is declared all the same.
    declared = re.findall(r"^# TYPE (\w+) (\w+)", listener.get("/metrics")[1], re.MULTILINE)
    metrics = {name + "_bucket" * (kind == "histogram") for name, kind in declared}
    assert set(re.findall(r"stream_sds_\w+", " ".join(queries))) <= metrics

    with prometheus(tmp_path, f"{listener.host}:{listener.port}", groups) as ask:

        def firing():
            alerts = ask("alerts")["alerts"]
            return [each["labels"]["alertname"] for each in alerts if each["state"] == "firing"]

        wait_until(lambda: ask("query", query="stream_sds_workers")["result"], "a scrape")
        assert firing() == []
        scenario.broker.produce(scenario.source, [b"binary\0"])
        assert wait_until(firing, "an alert") == ["StreamSdsDeadLetters"]
        for query in queries:
            ask("query", query=query.replace("$__rate_interval", "1m").replace("$namespace", ".*"))

    manual = (ROOT / "docs" / "operations.md").read_text()
    assert [rule["alert"] for rule in rules if rule["alert"] not in manual] == []
    reference = (ROOT / "docs" / "metrics.md").read_text()
    assert [name for name, _ in declared if f"`{name}`" not in reference] == []
