"""Invented lines in the style of many systems, under `default`. ⏎ stands for a line break."""

import json
import re
from pathlib import Path

import pytest

from tests.support.rules import set_scrubber

DATA = Path(__file__).parent / "data"
SPAN = re.compile("«(.*?)»", re.DOTALL)
MARKER = re.compile(r"(?:\[|%(?:25)?5B)REDACTED(?::|%(?:25)?3A)[a-z0-9-]+(?:\]|%(?:25)?5D)")


def lines_of(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.replace("⏎", "\n") for line in lines]


def alone_and_in_an_event(line):
    return [line, json.dumps({"level": "info", "message": line}, ensure_ascii=False)]


def letters_and_digits(text):
    return "".join(filter(str.isalnum, text))


@pytest.mark.parametrize("line", lines_of("clean-logs.txt"))
def test_a_clean_line_stays(line):
    for text in alone_and_in_an_event(line):
        assert set_scrubber("default")(text) == text


@pytest.mark.parametrize("line", lines_of("sensitive-logs.txt"))
def test_the_marked_spans_go_and_nothing_else(line):
    scrub = set_scrubber("default")
    assert SPAN.search(line)
    for marked in alone_and_in_an_event(line):
        output = scrub(SPAN.sub(r"\1", marked))
        left = MARKER.sub("", output)
        assert letters_and_digits(left) == letters_and_digits(SPAN.sub("", marked)), output
        assert scrub(output) == output


@pytest.mark.parametrize("prefix", ["", "-", "--", "_", "@", "$"])
def test_a_whole_name_counts_after_any_prefix(prefix):
    scrubbed = set_scrubber("default")(json.dumps({f"{prefix}cc": 1234567812345670}))
    assert json.loads(scrubbed) == {f"{prefix}cc": "[REDACTED:credit-card]"}
