import pytest

from stream_sds.document import Records
from stream_sds.errors import UserError
from stream_sds.sampling import saved

RECORDS = Records(
    ["é\n".encode(), None],
    [b"\xff", None],
    [[("h", b"1"), ("h", None)], None],
    ["raw", "raw"],
    [0, 3],
    [5, 6],
    [1700000000000, -1],
)
VERSION_1 = r"""{"stream-sds-sample":1}
{"value":"é\n","key":{"base64":"/w=="},"headers":[["h","1"],["h",null]],"topic":"raw","partition":0,"offset":5,"timestamp_ms":1700000000000}
{"value":null,"key":null,"headers":[],"topic":"raw","partition":3,"offset":6,"timestamp_ms":-1}
""".encode()


def test_version_1_is_written_and_read(tmp_path):
    saved.save(str(tmp_path / "kept"), [RECORDS])
    assert (tmp_path / "kept").read_bytes() == VERSION_1
    assert saved.decode(VERSION_1) == saved.decode(VERSION_1.replace(b"\n", b"\r\n\r\n")) == RECORDS


def test_a_file_that_others_may_read_is_not_written_to(tmp_path):
    (tmp_path / "kept").write_text("earlier")
    with pytest.raises(UserError, match="File exists"):
        saved.save(str(tmp_path / "kept"), [RECORDS])
    assert (tmp_path / "kept").read_text() == "earlier"


@pytest.mark.parametrize(
    ("data", "message"),
    [(VERSION_1[:-9], "line 3 is not"), (b'{"stream-sds-sample":2}\n', "later release")],
)
def test_a_damaged_or_later_file_is_refused(data, message):
    with pytest.raises(UserError, match=message):
        saved.decode(data)
