"""Fetches schemas, and tells an outage from a bad record."""

import importlib
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from stream_sds.document.formats.registry.schema import Schema, Source
from stream_sds.errors import ConfigError, RecordError, UnavailableError

# The batch is tried again as a whole, so the client need not be patient.
_DEFAULTS = {"timeout": 10, "max.retries": 0}
_SCHEMA_NOT_FOUND = 40403
_KINDS = {
    "AVRO": ("avro", "AvroSchema", "avro"),
    "PROTOBUF": ("protobuf", "ProtobufSchema", "protobuf"),
    "JSON": ("json_schema", "JsonSchema", "json-schema"),
}
"""Each kind's module, its class, and the extra that it needs."""


class Registry:
    def __init__(self, properties: Mapping[str, str | int | bool]) -> None:
        try:
            from confluent_kafka.schema_registry import SchemaRegistryClient
        except ImportError:
            raise ConfigError(_needs("avro,protobuf,json-schema")) from None
        if not str(properties.get("url")).startswith(("http://", "https://")):
            raise ConfigError("give the registry's url, starting with http:// or https://.")
        try:
            self._client = SchemaRegistryClient({**_DEFAULTS, **properties})
        except (ValueError, TypeError, OSError) as error:
            raise ConfigError(f"{error}.") from None
        self._schemas: dict[bytes, Schema] = {}
        self._refusals: dict[bytes, str] = {}

    def forget_refusals(self) -> None:
        """A schema that was unknown may have been registered since."""
        self._refusals.clear()

    def schema(self, frame: bytes) -> Schema:
        """`frame` is 0 and an id, or 1 and a GUID."""
        if schema := self._schemas.get(frame):
            return schema
        if frame not in self._refusals:
            try:
                self._schemas[frame] = _compile(*self._fetch(frame))
                return self._schemas[frame]
            except RecordError as error:
                self._refusals[frame] = str(error)
        raise RecordError(self._refusals[frame])

    def _fetch(self, frame: bytes) -> tuple[str, Source]:
        try:
            # Only Protobuf has a serialized form. For the others the registry ignores it.
            if frame[0]:
                found = self._client.get_schema_by_guid(str(UUID(bytes=frame[1:])), "serialized")
            else:
                found = self._client.get_schema(int.from_bytes(frame), fmt="serialized")
            references: dict[str, str] = {}
            self._fetch_references(found, references)
        except Exception as error:
            if getattr(error, "error_code", None) == _SCHEMA_NOT_FOUND:
                raise RecordError("the registry does not know the record's schema") from None
            status = getattr(error, "http_status_code", None)
            cause = f"HTTP {status}" if status else type(error).__name__
            raise UnavailableError(f"the schema registry gave no schema ({cause})") from None
        return found.schema_type or "AVRO", Source(found.schema_str or "", references)

    def _fetch_references(self, schema: Any, texts: dict[str, str]) -> None:
        for reference in schema.references or ():
            if reference.name not in texts:
                found = self._client.get_version(
                    reference.subject, reference.version, deleted=True, fmt="serialized"
                ).schema
                self._fetch_references(found, texts)
                texts[reference.name] = found.schema_str or ""


def _compile(kind: str, source: Source) -> Schema:
    if kind not in _KINDS:
        raise RecordError("the record's schema is not Avro, Protobuf or JSON Schema")
    module, name, extra = _KINDS[kind]
    try:
        build = getattr(importlib.import_module(f"{__package__}.{module}"), name)
        schema: Schema = build(source)
    except ImportError:
        raise UnavailableError(_needs(extra)) from None
    except Exception as error:
        raise RecordError(f"the record's schema cannot be read ({type(error).__name__})") from None
    return schema


def _needs(extra: str) -> str:
    return f"this needs an extra: pip install 'stream-sds[{extra}]'."
