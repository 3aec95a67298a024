import msgspec
import pytest

from stream_sds.config.sinks import Sink
from stream_sds.errors import ConfigError

URL = "http://127.0.0.1"


@pytest.mark.parametrize(
    ("sink", "problem"),
    [
        ({"raw": True}, "exactly one of"),
        ({"topic": "a", "files": {"path": "out"}}, "exactly one of"),
        ({"topic": "a/b"}, "not a topic name"),
        ({"topic": ".."}, "not a topic name"),
        ({"files": {"path": "gs://bucket"}}, "a folder or s3://"),
        ({"files": {"path": "s3://"}}, "a folder or s3://"),
        ({"files": {"path": "out", "format": "csv"}}, "needs columns"),
        ({"files": {"path": "out", "columns": ["id"]}}, "needs format: csv"),
        ({"files": {"path": "out", "endpoint": URL}}, "starts with s3://"),
        ({"http": {"url": "127.0.0.1/s3cret"}}, "write a URL like"),
        ({"http": {"url": f"{URL}:port/s3cret"}}, "write a URL like"),
        ({"http": {"url": "http://me:s3cret@127.0.0.1"}}, "take the user and password out"),
        ({"http": {"url": URL, "headers": {"Key": "s3cret\r\nOther: 1"}}}, "one ASCII line"),
        ({"http": {"url": URL, "tls": {}}}, "starts with https://"),
        ({"tcp": {"host": "127.0.0.1", "port": 1, "tls": {"key_file": "k"}}}, "certificate_file"),
    ],
)
def test_a_faulty_sink_is_explained_without_its_secrets(sink, problem):
    with pytest.raises(ConfigError, match=problem) as caught:
        msgspec.convert(sink, Sink)
    assert "s3cret" not in str(caught.value)


def test_printing_a_sink_shows_no_secret():
    sink = msgspec.convert({"http": {"url": f"{URL}/s3cret", "headers": {"Key": "s3cret"}}}, Sink)
    assert sink.name == URL
    assert "s3cret" not in repr(sink)
