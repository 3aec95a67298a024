"""A slow, obvious scanner over decoded events, sharing no code with the real one."""

import re

PROXIMITY = 12
RULES = [
    {"name": "mail", "regex": r"[a-zé]+@[a-z]+\.org"},
    {"name": "card", "regex": r"\b\d{4} ?\d{4}\b", "validator": "luhn"},
    {"name": "pin", "regex": r"\b\d{3}\b", "keyword": "pin"},
    {"name": "path", "regex": r"/home/\S+", "exclude": "meta"},
    {"name": "quoted", "regex": r'"x\s\d"'},
    {"name": "start", "regex": r"^tk\d+"},
]


def passes_luhn(text):
    digits = [int(char) for char in reversed(text) if char.isdigit()]
    return sum(sum(divmod(d * 2, 10)) if i % 2 else d for i, d in enumerate(digits)) % 10 == 0


def has_keyword(rule, text, start, path):
    word = rule["keyword"]
    if any(key == word for key in path):
        return True
    places = re.finditer(rf"(?<![A-Za-z0-9]){word}(?![A-Za-z0-9])", text, re.IGNORECASE)
    return any(each.end() <= start <= each.start() + PROXIMITY for each in places)


def matches(rule, text, path):
    if "exclude" in rule and path[:1] == (rule["exclude"],):
        return
    position = 0
    pattern = re.compile(rule["regex"], re.ASCII)
    while found := pattern.search(text, position):
        if "validator" in rule and not passes_luhn(found[0]):
            position = found.start() + 1
            continue
        if "keyword" not in rule or has_keyword(rule, text, found.start(), path):
            yield found.span()
        position = found.end()


def hidden_spans(text, path):
    """Start, end and rule of each stretch that is replaced, in order."""
    found = [
        (start, -end, place)
        for place, rule in enumerate(RULES)
        for start, end in matches(rule, text, path)
    ]
    spans, reached = [], 0
    for start, end, place in sorted(found):
        if -end > reached:
            spans.append((max(start, reached), -end, RULES[place]["name"]))
            reached = -end
    return spans
