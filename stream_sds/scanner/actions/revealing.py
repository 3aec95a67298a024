"""Puts back what `encrypt` replaced, in whatever encoding the scanner found it."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from stream_sds.document import Document, Editor, Node
from stream_sds.document.escapes import (
    OffsetMap,
    Splice,
    apply_splices,
    escape_json,
    json_span_mapper,
)
from stream_sds.document.formats.delimited import OPEN_QUOTE
from stream_sds.scanner.actions.encryption import ENCRYPTED
from stream_sds.scanner.embedded import embedded_json
from stream_sds.scanner.encodings import BACKSLASHES, ESCAPINGS, base64_blocks
from stream_sds.scanner.finder import MAX_ENCODING_DEPTH

Decrypt = Callable[[bytes], bytes]
_Found = dict[tuple[int, int], tuple[int, bytes]]
"""By span, the merit of a reading, and what it would write there."""
# The best reading finds the most JSON around a value, and then needs the fewest escapings.
_JSON_MERIT = MAX_ENCODING_DEPTH + 1

_QUOTED_CELL = re.compile(rb'(?<![^,;|\t ])(%b")' % OPEN_QUOTE)


def reveal(record: bytes, decrypt: Decrypt) -> bytes:
    """JSON stays valid, also where it stands inside a string."""
    # A value is met under each encoding that might lie over it, but fails only once.
    decrypt = cache(decrypt)
    document = Document(record)
    if not document.is_json:
        return apply_splices(record, _in_text(record, decrypt, MAX_ENCODING_DEPTH))
    editor = Editor(document)
    for node in _strings(document):
        if splices := _in_text(document.text(node), decrypt, MAX_ENCODING_DEPTH):
            editor.splice(node, splices)
    return editor.result()


def reveal_row(row: bytes, decrypt: Decrypt) -> bytes:
    """A row of a table. A cell that had no quotes before it was encrypted needs none now."""
    pieces = _QUOTED_CELL.split(row)
    pieces[::2] = (reveal(bare, decrypt) for bare in pieces[::2])
    pieces[1::2] = (
        b'"%b"' % reveal(cell[1:-1].replace(b'""', b'"'), decrypt).replace(b'"', b'""')
        for cell in pieces[1::2]
    )
    return b"".join(pieces)


def _strings(document: Document) -> Iterator[Node]:
    for value in document.walk(document.root):
        for node in (document.key(value), value):
            if node is not None and node.kind in ("key", "string"):
                yield node


def _in_text(text: bytes, decrypt: Decrypt, depth: int) -> list[Splice]:
    found = _candidates(text, decrypt, depth)
    splices: list[Splice] = []
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        if not splices or start >= splices[-1][1]:
            splices.append((start, end, found[start, end][1]))
    return splices


def _candidates(text: bytes, decrypt: Decrypt, depth: int) -> _Found:
    found = {each.span(): (0, decrypt(each[0])) for each in ENCRYPTED.finditer(text)}
    if not depth:
        return found

    def offer(span: tuple[int, int], merit: int, revealed: bytes) -> None:
        if span not in found or merit > found[span][0]:
            found[span] = merit, revealed

    for offset, document in embedded_json(text):
        for node in _strings(document):
            if inner := _candidates(document.text(node), decrypt, depth - 1):
                original = json_span_mapper(document.raw(node)[1:-1])
                first = offset + node.start + 1
                for span, (merit, revealed) in inner.items():
                    start, end = original(*span)
                    offer((first + start, first + end), merit + _JSON_MERIT, escape_json(revealed))
    for start, end, decoded, encode in base64_blocks(text):
        if splices := _in_text(decoded, decrypt, depth - 1):
            offer((start, end), 0, encode(apply_splices(decoded, splices)))
    for escaping in (*ESCAPINGS, BACKSLASHES):
        decoded = escaping.decode(text)
        if decoded != text and (inner := _candidates(decoded, decrypt, depth - 1)):
            offsets = OffsetMap(text, escaping.escape, escaping.decode_one)
            for span, (merit, revealed) in inner.items():
                offer(offsets.span(*span), merit - 1, escaping.encode(revealed))
    return found
