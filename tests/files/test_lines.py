import bz2
import gzip
import lzma
import tracemalloc

import pytest

from stream_sds.files import read_records
from stream_sds.files.blocks import Split
from stream_sds.files.reader import read_blocks
from stream_sds.files.streams import open_source
from stream_sds.zstd import zstd
from tests.support.formats import replace, run_scan

LINES = [b'{"to": "a@b.com"}', b"[INFO] \xff c@d.com", b'{"n": NaN, "to": "e@f.com"}']
SCRUBBED = [b'{"to": "[email]"}', b"[INFO] \xff [email]", b'{"n": NaN, "to": "[email]"}']
KEY_BODY = b"bWFkZSB1cCwgbm90IGEga2V5" * 2
KEY = [
    b"-----BEGIN PRIVATE KEY-----",
    KEY_BODY,
    KEY_BODY,
    b"IG5vdA==",
    b"-----END PRIVATE KEY-----",
]


@pytest.mark.usefixtures("any_read_size")
@pytest.mark.parametrize(
    "layout",
    [
        b"%b\n%b\n%b\n",
        b"%b\n%b\n%b",
        b"\xef\xbb\xbf%b\r\n%b\r\n%b\r\n",
        b"%b\r\n%b\n%b\r\n",
        b"%b\r%b\r%b\r",
        b"\n \n%b\n\n\r\n%b\n\t\n%b\n\n",
    ],
)
def test_all_but_the_matches_keeps_its_bytes(scan_file, layout):
    result = scan_file("app.log", layout % tuple(LINES))
    assert (result.exit_code, result.stdout_bytes) == (0, layout % tuple(SCRUBBED))


def test_an_empty_input_gives_an_empty_output(tmp_path):
    result = run_scan(tmp_path, stdin=b"")
    assert (result.exit_code, result.output) == (0, "")


def test_a_dropped_line_leaves_no_gap(tmp_path):
    result = run_scan(tmp_path, stdin=b'{"a":1}\n\n{"a":2}\r\n{"a":3}\n', drop="a:2")
    assert (result.exit_code, result.stdout_bytes) == (0, b'{"a":1}\n\n{"a":3}\n')


@pytest.mark.usefixtures("any_read_size")
def test_a_bad_line_is_withheld_and_reported_by_number(tmp_path):
    lines = b'{"to":"ann"}\n\nbin\0ary\n{"to":"bo",\n{"to":"cy"}\n'
    result = run_scan(tmp_path, stdin=lines, processors=[replace("to")])
    assert (result.exit_code, result.stdout_bytes) == (1, b'{"to":"X"}\n\n{"to":"X"}\n')
    assert [line.split(" is withheld: ")[0] for line in result.stderr.splitlines()] == [
        "stdin: line 3",
        "stdin: line 4",
    ]


def test_a_line_of_16_mib_passes_and_a_longer_one_is_withheld(scan_file):
    longest = b"." * 2**24
    result = scan_file("app.log", b"%b\r\n%b.\n%b\na@b.com\n\0" % (longest, longest, longest * 2))
    assert result.stdout_bytes.replace(longest, b"long") == b"long\r\n[email]\n"
    assert [line.split()[2] for line in result.stderr.splitlines()] == ["2", "3", "5"]


def test_an_endless_line_is_skipped_in_constant_memory(tmp_path):
    path = tmp_path / "endless.zst"
    path.write_bytes(zstd.compress(b"a" * 2**24) * 16 + zstd.compress(b"\nnext\n"))
    tracemalloc.start()
    try:
        with open_source(str(path), lambda: None) as source:
            lines = [Split(block).records.offsets for block in read_blocks(source, "auto")]
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert lines == [[1], [2]]
    assert peak_bytes < 5 * 2**24


@pytest.mark.parametrize("library", [gzip, bz2, lzma, zstd])
def test_compression_is_known_by_content(tmp_path, library):
    data = library.compress(b"a@b.com\n") + library.compress(b"c@d.com\n")
    assert run_scan(tmp_path, stdin=data).stdout == "[email]\n[email]\n"


@pytest.mark.parametrize("library", [gzip, bz2, lzma, zstd])
def test_a_compressed_file_that_is_cut_short_is_reported(scan_file, library):
    result = scan_file("app.log", library.compress(b"a@b.com\n" * 100)[:-5])
    assert result.exit_code == 1
    assert "cut short" in result.stderr


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("app.log", "a@b.com\n".encode("utf-16"), "UTF-16"),
        ("app.log", "a@b.com\nc@d.com\n".encode("utf-16-le"), "UTF-16"),
        ("app.csv", "to\na@b.com\n".encode("utf-16-be"), "UTF-16"),
        ("app.xlsx", b"PK\x03\x04\na@b.com\n", "spreadsheet"),
    ],
)
def test_a_file_that_is_not_utf_8_text_is_refused_with_the_fix(scan_file, name, data, message):
    result = scan_file(name, data)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.usefixtures("any_read_size")
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("key", [KEY, KEY[:3]], ids=["whole", "cut off"])
@pytest.mark.parametrize("above", [b"", b"{\n}\n"], ids=["in a log", "after JSON"])
def test_no_line_of_a_private_key_stays_and_later_lines_keep_their_numbers(
    scan_file, ending, key, above
):
    lines = [b"loading a key:", *key, b"that was the key!", b""]
    step = {"scan": {"rules": [{"pattern": {"library": "private-key"}}]}}
    result = scan_file("app.log", above + ending.join(lines), processors=[step])
    output = result.stdout_bytes.removeprefix(above).split(ending)
    assert output[1].startswith(b"[REDACTED")
    assert output == [lines[0], output[1], *[b""] * (len(key) - 1), *lines[-2:]]


def test_read_records_numbers_records_by_line(tmp_path):
    (tmp_path / "app.log").write_bytes(b"\xef\xbb\xbfa\r\n\r\nb\r\n")
    ((format, records),) = read_records(str(tmp_path / "app.log"))
    assert (format, records.values, records.offsets) == ("auto", [b"a", b"b"], [1, 3])
