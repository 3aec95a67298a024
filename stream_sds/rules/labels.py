"""Turns one list of names into forms for every syntax in which a name labels a value."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from stream_sds.rules.rule import WHOLE_VALUE, Form

_QUOTE = r"""\\*["'`]"""
_ASSIGNS = rf"[0-9]{{0,2}}(?:{_QUOTE})?\]?[ \t]*(?:=>|:=|[:=：])[ \t]*"
_UNQUOTED = r"""[^\s"'`,;&=<>(){}\[\]\\][^\s"'`,;&<>(){}\[\]]*"""


def labelled_forms(
    form: Form, labels: tuple[str, ...], except_labels: tuple[str, ...], unquoted: str | None
) -> list[Form]:
    """`form` describes the value. Without a pattern, all of a field or of a quoted string goes."""
    shaped = form.pattern != WHOLE_VALUE
    name = _name_pattern(labels)
    if shaped:
        values = [(rf"(?:{_ASSIGNS}(?:{_QUOTE})?|>)", form.pattern)]
    else:
        values = [
            (_ASSIGNS + '"', r'(?:[^"\\\n]|\\.)+'),
            (_ASSIGNS + "'", r"(?:[^'\\\n]|\\.)+"),
            (_ASSIGNS, unquoted or _UNQUOTED),
            (">", r"[^<\s][^<\n]*"),
        ]
    excepted = rf"{_name_pattern(except_labels)}(?:{_ASSIGNS}(?:{_QUOTE})?|>)"
    not_after = "|".join(filter(None, (form.not_after, except_labels and excepted))) or None
    return [
        replace(form, fields=labels, except_fields=except_labels),
        *(
            replace(form, pattern=f"{name}{lead}(?P<sds_match>{value})", not_after=not_after)
            for lead, value in values
        ),
    ]


def _name_pattern(labels: tuple[str, ...]) -> str:
    whole = [label[1:] for label in labels if label[0] == "^"]
    tails = [label[1:] for label in labels if label[0] == "*"]
    words = [label for label in labels if label[0] not in "^*"]
    choices = [
        whole and rf"(?:\A|[^\w.-])(?i:{_spellings(whole)})",
        tails and f"(?i:{_spellings(tails)})",
        words and rf"(?:\b|_)(?i:{_spellings(words)})",
        *(f"[a-z]{word[0].upper()}(?i:{_spellings([word[1:]])})" for word in words),
    ]
    return f"(?:{'|'.join(filter(None, choices))})"


def _spellings(names: Iterable[str]) -> str:
    return "|".join("[ _.-]?".join(map(re.escape, name.split(" "))) for name in names)
