"""Keeps personal data and secrets out of downstream Kafka topics."""

from importlib import import_module
from typing import TYPE_CHECKING

from stream_sds.errors import ConfigError

if TYPE_CHECKING:
    from stream_sds.api import Result, Scanner
    from stream_sds.document import Finding

__all__ = ["ConfigError", "Finding", "Result", "Scanner"]


def __getattr__(name: str) -> object:
    # On first use, so that the command line starts without what a command does not need.
    if name in __all__:
        return getattr(import_module("stream_sds.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
