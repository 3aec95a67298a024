"""Cribl's Parser function as parse steps."""

from typing import Any

from stream_sds.config.base import Section
from stream_sds.document.document import TEXT_FIELD
from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import all_of, negated
from stream_sds.importers.cribl.fields import RAW
from stream_sds.importers.cribl.filters import HAS_RAW
from stream_sds.importers.cribl.mask import regex_literal
from stream_sds.importers.cribl.regexes import translate_regex
from stream_sds.importers.translation import Data, compact

_FORMATS = {"json": "json", "kvp": "key_value"}
_UNTRANSLATED = {
    "keep": "keep",
    "field_filter_expr": "fieldFilterExpr",
    "clean_fields": "cleanFields",
    "allowed_key_chars": "allowedKeyChars",
    "allowed_value_chars": "allowedValueChars",
    "regex_list": "regexList",
}


class Parser(Section, frozen=True, rename="camel"):
    type: str
    mode: str = "extract"
    src_field: str = RAW
    dst_field: str = ""
    regex: str = ""
    fields: list[str] = []
    remove: list[str] = []
    keep: list[str] = []
    field_filter_expr: str = ""
    clean_fields: bool = False
    allowed_key_chars: list[str] = []
    allowed_value_chars: list[str] = []
    regex_list: list[Any] = []


def parser_steps(parser: Parser, condition: str, raw_field: str | None) -> list[Data]:
    if parser.mode != "extract":
        raise ConfigError(f"the mode {parser.mode} has no translation.")
    for option, name in _UNTRANSLATED.items():
        if getattr(parser, option):
            raise ConfigError(f"its option {name} has no translation.")
    if any(name.startswith("!") or "*" in name for name in parser.remove):
        raise ConfigError("a wildcard or `!` in the fields to remove has no translation.")
    sources = [(condition, raw_field if parser.src_field == RAW else parser.src_field)]
    if sources[0][1] is None:
        # Without that field, _raw is the record: one that is JSON is parsed already.
        sources = [(condition, RAW)]
        if parser.type != "json":
            sources.append((all_of(condition, negated(HAS_RAW)), TEXT_FIELD))
        elif parser.dst_field:
            raise ConfigError("with a destination field it needs --raw-field.")
    line_format, into = _format(parser), parser.dst_field or None
    steps = [
        {"parse": compact(when=when, field=field, format=line_format, into=into)}
        for when, field in sources
    ]
    if parser.remove:
        removed = [f"{into}.{name}" if into else name for name in parser.remove]
        steps.append(compact(when=condition, transform=[{"op": "delete", "target_field": removed}]))
    return steps


def _format(parser: Parser) -> str | Data:
    if parser.type == "regex":
        return {"regex": translate_regex(regex_literal(parser.regex))}
    if parser.type not in _FORMATS:
        raise ConfigError(f"the type {parser.type} has no translation; json, kvp and regex have.")
    return _FORMATS[parser.type]
