"""Strings that do the work of a key.

They do in `{"name": "ssn", "value": ...}`, `["--password", ...]` and `[["x-api-key", ...]]`.
"""

from stream_sds.document import Document, Node

_LABEL_KEYS = ("name", "key", "label", "field", "header", "Name", "Key")
_VALUE_KEYS = ("value", "values", "val", "Value")
_MAX_LABEL_BYTES = 80
# A pair is small. Without a limit, each of many repeated keys would search the whole object.
_MAX_PAIR_MEMBERS = 16


def named_values(document: Document, node: Node) -> list[Node]:
    """The values that a key or a label names."""
    if node.kind == "key":
        return [document.value(node)]
    if not _may_label(node):
        return []
    name = document.name(node)
    if name is not None and name not in _LABEL_KEYS:
        return []
    if (parent := document.parent(node)) is None:
        return []
    if name is not None:
        return _members(document, parent, _VALUE_KEYS)
    following = document.sibling(node, 1)
    return [following] if following and _labels_next(document, parent, node) else []


def labels_of(document: Document, parent: Node, node: Node, name: str | None) -> list[Node]:
    """The labels of a value, given its container and its key."""
    if name in _VALUE_KEYS:
        return list(filter(_may_label, _members(document, parent, _LABEL_KEYS)))
    label = document.sibling(node, -1) if name is None else None
    return [label] if label and _may_label(label) and _labels_next(document, parent, label) else []


def _may_label(node: Node) -> bool:
    return node.kind == "string" and node.end - node.start <= _MAX_LABEL_BYTES


def _members(document: Document, parent: Node, names: tuple[str, ...]) -> list[Node]:
    children = document.children(parent)
    if len(children) > _MAX_PAIR_MEMBERS:
        return []
    return [child for child in children if document.name(child) in names]


def _labels_next(document: Document, array: Node, label: Node) -> bool:
    text = document.text(label)
    if text.startswith(b"-"):
        return b"=" not in text
    is_in_array = document.parent(array) is not None and document.key(array) is None
    return is_in_array and len(document.children(array)) == 2
