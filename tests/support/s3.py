"""The real S3 server, as tests use it."""

import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from scripts.kafka_cluster import die_with_parent

SCRIPT = Path(__file__).parents[2] / "scripts" / "s3"
BUCKET = "tests"


@pytest.fixture(scope="session")
def s3_environment():
    with subprocess.Popen(
        [sys.executable, SCRIPT, BUCKET],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=die_with_parent,
    ) as script:
        try:
            words = script.stdout.readline().split()
            assert words[:1] == ["export"], "scripts/s3 failed: see its stderr"
            yield dict(word.split("=", 1) for word in words[1:])
        finally:
            script.terminate()


@pytest.fixture
def bucket(s3_environment, monkeypatch):
    """An empty `s3://bucket/prefix`. AWS variables lead there, and nowhere else."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    own_files = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull}
    for name, value in {**s3_environment, **own_files}.items():
        monkeypatch.setenv(name, value)
    return f"s3://{BUCKET}/{uuid.uuid4().hex[:8]}"
