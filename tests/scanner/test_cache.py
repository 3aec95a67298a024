import pytest

from stream_sds.scanner.prefilter import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_SLOW_SECONDS", -1)
    return tmp_path / "stream-sds/prefilters"


def test_a_value_is_built_once_for_each_key(folder):
    assert [cache.remember(key, int, lambda n=n: n) for n, key in enumerate("aba")] == [0, 1, 0]


def test_a_damaged_file_is_built_again(folder):
    cache.remember("a", int, lambda: 1)
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"\x05")
    assert cache.remember("a", int, lambda: 2) == 2


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.parent.write_text("in the way")
    assert cache.remember("a", int, lambda: 1) == 1
