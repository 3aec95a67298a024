"""Edits to a document that leave all its other bytes as they were."""

from collections.abc import Iterable, Sequence
from itertools import count

import msgspec

from stream_sds.document.document import Document
from stream_sds.document.escapes import (
    Splice,
    apply_splices,
    escape_json,
    json_span_mapper,
    quote_json,
)
from stream_sds.document.node import Node


class _Reshape(msgspec.Struct):
    """Changes to one container that depend on each other, through commas or key names."""

    removed: set[int] = set()
    added: list[bytes] = []
    hidden_keys: dict[Node, bytes] = {}


class Editor:
    """Collects edits against one document; `result` applies them together.

    An edit inside a value that is replaced or removed is dropped.
    """

    __slots__ = ("_document", "_reshapes", "_splices")

    def __init__(self, document: Document) -> None:
        self._document = document
        self._splices: list[Splice] = []
        self._reshapes: dict[Node, _Reshape] = {}

    def replace(self, node: Node, raw: bytes) -> None:
        """Put `raw`, which is JSON in a JSON document, in the node's place."""
        self._splices.append((node.start, node.end, raw))

    def set_text(self, node: Node, text: bytes) -> None:
        """Make the node a string of `text`, or give a key that name."""
        self.replace(node, text if node.kind == "text" else quote_json(text))

    def splice(self, node: Node, splices: list[Splice]) -> None:
        """Rewrite sorted spans of `document.text(node)`.

        A number becomes a string, and keys that would become equal are kept distinct.
        """
        document = self._document
        if node.kind == "text":
            self._splices += splices
        elif node.kind == "string":
            first = node.start + 1
            inside = document.data[first : node.end - 1]
            if 92 in inside:
                original = json_span_mapper(inside)
                splices = [(*original(start, end), text) for start, end, text in splices]
            for start, end, text in splices:
                self._splices.append((first + start, first + end, escape_json(text)))
        elif node.kind == "key":
            self.hide_key(node, apply_splices(document.text(node), splices))
        else:
            self.set_text(node, apply_splices(document.text(node), splices))

    def hide_key(self, key: Node, name: bytes) -> None:
        """Rename a key, adding `#2`, `#3`, ... where it would clash with a different key."""
        parent = self._document.parent(key)
        if parent is not None:
            self._reshape(parent).hidden_keys[key] = name

    def remove(self, node: Node) -> None:
        """Take a member or element out; the root becomes empty."""
        parent = self._document.parent(node)
        if parent is not None:
            self._reshape(parent).removed.add(self._document.value(node).start)
        else:
            self.replace(node, {"object": b"{}", "array": b"[]", "text": b""}.get(node.kind, b'""'))

    def remove_children(self, container: Node, children: Iterable[Node]) -> None:
        """The same as `remove` for each, without looking for its parent."""
        self._reshape(container).removed.update([child.start for child in children])

    def append(self, container: Node, raw: bytes, name: str | None = None) -> None:
        """Add JSON at the end of an array or, under `name`, of an object."""
        key = b"" if name is None else quote_json(name.encode("utf-8", "surrogateescape")) + b":"
        self._reshape(container).added.append(key + raw)

    def put(self, parent: Node, keys: Sequence[str], raw: bytes) -> None:
        """Set the field at `keys` beneath an object, creating or replacing objects on the way.

        Two calls that need the same new object would each create it: use an editor for each.
        """
        name, *rest = keys
        nested = raw
        for key in reversed(rest):
            nested = b"{%b:%b}" % (quote_json(key.encode("utf-8", "surrogateescape")), nested)
        members = self._document.members(parent, name)
        if not members:
            self.append(parent, nested, name)
        for member in members:
            if rest and member.kind == "object":
                self.put(member, rest, raw)
            else:
                self.replace(member, nested)

    def result(self) -> bytes:
        """The edited record; the very same bytes object when there were no edits."""
        splices: list[Splice] = []
        for container, reshape in self._reshapes.items():
            splices += self._member_splices(container, reshape)
            splices += self._key_splices(container, reshape)
        splices += self._splices
        if not splices:
            return self._document.data
        if len(splices) > 1:
            # An insertion goes first, then the widest, so that what it covers is left out.
            splices.sort(key=lambda splice: (splice[0], splice[0] != splice[1], -splice[1]))
        return apply_splices(self._document.data, splices)

    def _reshape(self, container: Node) -> _Reshape:
        reshape = self._reshapes.get(container)
        if reshape is None:
            reshape = self._reshapes[container] = _Reshape()
        return reshape

    def _member_splices(self, container: Node, reshape: _Reshape) -> list[Splice]:
        if not reshape.removed and not reshape.added:
            return []
        document = self._document
        end = container.start + len(document.data[container.start : container.end - 1].rstrip())
        splices: list[Splice] = []
        kept_any = end > container.start + 1
        if reshape.removed:
            children = document.children(container)
            kept_any = False
            for index, child in enumerate(children):
                if child.start not in reshape.removed:
                    kept_any = True
                elif kept_any:
                    splices.append((children[index - 1].end, child.end, b""))
                else:
                    # With nothing before it, a member takes the comma after it along.
                    after = children[index + 1 : index + 2]
                    stop = self._member_start(after[0]) if after else child.end
                    splices.append((self._member_start(child), stop, b""))
        if reshape.added:
            splices.append((end, end, b"," * kept_any + b",".join(reshape.added)))
        return splices

    def _member_start(self, value: Node) -> int:
        return (self._document.key(value) or value).start

    def _key_splices(self, container: Node, reshape: _Reshape) -> list[Splice]:
        if not reshape.hidden_keys:
            return []
        document = self._document
        keys = filter(None, map(document.key, document.children(container)))
        taken = {document.text(key) for key in keys if key not in reshape.hidden_keys}
        numbers = {name: count(2) for name in reshape.hidden_keys.values()}
        renamed: dict[bytes, bytes] = {}
        splices = []
        for key, wanted in reshape.hidden_keys.items():
            original = document.text(key)
            if original not in renamed:
                name = wanted
                while name in taken:
                    name = b"%b#%d" % (wanted, next(numbers[wanted]))
                taken.add(name)
                renamed[original] = name
            splices.append((key.start, key.end, quote_json(renamed[original])))
        return splices


def spliced(document: Document, node: Node, splice: Splice) -> bytes:
    """The document after one `Editor.splice`. Text with no escapes needs no editor."""
    data = document.data
    start, end, text = splice
    if node.kind == "string" and data.find(92, node.start, node.end) < 0:
        first = node.start + 1
        return b"".join((data[: first + start], escape_json(text), data[first + end :]))
    if node.kind == "text":
        return b"".join((data[:start], text, data[end:]))
    editor = Editor(document)
    editor.splice(node, [splice])
    return editor.result()
