"""Protobuf, through dynamic messages."""

import base64
import importlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor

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

_TIMESTAMP = "google.protobuf.Timestamp"
_ANY = "google.protobuf.Any"
_WRAPPERS = "google/protobuf/wrappers.proto"
_INTEGER_RANGES = {
    FieldDescriptor.CPPTYPE_INT32: (-(2**31), 2**31 - 1),
    FieldDescriptor.CPPTYPE_INT64: (-(2**63), 2**63 - 1),
    FieldDescriptor.CPPTYPE_UINT32: (0, 2**32 - 1),
    FieldDescriptor.CPPTYPE_UINT64: (0, 2**64 - 1),
}
_UNSEEN = object()


class ProtobufSchema:
    def __init__(self, source: Source) -> None:
        self._pool = descriptor_pool.DescriptorPool()
        self._added: set[str] = set()
        for name, text in [*source.references.items(), ("stream-sds-root.proto", source.text)]:
            self._file = descriptor_pb2.FileDescriptorProto.FromString(base64.b64decode(text))
            self._file.name = name
            self._add(self._file)
        self._classes: dict[bytes, Any] = {}

    def read(self, payload: bytes) -> bytes:
        message, _ = self._parse(payload)
        size = message.ByteSize()
        message.DiscardUnknownFields()
        if message.ByteSize() != size:
            raise RecordError("the record has fields that its Protobuf schema does not describe")
        return encode_json(_show_fields(message))

    def write(self, payload: bytes, before: Document, after: Document) -> bytes:
        message, indexes = self._parse(payload)
        _apply_fields(message, load(before), load(after))
        body: bytes = message.SerializeToString()
        return indexes + body

    def _add(self, file: Any) -> None:
        for name in file.dependency:
            if name not in self._added:
                self._add(_well_known_file(name))
        if file.name not in self._added:
            self._added.add(file.name)
            self._pool.Add(file)

    def _parse(self, payload: bytes) -> tuple[Any, bytes]:
        """The message, and the bytes before it that say which of the file's types it has."""
        numbers = _read_varints(payload)
        count, end = next(numbers)
        path = [next(numbers) for _ in range(count)]
        indexes = payload[: path[-1][1] if path else end]
        if indexes not in self._classes:
            names, types = [self._file.package], self._file.message_type
            for index, _ in path or [(0, end)]:
                names.append(types[index].name)
                types = types[index].nested_type
            descriptor = self._pool.FindMessageTypeByName(".".join(filter(None, names)))
            self._classes[indexes] = message_factory.GetMessageClass(descriptor)
        return self._classes[indexes].FromString(payload[len(indexes) :]), indexes


def _read_varints(data: bytes) -> Iterator[tuple[int, int]]:
    """Zigzag numbers that are not negative, each with the offset after it."""
    number = shift = 0
    for offset, byte in enumerate(data[:256], 1):
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield number >> 1, offset
            number = shift = 0


def _well_known_file(name: str) -> Any:
    """One of the files that every registry has built in, and so lists in no references."""
    importlib.import_module("confluent_kafka.schema_registry.protobuf")  # It loads them all.
    file = descriptor_pool.Default().FindFileByName(name)
    return descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)


@cache
def _blank(descriptor: Any) -> dict[str, Any]:
    """Proto3 sends no default values, yet a condition may ask for one."""
    return {
        field.name: ({} if _is_map(field) else [])
        if field.is_repeated
        else _show(field, field.default_value)
        for field in descriptor.fields
        if not field.has_presence
    }


def _is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def _show_fields(message: Any) -> dict[str, Any]:
    shown = _blank(message.DESCRIPTOR).copy()
    for field, value in message.ListFields():
        if type(value) in (str, float, bool):
            shown[field.name] = value
        elif not field.is_repeated:
            shown[field.name] = _show(field, value)
        elif _is_map(field):
            entry = field.message_type.fields_by_name["value"]
            shown[field.name] = {_show_key(key): _show(entry, value[key]) for key in sorted(value)}
        else:
            shown[field.name] = [_show(field, element) for element in value]
    return shown


def _show_key(key: str | int | bool) -> str:
    return key if isinstance(key, str) else str(key).lower()


def _show(field: Any, value: Any) -> Any:
    if kind := field.message_type:
        if kind.full_name == _TIMESTAMP:
            return value.ToJsonString()
        shown = _show_fields(value)
        return shown["value"] if kind.file.name == _WRAPPERS else shown
    if field.enum_type and (symbol := field.enum_type.values_by_number.get(value)):
        return symbol.name
    return show_bytes(value) if type(value) is bytes else value


def _apply(message: Any, before: Any, after: Any) -> None:
    kind = message.DESCRIPTOR
    if before == after:
        return
    if kind.full_name == _TIMESTAMP:
        message.Clear()
        with suppress(ValueError):
            message.FromJsonString(as_text(after) or "")
    elif kind.full_name == _ANY:
        message.Clear()  # Its bytes hold lengths, which an edit would falsify.
    elif kind.file.name == _WRAPPERS:
        _apply_fields(message, {"value": before}, {"value": after})
    else:
        _apply_fields(message, before, after)


def _apply_fields(message: Any, before: Any, after: Any) -> None:
    before, after = (side if isinstance(side, dict) else {} for side in (before, after))
    for field, _ in message.ListFields():
        if field.is_extension and before.get(field.name) != after.get(field.name):
            message.ClearExtension(field)
    for field in message.DESCRIPTOR.fields:
        name = field.name
        old, new = before.get(name), after.get(name)
        if old == new and (name in before) == (name in after) and not _lacks(message, field):
            continue
        if _is_map(field):
            _apply_map(field, getattr(message, name), old or {}, new)
        elif field.is_repeated:
            _apply_list(field, getattr(message, name), old or [], new)
        elif new is None and not field.is_required:
            message.ClearField(name)
        elif field.message_type:
            getattr(message, name).SetInParent()
            _apply(getattr(message, name), before.get(name, _UNSEEN), new)
        else:
            setattr(message, name, _hold(field, new))


def _lacks(message: Any, field: Any) -> bool:
    return bool(field.is_required and not message.HasField(field.name))


def _apply_list(field: Any, elements: Any, before: list[Any], after: Any) -> None:
    originals = list(elements)
    del elements[:]
    for index, new in match_elements(before, after if isinstance(after, list) else []):
        if field.message_type:
            element = elements.add()
            if index is not None:
                element.CopyFrom(originals[index])
            _apply(element, _UNSEEN if index is None else before[index], new)
        elif index is not None and before[index] == new:
            elements.append(originals[index])
        else:
            elements.append(_hold(field, new))


def _apply_map(field: Any, entries: Any, before: dict[str, Any], after: Any) -> None:
    key_field, value_field = field.message_type.fields
    after = after if isinstance(after, dict) else {}
    keys = {_show_key(key): key for key in entries}
    for name in keys.keys() - after.keys():
        del entries[keys[name]]
    for name, new in after.items():
        key = keys[name] if name in keys else _hold(key_field, name)
        if value_field.message_type:
            _apply(entries[key], before.get(name, _UNSEEN), new)
        elif before.get(name, _UNSEEN) != new:
            entries[key] = _hold(value_field, new)


def _hold(field: Any, value: Any) -> Any:
    """`value` as a scalar field holds it, or else the empty value of the field's type."""
    if field.enum_type:
        symbols = field.enum_type.values_by_name
        return symbols.get(as_text(value), field.enum_type.values[0]).number
    if field.type == FieldDescriptor.TYPE_BYTES:
        return as_bytes(value) or b""
    if field.type == FieldDescriptor.TYPE_STRING:
        return as_text(value) or ""
    if field.type == FieldDescriptor.TYPE_BOOL:
        return value is True
    if field.cpp_type in _INTEGER_RANGES:
        return as_integer(value, *_INTEGER_RANGES[field.cpp_type]) or 0
    return float(as_number(value) or 0)
