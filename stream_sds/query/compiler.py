"""Gives the syntax of a condition its meaning."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from lark import Token

from stream_sds.document import FieldPath
from stream_sds.document.document import TEXT_FIELD
from stream_sds.document.paths import Glob
from stream_sds.errors import ConfigError
from stream_sds.patterns import parse
from stream_sds.query import matchers
from stream_sds.query.expressions import (
    ALWAYS,
    Expression,
    Header,
    Not,
    RecordKey,
    Subject,
    Term,
    Topic,
    all_of,
    any_of,
)
from stream_sds.query.grammar import Syntax, parse_query, syntax_error

MAX_NESTING = 50
MAX_PATH_SEGMENTS = 50

_MESSAGE = FieldPath((TEXT_FIELD,))
_RECORD_SUBJECTS: dict[str, Subject] = {
    "_topic": Topic(),
    "_key": RecordKey(),
    "*": FieldPath.parse("**"),
}
_HEADERS = "_headers."
_RANGE_SIGNS = {"[": ">=", "{": ">", "]": "<=", "}": "<"}
_find_characters = re.compile(r"\\?.", re.DOTALL).findall
_PATH_KEY = re.compile(r'"(?:[^"\\]|\\.)*+"|(?P<bare>(?:\\.|[^."\[\]\\])++)')


class Compiler:
    """Compiles one condition, and notes what it uses."""

    def __init__(self, text: str) -> None:
        self.fields: set[FieldPath] = set()
        self.uses_exists = False
        self._text = text

    def compile(self) -> Expression:
        return self._expression(parse_query(self._text), None, 0)

    def _expression(self, node: Syntax, subject: Subject | None, depth: int) -> Expression:
        """`subject` is the field whose values `node` gives; None outside any `field:`."""
        if isinstance(node, Token):
            with self._pointing_at(node):
                return self._leaf(node, subject)
        if node.data in ("any_of", "all_of"):
            parts = [self._expression(child, subject, depth) for child in node.children]
            return any_of(parts) if node.data == "any_of" else all_of(parts)
        tokens = cast(list[Token], node.children)
        if node.data in ("group", "negation"):
            if depth == MAX_NESTING:
                raise self._error(tokens[0], f"nested deeper than {MAX_NESTING} levels.")
            inner = self._expression(node.children[1], subject, depth + 1)
            return inner if node.data == "group" else Not(inner)
        if node.data == "field":
            return self._field(tokens[0], node.children[1], subject, depth)
        if node.data == "cidr":
            return self._cidr(tokens[1], tokens[2:])
        with self._pointing_at(tokens[0]):
            return self._bounded(tokens, subject)

    def _field(self, field: Token, value: Syntax, outer: Subject | None, depth: int) -> Expression:
        if self._text[cast(int, field.end_pos)].isspace():
            raise self._error(field, "remove the space after the colon, or put the text in quotes.")
        with self._pointing_at(field):
            if outer is not None:
                # In `tags:(env:prod OR env:dev)`, the inner colons belong to the values.
                if isinstance(value, Token) and value.type != "QUOTED" and '"' not in field:
                    return self._bare_value(field + value, outer)
                raise ConfigError("a field cannot stand among another's values. Add ) before it.")
            if field == "*:" and value == "*":
                return ALWAYS
            if field in ("_exists_:", "_missing_:"):
                raise ConfigError(f"{field} takes one field, as in {field}user.id.")
            subject = self._subject(field[:-1])
        return self._expression(value, subject, depth)

    def _leaf(self, token: Token, subject: Subject | None) -> Expression:
        if token.type == "EXISTS":
            test, _, path = token.partition(":")
            term = Term(self._subject(path), matchers.anything)
            self.uses_exists |= isinstance(term.subject, FieldPath)
            return term if test == "_exists_" else Not(term)
        if subject is None:
            return ALWAYS if token == "*" else self._free_text(token)
        if token.type == "REGEX":
            return Term(subject, _regex(token))
        if token.type != "QUOTED":
            return self._bare_value(token, subject)
        text = _literal(token)
        if subject == _MESSAGE and len(words := matchers.words(text)) > 1:
            return Term(subject, matchers.phrase(words))
        return Term(subject, matchers.OneOf.of(text, is_quoted=True))

    def _free_text(self, token: Token) -> Expression:
        self.fields.add(_MESSAGE)
        if token.type == "REGEX":
            return Term(_MESSAGE, _regex(token))
        if token.type == "WORD" and _has_wildcards(token):
            return Term(_MESSAGE, matchers.wildcard(_find_characters(token), ignore_case=True))
        if words := matchers.words(_literal(token)):
            return Term(_MESSAGE, matchers.phrase(words))
        raise ConfigError("free text needs a letter or digit. For signs, write message:*!*.")

    def _bare_value(self, written: str, subject: Subject) -> Expression:
        if written == "*":
            return Term(subject, matchers.anything)
        if written.startswith("/^"):
            raise ConfigError(r"end this regex with / or /i, and write \/ for a slash inside it.")
        if _has_wildcards(written):
            return Term(subject, matchers.wildcard(_find_characters(written), ignore_case=False))
        text = _unescape(written)
        equal = Term(subject, matchers.OneOf.of(text, is_quoted=False))
        if "/" in text and (network := matchers.network(text)):
            return any_of([equal, Term(subject, network)])
        return equal

    def _bounded(self, tokens: list[Token], subject: Subject | None) -> Expression:
        if subject is None:
            raise ConfigError("a comparison or range needs a field, as in status:>=500.")
        if len(tokens) == 2:
            return Term(subject, matchers.bounded([(tokens[0], _literal(tokens[1]))]))
        opening, lower, upper, closing = tokens
        ends = ((opening, lower), (closing, upper))
        bounds = [(_RANGE_SIGNS[bracket], _literal(end)) for bracket, end in ends if end != "*"]
        return Term(subject, matchers.bounded(bounds) if bounds else matchers.anything)

    def _cidr(self, path: Token, networks: list[Token]) -> Expression:
        with self._pointing_at(path):
            subject = self._subject(path)
        terms = []
        for text in networks:
            if (network := matchers.network(text.strip('"'))) is None:
                raise self._error(text, "expected a network such as 10.0.0.0/8 or 2001:db8::/32.")
            terms.append(Term(subject, network))
        return any_of(terms)

    def _subject(self, written: str) -> Subject:
        subject = _RECORD_SUBJECTS.get(written)
        if written.startswith(_HEADERS):
            name = written.removeprefix(_HEADERS)
            is_glob = "*" in name and '"' not in name
            return Header(
                Glob(tuple(map(_unescape, name.split("*")))) if is_glob else _literal(name)
            )
        if subject is None:
            # FieldPath takes backslashes only in quotes.
            subject = FieldPath.parse(_PATH_KEY.sub(_quote_if_escaped, written.removeprefix("@")))
            if len(subject.segments) > MAX_PATH_SEGMENTS:
                raise ConfigError(f"this path has more than {MAX_PATH_SEGMENTS} parts.")
            self.fields.add(subject)
        return subject

    def _error(self, token: Token, problem: str) -> ConfigError:
        return syntax_error(self._text, cast(int, token.start_pos), problem)

    @contextmanager
    def _pointing_at(self, token: Token) -> Iterator[None]:
        try:
            yield
        except ConfigError as error:
            raise self._error(token, error.problem) from None


def _regex(token: Token) -> matchers.Matcher:
    source, _, flags = token[1:].rpartition("/")
    parse(source)  # before the flags shift the columns that an error names
    return matchers.regex(f"(?{flags}){source}")


def _has_wildcards(written: str) -> bool:
    return not {"*", "?"}.isdisjoint(_find_characters(written))


def _literal(written: str) -> str:
    return _unescape(written[1:-1] if written.startswith('"') else written)


def _unescape(written: str) -> str:
    return "".join(character[-1] for character in _find_characters(written))


def _quote_if_escaped(key: re.Match[str]) -> str:
    return f'"{key[0]}"' if "\\" in (key["bare"] or "") else key[0]
