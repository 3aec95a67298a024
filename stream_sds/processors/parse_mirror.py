"""Carries what one step hid between a parsed string and the fields lifted from it."""

import msgspec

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
from stream_sds.document.shapes import Shape
from stream_sds.processors.locator import Locator


class _Fate(msgspec.Struct, gc=False):
    """What a step made of one value. `node` and `new` are None when it removed the value."""

    old: Member
    new: Member | None
    node: Node | None


class _Revision:
    """An event before and after a step that changed or removed values but moved none."""

    def __init__(self, before: Document, after: Document) -> None:
        self.before = before
        self._after = after
        whole = Member(b"", b"", b"")
        self._fates = {before.root: _Fate(whole, whole, after.root)}

    def fate(self, node: Node) -> _Fate:
        if node not in self._fates and (parent := self.before.parent(node)):
            old_nodes, old = _contents(self.before, parent)
            container = self.fate(parent).node
            is_kept = container is not None and container.kind == parent.kind
            new_nodes, new = (
                _contents(self._after, container) if container and is_kept else ([], [])
            )
            for child, member, at in zip(old_nodes, old, pair_members(old, new), strict=True):
                now = (None, None) if at is None else (new[at], new_nodes[at])
                self._fates[child] = _Fate(member, *now)
        return self._fates[node]


class Mirror:
    """It remembers nothing: parsing the string again says where each field came from."""

    def __init__(self, parser: Parser, field: Locator, into: FieldPath) -> None:
        self._parser = parser
        self._field = field
        self._into = into

    def reconcile(self, both_ways: bool, before: Document, after: Document) -> bytes:
        if not before.is_json or not after.is_json or self._agree(before, after):
            return after.data
        revision = _Revision(before, after)
        containers = before.find(self._into)
        lifted = [revision.fate(node) for each in containers for node in before.children(each)]
        editor = Editor(after)
        for node in self._field.find(before) or self._moved_strings(before, lifted):
            source = revision.fate(node)
            if source.new and source.node and node.kind == source.node.kind == "string":
                line, edited = source.old.text, source.new.text
                fields = self._fields(line)
                others = [fate for fate in lifted if fate is not source]
                if fields:
                    copies = _copies(fields, others, revision)
                    merged = self._merge(line, edited, fields, copies)
                    if both_ways and edited != line:
                        _hide_in_copies(editor, fields, copies, merged, self._fields(merged))
                else:
                    merged = self._replace_old_values(edited, others)
                if merged != edited:
                    editor.set_text(source.node, merged)
        return editor.result()

    def _agree(self, before: Document, after: Document) -> bool:
        """Whether the string has kept its fields, and their copies are just what it now holds."""
        was, now = self._read_lone_string(before), self._read_lone_string(after)
        if not was or not now or len(containers := after.find(self._into)) != 1:
            return False
        copies = after.raw(containers[0])
        is_last = copies == now or copies.endswith(b"," + now[1:])
        return is_last and Shape(was).gaps == Shape(now).gaps

    def _read_lone_string(self, event: Document) -> bytes | None:
        nodes = self._field.find(event)
        is_lone = len(nodes) == 1 and nodes[0].kind == "string"
        return self._parser.read(event.text(nodes[0])) if is_lone else None

    def _fields(self, line: bytes) -> list[Member]:
        document = Document(self._parser.read(line) or b"{}")
        return read_members(document, document.root)

    def _moved_strings(self, event: Document, lifted: list[_Fate]) -> list[Node]:
        """Where a transform has put the string: it is one that holds a lifted field."""
        members = {fate.old for fate in lifted if fate.old.text}
        strings = (node for node in event.walk(event.root) if node.kind == "string")
        return [node for node in strings if members.intersection(self._fields(event.text(node)))]

    def _merge(
        self, line: bytes, edited: bytes, fields: list[Member], copies: dict[int, _Fate]
    ) -> bytes:
        changes: Changes = {}
        for index, copy in copies.items():
            if (new := copy.new) != copy.old:
                name = new.name if new and new.name != copy.old.name else fields[index].name
                changes[index] = new and Member(name, new.text, new.raw)
        return merge_edits(line, self._parser.write(line, changes), edited) if changes else edited

    def _replace_old_values(self, line: bytes, lifted: list[_Fate]) -> bytes:
        """For a string that an earlier step has left unparseable."""
        for fate in lifted:
            if fate.old.name in self._parser.names and fate.old.text and fate.new != fate.old:
                line = line.replace(fate.old.text, fate.new.text if fate.new else b"")
        return line


def _contents(document: Document, container: Node) -> tuple[list[Node], list[Member]]:
    nodes = document.children(container)
    members = read_members(document, container)
    return nodes, members or [read_member(document, node) for node in nodes]


def _copies(fields: list[Member], lifted: list[_Fate], revision: _Revision) -> dict[int, _Fate]:
    """Each field's lifted copy: by name or, when a transform has moved it, by value."""
    by_name: dict[bytes, list[_Fate]] = {}
    for fate in reversed(lifted):
        by_name.setdefault(fate.old.name, []).append(fate)
    copies = {}
    by_value: dict[bytes, _Fate] = {}
    for index, field in enumerate(fields):
        if named := by_name.get(field.name):
            copies[index] = named.pop()
        elif field.text:
            by_value = by_value or _by_value(revision)
            if field.raw in by_value:
                copies[index] = by_value[field.raw]
    return copies


def _by_value(revision: _Revision) -> dict[bytes, _Fate]:
    """Of equal values, one that the step changed."""
    fates = map(revision.fate, revision.before.walk(revision.before.root))
    return {fate.old.raw: fate for fate in sorted(fates, key=lambda fate: fate.new != fate.old)}


def _hide_in_copies(
    editor: Editor, was: list[Member], copies: dict[int, _Fate], line: bytes, now: list[Member]
) -> None:
    """A scan sees more in the string than in a field: its keyword, or the rest of its match."""
    for index, place in enumerate(pair_members(was, now)):
        copy = copies.get(index)
        if copy and copy.node and copy.new == copy.old:
            if place is None and was[index].text not in line:
                editor.set_text(copy.node, b"")
            elif place is not None and now[place].text != was[index].text:
                editor.replace(copy.node, now[place].raw)
