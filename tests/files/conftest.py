import pytest

from stream_sds.files import streams
from tests.support.formats import run_scan


@pytest.fixture(params=[7, streams.BLOCK_BYTES], ids=["trickled", "at once"])
def any_read_size(request, monkeypatch):
    """What a file gives must not depend on where the reads happen to end."""
    monkeypatch.setattr(streams, "BLOCK_BYTES", request.param)


@pytest.fixture
def scan_file(tmp_path):
    def scan_file(name, data, *arguments, **policy):
        (tmp_path / name).write_bytes(data)
        return run_scan(tmp_path, tmp_path / name, *arguments, **policy)

    return scan_file
