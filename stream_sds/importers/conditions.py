"""Writing conditions in our query language."""

import re

from stream_sds.patterns import escape

ALWAYS = "*"
NEVER = "NOT *"


def all_of(*conditions: str) -> str:
    parts = [condition for condition in conditions if condition != ALWAYS]
    return _joined(" AND ", parts) if parts else ALWAYS


def any_of(*conditions: str) -> str:
    return _joined(" OR ", list(conditions)) if conditions else NEVER


def negated(condition: str) -> str:
    return f"NOT {_grouped(condition)}"


def quoted(text: str) -> str:
    return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", text))


def literal_regex(text: str) -> str:
    """Matches `text`, and is safe between the slashes of a condition's regex."""
    return "".join(r"\/" if character == "/" else escape(character) for character in text)


def _joined(operator: str, parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else operator.join(map(_grouped, parts))


def _grouped(condition: str) -> str:
    is_one_term = re.fullmatch(r'(?:NOT )?(?:[^\s"|&]|"(?:[^"\\]|\\.)*")+', condition)
    return condition if is_one_term else f"({condition})"
