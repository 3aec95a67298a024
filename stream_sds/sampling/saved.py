"""A captured sample as a file: a line with the version, then a line of JSON for each record."""

import os
from collections.abc import Iterable

import msgspec
from msgspec.structs import astuple

from stream_sds.document import Records
from stream_sds.errors import UserError
from stream_sds.files.streams import InputError

SIGNATURE = b'{"stream-sds-sample":'
_VERSION_LINE = SIGNATURE + b"1}"


class _Binary(msgspec.Struct):
    base64: bytes


_Data = str | _Binary | None


class _Line(msgspec.Struct):
    """The fields are the columns of `Records`, in their order."""

    value: _Data
    key: _Data
    headers: list[tuple[str, _Data]]
    topic: str
    partition: int
    offset: int
    timestamp_ms: int


def save(path: str, batches: Iterable[Records]) -> None:
    lines = [
        _Line(_data(value), _data(key), [(n, _data(v)) for n, v in headers or ()], *position)
        for records in batches
        for value, key, headers, *position in zip(*astuple(records), strict=True)
    ]
    try:
        # Never an existing file, which others may be able to read, or have open already.
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_VERSION_LINE + b"\n" + msgspec.json.Encoder().encode_lines(lines))
    except OSError as error:
        raise UserError(f"Cannot save the sample as {path}: {error.strerror}.") from None


def decode(data: bytes) -> Records:
    version, *texts = data.splitlines()
    if version.strip() != _VERSION_LINE:
        raise InputError("a later release saved this sample.")
    lines = []
    for number, text in enumerate(texts, 2):
        try:
            lines += [msgspec.json.decode(text, type=_Line)] if text.strip() else []
        except ValueError:
            raise InputError(f"line {number} is not a record of a saved sample.") from None
    return Records(
        values=[_bytes(line.value) for line in lines],
        keys=[_bytes(line.key) for line in lines],
        headers=[[(name, _bytes(data)) for name, data in line.headers] or None for line in lines],
        topics=[line.topic for line in lines],
        partitions=[line.partition for line in lines],
        offsets=[line.offset for line in lines],
        timestamps_ms=[line.timestamp_ms for line in lines],
    )


def _data(raw: bytes | None) -> _Data:
    if raw is None:
        return None
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return _Binary(raw)


def _bytes(data: _Data) -> bytes | None:
    if isinstance(data, _Binary):
        return data.base64
    return None if data is None else data.encode()
