"""Keeps what a mask hides in an event from leaving in the record's key or headers."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache

from stream_sds.config.mask import MaskEntry
from stream_sds.config.scan import DEFAULT_SCAN
from stream_sds.document import Batch, Document, Editor, FieldPath, Rows
from stream_sds.errors import RecordError
from stream_sds.keyring import Keyring, require_keyring
from stream_sds.processors.mask.masker import needs_no_hiding
from stream_sds.processors.step import Step, StepContext
from stream_sds.scanner.markers import redaction_marker
from stream_sds.scanner.scanner import BatchScanner

IsSensitive = Callable[[str | None, bytes], bool]
"""Judges a text by itself and by the name that it goes under."""

# Shorter values would too often equal an unrelated key by chance.
_DISTINCTIVE = re.compile(rb"(?s)(?![-\d.]{1,5}\Z).{3}")
_MAX_COMPARED_BYTES = 2**26
_MARKER = redaction_marker("mask")


def build_key_scan(context: StepContext) -> Step:
    """The default rules, on keys and headers alone. They are compiled when first needed."""
    scanner = cache(lambda: BatchScanner(DEFAULT_SCAN, context.keyring, is_trial=context.is_trial))

    def run(batch: Batch, rows: Rows) -> None:
        if any(batch.keys) or any(batch.headers):
            scanner().scan_envelopes(batch, rows)

    return run


def build_key_pseudonyms(context: StepContext) -> Step:
    """Every record key becomes a pseudonym, a tombstone's too."""
    keyring = require_keyring(context.keyring, "`pseudonymize_keys`")

    def run(batch: Batch, rows: Rows) -> None:
        for row in rows:
            if key := batch.keys[row]:
                batch.keys[row] = _hide_in_key(key, keyring, lambda _name, _text: True)

    return run


def build_key_masks(entries: Iterable[MaskEntry], context: StepContext) -> Step:
    """Hides a key or header that bears a masked field's name, or repeats a masked value."""
    hiding = (entry for entry in entries if entry.method != "detect" and entry.mask == "value")
    ends = (FieldPath.parse(text).segments[-1:] for entry in hiding for text in entry.field)
    names = {name.lower() for end in ends for name in end if isinstance(name, str)}

    def run(batch: Batch, rows: Rows) -> None:
        if not any(batch.keys) and not any(batch.headers):
            return
        masked_texts = batch.masked_texts
        for row in rows:
            key, headers = batch.keys[row], batch.headers[row]
            if not headers and not (key and (row in masked_texts or key[0] == 123)):
                continue
            texts = masked_texts.get(row, ())
            size = len(key or b"") + sum(len(value or b"") for _, value in headers or ())
            if size * len(texts) > _MAX_COMPARED_BYTES:
                batch.fail(
                    row, RecordError("too many masked values to look for in key and headers")
                )
                continue
            is_sensitive = _judge(names, texts)
            if key:
                batch.keys[row] = _hide_in_key(key, context.keyring, is_sensitive)
            if headers:
                batch.headers[row] = [
                    (name, _MARKER if value and is_sensitive(name, value) else value)
                    for name, value in headers
                ]

    return run


def _judge(names: Collection[str], masked_texts: Iterable[bytes]) -> IsSensitive:
    distinctive = list(filter(_DISTINCTIVE.match, masked_texts))

    def is_sensitive(name: str | None, text: bytes) -> bool:
        is_named = name is not None and name.lower() in names
        return (is_named or any(_holds(text, each) for each in distinctive)) and not (
            needs_no_hiding(text)
        )

    return is_sensitive


def _holds(text: bytes, word: bytes) -> bool:
    """Whether `word` stands in the text, and not as a piece of a longer word or number."""
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if not text[max(start - 1, 0) : start].isalnum() and not text[end : end + 1].isalnum():
            return True
        start = text.find(word, end)
    return False


def _hide_in_key(key: bytes, keyring: Keyring | None, is_sensitive: IsSensitive) -> bytes:
    """A key that is JSON stays JSON."""
    document = Document(key)
    editor = Editor(document)
    for node in document.walk(document.root):
        if node.kind in ("string", "number", "text"):
            text = document.text(node)
            name = document.name(node) if document.is_json else None
            if not needs_no_hiding(text) and is_sensitive(name, text):
                editor.set_text(node, keyring.pseudonym(text) if keyring else _MARKER)
    return editor.result()
