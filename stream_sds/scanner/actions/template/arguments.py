"""The arguments of one call, checked when the template is built."""

from collections.abc import Callable, Collection

from stream_sds.errors import ConfigError
from stream_sds.keyring import Keyring, require_keyring
from stream_sds.scanner.actions.base import Surroundings
from stream_sds.scanner.actions.template.syntax import Call, Expression, Integer, Text
from stream_sds.scanner.actions.text import decode

MAX_LENGTH = 1024

Evaluate = Callable[[bytes, Surroundings | None], bytes]
Measure = Callable[[bytes, Surroundings | None], int]


class Arguments:
    """Each method takes the next argument. One with a default is optional."""

    def __init__(
        self, call: Call, build: Callable[[Expression, bool], Evaluate], keyring: Keyring | None
    ) -> None:
        self._function = call.function
        self._remaining = list(reversed(call.arguments))
        self._taken = 0
        self._build = build
        self._keyring = keyring

    def __len__(self) -> int:
        return len(self._remaining)

    @property
    def keyring(self) -> Keyring:
        return require_keyring(self._keyring, f"{self._function}()")

    def shown(self) -> Evaluate:
        """A value of which some may reach the output as it is."""
        return self._build(self._next(), False)

    def hidden(self) -> Evaluate:
        """A value that cannot be read from the function's result."""
        return self._build(self._next(), True)

    def length(self, default: int, least: int = 0) -> Measure:
        """A number, or a value that stands for its length in characters."""
        if not self._remaining or isinstance(self._remaining[-1], Integer):
            number = self.integer(default, least)
            return lambda _text, _around: number
        value = self.hidden()
        return lambda text, around: len(decode(value(text, around)))

    def integer(self, default: int, least: int = -MAX_LENGTH, most: int = MAX_LENGTH) -> int:
        if not self._remaining:
            return default
        argument = self._next()
        if not isinstance(argument, Integer) or not least <= argument.value <= most:
            raise self._error(f"must be a number from {least} to {most}")
        return argument.value

    def character(self, default: str) -> str:
        argument = self._next(Text(default))
        if not isinstance(argument, Text) or len(argument.value) != 1:
            raise self._error("must be one character in quotes")
        return argument.value

    def choice(self, default: str, options: Collection[str]) -> str:
        argument = self._next(Text(default))
        if not isinstance(argument, Text) or argument.value not in options:
            raise self._error(f"must be one of {', '.join(map(repr, options))}")
        return argument.value

    def finish(self) -> None:
        if self._remaining:
            self._next()
            raise self._error("is one too many")

    def _next(self, default: Expression | None = None) -> Expression:
        self._taken += 1
        argument = self._remaining.pop() if self._remaining else default
        if argument is None:
            raise self._error("is missing")
        return argument

    def _error(self, problem: str) -> ConfigError:
        return ConfigError(f"argument {self._taken} of {self._function}() {problem}.")
