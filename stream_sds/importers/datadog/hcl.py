"""The values in a Terraform module, as far as they can be known without running Terraform."""

import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import hcl2
import msgspec
from lark import Token, Tree, UnexpectedInput

from stream_sds.errors import ConfigError
from stream_sds.importers.datadog.functions import FUNCTIONS, OPERATORS, Set, as_text

Names = Mapping[str, Any]
Node = Tree[Token]

_MAX_VALUE_LENGTH = 2**20
_LITERALS = ("bool", "number")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}


class _Absent(ConfigError):
    """A member that is known not to be there, which is all that `try` may pass over."""


class Block(msgspec.Struct):
    kind: str
    labels: list[str]
    attributes: dict[str, Node]
    blocks: list["Block"]


class Namespace(msgspec.Struct):
    """Works a member out only when it is used, so that unrelated code cannot fail an import."""

    member: Callable[[str], Any]

    def __getitem__(self, name: str) -> Any:
        return self.member(name)


def parse_hcl(text: str) -> Block:
    try:
        return _block("", [], _parts(hcl2.parses_to_tree(text))[0])
    except UnexpectedInput as error:
        raise ConfigError(f"line {error.line}, column {error.column} is not valid HCL.") from None


def _parts(node: Node) -> list[Node]:
    trees = (child for child in node.children if isinstance(child, Tree))
    return [tree for tree in trees if tree.data != "new_line_or_comment"]


def _word(node: Node) -> str:
    return "".join(node.scan_values(lambda value: isinstance(value, Token))).strip()


def _block(kind: str, labels: list[str], body: Node) -> Block:
    block = Block(kind, labels, {}, [])
    for item in _parts(body):
        name, *middle, last = _parts(item)
        if item.data == "block":
            block.blocks.append(_block(_word(name), [_word(x).strip('"') for x in middle], last))
        elif block.attributes.setdefault(_word(name), last) is not last:
            raise ConfigError(f"`{_word(name)}` is set twice in one {kind} block.")
    return block


def contents(block: Block, names: Names, ignored: frozenset[str]) -> dict[str, Any]:
    """The attributes that are not null, and a list for each kind of nested block."""
    found = {
        name: value
        for name, node in block.attributes.items()
        if name not in ignored and (value := evaluate(node, names)) is not None
    }
    for child in block.blocks:
        kind = child.labels[0] if child.kind == "dynamic" and child.labels else child.kind
        if kind in block.attributes:
            raise ConfigError(f"`{kind}` is both an attribute and a block.")
        if kind not in ignored:
            expanded = _dynamic(child, kind, names) if kind != child.kind else [(child, names)]
            found.setdefault(kind, []).extend(contents(*each, ignored) for each in expanded)
    return found


def _dynamic(block: Block, kind: str, names: Names) -> Iterator[tuple[Block, Names]]:
    if "for_each" not in block.attributes:
        raise ConfigError(f"the dynamic {kind} block has no for_each.")
    iterator = _word(block.attributes["iterator"]) if "iterator" in block.attributes else kind
    for key, value in pairs(evaluate(block.attributes["for_each"], names)):
        for content in block.blocks:
            yield content, {**names, iterator: {"key": key, "value": value}}


def pairs(collection: object) -> list[tuple[Any, Any]]:
    """Keys or indexes with their values, in Terraform's order."""
    if isinstance(collection, dict):
        return [(key, collection[key]) for key in sorted(collection)]
    if isinstance(collection, Set):
        return [(member, member) for member in collection]
    if isinstance(collection, list):
        return list(enumerate(collection))
    raise ConfigError("only a list, a set or a map can be looped over.")


def evaluate(node: Node, names: Names) -> Any:
    try:
        value = _evaluate(node, names)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise ConfigError(
            f"the value of `{_word(node)[:80]}` cannot be worked out from these files. "
            "Write the value out, or add the file that defines it."
        ) from None
    if isinstance(value, str | list) and len(value) > _MAX_VALUE_LENGTH:
        raise ConfigError(f"the value of `{_word(node)[:80]}` is too long.")
    return value


def _evaluate(node: Node, names: Names) -> Any:
    match node.data, _parts(node):
        case ("expr_term" | "interpolation" | "braces_index", [inner]):
            return _evaluate(inner, names)
        case ("int_lit" | "float_lit" | "literal_value", _):
            return json.loads(_word(node))
        case ("identifier", _):
            return names[_word(node)]
        case ("string", pieces):
            return _string(pieces, names)
        case ("heredoc_template" | "heredoc_template_trim", _):
            return _heredoc(_word(node))
        case ("tuple", items):
            return [evaluate(item, names) for item in items]
        case ("object", members):
            return {_key(key, names): evaluate(value, names) for key, value in map(_parts, members)}
        case ("get_attr_expr_term", [target, member]):
            return _member(_evaluate(target, names), _word(member).removeprefix("."), node)
        case ("index_expr_term", [target, index]):
            return _member(_evaluate(target, names), evaluate(index, names), node)
        case ("function_call", [name, arguments]) if _word(name) == "try":
            *attempts, last = _parts(arguments)
            for attempt in attempts:
                with suppress(_Absent):
                    return evaluate(attempt, names)
            return evaluate(last, names)
        case ("function_call", [name, arguments]):
            return FUNCTIONS[_word(name)](*(evaluate(each, names) for each in _parts(arguments)))
        case ("conditional", [condition, then, otherwise]):
            return evaluate(then if _boolean(condition, names) else otherwise, names)
        case ("unary_op", [operand]) if node.children[0] == "!":
            return not _boolean(operand, names)
        case ("binary_op", [left, rest]):
            symbol, right = _parts(rest)
            return OPERATORS[_word(symbol)](evaluate(left, names), evaluate(right, names))
        case ("for_tuple_expr", [intro, *rest]):
            return [evaluate(rest[0], each) for each in _loop(intro, rest[-1], names)]
        case ("for_object_expr", [intro, key, *rest]) if "..." not in node.children:
            rounds = _loop(intro, rest[-1], names)
            return {as_text(evaluate(key, each)): evaluate(rest[0], each) for each in rounds}
    raise LookupError(node.data)


def _member(owner: Any, key: Any, node: Node) -> Any:
    is_no_key = isinstance(owner, dict) and key not in owner and as_text(key) not in owner
    if owner is None or is_no_key or (isinstance(owner, list) and int(key) >= len(owner)):
        raise _Absent(f"`{_word(node)[:80]}` does not exist.")
    return owner[key]


def conform(value: Any, declared: Node) -> Any:
    """A variable's value as its type makes it, with the defaults of optional attributes."""
    match declared.data, _parts(declared):
        case ("expr_term", [inner]):
            return conform(value, inner)
        case ("function_call", [name, arguments]):
            inner, *default = _parts(arguments)
            if _word(name) == "optional":
                is_unset = value is None and default
                return conform(evaluate(default[0], {}) if is_unset else value, inner)
            if value is None or _word(name) == "tuple":
                return value
            if _word(name) == "object":
                return conform(value, inner)
            if _word(name) == "map":
                return {key: conform(each, inner) for key, each in value.items()}
            items = [conform(each, inner) for each in value]
            is_set = _word(name) == "set" and all(isinstance(each, str) for each in items)
            return FUNCTIONS["toset"](items) if is_set else items
        case ("object", members):
            types = {_key(key, {}): inner for key, inner in map(_parts, members)}
            return {key: conform(value.get(key), inner) for key, inner in types.items()}
    if value is not None and _word(declared) == "string":
        return as_text(value)
    return json.loads(value) if isinstance(value, str) and _word(declared) in _LITERALS else value


def _loop(intro: Node, last: Node, names: Names) -> Iterator[Names]:
    """The names in each round of a `for` expression whose last part may be its condition."""
    *variables, collection = _parts(intro)
    for pair in pairs(evaluate(collection, names)):
        each = {**names, **dict(zip(map(_word, variables), pair[-len(variables) :], strict=True))}
        if last.data != "for_cond" or _boolean(_parts(last)[0], each):
            yield each


def _boolean(node: Node, names: Names) -> bool:
    return {"true": True, "false": False}[as_text(evaluate(node, names))]


def _key(node: Node, names: Names) -> str:
    word = _word(node)
    return word if re.fullmatch(r"[\w-]+", word) else as_text(evaluate(_parts(node)[0], names))


def _string(pieces: list[Node], names: Names) -> Any:
    values = [
        evaluate(part, names) if isinstance(part, Tree) else _unescaped(part)
        for piece in pieces
        for part in piece.children
    ]
    return values[0] if len(values) == 1 else "".join(map(as_text, values))


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        escape = found[1]
        if len(escape) == 1 and escape not in _ESCAPES:
            raise ConfigError(f"\\{escape} is no escape in a Terraform string. Write \\\\{escape}.")
        return _ESCAPES.get(escape) or chr(int(escape[1:], 16))

    return re.sub(r"\\(u\w{4}|U\w{8}|.)", character, _without_doubled_sigils(text))


def _without_doubled_sigils(text: str) -> str:
    return text.replace("$${", "${").replace("%%{", "%{")


def _heredoc(text: str) -> str:
    body = "".join(line + "\n" for line in text.split("\n")[1:-1])
    if re.search(r"(?<!\$)\$\{|(?<!%)%\{", body):
        raise ValueError
    return _without_doubled_sigils(textwrap.dedent(body) if text.startswith("<<-") else body)
