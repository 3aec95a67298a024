"""A Mask rule's JavaScript replacement as a template of ours."""

import re

from stream_sds.errors import ConfigError
from stream_sds.importers.cribl.fields import field_path
from stream_sds.importers.cribl.javascript import Constant, Expression, Method, Name, Operation
from stream_sds.importers.translation import Data

_MASK = Name(("C", "Mask"))
_REDACTED = Name((*_MASK.parts, "REDACTED"))
_HASHES = ("md5", "sha1", "sha256", "sha512", "sha3_256", "sha3_512", "crc32")
_MASK_FUNCTIONS = {
    **{name: name for name in (*_HASHES, "luhn", "random", "repeat")},
    "CC": "cc",
    "IMEI": "imei",
    "isCC": "is_cc",
    "isIMEI": "is_imei",
    "luhnChecksum": "luhn_checksum",
}
_CASE_FUNCTIONS = {"toLowerCase": "lower", "toUpperCase": "upper"}


def translate_replacement(expression: Expression, group_shift: int) -> Data:
    """An `on_match`. `group_shift` is how many groups were put in front of the pattern's own."""
    pieces = _pieces(expression)
    texts = [_constant_text(piece) for piece in pieces]
    if None not in texts:
        return {"redact": {"replace": "".join(filter(None, texts))}}
    return {
        "template": "".join(
            f"{{{_value(piece, group_shift)}}}"
            if text is None
            else re.sub("[{}]", r"\g<0>\g<0>", text)
            for piece, text in zip(pieces, texts, strict=True)
        )
    }


def _pieces(expression: Expression) -> list[Expression]:
    match expression:
        case Operation("+", (left, right)) if not (_is_text(left) or _is_text(right)):
            raise ConfigError("arithmetic has no equivalent")
        case Operation("`", operands) | Operation("+", (_, _) as operands):
            return [piece for operand in operands for piece in _pieces(operand)]
    return [expression]


def _is_text(expression: Expression) -> bool:
    """Whether `+` surely joins it, and does not add it."""
    match expression:
        case Constant(value):
            return isinstance(value, str)
        case Name(parts):
            return parts[0] != "event" and parts[-1] != "length"
        case Method(_, name):
            return name not in ("luhnChecksum", "isCC", "isIMEI")
    return True


def _constant_text(expression: Expression) -> str | None:
    match expression:
        case Constant(str() | int() as value) if not isinstance(value, bool):
            return str(value)
    return "REDACTED" if expression == _REDACTED else None


def _value(expression: Expression, shift: int) -> str:
    def call(function: str, *arguments: Expression) -> str:
        return f"{function}({', '.join(_value(argument, shift) for argument in arguments)})"

    match expression:
        case Constant(int(number)) if not isinstance(number, bool):
            return str(number)
        case _ if (text := _constant_text(expression)) is not None:
            return "'{}'".format(re.sub(r"['\\]", r"\\\g<0>", text))
        case Name((str(name),)) if re.fullmatch("g[0-9]{1,4}", name):
            return name if name == "g0" else f"g{int(name[1:]) + shift}"
        case Name(("event", *_)):
            return f"event.{field_path(expression, owner='event')}"
        case Operation("`", _) | Operation("+", (_, _)):
            return call("concat", *_pieces(expression))
        case Operation("?", (Method() | Name((_,)), _, _) as operands):
            return call("if", *operands)
        case Operation("||", (Name((_,)) as group, otherwise)):
            return call("if", group, group, otherwise)
        case Method(Name(("C", "Mask")), name, arguments) if name in _MASK_FUNCTIONS:
            length_index = {"random": 0, "repeat": 0}.get(name, 1 if name in _HASHES else None)
            given = (
                _measured(argument) if index == length_index else argument
                for index, argument in enumerate(arguments)
            )
            return call(_MASK_FUNCTIONS[name], *given)
        case Method(Constant(str()) as character, "repeat", (length,)):
            return call("repeat", _measured(length), character)
        case Method(subject, name, ()) if name in _CASE_FUNCTIONS:
            return call(_CASE_FUNCTIONS[name], subject)
        case Method(subject, "slice", bounds) | Method(subject, "substr", (_,) as bounds):
            return call("slice", subject, *bounds)
        case Method(
            subject, "substring" | "substr", (Constant(0), Constant(int(end))) as bounds
        ) if end >= 0:
            return call("slice", subject, *bounds)
        case Method(Name(("C", "Crypto")), name):
            raise ConfigError(
                f"C.Crypto.{name} uses Cribl's keys. Write the rule anew with encrypt() or hmac()"
            )
        case Method(_, name):
            raise ConfigError(f"{name}() has no equivalent")
    raise ConfigError("only text, groups, event fields and C.Mask calls can be translated")


def _measured(length: Expression) -> Expression:
    """Where a template wants a length, a value stands for its own."""
    match length:
        case Name((*parts, "length")) if parts:
            return Name(tuple(parts))
    return length
