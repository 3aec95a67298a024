"""Carries what one step hid between a parsed string and the fields lifted from it."""

from stream_sds.document import Document, Editor, FieldPath, Node
from stream_sds.document.formats.members import (
    Changes,
    Member,
    pair_members,
    read_member,
    read_members,
)
from stream_sds.document.formats.merge import merge_edits
from stream_sds.document.formats.parsers import Parser


class _Revision:
    """An event before and after a step that changed or removed values but moved none."""

    def __init__(self, before: Document, after: Document) -> None:
        self.before = before
        self.after = after
        self._successors: dict[Node, Node | None] = {before.root: after.root}

    def successor(self, node: Node) -> Node | None:
        if node not in self._successors and (parent := self.before.parent(node)):
            old = self.before.children(parent)
            self._successors.update(dict.fromkeys(old))
            if (container := self.successor(parent)) and container.kind == parent.kind:
                new = self.after.children(container)
                places = pair_members(
                    [read_member(self.before, child) for child in old],
                    [read_member(self.after, child) for child in new],
                )
                for child, place in zip(old, places, strict=True):
                    self._successors[child] = None if place is None else new[place]
        return self._successors[node]

    def fate(self, node: Node) -> Member | None:
        successor = self.successor(node)
        return read_member(self.after, successor) if successor else None


class Mirror:
    """It remembers nothing: parsing the string again says where each field came from."""

    def __init__(self, parser: Parser, field: FieldPath, into: FieldPath) -> None:
        self._parser = parser
        self._field = field
        self._into = into

    def reconcile(self, both_ways: bool, before: Document, after: Document) -> bytes:
        if not before.is_json or not after.is_json:
            return after.data
        revision = _Revision(before, after)
        editor = Editor(after)
        for source in before.find(self._field):
            successor = revision.successor(source)
            if source.kind == "string" and successor and successor.kind == "string":
                self._reconcile_string(revision, editor, source, successor, both_ways)
        return editor.result()

    def _reconcile_string(
        self, revision: _Revision, editor: Editor, source: Node, successor: Node, both_ways: bool
    ) -> None:
        before = revision.before
        line, edited = before.text(source), revision.after.text(successor)
        fields = self._fields(line)
        # An earlier step may have left the string unparseable: then search for the old values.
        sought = fields or [Member(name, b"", b"") for name in self._parser.names]
        copies = self._copies(before, source, sought)
        changes: Changes = {}
        for index, copy in copies.items():
            old, new = read_member(before, copy), revision.fate(copy)
            if new == old:
                continue
            if fields:
                name = new.name if new and new.name != old.name else fields[index].name
                changes[index] = new and Member(name, new.text, new.raw)
            elif old.text:
                edited = edited.replace(old.text, new.text if new else b"")
        merged = merge_edits(line, self._parser.write(line, changes) if changes else [], edited)
        if merged != revision.after.text(successor):
            editor.set_text(successor, merged)
        if edited == line or not both_ways:
            return
        # A scan sees more in the string than in a field: its keyword, or the rest of its match.
        current = self._fields(merged)
        for index, place in enumerate(pair_members(fields, current)):
            stale = index in copies and index not in changes and revision.successor(copies[index])
            if stale and place is None and fields[index].text not in merged:
                editor.set_text(stale, b"")
            elif stale and place is not None and current[place].text != fields[index].text:
                editor.replace(stale, current[place].raw)

    def _fields(self, line: bytes) -> list[Member]:
        document = Document(self._parser.read(line) or b"{}")
        return read_members(document, document.root)

    def _copies(self, event: Document, source: Node, fields: list[Member]) -> dict[int, Node]:
        """Each field's lifted copy: by name or, when a transform has moved it, by value."""
        by_name: dict[bytes, list[Node]] = {}
        for container in event.find(self._into):
            for node in event.children(container):
                if node != source:
                    by_name.setdefault(read_member(event, node).name, []).append(node)
        for nodes in by_name.values():
            nodes.reverse()
        copies = {}
        by_value: dict[bytes, Node] = {}
        for index, field in enumerate(fields):
            if named := by_name.get(field.name):
                copies[index] = named.pop()
            elif field.text:
                by_value = by_value or {event.raw(node): node for node in event.walk(event.root)}
                if field.raw in by_value:
                    copies[index] = by_value[field.raw]
        return copies
