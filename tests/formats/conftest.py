import pytest
from confluent_kafka.schema_registry import SchemaRegistryClient

from stream_sds.config.formats import Format
from tests.support.registry import running_registry


@pytest.fixture(scope="package")
def registry():
    with running_registry() as server:
        yield server


@pytest.fixture(scope="package")
def client(registry):
    return SchemaRegistryClient({"url": registry.url})


@pytest.fixture(scope="package")
def framed(registry):
    return Format(schema_registry={"url": registry.url})
