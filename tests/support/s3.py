"""The real S3 server, as tests use it."""

import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.kafka_cluster import die_with_parent

SCRIPT = Path(__file__).parents[2] / "scripts" / "s3"
BUCKET = "tests"


@contextmanager
def running_s3():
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


@contextmanager
def leading_to(environment):
    """Meanwhile the AWS variables lead to that server, and nowhere else."""
    own_files = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull}
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in {**environment, **own_files}.items():
            patch.setenv(name, value)
        yield


@pytest.fixture(scope="session")
def s3_environment():
    with running_s3() as environment:
        yield environment


@pytest.fixture
def bucket(s3_environment):
    """An empty `s3://bucket/prefix`."""
    with leading_to(s3_environment):
        yield f"s3://{BUCKET}/{uuid.uuid4().hex[:8]}"
