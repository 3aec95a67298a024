"""What we write in place of sensitive data, shaped so that a later scan leaves it alone."""

import re
from bisect import bisect_left

Span = tuple[int, int]

# A label holds at most four digits, so that no number worth hiding can pose as one.
_MAX_LABEL_DIGITS = 4
_MAX_LABEL_LENGTH = 64
# Inside a URL a marker's punctuation is percent-encoded.
_OPEN, _COLON, _CLOSE = (f"(?:{re.escape(sign)}|%(?:25)*{ord(sign):X})" for sign in "[:]")
_LETTERS = f"[a-z-]{{0,{_MAX_LABEL_LENGTH}}}"
_MARKER = re.compile(
    f"{_OPEN}(?:REDACTED{_COLON}(?:{_LETTERS}[0-9]){{0,{_MAX_LABEL_DIGITS}}}{_LETTERS}"
    f"|PSN[0-9]{_COLON}[a-z2-7]{{16,52}}"
    f"|ENC[0-9]{_COLON}[A-Za-z0-9_-]{{32,}}){_CLOSE}".encode()
)
_find_content = re.compile(rb"[0-9A-Za-z\x80-\xff]").search
MARKER_HINT = "REDACTED|PSN[0-9]|ENC[0-9]"
"""A pattern that every marker matches."""


def redaction_marker(rule_id: str) -> bytes:
    """`Employee id` gives `[REDACTED:employee-id]`."""
    label = "-".join(re.findall(r"[a-z0-9]+", rule_id.lower()))[:_MAX_LABEL_LENGTH]
    digits = [found.start() for found in re.finditer(r"[0-9]", label)]
    if len(digits) > _MAX_LABEL_DIGITS:
        label = label[: digits[_MAX_LABEL_DIGITS]]
    return b"[REDACTED:%b]" % (label or "custom").encode()


def marker_spans(text: bytes) -> list[Span]:
    return [found.span() for found in _MARKER.finditer(text)]


def blank_markers(text: bytes, markers: list[Span]) -> bytes:
    """The text with its markers as filler, so that `ssn` in one is no keyword."""
    return _MARKER.sub(lambda found: b"#" * len(found[0]), text) if markers else text


def outside_markers(
    text: bytes, markers: list[Span], context_start: int, whole: Span
) -> list[Span]:
    """What is left to hide of a match. Nothing is, if its pattern began inside a marker."""
    index = bisect_left(markers, (context_start, 0))
    if index and context_start < markers[index - 1][1]:
        return []
    start, end = whole
    spans = []
    while index < len(markers) and markers[index][0] < end:
        marker_start, marker_end = markers[index]
        if marker_start > start:
            spans.append((start, marker_start))
        start = max(start, marker_end)
        index += 1
    if start == whole[0] and not spans:
        return [whole]
    # Punctuation that a pattern took along with a marker gives nothing away.
    return [span for span in (*spans, (start, end)) if _find_content(text, *span)]
