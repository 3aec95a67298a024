"""Fails the records that no step could handle safely, before any step sees them."""

from stream_sds.document import Batch
from stream_sds.document.sniff import MAX_DEPTH
from stream_sds.errors import RecordError

MAX_RECORD_BYTES = 16 * 2**20

# A level of nesting takes two bytes as an array and five as an object, the innermost aside.
_SHORTEST_DEEP_ARRAYS = 2 * (MAX_DEPTH + 1)
_SHORTEST_DEEP_OBJECTS = 5 * MAX_DEPTH + 2
_TOO_LARGE = f"larger than {MAX_RECORD_BYTES // 2**20} MiB"
_BINARY = "binary data (a NUL byte), and the source has no binary format"


def screen_sizes(batch: Batch) -> None:
    if len(max(filter(None, batch.values), key=len, default=b"")) > MAX_RECORD_BYTES:
        for row, value in enumerate(batch.values):
            if value and len(value) > MAX_RECORD_BYTES:
                batch.fail(row, RecordError(_TOO_LARGE))


def screen_contents(batch: Batch) -> None:
    # `replace` finds bytes with memchr, which makes it a cheaper way to count than `count`.
    suspects = [
        row
        for row, value in enumerate(batch.values)
        if value
        and (
            0 in value
            or (
                (size := len(value)) >= _SHORTEST_DEEP_ARRAYS
                and size + 3 * (size - len(value.replace(b"[", b""))) >= _SHORTEST_DEEP_OBJECTS
            )
        )
    ]
    for row in batch.live(suspects):
        try:
            _check(batch, row)
        except RecordError as error:
            batch.fail(row, error)


def _check(batch: Batch, row: int) -> None:
    value = batch.values[row] or b""
    if 0 in value:
        raise RecordError(_BINARY)
    if 2 * len(value) - len(value.replace(b"[", b"")) - len(value.replace(b"{", b"")) > MAX_DEPTH:
        document = batch.document(row)
        if document.is_json:
            _ = document.outline  # raises when the nesting is too deep
