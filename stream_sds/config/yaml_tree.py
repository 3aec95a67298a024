"""YAML text as a tree whose scalars are still text, so that nothing is guessed about them."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

import msgspec
import yaml

from stream_sds.errors import ConfigError

MAX_DEPTH = 64
MAX_VALUES = 500_000
MAX_BYTES = 16 * 2**20

_QUOTING_HINT = (
    "Check the indentation (spaces, not tabs), and put 'single quotes' around a value that holds "
    "a backslash, ': ' or ${...}, or starts with one of * & ! % @ { [."
)
# Web pages and word processors put these in, and a path or regex with one matches nothing.
_PASTED = re.compile("[\u00a0\u202f\u200b\u2060\ufeff]|^[\u2018\u201c\u201e]")
_SURROGATE_PAIR = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..", re.IGNORECASE)


class Scalar(msgspec.Struct, frozen=True):
    text: str
    is_quoted: bool = False


Tree = Scalar | list["Tree"] | dict[str, "Tree"]
EMPTY = Scalar("")


def read_tree(data: bytes) -> Tree:
    """Errors give a line and column but never quote the text, which may hold a password."""
    if len(data) > MAX_BYTES:
        raise ConfigError(f"larger than {MAX_BYTES // 2**20} MiB. Is this the configuration?")
    try:
        return _Composer(yaml.parse(_join_surrogates(data), yaml.CSafeLoader)).compose()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        raise ConfigError(f"{where}not valid YAML ({error.problem}). {_QUOTING_HINT}") from None
    except yaml.reader.ReaderError as error:
        raise ConfigError(
            f"byte {error.position + 1} is not text ({error.reason}). Save the file as UTF-8."
        ) from None


def shown_key(key: str) -> str:
    """`password:hunter2`, lacking a space, is all key to YAML: show only its name."""
    return re.sub(r"(?s)([:=]).+", r"\1...", key)[:80]


def _join_surrogates(data: bytes) -> bytes:
    """JSON writes an emoji as two escapes, the one thing in it that YAML cannot read."""
    with suppress(ValueError, RecursionError):
        json.loads(data)
        return _SURROGATE_PAIR.sub(_as_one_escape, data)
    return data


def _as_one_escape(found: re.Match[bytes]) -> bytes:
    return b"\\U%08x" % ord(json.loads(b'"%b"' % found[0]))


def _fault(event: yaml.Event, problem: str) -> ConfigError:
    return ConfigError(f"line {event.start_mark.line + 1 if event.start_mark else 1}: {problem}")


def _scalar(event: yaml.ScalarEvent) -> Scalar:
    if not event.style and (found := _PASTED.search(event.value)):
        raise _fault(
            event,
            f"holds a {unicodedata.name(found[0]).lower()}, as pasted text often does. "
            "Type it again with plain spaces and quotes, or put the value in 'quotes' to keep it.",
        )
    return Scalar(event.value, is_quoted=bool(event.style or event.tag))


class _Composer:
    """Counts what each alias stands for, so that a small file cannot unfold into a huge tree."""

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str | None, tuple[Tree, int, int]] = {}
        self._values = 0
        self._deepest = 0

    def compose(self) -> Tree:
        tree: Tree = EMPTY
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (document := self._node(event, 0)) != EMPTY:
                if tree != EMPTY:
                    raise _fault(event, "a second YAML document. Remove the --- above it.")
                tree = document
        return tree

    def _node(self, event: yaml.NodeEvent, depth: int) -> Tree:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _fault(event, f"this *alias has no &anchor above it. {_QUOTING_HINT}")
            tree, values, height = self._anchors[event.anchor]
            self._count(event, values, depth + height)
            return tree
        values_before, deepest_before, self._deepest = self._values, self._deepest, 0
        self._count(event, 1 + len(getattr(event, "value", "")) // 100, depth)
        tag = getattr(event, "tag", None)
        if tag not in (None, "tag:yaml.org,2002:str"):
            raise _fault(event, f"YAML !tags are not supported. {_QUOTING_HINT}")
        if isinstance(event, yaml.ScalarEvent):
            tree = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            tree = [self._node(item, depth + 1) for item in self._children()]
        else:
            tree = self._mapping(depth)
        if event.anchor is not None:
            self._anchors[event.anchor] = tree, self._values - values_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return tree

    def _children(self) -> Iterator[yaml.NodeEvent]:
        while isinstance(event := next(self._events), yaml.NodeEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Tree]:
        own: dict[str, Tree] = {}
        merged: dict[str, Tree] = {}
        children = self._children()
        for event in children:
            key, value = self._node(event, depth + 1), self._node(next(children), depth + 1)
            if not isinstance(key, Scalar):
                raise _fault(event, f"a key must be text. {_QUOTING_HINT}")
            if key.text in own:
                raise _fault(
                    event, f"the key {shown_key(key.text)!r} appears twice. Merge the two."
                )
            if key != Scalar("<<"):
                own[key.text] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    raise _fault(event, "<< takes the alias of a mapping, or a list of them.")
                merged = base | merged
        return merged | own

    def _count(self, event: yaml.Event, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise _fault(event, f"nested deeper than {MAX_DEPTH} levels.")
        if self._values > MAX_VALUES:
            raise _fault(event, f"more than {MAX_VALUES:,} values, with aliases written out.")
