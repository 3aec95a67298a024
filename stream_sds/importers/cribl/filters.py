"""Cribl's JavaScript filters as conditions of ours."""

import json
import re
from collections.abc import Callable, Sequence

import msgspec

from stream_sds.document.document import TEXT_FIELD
from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import (
    ALWAYS,
    NEVER,
    all_of,
    any_of,
    literal_regex,
    negated,
    quoted,
)
from stream_sds.importers.cribl.fields import ANY_FIELD, RAW, field_path
from stream_sds.importers.cribl.javascript import (
    Constant,
    Expression,
    Method,
    Name,
    Operation,
    Regex,
    parse_javascript,
)
from stream_sds.importers.cribl.json_syntax import refuse_json_syntax
from stream_sds.importers.cribl.regexes import translate_regex
from stream_sds.query import Queries

HAS_RAW = f"{RAW}:*"

_EQUAL, _UNEQUAL = ("==", "==="), ("!=", "!==")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_PLACES = {"includes": "{}", "startsWith": r"\A{}", "endsWith": r"{}\z"}
_CASES: dict[str, Callable[[str], str]] = {"toLowerCase": str.lower, "toUpperCase": str.upper}
# What comparing indexOf() with a number asks, and whether it wants the answer "no".
_INDEX_TESTS = {
    (">", -1): ("includes", False),
    (">=", 0): ("includes", False),
    ("!=", -1): ("includes", False),
    ("==", -1): ("includes", True),
    ("<", 0): ("includes", True),
    ("==", 0): ("startsWith", False),
    ("!=", 0): ("startsWith", True),
}


class Filter(msgspec.Struct, frozen=True):
    condition: str
    fields: frozenset[str]
    """Those that it reads, by Cribl's names."""


def translate_filter(source: str | bool | None, raw_field: str | None) -> Filter:
    if not isinstance(source, str) or not source.strip():
        return Filter(NEVER if source is False else ALWAYS, frozenset())
    translator = _Translator(raw_field)
    try:
        condition = translator.condition(parse_javascript(source))
        Queries().compile(condition)
    except ConfigError as error:
        raise ConfigError(f"in the filter `{source}`, {error.problem.rstrip('.')}.") from None
    return Filter(condition, frozenset(translator.fields))


class _Translator:
    def __init__(self, raw_field: str | None) -> None:
        self.fields: set[str] = set()
        self._raw_field = raw_field

    def condition(self, expression: Expression) -> str:
        match expression:
            case Constant(value):
                return ALWAYS if value else NEVER
            case Name():
                return self._term(expression, '(* AND NOT ("" OR 0 OR false OR null))', ANY_FIELD)
            case Operation("!", (operand,)):
                return negated(self.condition(operand))
            case Operation("&&" | "||" as operator, operands):
                return (all_of if operator == "&&" else any_of)(*map(self.condition, operands))
            case Operation("?", operands):
                test, then, otherwise = map(self.condition, operands)
                return any_of(all_of(test, then), all_of(negated(test), otherwise))
            case Operation(operator, (left, Constant(value))) if operator != "[]":
                return self._comparison(left, operator, value)
            case Operation(operator, (Constant(value), right)) if operator != "[]":
                return self._comparison(right, _MIRRORED.get(operator, operator), value)
            case Method(subject, name, (Constant(str(text)),)) if name in _PLACES:
                return self._text_test(subject, text, _PLACES[name])
            case Method(Operation("[]", items), "includes", (subject,)):
                return any_of(*(self.condition(Operation("==", (subject, x))) for x in items))
            case Method(Regex() as regex, "test", (Name() as field,)) | Method(
                Name() as field, "match", (Regex() as regex,)
            ):
                return self._search(field, translate_regex(regex))
            case Method(Name() as field, "match", (Constant(str(source)),)):
                return self._search(field, translate_regex(Regex(source, "")))
            case Method(Name(("C", "Net")), "cidrMatch", (Constant(str(network)), Name() as field)):
                return f"CIDR({self._path(field)}, {network})"
        raise _unsupported()

    def _comparison(self, subject: Expression, operator: str, value: object) -> str:
        match subject, value:
            case Method(owner, "indexOf", (Constant(str(text)),)), int(index):
                if (operator[:2], index) not in _INDEX_TESTS:
                    raise _unsupported()
                method, is_negated = _INDEX_TESTS[operator[:2], index]
                found = self._text_test(owner, text, _PLACES[method])
                # Cribl takes a test of a missing field's property for false, whatever it asks.
                return (
                    all_of(self._text_test(owner, "", r"\A"), negated(found))
                    if is_negated
                    else found
                )
            case _ if operator in _UNEQUAL:
                return negated(self._comparison(subject, "==", value))
            case Name() as field, None if operator in _EQUAL:
                return negated(self._term(field, "(* AND NOT null)", ANY_FIELD))
            case Name() as field, str(text) if operator in _EQUAL and field.parts[-1] not in (
                RAW,
                TEXT_FIELD,
            ):
                return self._term(field, quoted(text))
            case _, str(text) if operator in _EQUAL:
                return self._text_test(subject, text, r"\A{}\z")
            case Name() as field, int() | float() if operator in _EQUAL:
                return self._term(field, json.dumps(value))
            case Name() as field, int() | float() | str() if operator in _MIRRORED:
                bound = quoted(value) if isinstance(value, str) else json.dumps(value)
                return self._term(field, operator + bound)
        raise _unsupported()

    def _text_test(self, subject: Expression, text: str, place: str) -> str:
        regex = place.format(literal_regex(text))
        match subject:
            case Name():
                return self._search(subject, regex)
            case Method(Name() as field, name, ()) if name in _CASES:
                can_hold = _CASES[name](text) == text
                return self._search(field, f"(?i){regex}") if can_hold else NEVER
        raise _unsupported()

    def _search(self, field: Name, regex: str) -> str:
        if self._is_unplaced_raw(field):
            refuse_json_syntax(regex)
        between_slashes = re.sub(r"(\\.)|/", lambda found: found[1] or r"\/", regex)
        is_anchored = re.search(r"\\[Az]|(?<![\[\\])\^", regex)
        within = TEXT_FIELD if is_anchored else ANY_FIELD
        return self._term(field, f"/{between_slashes}/", within, _key_tests(regex))

    def _term(
        self, field: Name, value: str, within: str = TEXT_FIELD, keys: Sequence[str] = ()
    ) -> str:
        """In an event without _raw, that is the record: a value `within`, or a test in `keys`."""
        term = f"{self._path(field)}:{value}"
        if not self._is_unplaced_raw(field):
            return term
        elsewhere = any_of(f"{within}:{value}", *keys)
        return any_of(term, all_of(negated(HAS_RAW), elsewhere))

    def _is_unplaced_raw(self, field: Name) -> bool:
        return self._raw_field is None and field_path(field) == RAW

    def _path(self, field: Name) -> str:
        path = field_path(field)
        self.fields.add(path)
        if path == RAW:
            return self._raw_field or RAW
        return f"@{path}" if path.startswith("_") else path


def _key_tests(regex: str) -> list[str]:
    """Conditions on the keys in which a choice of plain words is found."""
    choice = regex.removeprefix("(?i)")
    words = re.sub(r"\A\((?:\?:)?([^()]*)\)\Z", r"\1", choice).replace(r"\-", "-").split("|")
    words = [word for word in words if re.fullmatch(r"[\w-]+", word)]
    if choice != regex:  # wildcards heed case
        words = [case(word) for word in words for case in (str, str.lower, str.title, str.upper)]
    # A line of text has that one field here, whose name is no part of the line.
    return [
        all_of(f"**.*{word}*:*", negated(f"{TEXT_FIELD}:*") if word in TEXT_FIELD else ALWAYS)
        for word in dict.fromkeys(words)
    ]


def _unsupported() -> ConfigError:
    return ConfigError(
        "only tests of a field against a constant, joined by &&, || and !, can be translated"
    )
