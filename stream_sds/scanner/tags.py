"""Adds the tags of matching rules to an event."""

from stream_sds.document import Document, Editor, Headers
from stream_sds.document.escapes import quote_json

TAGS_HEADER = "stream-sds-tags"


def tag_value(document: Document, keys: tuple[str, ...], tags: list[bytes]) -> bytes:
    """Add to the list at `keys`, or to comma-separated text. Any other value there is kept."""
    parents = [document.root]
    while keys and len(parents) == 1 and parents[0].kind == "object":
        members = document.members(parents[0], keys[0])
        if not members:
            editor = Editor(document)
            editor.put(parents[0], keys, b"[%b]" % b",".join(map(quote_json, tags)))
            return editor.result()
        parents, keys = members[-1:], keys[1:]
    field = parents[0]
    editor = Editor(document)
    if not keys and field.kind == "array":
        present = set(map(document.text, document.children(field)))
        for tag in tags:
            if tag not in present:
                editor.append(field, quote_json(tag))
    elif not keys and field.kind == "string":
        editor.set_text(field, _joined(document.text(field), tags))
    elif not keys and field.kind == "null":
        editor.replace(field, b"[%b]" % b",".join(map(quote_json, tags)))
    return editor.result()


def tag_headers(headers: Headers, tags: list[bytes]) -> Headers:
    earlier = b",".join(value or b"" for name, value in headers if name == TAGS_HEADER)
    others = [header for header in headers if header[0] != TAGS_HEADER]
    return [*others, (TAGS_HEADER, _joined(earlier, tags))]


def _joined(listed: bytes, tags: list[bytes]) -> bytes:
    present = listed.split(b",")
    return b",".join(filter(None, (listed, *(tag for tag in tags if tag not in present))))
