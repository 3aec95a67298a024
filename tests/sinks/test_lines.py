import base64
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.errors import RecordError
from stream_sds.sinks.csv_lines import CsvLines
from stream_sds.sinks.json_lines import json_lines
from tests.support.sinks import batch


def json_line(value, key=None):
    return json_lines(batch([value], keys=[key])[1])[0]


@pytest.mark.parametrize(
    ("value", "line"),
    [
        (b'{"b": 1.10, "b": "\\n\xc3\xa9"}', b'{"b": 1.10, "b": "\\n\xc3\xa9"}'),
        (b'\xef\xbb\xbf\r\n{\r\n "a": [1,\n2]\n}\n', b'{ "a": [1,2]}'),
        (b"[1]", b"[1]"),
        (b"[INFO] one\ntwo", b'{"message":"[INFO] one\\ntwo"}'),
        (b'{"a":"one\ntwo"}', b'{"message":"{\\"a\\":\\"one\\ntwo\\"}"}'),
        (b"{}\n{}", b'{"message":"{}\\n{}"}'),
        (b'{"a":NaN}', b'{"message":"{\\"a\\":NaN}"}'),
        (b"12", b'{"message":"12"}'),
        (b"", b'{"message":""}'),
        (b"a\xff", b'{"message":"a\xef\xbf\xbd","message_base64":"Yf8="}'),
    ],
)
def test_a_record_is_one_line_of_json(value, line):
    assert json_line(value) == line


def test_a_tombstone_says_which_key_was_deleted():
    assert json_line(None, b"user\n7") == b'{"tombstone":true,"key":"user\\n7"}'
    assert json_line(None) == b'{"tombstone":true,"key":null}'


PIECES = [b'{"a":', b'"', b"}", b"[", b"]", b"1", b",", b"\n", b"\r", b"\\", b"\xff", b"\0", b" "]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map(b"".join))
def test_any_bytes_give_one_line_that_loses_nothing(value):
    line = json_line(value)
    assert line.splitlines() == [line]
    parsed = json.loads(line.decode())
    if "message_base64" in parsed:
        assert base64.b64decode(parsed["message_base64"]) == value
    elif "message" in parsed:
        assert parsed["message"].encode() == value
    else:
        assert parsed == json.loads(value)


def cells(columns, value):
    (row,) = csv.reader(io.StringIO(CsvLines(columns).line(value).decode(), newline=""))
    return row


def test_csv_cells_keep_their_text():
    value = b'{"a":"x,\\"y\\"\\r\\nz","n":-1.10,"o":{"p":[1, 2]},"z":null,"l":[{"v":1},{"v":"b"}]}'
    assert cells(["a", "n", "o.p", "z", "absent", "l[*].v"], value) == [
        *['x,"y"\r\nz', "-1.10", "[1, 2]"],
        *["", "", '[1,"b"]'],
    ]


@pytest.mark.parametrize("extra", [b"", b',"x":NaN'], ids=["strict", "lenient"])
def test_strict_and_lenient_json_give_the_same_cells(extra):
    value = b'{"a": "\\u00e9\\n", "o": {"n": 1.10, "z": null, "l": [1]}%b}' % extra
    assert cells(["a", "o.n", "o.z", "o.l", "b.c"], value) == ["é\n", "1.10", "", "[1]", ""]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r1", "\n=1"])
def test_a_csv_cell_is_never_a_formula(text):
    assert cells(["a"], json.dumps({"a": text}).encode()) == [f"'{text}"]


def test_a_text_record_fills_the_message_column():
    assert cells(["id", "message"], b"one\ntwo") == ["", "one\ntwo"]


def test_a_lone_empty_cell_is_still_a_row():
    assert cells(["a"], b'{"a":""}') == [""]


@pytest.mark.parametrize("value", [None, b"text", b'{"b":1}', b'{"a":'])
def test_a_record_that_would_be_an_empty_row_is_refused(value):
    with pytest.raises(RecordError):
        CsvLines(["a"]).line(value)
