"""Finds the JSON that stands in a piece of text, as in `request={...} response={...}`."""

import re
from collections.abc import Iterator

from stream_sds.document import Document
from stream_sds.document.sniff import json_end

# Each try can cost a pass over the text. What lies beyond them is read as text alone.
MAX_TRIES = 16

_find_opening = re.compile(rb'(?:\[\s{0,64})?\{\s{0,64}"').search


def embedded_json(text: bytes) -> Iterator[tuple[int, Document]]:
    """Each object, or array of objects, with its offset."""
    position = 0
    for _ in range(MAX_TRIES):
        if (opening := _find_opening(text, position)) is None:
            return
        start = opening.start()
        last = text.rfind(b"]" if text[start] == ord("[") else b"}") + 1
        document = Document(text[start:last], "json")
        if not document.is_json and (end := json_end(document.data)):
            document = Document(document.data[:end], "json")
        if document.is_json:
            yield start, document
        position = start + (len(document.data) if document.is_json else 1)
