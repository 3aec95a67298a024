import copy

import pytest

from tests.deploy.manifests import COMPONENTS, K8S, build, build_with, find, pod_templates, replace
from tests.deploy.servers import api_server

pytestmark = pytest.mark.deploy

# Their definitions come with their operators, so a bare API server does not know them.
OPERATORS = ("keda.sh/", "monitoring.coreos.com/")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("kubernetes")) as server:
        assert_accepted(server.apply(find(build(K8S), "Namespace")))
        # A controller would make this.
        assert_accepted(server.apply(manifest("ServiceAccount", "default")))
        yield server


def manifest(kind, name, **keys):
    metadata = {"name": name, "namespace": "stream-sds"}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **keys}


def assert_accepted(response):
    assert response.status in (200, 201), response.data
    assert "Warning" not in response.headers
    return response.json()


def selects(labels, template):
    return labels.items() <= template["metadata"]["labels"].items()


@pytest.mark.parametrize("components", [[], *([c] for c in COMPONENTS), COMPONENTS], ids=str)
def test_an_api_server_that_enforces_restricted_accepts_it(server, checkout, components):
    objects = build_with(checkout, components)
    for each in objects:
        if not each["apiVersion"].startswith(OPERATORS):
            assert_accepted(server.apply(each, dry_run=True))
    # Pod Security is enforced on pods, and only warns of their templates.
    for template in pod_templates(objects):
        assert_accepted(server.apply(manifest("Pod", "pod", spec=template["spec"]), dry_run=True))
        for container in template["spec"]["containers"]:
            assert container["securityContext"]["readOnlyRootFilesystem"]


def test_the_base_is_stored_and_its_pods_are_guaranteed_whole_cpus(server):
    objects = build(K8S)
    stored = [assert_accepted(server.apply(each)) for each in objects]
    assert find(stored, "StatefulSet")["spec"]["podManagementPolicy"] == "Parallel"
    (template,) = pod_templates(objects)
    pod = assert_accepted(server.apply(manifest("Pod", "stored", spec=template["spec"])))
    assert pod["status"]["qosClass"] == "Guaranteed"
    assert pod["spec"]["containers"][0]["resources"]["limits"]["cpu"].isdigit()


def test_the_server_refuses_a_lax_pod_and_an_unknown_field(server):
    (template,) = pod_templates(build(K8S))
    lax = copy.deepcopy(template["spec"])
    del lax["securityContext"]["seccompProfile"]
    assert b"violates PodSecurity" in server.apply(manifest("Pod", "lax", spec=lax)).data
    assert server.apply(manifest("Pod", "typo", spec={**template["spec"], "x": 1})).status >= 400


@pytest.mark.parametrize(
    ("file", "old", "new"), [("config.yaml", "default}", "all}"), ("kafka.env", "9092", "9093")]
)
def test_a_changed_policy_or_broker_rolls_the_pods(checkout, file, old, new):
    before = pod_templates(build(checkout / "base"))
    replace(checkout / "base" / file, old, new)
    assert pod_templates(build(checkout / "base")) != before


def test_selectors_and_references_find_their_targets(checkout):
    objects = build_with(checkout, COMPONENTS)
    assert not [each for each in objects if each["kind"] == "Secret"]
    workload, service = find(objects, "StatefulSet"), find(objects, "Service", "stream-sds")
    template = workload["spec"]["template"]
    budget = find(objects, "PodDisruptionBudget")["spec"]["selector"]["matchLabels"]
    for labels in (service["spec"]["selector"], budget):
        assert [each for each in pod_templates(objects) if selects(labels, each)] == [template]

    scraping = find(objects, "ServiceMonitor", "stream-sds")["spec"]
    assert selects(scraping["selector"]["matchLabels"], service)
    assert scraping["endpoints"][0]["port"] == service["spec"]["ports"][0]["name"]

    scaling = find(objects, "ScaledObject")["spec"]
    assert scaling["scaleTargetRef"]["name"] == workload["metadata"]["name"]
    assert "replicas" not in workload["spec"]
    (source,) = template["spec"]["containers"][0]["envFrom"]
    variables = find(objects, "ConfigMap", source["configMapRef"]["name"])["data"]
    trigger = scaling["triggers"][0]["metadata"]
    assert {trigger["bootstrapServersFromEnv"], trigger["consumerGroupFromEnv"]} <= variables.keys()
