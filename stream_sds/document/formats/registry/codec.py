"""Takes the frame off values and keys, and puts the same frame back."""

from collections.abc import Mapping
from hashlib import blake2b

from stream_sds.document.batch import Batch, Records, Rows
from stream_sds.document.document import Document
from stream_sds.document.editor import Editor
from stream_sds.document.formats.codec import Encode, decode_values
from stream_sds.document.formats.registry.client import Registry
from stream_sds.document.formats.registry.schema import load
from stream_sds.errors import RecordError, UnavailableError

_FRAME_BYTES = {b"\0": 5, b"\1": 17}
"""By the first byte: a schema's id follows it, or its GUID."""
_NO_ID = bytes(5)


class RegistryCodec:
    has_fixed_fields = False

    def __init__(self, properties: Mapping[str, str | int | bool]) -> None:
        self._registry = Registry(properties)

    def decode(self, batch: Batch) -> Encode:
        self._registry.forget_refusals()
        keys = Batch(Records.of(batch.keys))
        keys.failures = batch.failures
        value_frames = _prefix_frames(batch, batch.values, "__value_schema_id")
        key_frames = _prefix_frames(batch, keys.values, "__key_schema_id")
        encode_values = decode_values(batch, self._read, self._write)
        encode_keys = decode_values(keys, self._read_key, self._write_key)
        batch.keys = keys.values.copy()

        def encode(batch: Batch, rows: Rows) -> None:
            encode_values(batch, rows)
            edited_keys = keys.fork()
            edited_keys.values = batch.keys
            encode_keys(edited_keys, rows)
            for column, frames in ((batch.values, value_frames), (batch.keys, key_frames)):
                for row in frames.keys() & rows:
                    column[row] = (column[row] or b"").removeprefix(frames[row])

        return encode

    def _read(self, record: bytes) -> bytes:
        size = _FRAME_BYTES.get(record[:1])
        if size is None:
            return record
        if len(record) < size or record.startswith(_NO_ID):
            raise RecordError("binary data without a schema's id")
        schema = self._registry.schema(record[:size])
        try:
            return schema.read(record[size:])
        except (RecordError, UnavailableError):
            raise
        except Exception as error:
            kind = type(error).__name__
            raise RecordError(f"the record does not fit its schema ({kind})") from None

    def _write(self, record: bytes, before: Document, after: Document) -> bytes:
        if before.data is record:
            return after.data
        size = _FRAME_BYTES[record[:1]]
        frame = record[:size]
        return frame + self._registry.schema(frame).write(record[size:], before, after)

    def _read_key(self, key: bytes) -> bytes:
        try:
            return self._read(key)
        except RecordError:
            return key  # A plain number in eight bytes starts as a frame does.

    def _write_key(self, key: bytes, before: Document, after: Document) -> bytes:
        """An empty value will not do here: keys that became equal would be compacted away."""
        if before.data is key:
            return after.data
        after = _with_numeric_pseudonyms(before, after)
        written = self._write(key, before, after)
        if load(Document(self._read(written), "json")) != load(after):
            raise RecordError("the key's schema cannot hold a pseudonym")
        return written


def _prefix_frames(batch: Batch, column: list[bytes | None], header: str) -> dict[int, bytes]:
    """Put each frame that came in a header before its payload, and return those frames by row."""
    frames = {}
    for row, headers in enumerate(batch.headers):
        if headers and (frame := dict(headers).get(header)) and (data := column[row]) is not None:
            frames[row], column[row] = frame, frame + data
    return frames


def _with_numeric_pseudonyms(before: Document, after: Document) -> Document:
    """Where a number got a pseudonym, put 63 bits of that pseudonym."""
    if not after.is_json:
        raise RecordError("the key's schema cannot hold a pseudonym")
    editor = Editor(after)
    for old, new in zip(before.walk(before.root), after.walk(after.root), strict=False):
        if old.kind == "number" and new.kind == "string":
            digest = blake2b(after.text(new), digest_size=8).digest()
            editor.replace(new, b"%d" % (int.from_bytes(digest) >> 1))
    return Document(editor.result(), "json")
