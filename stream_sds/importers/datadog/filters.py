"""Datadog's filter queries as conditions of ours.

The current syntax is ours, but for slashes, which are plain text there. In the legacy syntax a
name without `@` is a tag unless it is reserved, and free text heeds case.
"""

import re

from lark import Token

from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import ALWAYS, any_of, literal_regex
from stream_sds.query import Queries
from stream_sds.query.grammar import Syntax, parse_query

_RESERVED = ("host", "message", "service", "source", "status", "tags", "timestamp", "trace_id", "*")
_TAG_FIELDS = ("tags", "ddtags")
_TAG_WILDCARDS = {"*": "[^,]*", "?": "[^,]"}
_SEPARATORS = {"any_of": " OR ", "all_of": " AND "}
_WILDCARDS = {"*": ".*", "?": "."}


def translate_query(query: str, legacy: bool) -> str:
    if not query.strip():
        return ALWAYS
    syntax = parse_query(query)
    condition = _written(syntax, legacy)
    Queries().compile(condition)
    return condition


def _written(node: Syntax, legacy: bool, tag: str | None = None) -> str:
    """With `tag`, the node gives values of that tag."""
    if isinstance(node, Token):
        return _tag_term(tag, node) if tag else _term(node, legacy)
    first, last = node.children[0], node.children[-1]
    if node.data in _SEPARATORS:
        return _SEPARATORS[node.data].join(_written(each, legacy, tag) for each in node.children)
    if node.data == "group":
        return f"({_written(last, legacy, tag)})"
    if node.data == "negation":
        return f"NOT {_written(last, legacy, tag)}"
    if tag:
        raise ConfigError(f"`{tag}` is a tag in the legacy syntax, so it takes only plain values.")
    if node.data == "field":
        return _field(str(first).removesuffix(":"), last, legacy)
    if node.data == "cidr":
        return f"CIDR({', '.join(map(str, node.children[1:]))})"
    return "{}{} TO {}{}".format(*node.children) if node.data == "range" else f"{first}{last}"


def _field(name: str, value: Syntax, legacy: bool) -> str:
    if legacy and _is_tag(name):
        return _written(value, legacy, tag=name)
    values = _written(value, legacy=False)
    if legacy and name == "source":
        return f"(source:{values} OR ddsource:{values})"
    # `_key` and `_topic` mean the Kafka record's to us.
    return f"@{name}:{values}" if name.startswith("_") else f"{name}:{values}"


def _is_tag(name: str) -> bool:
    return not name.startswith("@") and name not in _RESERVED


def _term(token: Token, legacy: bool) -> str:
    if not legacy or token == "*":
        return f"\\{token}" if token.type == "REGEX" else str(token)
    if token.type == "EXISTS":
        test, _, name = token.partition(":")
        exists = _field(name, Token("VALUE", "*"), legacy)
        return exists if test == "_exists_" else f"NOT {exists}"
    characters = _characters(token)
    start, end = (
        r"\b" if re.fullmatch(r"\w", "".join(edge), re.ASCII) else ""
        for edge in (characters[:1], characters[-1:])
    )
    return f"message:/{start}{_regex(token, _WILDCARDS)}{end}/"


def _tag_term(tag: str, token: Token) -> str:
    """Tags come as a list or, from Datadog's agent, as one string with commas."""
    regex = rf"(^|,)\s*{literal_regex(tag)}:{_regex(token, _TAG_WILDCARDS)}\s*(,|$)"
    return f"({any_of(*(f'{field}:/{regex}/' for field in _TAG_FIELDS))})"


def _characters(token: Token) -> list[str]:
    """Each with its backslash, if it has one."""
    return re.findall(r"\\?.", token[1:-1] if token.type == "QUOTED" else token, re.DOTALL)


def _regex(token: Token, wildcards: dict[str, str]) -> str:
    special = {} if token.type == "QUOTED" else wildcards
    return "".join(special.get(each) or literal_regex(each[-1]) for each in _characters(token))
