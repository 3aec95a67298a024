"""Each case is a kind of fault that users of other scrubbers have reported."""

import json
from pathlib import Path

import pytest

from tests.support.rules import set_scrubber

LINES = (Path(__file__).parent / "data/field-reports.jsonl").read_text(encoding="utf-8")
CASES = [json.loads(line) for line in LINES.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_default_rules_remove_what_must_go_and_keep_the_rest(case):
    output = set_scrubber("default")(case["input"])
    if case["format"] == "json":
        output += json.dumps(json.loads(output), ensure_ascii=False)
    assert [text for text in case["gone"] if text in output] == [], case["why"]
    assert [text for text in case["kept"] if text not in output] == [], case["why"]
