"""A dead letter: one line of JSON that says where and why, with the record itself sealed."""

import zlib
from functools import partial

import msgspec

from stream_sds.document import Headers, Records
from stream_sds.keyring import Keyring, SealError

_VERSION = 1
_PURPOSE = "dead letter"
_MAX_VALUE_BYTES = 16 * 2**20
_MAX_ORIGINAL_BYTES = _MAX_VALUE_BYTES + 2**20  # the largest value still has its key and headers
_MAX_REASON_CHARACTERS = 2000

MAX_DEAD_LETTER_BYTES = _MAX_ORIGINAL_BYTES * 4 // 3 + 2**17
"""The largest original, incompressible and in base64, and room for the envelope."""


class Original(msgspec.Struct, frozen=True):
    key: bytes | None
    value: bytes | None
    headers: Headers | None
    timestamp_ms: int


class _Failure(msgspec.Struct, frozen=True):
    pipeline: str
    reason: str
    topic: str
    partition: int
    offset: int


class DeadLetter(_Failure, frozen=True):
    original: Original | None
    """None when the record was too large to keep: it is then only at its source position."""


class _Envelope(_Failure, frozen=True, tag_field="dead_letter", tag=_VERSION):
    sealed: bytes | None


def seal_dead_letter(
    keyring: Keyring,
    pipeline: str,
    records: Records,
    row: int,
    reason: str,
    max_bytes: int = MAX_DEAD_LETTER_BYTES,
) -> bytes:
    """The dead letter's value: only the position, if the original would take it past the limit."""
    position = records.topics[row], records.partitions[row], records.offsets[row]
    envelope = partial(_Envelope, pipeline, reason[:_MAX_REASON_CHARACTERS], *position)
    value = records.values[row]
    if len(value or b"") <= _MAX_VALUE_BYTES:
        packed = msgspec.msgpack.encode(
            Original(records.keys[row], value, records.headers[row], records.timestamps_ms[row])
        )
        sealed = keyring.seal(zlib.compress(packed, level=1), _PURPOSE)
        if len(letter := msgspec.json.encode(envelope(sealed))) <= max_bytes:
            return letter
    return msgspec.json.encode(envelope(None))


def is_dead_letter(value: bytes) -> bool:
    """Of any version."""
    return value.startswith(b'{"dead_letter":')


def open_dead_letter(keyring: Keyring, value: bytes) -> DeadLetter:
    try:
        envelope = msgspec.json.decode(value, type=_Envelope)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise SealError("it is not a dead letter, or a later release wrote it") from None
    original = None
    if envelope.sealed is not None:
        packed = zlib.decompress(keyring.open(envelope.sealed, _PURPOSE))
        original = msgspec.msgpack.decode(packed, type=Original)
    position = envelope.topic, envelope.partition, envelope.offset
    return DeadLetter(envelope.pipeline, envelope.reason, *position, original)
