"""The syntax of conditions. Importing this builds the parser, so `*` alone does without it."""

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from stream_sds.errors import ConfigError

MAX_CHARACTERS = 100_000
_EXCERPT_CHARACTERS = 60

# A backslash makes any character ordinary. The lexer is contextual: VALUE is tried only right
# after a field, and BOUND only in a comparison or range, so both may hold colons.
_GRAMMAR = r"""
?any_of: all_of (_OR all_of)*
?all_of: unary (_AND? unary)*
?unary: NOT unary -> negation
      | _MUST unary
      | group | value | WORD | EXISTS | cidr
      | FIELD (group | value | VALUE) -> field
group: OPEN any_of _CLOSE
?value: QUOTED | REGEX
      | COMPARE (BOUND | QUOTED) -> comparison
      | RANGE_OPEN (BOUND | QUOTED) _TO (BOUND | QUOTED) RANGE_CLOSE -> range
cidr: CIDR PATH (_COMMA NETWORK)+ _CLOSE

_OR.5: /OR(?![^\s("])|\|\|/
_AND.5: /AND(?![^\s("])|&&/
NOT.5: /NOT(?![^\s("])|[-!](?=\S)/
_MUST.5: /\+(?=\S)/
CIDR.5: "CIDR("
EXISTS.4: /_(?:exists|missing)_:/ PATH /(?![,:])/
REGEX.3: "/" NOT_TWO_PATHS /(?:\\.|\[(?:\\.|[^\]\\])*+\]|[^\/\\\[])++\/i?(?![^\s)])/
FIELD.2: PATH ":"
WORD: /(?![-+!<>]|(?:AND|OR|NOT)(?![^\s)]))/ TERM
VALUE: /(?![!<>])/ TERM
BOUND: /(?![=<>])/ TERM
NETWORK: /[^\s,()]+/
QUOTED: /"(?:[^"\\]|\\[\s\S])*+"/
COMPARE: /[<>]=?/
RANGE_OPEN: /[\[{]/
RANGE_CLOSE: /[\]}]/
_TO: /TO(?=\s)/
OPEN: "("
_CLOSE: ")"
_COMMA: ","

PATH: /(?![-+!<>])/ (QUOTED_KEY | /\[(?:[0-9]++|\*)\]|(?:\\.|[^\s,:"\\()\[\]{}&|])++/)+ PATH_END
// Only a separator may follow, or each phrase of `"a""b""c"` would be read on as a path.
QUOTED_KEY: QUOTED /(?![^\s.,:\[)&|])/
PATH_END: /(?![^\s,:)&|])/
TERM: /(?:\\[\s\S]|(?!&&|\|\|)[^\s"\\()\[\]{}])++(?![("])/
// In `path:/health OR path:/`, the slashes enclose no regex.
NOT_TWO_PATHS: /(?!(?=[^\/]*\s(?:OR|AND|\|\||&&)\s)[^\/]*[\s:(]\/)/

%ignore /\s+/
"""
_PARSER = Lark(_GRAMMAR, start="any_of", parser="lalr")
# What to ask for, by a terminal that the parser would have taken. The first that fits is used.
_EXPECTATIONS = {
    "_TO": "TO, as in [1 TO 5]",
    "RANGE_CLOSE": "] or } to close the range",
    "BOUND": "a number or text to compare with",
    "VALUE": "a value after the colon",
    "NETWORK": "a network, as in CIDR(ip, 10.0.0.0/8)",
    "PATH": "a field, as in CIDR(ip, 10.0.0.0/8)",
    "_COMMA": "a comma and a network, or ), as in CIDR(ip, 10.0.0.0/8)",
    "_CLOSE": ") or another term",
}

Syntax = Tree[Token] | Token


def parse_query(text: str) -> Syntax:
    if len(text) > MAX_CHARACTERS:
        raise ConfigError(f"the condition is longer than {MAX_CHARACTERS:,} characters. Split it.")
    try:
        return _PARSER.parse(text)
    except UnexpectedToken as error:
        offset = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos
        parser = error.interactive_parser
    except UnexpectedCharacters as error:
        offset, parser = error.pos_in_stream, error.interactive_parser
    accepted = parser.accepts()  # type: ignore[no-untyped-call]
    wanted = next((hint for name, hint in _EXPECTATIONS.items() if name in accepted), "a term")
    found = text[offset : offset + 1].strip()
    if found == '"' and '"' not in text[offset + 1 :]:
        raise syntax_error(text, offset, "this quote is never closed.")
    if not accepted:
        raise syntax_error(text, offset, "this ) closes nothing.")
    advice = " To search for this text itself, put it in quotes." if found else ""
    raise syntax_error(text, offset, f"expected {wanted}.{advice}")


def syntax_error(text: str, offset: int, problem: str) -> ConfigError:
    """An error that shows the condition's line with a mark under `offset`."""
    column = offset - text.rfind("\n", 0, offset) - 1
    shown_before = min(column, _EXCERPT_CHARACTERS)
    excerpt = text[offset - shown_before : offset + _EXCERPT_CHARACTERS].partition("\n")[0]
    line_number = text.count("\n", 0, offset) + 1
    line = f"line {line_number}, " if "\n" in text.rstrip() else ""
    return ConfigError(
        f"{line}column {column + 1} of the condition: {problem}\n"
        f"  {excerpt.expandtabs(1)}\n  {' ' * shown_before}^"
    )
