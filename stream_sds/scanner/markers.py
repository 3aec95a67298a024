"""What we write in place of sensitive data, shaped so that a later scan leaves it alone."""

import re

# A label holds at most four digits, so that no number worth hiding can pose as one.
_MAX_LABEL_DIGITS = 4
_MAX_LABEL_LENGTH = 64
_MARKER = re.compile(
    rb"\[(?:REDACTED:(?:[a-z-]{0,%d}[0-9]){0,%d}[a-z-]{0,%d}"
    rb"|PSN[0-9]:[a-z2-7]{16,52}"
    rb"|ENC[0-9]:[A-Za-z0-9_-]{32,})\]" % (_MAX_LABEL_LENGTH, _MAX_LABEL_DIGITS, _MAX_LABEL_LENGTH)
)


def redaction_marker(rule_id: str) -> bytes:
    """`Employee id` gives `[REDACTED:employee-id]`."""
    label = "-".join(re.findall(r"[a-z0-9]+", rule_id.lower()))[:_MAX_LABEL_LENGTH]
    digits = [found.start() for found in re.finditer(r"[0-9]", label)]
    if len(digits) > _MAX_LABEL_DIGITS:
        label = label[: digits[_MAX_LABEL_DIGITS]]
    return b"[REDACTED:%b]" % (label or "custom").encode()


def marker_spans(text: bytes) -> list[tuple[int, int]]:
    return [found.span() for found in _MARKER.finditer(text)]
