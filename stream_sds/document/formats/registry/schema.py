"""What the three kinds of schema have in common."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any, Protocol

import msgspec

from stream_sds.document.document import Document
from stream_sds.document.escapes import quote_json

encode_json = msgspec.json.Encoder(decimal_format="number").encode
_decode_json = json.JSONDecoder(parse_float=Decimal, strict=False).decode


class Schema(Protocol):
    def read(self, payload: bytes) -> bytes:
        """The working form of what follows the schema's id."""

    def write(self, payload: bytes, before: Document, after: Document) -> bytes:
        """The payload with the changes, as far as the schema can hold them."""


class Source(msgspec.Struct, frozen=True):
    """A schema as the registry holds it."""

    text: str
    references: dict[str, str]
    """The text of all that it refers to, by name, each after what it refers to in turn."""


def load(document: Document) -> Any:
    return _decode_json(document.raw(document.root).decode("utf-8", "surrogateescape"))


def show_bytes(data: bytes) -> msgspec.Raw:
    """Bytes as text, not base64, so that rules see what they hold."""
    return msgspec.Raw(quote_json(data))


def as_bytes(value: Any) -> bytes | None:
    """None stands for a value that the type cannot hold, here and below."""
    if not isinstance(value, str):
        return None if value is None else encode_json(value)
    with suppress(UnicodeError):
        return value.encode("utf-8", "surrogateescape")
    return None


def as_text(value: Any) -> str | None:
    data = as_bytes(value)
    return None if data is None else data.decode("utf-8", "replace")


def as_number(value: Any) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, int | float | str | Decimal):
        return None
    with suppress(InvalidOperation):
        number = Decimal(value)
        # A digest in hex may read as 12e3456.
        if number.is_finite() and abs(number.adjusted()) < 308:
            return number
    return None


def as_integer(value: Any, lowest: int, highest: int) -> int | None:
    number = as_number(value)
    is_held = number is not None and lowest <= number <= highest and number == int(number)
    return int(number) if number is not None and is_held else None


def match_elements(before: list[Any], after: list[Any]) -> Iterator[tuple[int | None, Any]]:
    """Each element of `after` with the index that it had, if that can be told."""
    if len(before) == len(after):
        return enumerate(after)
    indexes = {repr(element): index for index, element in enumerate(before)}
    return ((indexes.get(repr(element)), element) for element in after)
