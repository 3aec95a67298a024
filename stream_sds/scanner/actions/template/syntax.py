"""The template grammar.

template   := { text | "{{" | "}}" | "{" expression "}" }
expression := name "(" [ expression { "," expression } ] ")" | name | event.path | 'text' | integer
"""

import re

import msgspec

from stream_sds.document import FieldPath
from stream_sds.errors import ConfigError

MAX_TEMPLATE_CHARACTERS = 4096
MAX_NESTING = 8


class Text(msgspec.Struct, frozen=True):
    value: str


class Integer(msgspec.Struct, frozen=True):
    value: int


class Group(msgspec.Struct, frozen=True):
    name: str
    """`g1`, or the name of a named group."""


class Field(msgspec.Struct, frozen=True):
    path: FieldPath


class Call(msgspec.Struct, frozen=True):
    function: str
    arguments: tuple["Expression", ...]


Expression = Text | Integer | Group | Field | Call

_PLAIN_TEXT = re.compile(r"(?:[^{}]|\{\{|\}\})+")
_SPACE = re.compile(r"\s*")
_OPERAND = re.compile(
    r"""(?P<quoted> '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" )
    | (?P<integer> -?[0-9]{1,9} )
    | event\.(?P<path> (?: "(?:[^"\\]|\\.)*" | [^\s"(){},] )+ )
    | (?P<name> [^\W\d]\w* )""",
    re.VERBOSE | re.DOTALL,
)


def parse_template(source: str) -> list[Expression]:
    """The pieces whose values, joined, make the replacement."""
    if len(source) > MAX_TEMPLATE_CHARACTERS:
        raise ConfigError(f"a template may have at most {MAX_TEMPLATE_CHARACTERS} characters.")
    return _Parser(source).template()


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._position = 0

    def template(self) -> list[Expression]:
        pieces: list[Expression] = []
        while self._position < len(self._source):
            if plain := self._match(_PLAIN_TEXT):
                pieces.append(Text(plain[0].replace("{{", "{").replace("}}", "}")))
            elif self._take("{"):
                pieces.append(self._expression(depth=0))
                self._expect("}")
            else:
                raise self._error('a "}" closes nothing')
        return pieces

    def _expression(self, depth: int) -> Expression:
        if depth > MAX_NESTING:
            raise self._error(f"calls nest deeper than {MAX_NESTING}")
        self._match(_SPACE)
        found = self._match(_OPERAND)
        if not found:
            raise self._error("expected a group such as g1, event.field, a call or 'text'")
        if found["quoted"]:
            return Text(re.sub(r"""\\([\\'"])""", r"\1", found["quoted"][1:-1]))
        if found["integer"]:
            return Integer(int(found["integer"]))
        if found["path"]:
            return Field(FieldPath.parse(found["path"]))
        if not self._take("("):
            return Group(found["name"])
        arguments: list[Expression] = []
        while not self._take(")"):
            if arguments:
                self._expect(",", or_else=' or ")"')
            arguments.append(self._expression(depth + 1))
        return Call(found["name"], tuple(arguments))

    def _match(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self._source, self._position)
        if found:
            self._position = found.end()
        return found

    def _take(self, symbol: str) -> bool:
        self._match(_SPACE)
        present = self._source.startswith(symbol, self._position)
        self._position += present
        return present

    def _expect(self, symbol: str, or_else: str = "") -> None:
        if not self._take(symbol):
            raise self._error(f'expected "{symbol}"{or_else}')

    def _error(self, problem: str) -> ConfigError:
        return ConfigError(
            f"{problem} at column {self._position + 1}. For a literal brace, write {{{{ or }}}}."
        )
