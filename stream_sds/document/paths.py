"""The one path syntax: `a.b`, `a[0].b`, `a[*]`, `id*`, `**.b`, `"dotted.key"`, and `$` for all."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from stream_sds.errors import ConfigError

Path = tuple[str | int, ...]
"""Where one value is: object keys and array indexes, from the root."""


class Glob(msgspec.Struct, frozen=True):
    """A key with `*` in it, held as the literal pieces between the stars."""

    pieces: tuple[str, ...]

    def matches(self, key: str) -> bool:
        first, *middle, last = self.pieces
        position, limit = len(first), len(key) - len(last)
        if position > limit or not key.startswith(first) or not key.endswith(last):
            return False
        for piece in middle:
            position = key.find(piece, position, limit)
            if position < 0:
                return False
            position += len(piece)
        return True


class AnyIndex(msgspec.Struct, frozen=True):
    """`[*]`: every element of an array."""


class AnyDepth(msgspec.Struct, frozen=True):
    """`**`: any number of levels, or none."""


Segment = str | int | Glob | AnyIndex | AnyDepth
States = frozenset[int]
"""How far along a pattern a value is. Each state counts the segments matched so far."""

LONGEST_CACHED_KEY = 256

_SEGMENT = re.compile(
    r"""\[(?P<index>[0-9]{1,9}|\*)\]
    | (?P<dot>\.?)(?: "(?P<quoted>(?:[^"\\]|\\.)*)" | (?P<bare>[^."\[\]]+) )""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_KEY = re.compile(r"[\w-]+")


class FieldPath(msgspec.Struct, frozen=True):
    """A pattern over paths. A key after an array applies to each of the array's elements."""

    segments: tuple[Segment, ...]

    @classmethod
    def parse(cls, text: str) -> "FieldPath":
        rooted = text == "$" or text.startswith(("$.", "$["))
        position = int(rooted)
        segments: list[Segment] = []
        while position < len(text) or not text:
            found = _SEGMENT.match(text, position)
            if not found or (found["index"] is None and bool(found["dot"]) != (position > 0)):
                raise ConfigError(
                    f"cannot read the path {text!r} at column {position + 1}. "
                    'Write it like a.b, a[0].b, a[*], a.*, **.b or "dotted.key".'
                )
            segments.append(_segment(found))
            position = found.end()
        return cls(tuple(segments))

    @property
    def keys(self) -> tuple[str, ...] | None:
        """The segments when all are plain keys, so that the path names one place to write to."""
        keys = tuple(segment for segment in self.segments if isinstance(segment, str))
        return keys if len(keys) == len(self.segments) else None

    @property
    def outline(self) -> tuple[str, ...]:
        """The keys, with `*` for each wildcard, and no indexes."""
        return tuple(
            segment if isinstance(segment, str) else "*"
            for segment in self.segments
            if not isinstance(segment, int | AnyIndex)
        )

    @property
    def at_root(self) -> States:
        return _at_root(self.segments)

    def advance(self, states: States, part: str | int) -> States:
        """Step down to the child with this key or index."""
        is_long = isinstance(part, str) and len(part) > LONGEST_CACHED_KEY
        return (_advance if is_long else _cached_advance)(self.segments, states, part)

    def covers(self, path: Path) -> bool:
        """Whether `path` is one that this pattern names, or lies beneath one."""
        states = self.at_root
        for part in path:
            if not states or len(self.segments) in states:
                break
            states = self.advance(states, part)
        return len(self.segments) in states


def format_path(path: Path) -> str:
    """The text that `FieldPath.parse` reads back as exactly this path."""
    return "".join(map(_format_part, path)).removeprefix(".") or "$"


def _advance(segments: tuple[Segment, ...], states: States, part: str | int) -> States:
    following = set()
    for state in states - {len(segments)}:
        segment = segments[state]
        if isinstance(segment, AnyDepth):
            following.add(state)
        elif isinstance(part, int):
            if isinstance(segment, str | Glob):
                following.add(state)
            elif segment == part or isinstance(segment, AnyIndex):
                following.add(state + 1)
        elif segment == part or (isinstance(segment, Glob) and segment.matches(part)):
            following.add(state + 1)
    return _settle(segments, following)


# The events of a topic have much the same keys.
_cached_advance = lru_cache(maxsize=8192)(_advance)


@lru_cache(maxsize=1024)
def _at_root(segments: tuple[Segment, ...]) -> States:
    return _settle(segments, (0,))


def _settle(segments: tuple[Segment, ...], states: Iterable[int]) -> States:
    """Add the states reached by letting `**` stand for no level at all."""
    settled = set()
    for state in states:
        settled.add(state)
        while state < len(segments) and isinstance(segments[state], AnyDepth):
            state += 1
            settled.add(state)
    return frozenset(settled)


def _segment(found: re.Match[str]) -> Segment:
    if found["index"] is not None:
        return AnyIndex() if found["index"] == "*" else int(found["index"])
    if found["quoted"] is not None:
        return re.sub(r"\\(.)", r"\1", found["quoted"], flags=re.DOTALL)
    key = found["bare"]
    if key == "**":
        return AnyDepth()
    return Glob(tuple(key.split("*"))) if "*" in key else key


def _format_part(part: str | int) -> str:
    if isinstance(part, int):
        return f"[{part}]"
    if _PLAIN_KEY.fullmatch(part):
        return f".{part}"
    return '."{}"'.format(part.replace("\\", "\\\\").replace('"', '\\"'))
