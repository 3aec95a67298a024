"""Puts back what `encrypt` replaced, in whatever encoding the scanner found it."""

import re
from collections.abc import Callable
from urllib.parse import quote_from_bytes, unquote_to_bytes

from stream_sds.document import Document, Editor
from stream_sds.document.escapes import apply_splices
from stream_sds.scanner.actions.encryption import ENCRYPTED
from stream_sds.scanner.encodings import base64_blocks
from stream_sds.scanner.finder import MAX_ENCODING_DEPTH

Decrypt = Callable[[bytes], bytes]

_PERCENT_ENCODED = re.compile(rb"%(?:25){0,3}5BENC1%(?:25){0,3}3A[\w-]+%(?:25){0,3}5D")
_JSON_OPENING = re.compile(rb'(?:\[\s*+)?\{\s*+"')


def reveal(text: bytes, decrypt: Decrypt, depth: int = MAX_ENCODING_DEPTH + 1) -> bytes:
    """JSON stays valid, also where it stands inside a string."""
    if depth:
        start, document = _json_in(text)
        if document.is_json:
            before, after = text[:start], text[start + len(document.data) :]
            inside = _in_json(document, decrypt, depth - 1)
            return _in_text(before, decrypt, depth) + inside + _in_text(after, decrypt, depth)
    return _in_text(text, decrypt, depth)


def _json_in(text: bytes) -> tuple[int, Document]:
    whole = Document(text)
    if whole.is_json or not (opening := _JSON_OPENING.search(text)):
        return 0, whole
    end = text.rfind(b"]" if opening[0].startswith(b"[") else b"}") + 1
    return opening.start(), Document(text[opening.start() : end])


def _in_json(document: Document, decrypt: Decrypt, depth: int) -> bytes:
    editor = Editor(document)
    for value in document.walk(document.root):
        for node in (document.key(value), value):
            if node is not None and node.kind in ("key", "string"):
                text = document.text(node)
                if (revealed := reveal(text, decrypt, depth)) != text:
                    editor.set_text(node, revealed)
    return editor.result()


def _in_text(text: bytes, decrypt: Decrypt, depth: int) -> bytes:
    splices = [(*found.span(), decrypt(found[0])) for found in ENCRYPTED.finditer(text)]
    if depth:
        for found in _PERCENT_ENCODED.finditer(text):
            revealed = _in_text(unquote_to_bytes(found[0]), decrypt, depth - 1)
            splices.append((*found.span(), quote_from_bytes(revealed, safe="").encode()))
        for start, end, decoded, encode in base64_blocks(text):
            if (revealed := reveal(decoded, decrypt, depth - 1)) != decoded:
                splices.append((start, end, encode(revealed)))
    return apply_splices(text, sorted(splices))
