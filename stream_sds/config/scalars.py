"""What the text of a YAML scalar means, given the types that its key accepts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches

from msgspec import inspect

from stream_sds.config.yaml_tree import Scalar
from stream_sds.errors import ConfigError

NULLS = ("null", "Null", "NULL", "~")
# By spelling, `remove` is nearest to `rename`.
_REMOVALS = {"remove", "delete"}

_VARIABLE = re.compile(
    r"\$\$\{|(?<!\\)\$\{(?P<name>[A-Za-z_][A-Za-z0-9_]*)"
    r"(?:(?P<colon>:?)(?:-(?P<default>[^}]{0,4096})|\?[^}]{0,4096}))?\}"
)
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})")
_NUMBER = re.compile(_INTEGER.pattern + r"(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3})?")
_BOOLEANS = {"true": True, "false": False}
_SWITCHES = _BOOLEANS | {"yes": True, "on": True, "no": False, "off": False}


def substitute(text: str, environment: Mapping[str, str]) -> str:
    """Fill in `${NAME}` and `${NAME:-default}`, as a shell would. `$${` is a literal `${`."""

    def fill(found: re.Match[str]) -> str:
        name, default = found["name"], found["default"]
        if name is None:
            return "${"
        if "${" in (default or ""):
            raise ConfigError(f"the default of ${{{name}}} cannot hold another variable.")
        value = environment.get(name)
        if value is None or (found["colon"] and not value):
            value = default
        if value is None:
            raise ConfigError(
                f"the environment variable {name} is not set. Set it, give a default as in "
                f"${{{name}:-default}}, or write $${{{name}}} to mean that very text."
            )
        return value

    return _VARIABLE.sub(fill, text)


def read_untyped(scalar: Scalar) -> object:
    """As JSON would read it, so `no`, `0123` and `2024-01-02` are text and `1.10` keeps its 0."""
    text = scalar.text
    if scalar.is_quoted:
        return text
    if text in NULLS:
        return None
    if _NUMBER.fullmatch(text):
        return int(text) if _INTEGER.fullmatch(text) else Decimal(text)
    return _BOOLEANS.get(text.lower(), text)


def read_typed(scalar: Scalar, options: Sequence[inspect.Type]) -> object | None:
    """The value among `options` that the text spells, or None when there is none."""
    text, kinds = scalar.text, set(map(type, options))
    choices = {str(value): value for value in literal_values(options)}
    if text in choices:
        return choices[text]
    if inspect.StrType in kinds:
        # Where text would do, another type is chosen only if it reads back the same.
        if scalar.is_quoted:
            return text
        if inspect.BoolType in kinds and text in _BOOLEANS:
            return _BOOLEANS[text]
        is_integer = inspect.IntType in kinds and _INTEGER.fullmatch(text) and text != "-0"
        return int(text) if is_integer else text
    if inspect.BoolType in kinds and text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    digits = re.sub(r"^(-?)\.", r"\g<1>0.", text.replace("_", "").removeprefix("+"))
    if inspect.IntType in kinds and _INTEGER.fullmatch(digits):
        return int(digits)
    if _NUMBER.fullmatch(digits) and kinds & {inspect.FloatType, inspect.DecimalType}:
        return float(digits) if inspect.FloatType in kinds else Decimal(digits)
    return text if kinds & {inspect.DateTimeType, inspect.DateType} else None


def literal_values(options: Sequence[inspect.Type]) -> list[object]:
    literals = (option for option in options if isinstance(option, inspect.LiteralType))
    return [value for literal in literals for value in literal.values]


def suggest(wrong: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest name, or else all of them."""
    names = list(known)
    synonyms = [name for name in names if {name, wrong.lower()} <= _REMOVALS]
    if nearest := synonyms or get_close_matches(wrong.lower(), names, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "None is defined."
