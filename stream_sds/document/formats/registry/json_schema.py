"""JSON Schema: the payload is its own working form, and is mended where an edit broke a rule."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import jsonschema
import referencing
from referencing.jsonschema import DRAFT7

from stream_sds.document.document import Document
from stream_sds.document.editor import Editor
from stream_sds.document.formats.registry.schema import Source, encode_json
from stream_sds.document.paths import FieldPath
from stream_sds.errors import RecordError

_MAX_ROUNDS = 16
_MISSING = object()


class JsonSchema:
    def __init__(self, source: Source) -> None:
        schema = json.loads(source.text)
        # This registry cannot retrieve, so a `$ref` never makes us fetch a URL.
        registry = referencing.Registry[Any]().with_resources(
            (name, referencing.Resource.from_contents(json.loads(text), DRAFT7))
            for name, text in source.references.items()
        )
        validator = jsonschema.validators.validator_for(schema, jsonschema.Draft7Validator)
        self._validator = validator(schema, registry=registry)

    def read(self, payload: bytes) -> bytes:
        return payload

    def write(self, payload: bytes, before: Document, after: Document) -> bytes:
        if not before.is_json:
            return after.data
        inherited = None
        for _ in range(_MAX_ROUNDS):
            faults = list(self._faults(after))
            if faults and inherited is None:
                inherited = set(map(_identity, self._faults(before)))
            faults = [fault for fault in faults if _identity(fault) not in (inherited or ())]
            if not faults:
                return after.data
            editor = Editor(after)
            for fault in {_identity(fault): fault for fault in faults}.values():
                self._mend(fault, after, editor)
            after = Document(editor.result(), "json")
        raise RecordError("its JSON Schema allows neither the scrubbed value nor an empty one")

    def _faults(self, document: Document) -> Iterator[Any]:
        text = document.raw(document.root).decode("utf-8", "surrogateescape")
        return _deepest(self._validator.iter_errors(json.loads(text, strict=False)))

    def _mend(self, fault: Any, document: Document, editor: Editor) -> None:
        for node in document.find(FieldPath(tuple(fault.absolute_path))):
            if fault.validator == "required":
                for name in fault.validator_value:
                    if name not in fault.instance:
                        editor.append(node, b"null", name)  # The next round finds its type.
            elif fault.validator == "additionalProperties":
                for member in document.children(node):
                    if not _is_declared(document.name(member) or "", fault.schema):
                        editor.remove(member)
            elif fault.validator == "type" and fault.validator_value == "object":
                editor.replace(node, b"{}")  # The next round adds what it requires.
            else:
                allows = self._validator.evolve(schema=fault.schema).is_valid
                empty = next(filter(allows, _empty_values(fault.schema)), _MISSING)
                if empty is _MISSING:
                    editor.remove(node)
                else:
                    editor.replace(node, encode_json(empty))


def _deepest(faults: Iterable[Any]) -> Iterator[Any]:
    """Look into the branch of a `oneOf` that a container fits, to mend it and not empty it."""
    for fault in faults:
        branches: dict[int, list[Any]] = {}
        for inner in fault.context:
            branches.setdefault(inner.schema_path[0], []).append(inner)
        fitting = [
            inner
            for inner in branches.values()
            if not any(each.validator == "type" and not each.path for each in inner)
        ]
        if fitting and isinstance(fault.instance, dict | list):
            closest = min(fitting, key=len)
            yield from _deepest(closest)
        else:
            yield fault


def _identity(fault: Any) -> tuple[object, ...]:
    is_shape = fault.validator in ("required", "additionalProperties")
    return (*fault.absolute_path, fault.validator if is_shape else None)


def _is_declared(name: str, schema: Any) -> bool:
    patterns = schema.get("patternProperties", ())
    return name in schema.get("properties", ()) or any(re.search(each, name) for each in patterns)


def _empty_values(schema: Any) -> Iterator[Any]:
    if not isinstance(schema, dict):
        return
    if "null" in schema.get("type", "null") and schema.keys() & {"type", "oneOf", "anyOf"}:
        yield None
    yield from ("", 0, False, [], {})
    yield from schema.get("enum", ())
    yield from (schema[key] for key in ("const", "default", "minimum", "maximum") if key in schema)
    yield "*" * schema.get("minLength", 0)
