"""Fuzzes conditions: `python -m tests.fuzz.conditions -max_total_time=600`. Needs atheris.

Any text must give a ConfigError with a column, or a condition that judges every event.
"""

import sys

import atheris

with atheris.instrument_imports(include=["stream_sds.query", "stream_sds.document"]):
    import stream_sds.query.compiler  # noqa: F401 (otherwise imported too late to be instrumented)
    from stream_sds.document import Batch, Records
    from stream_sds.errors import ConfigError
    from stream_sds.query import Queries

# Each byte from 128 up stands for a piece of syntax, so that mutations reach whole constructs.
SYNTAX = r"""a: a.b: a[0]: a.*: **.b: "a.b": @a: message: _topic: _key: _headers.h: _headers.*:
_exists_: _missing_: *:* a a.b b ( ) - + ! && || " "x" * ? \ / /x/ /^.$/i [ ] { } > >= < 1 -1.5 1e3
null true x CIDR( , 10.0.0.0/8 ::1/128 é 東 $ . :"""
PIECES = [
    *SYNTAX.split(),
    " ",
    " AND ",
    " OR ",
    "NOT ",
    " TO ",
    "a:[1 TO 5]",
    "CIDR(a,::/0)",
    "\ud800",
    "\udc80",
]
EVENTS = [
    b'{"a":"x","message":"x, y","a.b":1}',
    b'{"a":{"b":[1,[1000.0],null]},"b":true}',
    b'{"a":[{"b":"x"},{"b":"10.0.0.1"},3],"a":"::1"}',
    b'{"a":[],"message":["\\u00e9",{}]}',
    b'[{"a":-1.50},{"a":{}}]',
]


def select(text, values):
    records = Records.of(values, topic="x")
    records.keys[0], records.headers[1] = b"\xffx", [("h", b"x"), ("h", None)]
    batch = Batch(records)
    selected = set(Queries().compile(text).select(batch, range(len(values))))
    assert not batch.failures
    return selected


def check(data):
    text = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)
    try:
        selected = select(text, EVENTS)
    except ConfigError as error:
        assert "column" in error.problem
        return
    # msgspec refuses a BOM, so this takes the other way through the projection.
    assert selected == select(text, [b"\xef\xbb\xbf" + event for event in EVENTS])


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=32"], check)
    atheris.Fuzz()
