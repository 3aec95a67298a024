"""`format`: how a source's records are read."""

from typing import Annotated, Literal

from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError

LineFormat = Literal["key_value", "access_log", "syslog"]
FormatName = Literal["auto", "json", "text", "csv", "tsv", LineFormat]


class Csv(Section, frozen=True):
    """A row per record. Without `columns` they are named `column_1`, `column_2` and so on."""

    columns: tuple[str, ...] = ()
    separator: Annotated[str, Meta(pattern=r"^[\t !#-/:-@\[-`{-~]$")] = ","


class Format(Section, frozen=True):
    """Exactly one format, with its options."""

    csv: Csv | None = None
    regex: str | None = None
    """Lines whose fields are this pattern's named groups."""
    schema_registry: dict[str, str | int | bool] | None = None
    """Avro, Protobuf or JSON Schema: `url`, and any other property of Confluent's client."""

    def __post_init__(self) -> None:
        if [self.csv, self.regex, self.schema_registry].count(None) != 2:
            raise ConfigError("give exactly one of csv, regex and schema_registry.")


FormatConfig = FormatName | Format
"""A format with its options, or the bare name of one that needs none."""
