"""One real broker for the whole run, or the one that STREAM_SDS_TEST_BROKER names."""

import os
from contextlib import ExitStack

import pytest

from tests.support.broker import Broker, running_kafka
from tests.support.browser import browser, page  # noqa: F401 (fixtures)
from tests.support.s3 import bucket, s3_environment  # noqa: F401 (fixtures)

BOOTSTRAP = pytest.StashKey[str]()


def bootstrap_servers(config):
    if BOOTSTRAP not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        config.stash[BOOTSTRAP] = (
            getattr(config, "workerinput", {}).get("bootstrap")
            or os.environ.get("STREAM_SDS_TEST_BROKER")
            or stack.enter_context(running_kafka())
        )
    return config.stash[BOOTSTRAP]


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    """Under pytest-xdist the controlling process starts the broker, since it ends last."""
    node.workerinput["bootstrap"] = bootstrap_servers(node.config)


@pytest.fixture(scope="session")
def broker(pytestconfig):
    return Broker(bootstrap_servers(pytestconfig))
