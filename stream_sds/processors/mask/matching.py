"""A mask entry's `match`: which values or keys it takes."""

import re
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from stream_sds.config.mask import MaskEntry, Match
from stream_sds.document import Document, Node
from stream_sds.document.escapes import JSON_ESCAPE, decode_json_escape
from stream_sds.errors import located
from stream_sds.patterns import Pattern, Tree, compile_pattern, matchable
from stream_sds.patterns.tree import Anchor, Capture, Choice, Concat, Repeat
from stream_sds.processors.mask import dates

NUMBER = re.compile(rb"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?\s*")


class Matcher(msgspec.Struct, frozen=True):
    takes: Callable[[Document, Node], bool]
    may_take: Callable[[Document], bool] = lambda _: True
    """A quick test that is false only for a document in which nothing is taken."""
    pattern: Pattern | None = None
    layouts: dates.Layouts = tuple(dates.LOOSE)
    """How the dates that it takes are written."""


def build_matcher(entry: MaskEntry) -> Matcher:
    match entry.match:
        case Match(regex=str(source)):
            with located("match", "regex"):
                return _regex_matcher(compile_pattern(source, allow_empty=True))
        case Match(date_text=str(pattern)):
            with located("match", "date_text"):
                return _date_matcher(dates.compile_layout(pattern))
        case "date":
            return _date_matcher(dates.ISO)
        case "date_text":
            return _date_matcher(dates.WRITTEN if entry.is_recursive else dates.LOOSE)
        case "text":
            return Matcher(lambda _, node: node.kind in ("string", "text", "key"))
        case "boolean":
            return Matcher(lambda _, node: node.kind == "boolean")
        case "number":
            return Matcher(_is_number)
    return Matcher(lambda _document, _node: True)


def _is_number(document: Document, node: Node) -> bool:
    """A number in quotes counts, since CSV and log lines have no other kind."""
    return node.kind == "number" or NUMBER.fullmatch(document.text(node)) is not None


def _date_matcher(layouts: dates.Layouts) -> Matcher:
    is_date = dates.recogniser(layouts)
    return Matcher(lambda document, node: is_date(document.text(node)), layouts=layouts)


def _regex_matcher(pattern: Pattern) -> Matcher:
    anywhere = Pattern(_without_anchors(pattern.tree))

    def takes(document: Document, node: Node) -> bool:
        return node.kind != "null" and pattern.regex.contains(matchable(document.text(node)))

    def may_take(document: Document) -> bool:
        text = document.data
        if document.is_json and 92 in text:
            text = JSON_ESCAPE.sub(lambda found: decode_json_escape(found[0]), text)
        return anywhere.regex.contains(matchable(text))

    return Matcher(takes, may_take, pattern)


def _without_anchors(tree: Tree) -> Tree:
    """Matches in a whole record wherever `tree` matches in one of its values."""
    match tree:
        case Anchor():
            return Concat(())
        case Concat(items):
            return Concat(tuple(map(_without_anchors, items)))
        case Choice(branches):
            return Choice(tuple(map(_without_anchors, branches)))
        case Repeat(item) | Capture(item):
            return replace(tree, item=_without_anchors(item))
    return tree
