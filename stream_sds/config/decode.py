"""Turns a YAML tree into the structs, guided by their annotations. No error quotes a value."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from stream_sds.config.scalars import (
    NULLS,
    literal_values,
    read_typed,
    read_untyped,
    substitute,
    suggest,
)
from stream_sds.config.yaml_tree import EMPTY, Scalar, Tree, shown_key
from stream_sds.errors import ConfigError, located

T = TypeVar("T")
Adjustments = Mapping[Any, Callable[[Any], object]]
"""By struct type, a function that each such struct passes through once it is made."""

_EXPECTED: dict[type, str] = {
    inspect.StrType: "text",
    inspect.IntType: "a whole number such as 12, with no leading zero",
    inspect.FloatType: "a number such as 12.5",
    inspect.DecimalType: "a number such as 12.5",
    inspect.BoolType: "true or false",
    inspect.DateTimeType: "a time such as 2025-01-31T12:00:00Z",
    inspect.VarTupleType: "a list",
    inspect.ListType: "a list",
    inspect.DictType: "a mapping",
}


def decode(tree: Tree, cls: type[T], environment: Mapping[str, str], adjust: Adjustments) -> T:
    return msgspec.convert(_Decoder(environment, adjust).value(tree, inspect.type_info(cls)), cls)


class _Decoder:
    def __init__(self, environment: Mapping[str, str], adjust: Adjustments) -> None:
        self._environment = environment
        self._adjust = adjust

    def value(self, tree: Tree, expected: inspect.Type) -> object:
        options = _options(expected)
        if isinstance(tree, Scalar):
            if (value := self._scalar(tree, options)) is not msgspec.UNSET:
                return value
            if tree == EMPTY:
                return self._nothing(options)
        elif isinstance(expected, inspect.AnyType):
            anything = inspect.AnyType()
            options = [inspect.ListType(anything), inspect.DictType(anything, anything)]
        if isinstance(tree, dict):
            if structs := [each for each in options if isinstance(each, inspect.StructType)]:
                return self._struct(tree, structs)
            for option in options:
                if isinstance(option, inspect.DictType):
                    return {key: self._at(key, tree[key], option.value_type) for key in tree}
        for option in options:
            if isinstance(option, inspect.CollectionType):
                if not isinstance(tree, list):
                    return [self.value(tree, option.item_type)]
                return [self._at(index, item, option.item_type) for index, item in enumerate(tree)]
        raise _mismatch(tree, options)

    def _at(self, key: str | int, tree: Tree, expected: inspect.Type) -> object:
        with located(shown_key(key) if isinstance(key, str) else key):
            return self.value(tree, expected)

    def _scalar(self, written: Scalar, options: list[inspect.Type]) -> object:
        if written == EMPTY:
            return msgspec.UNSET
        scalar = Scalar(substitute(written.text, self._environment), written.is_quoted)
        if inspect.AnyType() in options:
            return read_untyped(scalar)
        if "\b" in written.text:
            raise ConfigError(
                'between "double quotes" \\b is a backspace, not a word boundary. '
                "Use 'single quotes', or write \\\\b."
            )
        if written.text in NULLS and not written.is_quoted:
            if inspect.NoneType() in options:
                return None
            if any(isinstance(option, inspect.StrType) for option in options):
                raise ConfigError("cannot be null. Remove the key, or quote the word.")
        value = read_typed(scalar, options)
        return msgspec.UNSET if value is None else value

    def _nothing(self, options: list[inspect.Type]) -> object:
        """A key with nothing after it is an empty section or list, but never a default."""
        for option in options:
            if isinstance(option, inspect.CollectionType):
                return []
            if isinstance(option, inspect.StructType | inspect.DictType):
                return self.value({}, option)
        raise ConfigError(
            "has no value. Write one after a colon and a space, in quotes if it starts with #."
        )

    def _struct(self, tree: dict[str, Tree], structs: list[inspect.StructType]) -> object:
        struct = _tagged_struct(tree, structs)
        fields = {
            field.encode_name: field for field in struct.fields if field.encode_name[0] != "_"
        }
        values: dict[str, object] = {}
        for key, child in tree.items():
            if key == struct.tag_field:
                values[key] = struct.tag
            elif key in fields:
                values[key] = self._at(key, child, fields[key].type)
            else:
                raise ConfigError(f"unknown key {shown_key(key)!r}. {suggest(key, fields)}")
        for key, field in fields.items():
            if field.required and key not in values:
                raise ConfigError(f"the key {key!r} is missing. Add it.")
        try:
            section = msgspec.convert(values, struct.cls)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at `$.")
            with located(*filter(None, [path.removesuffix("`")])):
                raise ConfigError(_in_plain_words(problem)) from None
        return self._adjust[struct.cls](section) if struct.cls in self._adjust else section


def _options(expected: inspect.Type) -> list[inspect.Type]:
    if isinstance(expected, inspect.Metadata):
        return _options(expected.type)
    if isinstance(expected, inspect.UnionType):
        return [option for member in expected.types for option in _options(member)]
    return [expected]


def _tagged_struct(tree: dict[str, Tree], structs: list[inspect.StructType]) -> inspect.StructType:
    tag_field = structs[0].tag_field
    if tag_field is None:
        return structs[0]
    by_tag = {str(struct.tag): struct for struct in structs}
    tag = tree.get(tag_field)
    name = tag.text if isinstance(tag, Scalar) else ""
    if name not in by_tag:
        with located(tag_field):
            raise ConfigError(f"{'unknown' if tag else 'missing'}. {suggest(name, by_tag)}")
    return by_tag[name]


def _mismatch(tree: Tree, options: list[inspect.Type]) -> ConfigError:
    choices = list(map(str, literal_values(options)))
    wanted = list(choices)
    for option in options:
        if isinstance(option, inspect.StructType):
            keys = [option.tag_field, *(field.encode_name for field in option.fields)]
            if isinstance(tree, Scalar) and tree.text in keys:
                return ConfigError(f"write it as a key with its value: {{{tree.text}: ...}}.")
            wanted.append(f"a mapping with keys such as {', '.join(filter(None, keys[:4]))}")
        elif type(option) in _EXPECTED:
            wanted.append(_EXPECTED[type(option)])
    problem = f"expected {' or '.join(dict.fromkeys(wanted))}."
    if isinstance(tree, Scalar):
        hint = suggest(tree.text, choices)
        return ConfigError(f"{problem} {hint}" if hint.endswith("?") else problem)
    if "text" in wanted and isinstance(tree, list):
        return ConfigError(f"{problem} Give one value, in quotes if it starts with [.")
    if "text" in wanted:
        return ConfigError(f"{problem} Put quotes around text that starts with {{ or holds ': '.")
    return ConfigError(f"{problem} Check the indentation and the dashes.")


def _in_plain_words(problem: str) -> str:
    for theirs, ours in (
        ("Expected", "expected"),
        ("`int`", "a whole number"),
        ("`float`", "a number"),
        ("`str`", "text"),
        ("`array`", "a list"),
        ("`object`", "a mapping"),
    ):
        problem = problem.replace(theirs, ours)
    return problem.removesuffix(".") + "."
