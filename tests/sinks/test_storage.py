import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from stream_sds.storage import ExistsError, MissingError, Storage, StorageError


def put(storage, location, content=b"x", **options):
    with storage.write(location, **options) as stream:
        stream.write(content)


def test_a_file_appears_only_when_it_is_whole(location):
    storage = Storage(location)
    with storage.write(f"{location}/a/b.csv") as stream:
        stream.write(b"id\n")
        stream.flush()
        assert storage.data_names(location) == []
    assert storage.names(location) == ["a/b.csv"]
    with storage.open(f"{location}/a/b.csv") as stream:
        assert stream.read() == b"id\n"


def test_a_failed_write_leaves_the_old_file_and_no_draft(location):
    storage = Storage(location)
    put(storage, f"{location}/a", b"old")
    with pytest.raises(KeyError), storage.write(f"{location}/a") as stream:
        stream.write(b"new")
        raise KeyError
    assert storage.read_all(location, storage.names(location)) == [b"old"]


def test_one_of_several_creators_wins(location):
    storage = Storage(location)

    def create(content):
        try:
            put(storage, f"{location}/a", content, replace=False)
        except ExistsError:
            return None
        return content

    with ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(create, [b"%d" % n for n in range(8)])))
    assert winners == storage.read_all(location, ["a"])


def test_a_listing_keeps_to_its_folder_and_skips_hidden_files(location):
    storage = Storage(location)
    for name in ("in/b[1] é.csv", "in/a/c", "in/_journal/d", "in/.e", "input/f"):
        put(storage, f"{location}/{name}")
    assert storage.data_names(f"{location}/in") == ["a/c", "b[1] é.csv"]
    assert storage.is_folder(f"{location}/in")
    assert not storage.is_folder(f"{location}/in/a/c")


def test_a_missing_file_is_named(location):
    with pytest.raises(MissingError, match=r"absent\.csv: no such file"):
        Storage(location).open(f"{location}/absent.csv")


def test_replacing_a_file_keeps_its_permissions_and_links_to_it(tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(mode=0o600)
    link.symlink_to(private)
    put(Storage(str(link)), str(link))
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"x", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        put(Storage(str(pipe)), str(pipe))
        assert reader.read() == b"x"


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    storage = Storage("~/out")
    put(storage, "~/out/a", draft_folder="~/out")
    assert storage.read_all("~/out", storage.names("~/out")) == [b"x"]
    assert (tmp_path / "out" / "a").exists()


def test_other_schemes_are_refused():
    with pytest.raises(StorageError, match="a path or s3://"):
        Storage("ftp://127.0.0.1/a")
