"""Matches that the user has declared harmless."""

from collections.abc import Callable

from stream_sds.config.scan import Suppressions
from stream_sds.errors import ConfigError, located
from stream_sds.patterns import compile_pattern


def build_suppressor(*lists: Suppressions) -> Callable[[bytes], bool] | None:
    """Whether any of the lists covers a matched text; None when they are all empty."""
    starts = tuple(entry.casefold() for each in lists for entry in each.starts_with)
    ends = tuple(entry.casefold() for each in lists for entry in each.ends_with)
    exact = frozenset(entry.casefold() for each in lists for entry in each.exact_match)
    if "" in starts or "" in ends:
        raise ConfigError("an empty suppression would let every match through. Remove it.")
    with located("regex"):
        patterns = [compile_pattern(source, True) for each in lists for source in each.regex]

    def is_suppressed(text: bytes) -> bool:
        folded = text.decode().casefold()
        if folded in exact or folded.startswith(starts) or folded.endswith(ends):
            return True
        return any(pattern.regex.fullmatch(text) for pattern in patterns)

    return is_suppressed if starts or ends or exact or patterns else None
