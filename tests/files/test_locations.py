import gzip

import pytest

from stream_sds.storage import Storage
from tests.support.formats import run_scan


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in/2024").mkdir(parents=True)
    (tmp_path / "in/2024/app.log.gz").write_bytes(gzip.compress(b"a@b.com\n"))
    (tmp_path / "in/people.csv").write_text("to\nc@d.com\n")
    (tmp_path / "in/_SUCCESS").write_text("not data")
    return tmp_path / "in"


def test_a_folder_is_read_in_the_order_of_its_names(tmp_path, folder):
    assert run_scan(tmp_path, folder).stdout == "[email]\nto\n[email]\n"


def test_an_output_folder_mirrors_names_and_compression(tmp_path, folder):
    assert run_scan(tmp_path, folder, "-o", f"{tmp_path}/out/").exit_code == 0
    assert gzip.decompress((tmp_path / "out/2024/app.log.gz").read_bytes()) == b"[email]\n"
    assert (tmp_path / "out/people.csv").read_text() == "to\n[email]\n"


@pytest.mark.parametrize("name", ["all.txt", "all.gz", "all.bz2", "all.xz", "all.zst"])
def test_an_output_file_can_be_read_again(tmp_path, folder, name):
    run_scan(tmp_path, folder, "-o", tmp_path / name)
    assert run_scan(tmp_path, tmp_path / name).stdout == "[email]\nto\n[email]\n"


def test_folders_go_to_s3_and_back(tmp_path, folder, bucket):
    assert run_scan(tmp_path, folder, "-o", f"{bucket}/out/").exit_code == 0
    assert Storage(bucket).names(bucket) == ["out/2024/app.log.gz", "out/people.csv"]
    assert run_scan(tmp_path, f"{bucket}/out").stdout == "[email]\nto\n[email]\n"


def test_a_missing_file_is_reported_and_the_others_are_scanned(tmp_path, folder):
    result = run_scan(tmp_path, tmp_path / "absent.log", folder / "people.csv")
    assert (result.exit_code, result.stdout) == (1, "to\n[email]\n")
    assert "absent.log: No such file" in result.stderr


def test_a_damaged_input_leaves_no_half_output(tmp_path, folder):
    (folder / "bad.gz").write_bytes(gzip.compress(b"%b\n" % (b"." * 999) * 1500)[:-9])
    assert run_scan(tmp_path, folder, "-o", f"{tmp_path}/out/").exit_code == 1
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["2024", "people.csv"]


def test_an_input_is_never_overwritten(tmp_path, folder):
    result = run_scan(tmp_path, folder, "-o", folder)
    assert "is an input too" in result.stderr
    assert (folder / "people.csv").read_text() == "to\nc@d.com\n"


def test_two_inputs_cannot_share_a_name_in_the_output(tmp_path, folder):
    (tmp_path / "people.csv").write_text("to\n")
    result = run_scan(tmp_path, folder, tmp_path / "people.csv", "-o", f"{tmp_path}/out/")
    assert "a name of its own" in result.stderr
