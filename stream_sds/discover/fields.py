"""Names the field that a value belongs to, in a way that is safe to print."""

import re
from functools import lru_cache

import msgspec

from stream_sds.document import Path, format_path

_HIDDEN = "REDACTED"
# A number, or a run of hex digits with a digit in it, as in a UUID.
_ID = re.compile(r"^\d+$|\d{4}|(?=[a-f]{0,7}\d)[0-9a-f]{8}", re.IGNORECASE)
_LONGEST_NAME = 200


class Field(msgspec.Struct, frozen=True, order=True):
    part: str
    """`value`, `text` (a record without fields), `field_name`, `record_key` or `header`."""
    path: str = "$"
    """In the syntax of a mask. For `field_name`, the object that has the keys."""

    def __str__(self) -> str:
        return {
            "value": self.path,
            "text": "(whole record)",
            "field_name": "(top-level keys)" if self.path == "$" else f"(keys of {self.path})",
            "record_key": "(record key)",
            "header": f"(header {self.path})",
        }[self.part]


@lru_cache(4096)
def field_at(part: str, path: Path) -> Field:
    """Indexes become `[*]`, and keys that are data rather than names become `*`."""
    if part == "record_key":
        return Field(part)
    if part == "header":
        path = path[:1] or (_HIDDEN,)
    # An id with fields beneath it keys a map. As a last key it may be a column, such as 2024.
    last = len(path) - 1
    steps = [_step(step, may_be_id=index < last) for index, step in enumerate(path)]
    if part == "field_name":
        steps = steps[:-1]
    return Field(part, "".join(steps).removeprefix(".") or "$")


def _step(step: str | int, may_be_id: bool) -> str:
    if isinstance(step, int):
        return "[*]"
    if _HIDDEN in step or len(step) > _LONGEST_NAME or not step.isprintable():
        return ".*"
    return ".*" if may_be_id and _ID.search(step) else f".{format_path((step,))}"
