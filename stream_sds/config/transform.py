"""The `transform` step: changes to the shape of an event."""

from typing import Annotated, Any

from msgspec import Meta

from stream_sds.config.base import Section

Fields = Annotated[tuple[str, ...], Meta(min_length=1)]


class Rename(Section, frozen=True, tag_field="op", tag="rename"):
    """Moves a field, replacing whatever is at the target."""

    source_field: str
    target_field: str
    when: str = "*"


class Flatten(Section, frozen=True, tag_field="op", tag="flatten"):
    """Turns nested objects into joined keys: `{"a": {"b": 1}}` becomes `{"a.b": 1}`."""

    target_field: str = "$"
    separator: str = "."
    when: str = "*"


class Inject(Section, frozen=True, tag_field="op", tag="inject"):
    """Sets a field to a constant of any type."""

    target_field: str
    value: Any
    overwrite: bool = True
    when: str = "*"


class Delete(Section, frozen=True, tag_field="op", tag="delete"):
    """Removes one field, or a list of them."""

    target_field: Fields
    when: str = "*"


class KeepOnly(Section, frozen=True, tag_field="op", tag="keep_only"):
    """Removes every field that is not listed."""

    fields: Fields
    when: str = "*"


Transform = Rename | Flatten | Inject | Delete | KeepOnly
