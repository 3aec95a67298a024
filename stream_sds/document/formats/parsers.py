"""Fields in a line of text: reading them, and writing changed ones back where they stood."""

import re
from typing import Protocol

from stream_sds.document.document import Document
from stream_sds.document.editor import Editor
from stream_sds.document.escapes import Splice, quote_json, unescape_json
from stream_sds.document.formats.members import Changes, json_object
from stream_sds.errors import ConfigError
from stream_sds.patterns import compile_pattern, matchable


class Parser(Protocol):
    names: tuple[bytes, ...]
    """The fields of every line; empty when each line names its own."""

    def read(self, line: bytes) -> bytes | None:
        """The fields as a JSON object; None when the line is not in this format."""

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        """The sorted edits that carry changes to `read(line)` into the line."""

    def has_free_text(self, line: bytes) -> bool:
        """Whether the line may hold more than fields and the format's own punctuation."""


class KeyValueParser:
    """`key=value`, `key="quoted value"` or `key='quoted value'`, with anything between them."""

    names: tuple[bytes, ...] = ()

    _PAIR = re.compile(
        rb"""(?<![\w.@\x80-\xff-]) ([\w.@\x80-\xff-]++) =
        (?: "((?:[^"\\]++|\\.)*+)" | '([^']*+)'
          | ((?: [^\s,;&]++ | [,;&](?![\w.@\x80-\xff-]++=|\s|\Z) )*+) )""",
        re.VERBOSE | re.DOTALL,
    )
    _NEEDS_QUOTES = re.compile(rb"""[\s"',;&]""")

    def read(self, line: bytes) -> bytes | None:
        pairs = self._PAIR.findall(line)
        if not pairs:
            return None
        texts = [
            bare or single or (unescape_json(double) if 92 in double else double)
            for _, double, single, bare in pairs
        ]
        return json_object(tuple([pair[0] for pair in pairs]), texts)

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        splices = []
        position = 0
        for index, pair in enumerate(self._PAIR.finditer(line)):
            start, end = pair.span()
            if member := changes.get(index):
                if pair[3] is not None and b"'" not in member.text:
                    value = b"'%b'" % member.text
                elif pair[4] is None or self._NEEDS_QUOTES.search(member.text):
                    value = quote_json(member.text)
                else:
                    value = member.text
                splices.append((start, end, b"%b=%b" % (member.name, value)))
            elif index in changes:
                # A pair that goes takes one separator along.
                if start > position and line[start - 1] in b" \t,;&":
                    start -= 1
                elif line[end : end + 1] in (b" ", b"\t", b",", b";", b"&"):
                    end += 1
                splices.append((start, end, b""))
            else:
                continue
            position = end
        return splices

    def has_free_text(self, line: bytes) -> bool:
        return bool(self._PAIR.sub(b"", line).translate(None, b" \t\r\n,;&"))


class RegexParser:
    """The named groups of a user's pattern. One that took no part in the match is empty."""

    def __init__(self, source: str) -> None:
        pattern = compile_pattern(source)
        if not pattern.group_numbers:
            raise ConfigError("the regex has no named group. Name each field: (?P<user>\\w+).")
        self.names = tuple(name.encode() for name in pattern.group_numbers)
        self._numbers = list(pattern.group_numbers.values())
        self._regex = pattern.regex

    def read(self, line: bytes) -> bytes | None:
        spans = self._spans(line)
        return json_object(self.names, [line[start:end] for start, end in spans]) if spans else None

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        spans = self._spans(line)
        splices = [
            (*spans[index], member.text if member else b"")
            for index, member in changes.items()
            if spans[index][0] >= 0
        ]
        # Groups nest. The inner one wins, for the outer one's text may hold what it hid.
        splices.sort(key=lambda splice: (splice[0], -splice[1]))
        return _innermost(line, splices)

    def has_free_text(self, line: bytes) -> bool:
        return True

    def _spans(self, line: bytes) -> list[tuple[int, int]]:
        found = self._regex.search(matchable(line))
        return list(map(found.span, self._numbers)) if found else []


def _innermost(line: bytes, splices: list[Splice]) -> list[Splice]:
    kept: list[Splice] = []
    for start, end, text in splices:
        if kept and start < kept[-1][1]:
            first, last, outer = kept.pop()
            start, end, text = first, last, outer.replace(line[start:end] or text, text)
        kept.append((start, end, text))
    return kept


class JsonParser:
    """A JSON object that was written into a string."""

    names: tuple[bytes, ...] = ()

    def read(self, line: bytes) -> bytes | None:
        document = Document(line)
        return document.raw(document.root) if document.root.kind == "object" else None

    def write(self, line: bytes, changes: Changes) -> list[Splice]:
        document = Document(line)
        editor = Editor(document)
        nodes = document.children(document.root)
        for index, member in changes.items():
            if member is None:
                editor.remove(nodes[index])
                continue
            editor.replace(nodes[index], member.raw)
            if (key := document.key(nodes[index])) and document.text(key) != member.name:
                editor.set_text(key, member.name)
        return [(0, len(line), editor.result())]

    def has_free_text(self, line: bytes) -> bool:
        return False
