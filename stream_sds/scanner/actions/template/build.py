"""From a parsed template to an Action."""

import re
from collections.abc import Mapping

from stream_sds.document import Document, FieldPath
from stream_sds.errors import ConfigError, RecordError
from stream_sds.keyring import Keyring
from stream_sds.scanner.actions.base import Action, Surroundings
from stream_sds.scanner.actions.template.arguments import Arguments, Evaluate
from stream_sds.scanner.actions.template.functions import FUNCTIONS, concatenate
from stream_sds.scanner.actions.template.syntax import (
    Call,
    Expression,
    Field,
    Group,
    parse_template,
)

MAX_GROWTH_FACTOR = 16
MAX_GROWTH_BYTES = 2**16
MAX_FIELD_BYTES_PER_RECORD = 16 * 2**20


def group_number(group: Group, group_numbers: Mapping[str, int]) -> int | None:
    if re.fullmatch("g[0-9]{1,4}", group.name):
        return int(group.name[1:])
    return group_numbers.get(group.name)


def build_template(
    source: str, keyring: Keyring | None, group_numbers: Mapping[str, int], group_count: int
) -> Action:
    builder = _Builder(keyring, group_numbers, group_count)
    evaluate = concatenate([builder.build(piece, False) for piece in parse_template(source)])

    def rewrite(text: bytes, around: Surroundings | None) -> bytes:
        replacement = evaluate(text, around)
        if len(replacement) > MAX_GROWTH_BYTES + MAX_GROWTH_FACTOR * len(text):
            raise RecordError("a template made a replacement that is far longer than its match")
        return replacement

    return Action("replace", rewrite, builder.needs_surroundings, builder.hides_all)


class _Builder:
    def __init__(
        self, keyring: Keyring | None, group_numbers: Mapping[str, int], group_count: int
    ) -> None:
        self._keyring = keyring
        self._group_numbers = group_numbers
        self._group_count = group_count
        self.needs_surroundings = False
        self.hides_all = True

    def build(self, expression: Expression, hidden: bool) -> Evaluate:
        """`hidden` says that the value only feeds a function that makes it unreadable."""
        match expression:
            case Call():
                return self._call(expression, hidden)
            case Group():
                self.hides_all &= hidden
                return self._group(expression)
            case Field(path):
                self.needs_surroundings = True
                return _FieldReader(path, scrubbed=not hidden)
        constant = str(expression.value).encode("utf-8", "surrogatepass")
        return lambda _text, _around: constant

    def _call(self, call: Call, hidden: bool) -> Evaluate:
        if call.function not in FUNCTIONS:
            names = ", ".join(FUNCTIONS)
            raise ConfigError(f"there is no function {call.function}(). Choose from: {names}.")
        arguments = Arguments(
            call, lambda argument, hides: self.build(argument, hidden or hides), self._keyring
        )
        evaluate = FUNCTIONS[call.function](arguments)
        arguments.finish()
        return evaluate

    def _group(self, group: Group) -> Evaluate:
        number = group_number(group, self._group_numbers)
        if number is None or number > self._group_count:
            numbered = (f"g{number}" for number in range(self._group_count + 1))
            raise ConfigError(
                f"the pattern has no group {group.name}; it has "
                f"{', '.join([*numbered, *self._group_numbers])}. A field is written event.name."
            )
        if number == 0:
            return lambda text, _: text
        self.needs_surroundings = True
        return lambda _, around: _required(around).groups[number] or b""


class _FieldReader:
    """Reads a field once per record, however many matches the record has."""

    def __init__(self, path: FieldPath, scrubbed: bool) -> None:
        self._path = path
        self._scrubbed = scrubbed
        self._document: Document | None = None
        self._value = b""
        self._used_bytes = 0

    def __call__(self, _text: bytes, around: Surroundings | None) -> bytes:
        around = _required(around)
        if around.document is not self._document:
            self._value = self._read(around)
            self._document, self._used_bytes = around.document, 0
        self._used_bytes += len(self._value)
        if self._used_bytes > MAX_FIELD_BYTES_PER_RECORD:
            raise RecordError("a template used more than 16 MiB of a field for one record")
        return self._value

    def _read(self, around: Surroundings) -> bytes:
        nodes = around.document.find(self._path)
        if not nodes:
            return b""
        # Of a repeated key, JSON readers keep the last.
        return (around.scrub if self._scrubbed else around.document.text)(nodes[-1])


def _required(around: Surroundings | None) -> Surroundings:
    if around is None:
        raise RecordError("a template uses a group or a field where there is none")
    return around
