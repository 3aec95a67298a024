"""`make check-deploy` runs these. They need Linux, and programs from conda-forge."""

import shutil

import pytest

from tests.deploy.manifests import K8S


@pytest.fixture
def checkout(tmp_path):
    """A copy of deploy/k8s to edit as an operator would."""
    return shutil.copytree(K8S, tmp_path / "k8s")
