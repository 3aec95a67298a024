"""What a format is to a pipeline."""

from collections.abc import Callable
from typing import Protocol

from stream_sds.document.batch import Batch, Rows
from stream_sds.document.document import Document

Encode = Callable[[Batch, Rows], None]
"""Turns rows of the decoded batch, or of a fork of it, back into the format, in place.

A row that no step changed gets its original bytes. One that cannot be written fails.
"""


class Codec(Protocol):
    has_fixed_fields: bool
    """Whether every record has the same fields, so that asking for one's existence is a mistake."""

    def decode(self, batch: Batch) -> Encode:
        """Put each record's working form, a JSON object, in its place. A bad record fails."""


def decode_values(
    batch: Batch,
    read: Callable[[bytes], bytes],
    write: Callable[[bytes, Document, Document], bytes],
) -> Encode:
    """Decode with `read`. `write` gets the original and its working form before and after."""
    originals = batch.values.copy()
    for row in batch.live(range(len(originals))):
        if (value := originals[row]) is not None:
            try:
                batch.values[row] = read(value)
            except Exception as error:
                batch.fail(row, error)
    batch.syntax = "json"
    working = batch.values.copy()

    def encode(batch: Batch, rows: Rows) -> None:
        values = batch.values
        for row in batch.live(rows):
            original, before = originals[row], working[row]
            if values[row] == before or original is None or before is None:
                values[row] = original
                continue
            try:
                values[row] = write(original, Document(before, "json"), batch.document(row))
            except Exception as error:
                batch.fail(row, error)

    return encode
