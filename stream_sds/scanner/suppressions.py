"""Matches that the user has declared harmless."""

from collections.abc import Callable

from stream_sds.config.scan import Suppressions
from stream_sds.errors import ConfigError, located
from stream_sds.patterns import Pattern, parse
from stream_sds.patterns.tree import Choice


def build_suppressor(*lists: Suppressions) -> Callable[[bytes], bool] | None:
    """Whether any of the lists covers a matched text; None when they are all empty."""
    starts = tuple(entry.casefold() for each in lists for entry in each.starts_with)
    ends = tuple(entry.casefold() for each in lists for entry in each.ends_with)
    exact = frozenset(entry.casefold() for each in lists for entry in each.exact_match)
    if "" in starts or "" in ends:
        raise ConfigError("an empty suppression would let every match through. Remove it.")
    with located("regex"):
        trees = tuple(parse(source) for each in lists for source in each.regex)
    # One pattern for all: the library's rules each have several.
    pattern = Pattern(Choice(trees)) if trees else None
    has_literals = bool(starts or ends or exact)

    def is_suppressed(text: bytes) -> bool:
        if has_literals:
            folded = text.decode().casefold()
            if folded in exact or folded.startswith(starts) or folded.endswith(ends):
                return True
        return pattern is not None and pattern.regex.fullmatch(text) is not None

    return is_suppressed if has_literals or pattern else None
