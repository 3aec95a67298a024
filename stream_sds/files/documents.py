"""JSON that spans lines. Each document is a record, and so is each element of an array."""

import json
import re
from collections.abc import Iterator

from stream_sds.config.formats import FormatConfig
from stream_sds.files.blocks import Block, Role
from stream_sds.files.buffer import Buffer
from stream_sds.files.private_keys import unfinished_key_start
from stream_sds.files.streams import InputError

# msgspec cannot say where a value ends, nor tell a broken one from an unfinished one.
_decode = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode
_HEAD_BYTES = 64 * 1024
_LONE_BRACKET = re.compile(rb"[\r\n][\[{][\r\n]")
_NEXT_OPENING = re.compile(r"[\r\n](?=[\[{][^\r\n]*+(?<=[\[{,])[\r\n])")
_SPACE = re.compile(r"[ \t\r\n]*")
_COMMA = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*)?")
_LINE = re.compile(r"[^\r\n]*")
_INDENTED = re.compile(r'[^\r\n]*(?:[\r\n]++[ \t"][^\r\n]*)*(?:[\r\n]++[}\]][^\r\n]*)?')


def opens_document(buffer: Buffer) -> bool:
    """Whether the first line leaves JSON unfinished, or an early one is a lone bracket."""
    while not (buffer.at_end or buffer.is_overfull or buffer.data[: buffer.whole_lines].strip()):
        buffer.fill()
    line = buffer.data[: buffer.whole_lines].lstrip().partition(buffer.newline)[0]
    lone_bracket = _LONE_BRACKET.search(buffer.data, 0, _HEAD_BYTES)
    return bool(lone_bracket) or _is_unfinished(line.decode("latin-1"))


def read_documents(buffer: Buffer, format: FormatConfig) -> Iterator[Block]:
    cutter = _Cutter(format, buffer.newline, buffer.line)
    while True:
        used = cutter.cut(buffer.data[: buffer.whole_lines].decode("latin-1"), buffer.at_end)
        buffer.take(used)
        yield from cutter.blocks
        if buffer.at_end:
            return
        if buffer.is_overfull and not (buffer.whole_lines or cutter.in_array):
            yield buffer.take_overlong_line(format)
            cutter.line = buffer.line
            continue
        if buffer.is_overfull:
            raise InputError(
                f"line {buffer.line}: a JSON document over 16 MiB, so the rest is withheld. "
                "Write it as an array or as JSON lines."
            )
        buffer.fill()


class _Cutter:
    """Works on Latin-1 text, in which a character is a byte."""

    def __init__(self, format: FormatConfig, newline: bytes, line: int) -> None:
        self.blocks: list[Block] = []
        self._format = format
        self._newline = newline
        self.line = line
        self.in_array = False

    def cut(self, text: str, is_last: bool) -> int:
        """Set `blocks` to what is complete in `text`, and say how much of it they took."""
        self.blocks = []
        position = 0
        while position < len(text):
            step = self._element if self.in_array else self._document
            end = step(text, position, is_last)
            if end is None:
                break
            position = end
        return position

    def _document(self, text: str, start: int, is_last: bool) -> int | None:
        first = _skip(_SPACE, text, start)
        if not _is_unfinished(text[first : _skip(_LINE, text, first)]):
            return self._lines(text, start, first, is_last)
        if text[first] == "[":
            self.in_array = True
            self._add("punctuation", text[start : first + 1])
            return first + 1
        if (found := _value_end(text, first, is_last)) is None:
            return None
        if first > start:
            self._add("punctuation", text[start:first])
        stop = _skip(_SPACE, text, found[0])
        self._add("records", text[first : found[0]], text[found[0] : stop])
        return stop

    def _lines(self, text: str, start: int, first: int, is_last: bool) -> int | None:
        """Take ordinary lines, up to the next that may open a document."""
        opening = _NEXT_OPENING.search(text, first)
        data = text[start : opening.end() if opening else None].encode("latin-1")
        if not (opening or is_last):
            data = data[: unfinished_key_start(data, len(data), self._newline)]
        if not data:
            return None
        self.blocks.append(Block(data, self.line, self._format, newline=self._newline))
        self.line += data.count(self._newline)
        return start + len(data)

    def _element(self, text: str, position: int, is_last: bool) -> int | None:
        start = _skip(_COMMA, text, position)
        if start == len(text) and not is_last:
            return None
        if start == len(text) or text[start] == "]":
            self.in_array = False
            self._add("punctuation", text[position : start + 1])
            return min(start + 1, len(text))
        if (found := _value_end(text, start, is_last)) is None:
            return None
        end, self.in_array = found
        self._add("elements", text[position:start], text[start:end])
        return end

    def _add(self, role: Role, *texts: str) -> None:
        pieces = [text.encode("latin-1") for text in texts]
        last = self.blocks[-1] if self.blocks else None
        if role == "punctuation":
            self.blocks.append(Block(pieces[0], self.line, self._format, role))
        elif last and last.role == role and last.pieces is not None:
            last.pieces += pieces
        else:
            format = "json" if role == "elements" else self._format
            self.blocks.append(Block(b"", self.line, format, role, self._newline, pieces))
        self.line += sum(piece.count(self._newline) for piece in pieces)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _is_unfinished(line: str) -> bool:
    if not line.startswith(("{", "[")):
        return False
    try:
        _decode(line)
    except json.JSONDecodeError as error:
        return error.pos == len(line)
    except RecursionError:
        pass
    return False


def _value_end(text: str, start: int, is_last: bool) -> tuple[int, bool] | None:
    """Where a value ends and whether it is valid; None when that takes more text.

    A broken one ends where its indentation does.
    """
    try:
        return _decode(text, start)[1], True
    except json.JSONDecodeError as error:
        if error.pos == len(text) and not is_last:
            return None
    except RecursionError:
        pass
    end = _skip(_INDENTED, text, start)
    may_go_on = _skip(_SPACE, text, end) == len(text) and not is_last
    return None if may_go_on else (end, False)
