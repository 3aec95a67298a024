"""Avro, through fastavro."""

import json
from contextlib import suppress
from datetime import date, datetime, time
from io import BytesIO
from typing import Any
from uuid import UUID

import fastavro
import msgspec

from stream_sds.document.document import Document
from stream_sds.document.formats.registry.schema import (
    Source,
    as_bytes,
    as_integer,
    as_number,
    as_text,
    encode_json,
    load,
    match_elements,
    show_bytes,
)
from stream_sds.errors import RecordError

_BARE_FIELD = "value"
"""Where steps find the value of a schema that is not a record."""

_NAMED = ("record", "error", "enum", "fixed")
_INTEGER_BITS = {"int": 31, "long": 63}
_EMPTY = {"boolean": False, "int": 0, "long": 0, "float": 0.0, "double": 0.0, "string": ""}
_LOGICAL_TYPES: dict[str, type] = {
    "date": date,
    "time-millis": time,
    "time-micros": time,
    "timestamp-millis": datetime,
    "timestamp-micros": datetime,
    "local-timestamp-millis": datetime,
    "local-timestamp-micros": datetime,
    "uuid": UUID,
}

Former = tuple[Any, Any] | None
"""A value as it was read, and as the steps first saw it."""


class AvroSchema:
    def __init__(self, source: Source) -> None:
        self._named: dict[str, Any] = {}
        for text in source.references.values():
            fastavro.parse_schema(json.loads(text), self._named)
        root = json.loads(source.text)
        if not (isinstance(root, dict) and root["type"] == "record"):
            # A record adds no bytes to its fields.
            fields = [{"name": _BARE_FIELD, "type": root}]
            root = {"type": "record", "name": "StreamSdsBareValue", "fields": fields}
        self._schema = fastavro.parse_schema(root, self._named)
        texts = (source.text, *source.references.values())
        self._may_hold_bytes = any('"bytes"' in text or '"fixed"' in text for text in texts)

    def read(self, payload: bytes) -> bytes:
        stream = BytesIO(payload)
        record = fastavro.schemaless_reader(stream, self._schema, None)
        if stream.tell() != len(payload):
            raise RecordError("the record is longer than its Avro schema describes")
        return encode_json(_with_bytes_shown(record) if self._may_hold_bytes else record)

    def write(self, payload: bytes, before: Document, after: Document) -> bytes:
        original = fastavro.schemaless_reader(
            BytesIO(payload), self._schema, None, return_named_type=True
        )
        stream = BytesIO()
        record = self._conform(self._schema, load(after), (original, load(before)))
        fastavro.schemaless_writer(stream, self._schema, record)
        return stream.getvalue()

    def _conform(self, schema: Any, value: Any, former: Former) -> Any:
        """`value` as `schema` holds it, or else the schema's empty value."""
        if former and value == former[1]:
            return former[0]
        if isinstance(schema, list):
            return self._conform_union(list(map(self._definition, schema)), value, former)
        schema = self._definition(schema)
        held = self._hold(schema, value, former)
        return self._empty(schema) if held is None else held

    def _conform_union(self, branches: list[Any], value: Any, former: Former) -> Any:
        name = None
        if former and isinstance(former[0], tuple):
            name, former = former[0][0], (former[0][1], former[1])
        is_text = isinstance(value, str)

        def misfit(branch: Any) -> tuple[bool, bool, int]:
            fields = {field["name"] for field in branch.get("fields", ())}
            strangers = len(fields ^ value.keys()) if fields and isinstance(value, dict) else 0
            is_former = name is not None and branch.get("name") == name
            return not is_former, (branch["type"] in ("string", "bytes")) != is_text, strangers

        for branch in sorted(branches, key=misfit):
            is_same = branch.get("name") == name
            if (held := self._hold(branch, value, former if is_same else None)) is not None:
                return _labelled(branch, held)
        if any(branch["type"] == "null" for branch in branches):
            return None
        return _labelled(branches[0], self._empty(branches[0]))

    def _hold(self, schema: Any, value: Any, former: Former) -> Any:
        kind = schema["type"]
        if kind == "array":
            if not isinstance(value, list):
                return None
            former = former if former and isinstance(former[1], list) else ([], [])
            elements = match_elements(former[1], value)
            return [self._conform(schema["items"], new, _part(former, at)) for at, new in elements]
        if kind not in ("record", "error", "map"):
            return _hold_scalar(schema, value)
        if not isinstance(value, dict):
            return None
        former = former if former and isinstance(former[1], dict) else ({}, {})
        if kind == "map":
            types = dict.fromkeys(value, schema["values"])
        else:
            types = {field["name"]: field["type"] for field in schema["fields"]}
        return {
            as_text(name): self._conform(
                member, value.get(name), _part(former, name if name in former[1] else None)
            )
            for name, member in types.items()
        }

    def _empty(self, schema: Any) -> Any:
        match schema["type"]:
            case "record" | "error" | "map":
                return self._hold(schema, {}, None)
            case "array":
                return []
            case "enum":
                return schema.get("default", schema["symbols"][0])
            case "bytes" | "fixed":
                return bytes(schema.get("size", schema.get("logicalType") == "decimal"))
            case "string" if schema.get("logicalType") == "uuid":
                return UUID(int=0)
        return _EMPTY.get(schema["type"])

    def _definition(self, schema: Any) -> Any:
        return self._named.get(schema, {"type": schema}) if isinstance(schema, str) else schema


def _hold_scalar(schema: Any, value: Any) -> Any:
    kind, logical = schema["type"], schema.get("logicalType")
    if logical in _LOGICAL_TYPES and (isinstance(value, str) or logical == "uuid"):
        with suppress(msgspec.ValidationError, UnicodeError):
            return msgspec.convert(value, _LOGICAL_TYPES[logical])
        return None
    if logical == "decimal" and kind in ("bytes", "fixed"):
        number, scale = as_number(value), schema.get("scale", 0)
        if number is None or number.adjusted() >= schema["precision"] - scale:
            return None
        return as_number(f"{number:.{scale}f}")
    match kind:
        case "boolean":
            return value if isinstance(value, bool) else None
        case "int" | "long":
            return as_integer(value, -(2 ** _INTEGER_BITS[kind]), 2 ** _INTEGER_BITS[kind] - 1)
        case "float" | "double":
            return None if (number := as_number(value)) is None else float(number)
        case "string":
            return as_text(value)
        case "enum":
            return value if value in schema["symbols"] else None
        case "bytes" | "fixed":
            data = as_bytes(value)
            return data if data is not None and len(data) == schema.get("size", len(data)) else None
    return None


def _part(former: tuple[Any, Any], place: int | str | None) -> Former:
    return None if place is None else (former[0][place], former[1][place])


def _labelled(branch: Any, value: Any) -> Any:
    return (branch["name"], value) if branch["type"] in _NAMED else value


def _with_bytes_shown(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {
            name: _with_bytes_shown(member) if type(member) in (dict, list, bytes) else member
            for name, member in value.items()
        }
    if kind is list:
        return list(map(_with_bytes_shown, value))
    return show_bytes(value) if kind is bytes else value
