"""Terraform's functions and operators. Each raises a built-in error for what it cannot do."""

import json
import operator
import re
from collections.abc import Callable
from functools import reduce
from itertools import chain
from typing import Any


class Set(list[Any]):
    """In a loop, each member is its own key."""


def as_text(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise TypeError
    return value if isinstance(value, str) else json.dumps(value)


def _format(template: str, *values: object) -> str:
    if re.search("%(?![sdv])", template.replace("%%", "")):
        raise ValueError
    verbs = re.sub("%[%dv]", lambda verb: "%%" if verb[0] == "%%" else "%s", template)
    return verbs % tuple(map(as_text, values))


def _coalesce(*values: object) -> object:
    first, *_ = (each for each in values if each not in (None, ""))
    return first


def _flatten(item: object) -> list[Any]:
    return list(chain(*map(_flatten, item))) if isinstance(item, list) else [item]


def _replace(text: str, old: str, new: str) -> str:
    if re.fullmatch("/.*/", old, re.DOTALL):
        raise ValueError  # a regex, in Go's dialect
    return text.replace(old, new)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "chomp": lambda text: text.rstrip("\r\n"),
    "coalesce": _coalesce,
    "concat": lambda *lists: list(chain(*lists)),
    "contains": list.__contains__,
    "distinct": lambda items: list(dict.fromkeys(items)),
    "flatten": _flatten,
    "format": _format,
    "join": str.join,
    "keys": lambda members: sorted(members.keys()),
    "length": len,
    "lookup": dict.get,
    "lower": str.lower,
    "merge": lambda *maps: reduce(operator.or_, maps, {}),
    "replace": _replace,
    "tolist": list,
    "tomap": dict,
    "toset": lambda items: Set(sorted(set(items))),
    "tostring": as_text,
    "trimspace": str.strip,
    "upper": str.upper,
    "values": lambda members: [members[key] for key in sorted(members.keys())],
}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": lambda one, other: float(one) < float(other),
    "<=": lambda one, other: float(one) <= float(other),
    ">": lambda one, other: float(one) > float(other),
    ">=": lambda one, other: float(one) >= float(other),
    "&&": operator.and_,
    "||": operator.or_,
}
