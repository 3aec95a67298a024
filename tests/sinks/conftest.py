import msgspec
import pytest

from stream_sds.config.sinks import Sink
from stream_sds.sinks import external, open_sink
from tests.support.sinks import TIMEOUT_S


@pytest.fixture
def sink_of(monkeypatch):
    """Opens a sink from its configuration, with short pauses."""
    monkeypatch.setattr(external, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(external, "TICK_SECONDS", 0.05)
    sinks = []

    def open_one(writer="group/logs/0", **config):
        sinks.append(open_sink(msgspec.convert(config, Sink), writer))
        return sinks[-1]

    yield open_one
    for sink in sinks:
        sink.close(TIMEOUT_S)


@pytest.fixture(params=["folder", "s3"])
def location(request, tmp_path):
    return request.getfixturevalue("bucket") if request.param == "s3" else str(tmp_path / "out")
