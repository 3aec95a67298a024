"""Formats other than JSON and text. Steps see each record as JSON, its working form."""

from stream_sds.config.formats import Csv, FormatConfig
from stream_sds.document.formats.codec import Codec, Encode
from stream_sds.document.formats.delimited import CsvCodec
from stream_sds.document.formats.lines import PARSERS, LineCodec
from stream_sds.document.formats.parsers import RegexParser
from stream_sds.errors import located

__all__ = ["Codec", "Encode", "build_codec"]


def build_codec(config: FormatConfig) -> Codec | None:
    """None for the formats that a Document reads as they are."""
    if config == "auto" or config == "json" or config == "text":
        return None
    if config == "csv" or config == "tsv":
        return CsvCodec(Csv(separator="," if config == "csv" else "\t"))
    if isinstance(config, str):
        return LineCodec(PARSERS[config]())
    if config.csv is not None:
        return CsvCodec(config.csv)
    if config.regex is not None:
        with located("regex"):
            return LineCodec(RegexParser(config.regex))
    from stream_sds.document.formats.registry.codec import RegistryCodec

    with located("schema_registry"):
        return RegistryCodec(config.schema_registry or {})
