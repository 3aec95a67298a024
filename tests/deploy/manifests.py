"""The manifests, as kustomize builds them."""

import subprocess
from pathlib import Path

import yaml

from scripts.conda_program import conda_program

ROOT = Path(__file__).parents[2]
K8S = ROOT / "deploy" / "k8s"
COMPONENTS = sorted(folder.name for folder in (K8S / "components").iterdir())


def build(folder):
    command = [conda_program("kustomize"), "build", folder]
    return list(yaml.safe_load_all(subprocess.check_output(command)))


def build_with(checkout, components):
    with (checkout / "kustomization.yaml").open("a") as file:
        yaml.safe_dump({"components": [f"components/{name}" for name in components]}, file)
    return build(checkout)


def find(objects, kind, name=None):
    (found,) = (
        each
        for each in objects
        if each["kind"] == kind and name in (None, each["metadata"]["name"])
    )
    return found


def pod_templates(objects):
    return [each["spec"]["template"] for each in objects if "template" in each.get("spec", {})]


def replace(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))
