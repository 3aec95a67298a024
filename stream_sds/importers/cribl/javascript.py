"""JavaScript expressions as small trees. They are parsed, and never run."""

import re

import msgspec
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from stream_sds.errors import ConfigError

_LANGUAGE = Language(tree_sitter_javascript.language())
_KEYWORDS = {"true": True, "false": False, "null": None, "undefined": None}
_ESCAPES = dict(zip("bfnrtv0\n", [*"\b\f\n\r\t\v\0", ""], strict=True))


class Constant(msgspec.Struct, frozen=True):
    value: str | int | float | bool | None


class Regex(msgspec.Struct, frozen=True):
    source: str
    flags: str


class Name(msgspec.Struct, frozen=True):
    """`a.b['c'][0]` is ("a", "b", "c", 0)."""

    parts: tuple[str | int, ...]


class Method(msgspec.Struct, frozen=True):
    target: "Expression"
    name: str
    arguments: tuple["Expression", ...]


class Operation(msgspec.Struct, frozen=True):
    """An operator, with "?" for the conditional, "[]" for an array and "`" for a template."""

    operator: str
    operands: tuple["Expression", ...]


Expression = Constant | Regex | Name | Method | Operation


def parse_javascript(source: str) -> Expression:
    root = Parser(_LANGUAGE).parse(source.encode(errors="replace")).root_node
    statements = _children(root)
    if root.has_error or [each.type for each in statements] != ["expression_statement"]:
        raise ConfigError("it is not one JavaScript expression")
    return _expression(_children(statements[0])[0])


def _children(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith(("comment", "chain"))]


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def _expression(node: Node) -> Expression:
    match node.type, _children(node):
        case "parenthesized_expression" | "template_substitution", [inner]:
            return _expression(inner)
        case keyword, _ if keyword in _KEYWORDS:
            return Constant(_KEYWORDS[keyword])
        case "number", _ if re.fullmatch(r"(0|[1-9][0-9]{0,30})(\.[0-9]+)?", text := _text(node)):
            return Constant(float(text) if "." in text else int(text))
        case "string", _:
            return Constant(_unescaped(_text(node)[1:-1]))
        case "string_fragment" | "escape_sequence", _:
            return Constant(_unescaped(_text(node)))
        case "regex", [pattern, *flags]:
            return Regex(_text(pattern), "".join(map(_text, flags)))
        case "identifier", _:
            return Name((_text(node),))
        case "member_expression" | "subscript_expression", [owner, member]:
            is_dotted = node.type == "member_expression"
            match _expression(owner), Constant(_text(member)) if is_dotted else _expression(member):
                case Name(parts), Constant(str() | int() as key):
                    return Name((*parts, key))
        case "call_expression", [callee, arguments] if callee.type == "member_expression":
            owner, member = _children(callee)
            given = tuple(map(_expression, _children(arguments)))
            return Method(_expression(owner), _text(member), given)
        case "unary_expression" | "binary_expression", operands:
            return _operation(_text(node.child_by_field_name("operator")), operands)
        case "ternary_expression", operands:
            return _operation("?", operands)
        case "array", operands:
            return _operation("[]", operands)
        case "template_string", operands:
            return _operation("`", operands)
    raise ConfigError(f"`{_text(node)}` has no equivalent")


def _operation(operator: str, operands: list[Node]) -> Expression:
    match operator, tuple(map(_expression, operands)):
        case "-", (Constant(int() | float() as number),):
            return Constant(-number)
        case "`", (Constant(str()) as constant,):
            return constant
        case _, values:
            return Operation(operator, values)


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        escape = found[1]
        if len(escape) == 1:
            return _ESCAPES.get(escape, escape)
        return chr(int(escape[1:].strip("{}"), 16))

    try:
        units = re.sub(r"(?s)\\(x\w{2}|u\w{4}|u\{\w{1,6}\}|.)", character, text)
        return units.encode("utf-16", "surrogatepass").decode("utf-16")
    except ValueError:
        raise ConfigError("a string holds an escape that is no character") from None
