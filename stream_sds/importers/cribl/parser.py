"""Cribl's Parser function as parse steps."""

import re

import msgspec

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
}
_QUOTED = r'"(?P<{}>(?:[^"\\]|\\.)*)"'
_BARE = r"(?P<{}>\S+)"
# The common log format's seven columns, and the two that the combined format adds.
_LOG_COLUMNS = (*[_BARE] * 3, r"\[(?P<{}>[^\]]*)\]", _QUOTED, _BARE, _BARE, _QUOTED, _QUOTED)


class _Regex(Section, frozen=True):
    regex: str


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
    regex_list: list[_Regex] = []
    iterations: int = 0
    overwrite: bool = False


def regex_extract(conf: Data) -> Parser:
    """The Regex Extract function does what a Parser of that type does."""
    options = {"srcField" if key == "source" else key: value for key, value in conf.items()}
    return msgspec.convert(options | {"type": "regex"}, Parser)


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
    into = parser.dst_field or None
    steps = [
        {"parse": compact(when=when, field=field, format=line_format, into=into)}
        for line_format in _formats(parser)
        for when, field in sources
    ]
    if parser.remove:
        removed = [f"{into}.{name}" if into else name for name in parser.remove]
        steps.append(compact(when=condition, transform=[{"op": "delete", "target_field": removed}]))
    return steps


def _formats(parser: Parser) -> list[str | Data]:
    if parser.type == "regex":
        literals = [parser.regex, *(each.regex for each in parser.regex_list)]
        if any("<_NAME_" in literal for literal in literals):
            raise ConfigError("a group that gives a field's name has no translation.")
        return [{"regex": translate_regex(regex_literal(literal))} for literal in literals]
    if parser.type == "clf":
        return [{"regex": _log_layout(parser.fields)}]
    if parser.type not in _FORMATS:
        raise ConfigError(
            f"the type {parser.type} has no translation; json, kvp, clf and regex have."
        )
    return [_FORMATS[parser.type]]


def _log_layout(fields: list[str]) -> str:
    """A line may end after any column."""
    are_plain = all(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) for name in fields)
    if not are_plain or not 0 < len(fields) <= len(_LOG_COLUMNS):
        raise ConfigError(
            f"it needs a list of up to {len(_LOG_COLUMNS)} fields, of letters, digits and _."
        )
    first, *others = (each.format(name) for each, name in zip(_LOG_COLUMNS, fields, strict=False))
    return rf"\A{first}" + "".join(f"(?: +{column}" for column in others) + ")?" * len(others)
