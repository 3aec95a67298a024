"""Cribl's field names and wildcard lists as paths of ours."""

import re
from fnmatch import fnmatchcase
from itertools import product

from stream_sds.document import FieldPath, format_path
from stream_sds.errors import ConfigError
from stream_sds.importers.cribl.javascript import Name
from stream_sds.importers.translation import Data, compact

RAW = "_raw"
ANY_FIELD = "*"
_MAX_INNER_STARS = 3
_INDEX = re.compile(r"\.([0-9]+|\*(?=\.))(?=\.|$)")
_IN_BRACKETS = re.compile(r"""\[(['"][^'"]+['"])\]""")
_SINGLE_QUOTED = re.compile(r"(?<![^.])'([^']+)'(?![^.\[])")


def field_path(name: Name, owner: str = "__e") -> str:
    """`owner` is the name under which the expression knows the event itself."""
    parts = name.parts[1:] if name.parts[0] == owner else name.parts
    if not parts or str(parts[0]).startswith("__") or name.parts[0] == "C":
        raise ConfigError(f"{'.'.join(map(str, name.parts))} exists only inside Cribl")
    if parts[-1] == "length":
        raise ConfigError("`.length` has no equivalent here")
    return format_path(parts)


def scope_of(terms: list[str]) -> Data:
    """The first term that matches decides in Cribl, whereas an exclusion always wins here."""
    include: list[str] = []
    exclude: list[str] = []
    while terms and terms[-1].startswith("!"):
        terms = terms[:-1]  # with nothing after it to hold back, it changes nothing
    for term in terms:
        if not term.startswith("!"):
            include.append(term)
        elif any(overlap(term[1:], earlier) for earlier in include):
            raise ConfigError(f"`{term}` takes back part of an earlier term. Put it first.")
        else:
            exclude.append(_as_path(term[1:]))
    if not include:
        raise ConfigError("its list of fields includes none.")
    paths = [] if ANY_FIELD in include else [path for term in include for path in paths_of(term)]
    return compact(include=paths, exclude=exclude)


def takes(terms: list[str], name: str) -> bool:
    matching = (term for term in terms if fnmatchcase(name, term.removeprefix("!")))
    return not next(matching, "!").startswith("!")


def paths_of(term: str) -> list[str]:
    """A star in Cribl also runs over dots. One at the end does here too, as a path's subtree."""
    term = _as_path(term)
    FieldPath.parse(term)
    first, *pieces = re.split(r"\*(?!$)", term)
    if len(pieces) > _MAX_INNER_STARS:
        raise ConfigError(f"`{term}` has too many wildcards.")
    paths = [
        first + "".join(star + piece for star, piece in zip(stars, pieces, strict=True))
        for stars in product(("*", "*.**.*"), repeat=len(pieces))
    ]
    # In Cribl an array's elements are its fields 0, 1 and so on.
    return list(dict.fromkeys([*paths, _INDEX.sub(r"[\1]", term)]))


def _as_path(term: str) -> str:
    """Cribl encloses an odd name in either kind of quotes."""
    dotted = _IN_BRACKETS.sub(r".\1", term).removeprefix(".")
    return _SINGLE_QUOTED.sub(lambda name: format_path((name[1],)), dotted)


def overlap(one: str, other: str) -> bool:
    """Whether two names, with or without wildcards, may reach the same value."""
    if "*" in one and "*" in other:
        one, other = one.partition("*")[0], other.partition("*")[0]
        return one.startswith(other) or other.startswith(one)
    return any(
        fnmatchcase(name, pattern) or name.startswith((f"{pattern}.", f"{pattern}["))
        for name, pattern in ((one, other), (other, one))
    )
