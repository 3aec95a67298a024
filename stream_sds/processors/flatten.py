"""`flatten`: nested objects become joined keys. Arrays and empty objects stay as they are."""

from collections.abc import Callable, Iterator

from stream_sds.document import Document, Editor, FieldPath, Node
from stream_sds.document.escapes import escape_json
from stream_sds.errors import RecordError
from stream_sds.processors.fields import through_arrays

# Every leaf repeats the keys above it, so a small record could grow without bound.
_MAX_KEY_BYTES = 16 * 2**20


def flatten(field: FieldPath, separator: str) -> Callable[[Document], bytes]:
    joint = separator.encode(errors="surrogateescape")

    def change(document: Document) -> bytes:
        flattener = _Flattener(document, joint)
        for found in document.find(field):
            for node in through_arrays(document, found):
                if document.key(node):
                    flattener.spread(node)
                else:
                    for member in document.children(node):
                        flattener.spread(member)
        return flattener.editor.result()

    return change


class _Flattener:
    def __init__(self, document: Document, separator: bytes) -> None:
        self.editor = Editor(document)
        self._document = document
        self._separator = separator
        self._key_bytes = 0
        self._names: dict[Node, dict[bytes, int]] = {}
        """In each object, the names that are taken, with the last number that each was given."""

    def spread(self, member: Node) -> None:
        """Put the leaves of an object in its place, numbering a name that is taken."""
        document = self._document
        if not self._is_nested(member):
            return
        parent, key = document.parent(member), document.key(member)
        if parent is None or key is None:
            return
        if parent not in self._names:
            named = zip(document.key_texts(parent), document.children(parent), strict=True)
            self._names[parent] = {name: 1 for name, at in named if not self._is_nested(at)}
        names, members = self._names[parent], []
        for name, leaf in self._leaves(member, document.text(key)):
            distinct = name
            while distinct in names:
                names[name] += 1
                distinct = b"%b#%d" % (name, names[name])
            names[distinct] = 1
            members.append(b'"%b":%b' % (escape_json(distinct), document.raw(leaf)))
        self.editor.replace(Node(key.start, member.end, "object"), b",".join(members))

    def _leaves(self, node: Node, prefix: bytes) -> Iterator[tuple[bytes, Node]]:
        document = self._document
        for key, child in zip(document.key_texts(node), document.children(node), strict=True):
            name = prefix + self._separator + key
            self._key_bytes += len(name)
            if self._key_bytes > _MAX_KEY_BYTES:
                raise RecordError("flattening makes more than 16 MiB of keys")
            if self._is_nested(child):
                yield from self._leaves(child, name)
            else:
                yield name, child

    def _is_nested(self, node: Node) -> bool:
        return node.kind == "object" and bool(self._document.children(node))
