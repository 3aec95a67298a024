"""Records as JSON lines: whatever a record holds, it is one line that any parser reads."""

from base64 import b64encode

import msgspec

from stream_sds.document.sniff import BOM
from stream_sds.pipeline.outcome import Output

_validate = msgspec.json.Decoder(msgspec.Raw).decode
_encode = msgspec.json.Encoder().encode
_OPENERS = (b"{", b"[")


def json_lines(output: Output) -> list[bytes]:
    """A line for each record, without its line ending."""
    return list(map(_json_line, output.values, output.keys))


def _json_line(value: bytes | None, key: bytes | None) -> bytes:
    if value is None:
        return _encode({"tombstone": True, **_as_fields("key", key)})
    line = value if value[:1] == b"{" else value.removeprefix(BOM).lstrip(b" \t\r\n")
    if line[:1] in _OPENERS:
        try:
            _validate(line)
            if not line.isascii():
                line.decode()
        except (ValueError, RecursionError):
            pass
        else:
            # In strict JSON, a line break can only stand between tokens.
            return line.translate(None, b"\r\n") if 10 in line or 13 in line else line
    return _encode(_as_fields("message", value))


def _as_fields(name: str, data: bytes | None) -> dict[str, str | None]:
    if data is None:
        return {name: None}
    try:
        return {name: data.decode()}
    except UnicodeDecodeError:
        return {name: data.decode(errors="replace"), f"{name}_base64": b64encode(data).decode()}
