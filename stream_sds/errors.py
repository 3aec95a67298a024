"""The failures that users are told about. No message ever quotes event data."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """Something the user can fix; the command line prints it without a traceback."""


class ConfigError(UserError):
    """A fault in the configuration, with the file and the path of the key that holds it."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem
        self.file: str | None = None
        self.path: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return ": ".join(filter(None, (self.file, key.removeprefix("."), self.problem)))


class RecordError(Exception):
    """A record that cannot be handled. The message is its dead letter's reason."""


class UnavailableError(Exception):
    """A service that we depend on is down. The batch is tried again, never dead-lettered."""


@contextmanager
def located(*path: str | int, file: str | None = None) -> Iterator[None]:
    """Put `path` in front of the key path of any ConfigError raised inside."""
    try:
        yield
    except ConfigError as error:
        if error.file is None:
            error.path = (*path, *error.path)
            error.file = file
        raise
