"""The `parse` step: lifts fields out of a string, and keeps the two equally masked."""

from collections.abc import Set
from functools import partial

import msgspec

from stream_sds.config.parse import Groups, Parse
from stream_sds.document import Batch, Document, Editor, FieldPath, Node, Rows
from stream_sds.document.formats.lines import PARSERS
from stream_sds.document.formats.parsers import JsonParser, Parser, RegexParser
from stream_sds.errors import ConfigError, RecordError, located
from stream_sds.processors.fields import as_event, make_room_for_fields, parse_field
from stream_sds.processors.locator import Locator
from stream_sds.processors.parse_mirror import Mirror
from stream_sds.processors.step import Step, StepContext

_decode_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class ParseStep:
    def __init__(self, config: Parse, context: StepContext) -> None:
        with located("when"):
            self._condition = context.queries.compile(config.when)
        with located("format"):
            self._parser = _build_parser(config)
        self._field = Locator(parse_field("field", config.field))
        with located("into"):
            into = FieldPath.parse(config.into)
            if into.keys is None:
                raise ConfigError("name one object, without wildcards or indexes.")
        self._into = into.keys
        self._mirror = Mirror(self._parser, self._field, into)

    def __call__(self, batch: Batch, rows: Rows) -> None:
        selected = self._condition.select(batch, rows)
        make_room_for_fields(batch, rows)
        batch.edit(selected, self._lift)

    def follow(self, step: Step, both_ways: bool = True) -> Step:
        """`step`, after which what it hid in a lifted field is hidden in the string too.

        `both_ways` is for a scan: what it hid in the string is hidden in the fields as well.
        """

        def followed(batch: Batch, rows: Rows) -> None:
            earlier = batch.values.copy()
            step(batch, rows)
            for row in batch.live(rows):
                if (value := earlier[row]) is not None and value != batch.values[row]:
                    before = Document(value, batch.syntax)
                    batch.edit((row,), partial(self._mirror.reconcile, both_ways, before))

        return followed

    def _lift(self, document: Document) -> bytes:
        texts = [document.text(node) for node in self._field.find(document) if _is_text(node)]
        found = list(filter(None, map(self._parser.read, texts)))
        if not found:
            return document.data
        document = as_event(document)
        root = document.root
        if root.kind != "object":
            raise RecordError("parse cannot add fields to a record that is not an object")
        members = b",".join(filter(None, (fields[1:-1].strip() for fields in found)))
        lifted = b"{%b}" % members
        editor = Editor(document)
        target = self._target(document, root)
        if target is None:
            editor.put(root, self._into, lifted)
        elif members:
            for name in _names(lifted) & _names(document.raw(target)):
                for member in document.members(target, name):
                    editor.remove(member)
            editor.append(target, members)
        return editor.result()

    def _target(self, document: Document, node: Node) -> Node | None:
        """The object that `into` names, if the event has it already."""
        for key in self._into:
            members = document.members(node, key)
            if len(members) != 1 or members[0].kind != "object":
                return None
            node = members[0]
        return node


def _build_parser(config: Parse) -> Parser:
    if isinstance(config.format, Groups):
        with located("regex"):
            return RegexParser(config.format.regex)
    return JsonParser() if config.format == "json" else PARSERS[config.format]()


def _names(container: bytes) -> Set[str]:
    try:
        return _decode_members(container).keys()
    except (msgspec.DecodeError, UnicodeError):
        document = Document(container)
        return set(map(str, document.parts(document.root)))


def _is_text(node: Node) -> bool:
    return node.kind == "string" or node.kind == "text"
