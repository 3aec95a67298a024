"""Dates as people write them: read one, and write another the same way."""

import datetime
import re
from collections.abc import Callable, Sequence

from stream_sds.errors import ConfigError

Layouts = Sequence[re.Pattern[str]]

_MAX_LENGTH = 96
_FLAGS = re.ASCII | re.IGNORECASE
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}
_CLOCK_PARTS = frozenset(("hour", "minute", "seconds", "fraction", "half"))
_PADDABLE = ("day", "month", "first", "second")
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(_MONTHS, 1)}
_ANY_MONTH = "|".join([*_MONTHS, "Sept", *_MONTH_NUMBERS])
_ANY_WEEKDAY = "|".join([*_WEEKDAYS, *(name[:3] for name in _WEEKDAYS)])

# A group's name says both which part it holds and how that part is written.
_YEAR = r"(?P<year>\d{4})"
_MONTH = r"(?P<month>\d\d?)"
_DAY = r"(?P<day>\d\d?)"
_NAME = rf"(?P<month_name>{_ANY_MONTH})\.?"
_SHORT_NAME = rf"(?P<short_month_name>{_ANY_MONTH})"
_PLAIN_DAY = r"(?P<plain_day>\d\d?)(?P<ordinal>st|nd|rd|th)?"
_WEEKDAY = rf"(?P<weekday>{_ANY_WEEKDAY})"
_EITHER_ORDER = r"(?P<first>\d\d?){0}(?P<second>\d\d?){0}"
_ZONE = r"(?:Z|UTC|GMT|[ECMP][SD]T|CES?T|BST)?(?:[+-]\d\d(?::?\d\d)?)?"
_CLOCK = (
    r"(?:(?:T|,? |:| at )(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<seconds>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?(?: ?(?P<half>[AP]M))?)?"
    rf" ?{_ZONE}"
)
_TOKENS = {
    token: regex
    for tokens, regex in {
        "yyyy YYYY uuuu y %Y": _YEAR,
        "yy YY %y": r"(?P<short_year>\d\d)",
        "MM %m": _MONTH,
        "M %-m": r"(?P<plain_month>\d\d?)",
        "MMM %b": _SHORT_NAME,
        "MMMM %B": rf"(?P<month_name>{_ANY_MONTH})",
        "dd DD %d": _DAY,
        "d D %-d": r"(?P<plain_day>\d\d?)",
        "E EEE EEEE %a %A": _WEEKDAY,
        "HH H hh h %H %I": r"(?P<hour>\d\d?)",
        "mm %M": r"(?P<minute>\d\d)",
        "ss %S": r"(?P<seconds>\d\d)",
        "S SS SSS SSSSSS SSSSSSSSS %f": r"(?P<fraction>\d{1,9})",
        "a %p": r"(?P<half>[AP]M)",
        "X XX XXX Z ZZ z %z %Z": _ZONE,
    }.items()
    for token in tokens.split()
}


def _layouts(*sources: str) -> Layouts:
    return [re.compile(rf"\s*{source}\s*", _FLAGS) for source in sources]


ISO = _layouts(rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d){_CLOCK}")
WRITTEN = _layouts(
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{_CLOCK}",
    rf"{_EITHER_ORDER.format('[-/.]')}{_YEAR}{_CLOCK}",
    rf"{_DAY}[-/]{_SHORT_NAME}[-/]{_YEAR}{_CLOCK}",
    rf"(?:{_WEEKDAY},? )?{_PLAIN_DAY}\.? (?:of )?{_NAME},? {_YEAR}{_CLOCK}",
    rf"(?:{_WEEKDAY},? )?{_NAME} {_PLAIN_DAY},? {_YEAR}{_CLOCK}",
)
LOOSE = [
    *WRITTEN,
    *_layouts(
        r"(?P<year>(?:1[6-9]|2[01])\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"{_EITHER_ORDER.format('[-/.]')}(?P<short_year>\d\d){_CLOCK}",
        rf"{_DAY}[-/ ]{_SHORT_NAME}[-/ ](?P<short_year>\d\d)",
        rf"{_YEAR}-(?P<month>[01]\d)",
        rf"{_NAME} {_YEAR}",
    ),
]
"""Also forms that could be something else, for a field that is known to hold a date."""


def compile_layout(pattern: str) -> Layouts:
    """A pattern in Java's letters (`dd/MM/yyyy`) or in strftime's (`%d/%m/%Y`)."""
    splitter = r"%-?.|." if "%" in pattern else r"'[^']*'|([A-Za-z])\1*|."
    pieces = [found[0] for found in re.finditer(splitter, pattern, re.DOTALL)]
    regexes = []
    for piece in pieces:
        is_token = piece[0] == "%" if "%" in pattern else piece.isascii() and piece.isalpha()
        if is_token and piece not in _TOKENS and piece != "T":
            raise ConfigError(f"{piece!r} is no part of a date. Use {' '.join(_TOKENS)}.")
        regexes.append(_TOKENS[piece] if is_token and piece != "T" else re.escape(piece.strip("'")))
    source = "".join(regexes)
    parts = re.findall(r"\(\?P<(?:short_|plain_)?([a-z]+)", source)
    if len(parts) > len(set(parts)) or not {"year", "month"} <= set(parts) or len(pieces) > 40:
        raise ConfigError(
            "a date pattern needs a year and a month, and each part once, as in dd/MM/yyyy. "
            "MM is the month and mm the minute."
        )
    return _layouts(source)


def recogniser(layouts: Layouts) -> Callable[[bytes], bool]:
    """Whether `WrittenDate.read` takes a text, by one match instead of one for each layout."""
    unnamed = (re.sub(r"\(\?P<\w+>", "(?:", layout.pattern) for layout in layouts)
    matches = re.compile("|".join(unnamed), _FLAGS).fullmatch
    return lambda text: len(text) <= _MAX_LENGTH and bool(matches(text.decode(errors="replace")))


class WrittenDate:
    def __init__(self, found: re.Match[str]) -> None:
        self._found = found
        self._parts = {name: text for name, text in found.groupdict().items() if text is not None}

    @classmethod
    def read(cls, text: bytes, layouts: Layouts) -> "WrittenDate | None":
        if len(text) <= _MAX_LENGTH:
            decoded = text.decode(errors="replace")
            for layout in layouts:
                if found := layout.fullmatch(decoded):
                    return cls(found)
        return None

    @property
    def year(self) -> int:
        if "year" in self._parts:
            return int(self._parts["year"])
        return 1969 + (int(self._parts["short_year"]) - 69) % 100

    @property
    def date(self) -> datetime.date:
        """Raises ValueError for 30 February, and for 01/02/2024, which has two readings."""
        parts = self._parts
        if "first" in parts:
            month, day = sorted((int(parts["first"]), int(parts["second"])))
            if month != day <= 12:
                raise ValueError("the day cannot be told from the month")
            return datetime.date(self.year, month, day)
        name = parts.get("month_name") or parts.get("short_month_name")
        number = parts.get("month") or parts.get("plain_month") or 0
        month = _MONTH_NUMBERS[name[:3].lower()] if name else int(number)
        return datetime.date(self.year, month, int(parts.get("day") or parts.get("plain_day") or 1))

    def rewritten(self, moved: datetime.date, at_midnight: bool) -> bytes:
        """`moved`, written as this date is."""
        found, position = self._found, 0
        pieces: list[str] = []
        for name, old in self._parts.items():
            if name not in _CLOCK_PARTS:
                new = self._spell(name, old, moved)
                new = new.upper() if old.isupper() else new
            elif at_midnight:
                new = self._midnight(name, old)
            else:
                continue
            pieces += (found.string[position : found.start(name)], new)
            position = found.end(name)
        return "".join([*pieces, found.string[position:]]).encode()

    def _midnight(self, name: str, old: str) -> str:
        if name == "hour":
            return "12" if "half" in self._parts else "00"
        return "AM" if name == "half" else "0" * len(old)

    def _spell(self, name: str, old: str, moved: datetime.date) -> str:
        match name:
            case "year":
                return f"{moved.year:04}"
            case "month":
                return self._padded(moved.month)
            case "day":
                return self._padded(moved.day)
            case "first" | "second":
                first, second = int(self._parts["first"]), int(self._parts["second"])
                if first == second and moved.day != moved.month:
                    raise ValueError("the day cannot be told from the month")
                return self._padded(moved.day if (name == "first") == (first > 12) else moved.month)
            case "short_year":
                return f"{moved.year % 100:02}"
            case "plain_month":
                return str(moved.month)
            case "plain_day":
                return str(moved.day).zfill(2 if old.startswith("0") else 1)
            case "ordinal":
                return "th" if 10 < moved.day < 14 else _ORDINALS.get(moved.day % 10, "th")
            case "weekday":
                weekday = _WEEKDAYS[moved.weekday()]
                return weekday if len(old) > 3 else weekday[:3]
        month = _MONTHS[moved.month - 1]
        return month if name == "month_name" and old.title() in _MONTHS else month[:3]

    def _padded(self, number: int) -> str:
        """With a leading zero, unless the date has a number that goes without."""
        is_padded = number > 9 or all(len(self._parts.get(name, "00")) > 1 for name in _PADDABLE)
        return f"{number:02}" if is_padded else str(number)
