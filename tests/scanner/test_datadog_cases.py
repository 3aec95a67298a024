"""Model-written cases, each with the event that Datadog's scanner is documented to give."""

import json
from pathlib import Path

import pytest

from stream_sds import Scanner

LINES = (Path(__file__).parent / "data/datadog.jsonl").read_text(encoding="utf-8").split("\n")
CASES = [json.loads(line) for line in LINES if line]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_gives_datadogs_output_in_any_spelling(case):
    rules = [{**rule, "scope": {**rule.get("scope", {}), "keys": False}} for rule in case["rules"]]
    step = {"scan": {"include": case.get("include", "*"), "rules": rules}}
    config = json.dumps({"policies": {"case": {"processors": [step]}}}, ensure_ascii=False)
    scanner = Scanner.from_yaml(config, format="json")
    for ascii_only in (False, True):
        result = scanner.scan(json.dumps(case["event"], ensure_ascii=ascii_only))
        assert json.loads(result.value) == case["expected"], case["why"]
