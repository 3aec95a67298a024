import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from stream_sds.cli import main

ROOT = Path(__file__).parents[2]
SCHEMA = ROOT / "docs" / "config.schema.json"
CONFIG = """
policies:
  p:
    filter: {drop: [{when: "level:trace", discard: true}, {when: "level:debug"}]}
    processors: [{mask: [{field: user, method: pseudonym}, {field: pin, method: redact}]}]
pipelines:
  logs:
    source: {topics: in}
    policies: p
    filter_sink: {topic: dropped}
    routes:
      - {sink: {topic: archive}, raw: true, final: false}
      - {name: main, sink: {topic: out}}
tests:
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.delenv("STREAM_SDS_SECRET", raising=False)
    monkeypatch.delenv("STREAM_SDS_SECRET_FILE", raising=False)

    def run(text):
        (tmp_path / "sds.yaml").write_text(text)
        return CliRunner().invoke(main, ["check", "-c", str(tmp_path / "sds.yaml")])

    return run


@pytest.mark.parametrize(
    "test",
    [
        "{input: {pin: 1, a: 1.10}, expect: {output: {a: 1.10, pin: '[REDACTED:mask]'}}}",
        "{input: {user: ann}, expect: {destination: main, contains: PSN, not_contains: ann}}",
        "{input: {pin: 1}, expect: [{destination: archive, output: {pin: 1}}, {destination: out}]}",
        "{input: {level: debug}, expect: {destination: filter_sink}}",
        "{input: {level: trace}, expect: {destination: discarded}}",
        "{input: '{\"pin\": ', expect: {destination: dead_letters}}",
        "{input: null, key: k, expect: {output: null}}",
        "{policy: p, input: a line, expect: {output: a line}}",
    ],
)
def test_a_true_expectation_passes_without_a_secret(check, test):
    result = check(f"{CONFIG}  - {test}")
    assert (result.exit_code, "tests passed: 1" in result.output) == (0, True), result.output


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        ("{input: {a: 1, b: 2}, expect: {output: {a: true, b: 2}}}", '+  "a": 1,'),
        ("{input: {level: debug}, expect: {destination: out}}", "but got archive and dropped"),
        ("{input: {level: trace}, expect: {not_contains: x}}", "discarded (by drop)"),
        ("{input: {a: 1}, expect: {destination: discarded}}", "but got archive and out"),
        ("{input: {a: 1}, key: kept, expect: {not_contains: kept}}", "'kept' is still in"),
        ("{input: {a: 1}, expect: {contains: b}}", "'b' is missing"),
        ("{input: a, expect: {destination: outt}}", "tests[0].expect: unknown destination"),
        ("{input: a, expect: {}}", "tests[0].expect: checks nothing"),
    ],
)
def test_a_false_expectation_fails_and_says_what_happened(check, test, shown):
    result = check(f"{CONFIG}  - {test}")
    assert (result.exit_code, shown in result.output) == (1, True), result.output


def test_a_policy_that_no_pipeline_uses_is_built_too(check):
    result = check("policies: {p: {processors: {scan: {rules: {pattern: {regex: '('}}}}}}")
    assert result.exit_code == 1
    assert "sds.yaml: policies.p.processors[0].scan.rules[0]" in result.output


def test_unkeyed_hashes_get_advice(check):
    result = check(
        "policies: {p: {processors: [{mask: {field: ssn, method: hash}},"
        " {scan: {rules: {pattern: {library: us-ssn}, on_match: hash}}}]}}"
    )
    assert (result.exit_code, result.output.count("the hash has no key")) == (0, 2)


def test_the_published_schema_is_current():
    printed = CliRunner().invoke(main, ["check", "--schema"]).output
    is_current = printed == SCHEMA.read_text()
    assert is_current, "run: stream-sds check --schema > docs/config.schema.json"


def test_the_schema_accepts_the_examples_and_refuses_a_typo():
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text()))
    for path in [Path(__file__).with_name("complete.yaml"), *ROOT.glob("examples/*.yaml")]:
        validator.validate(yaml.safe_load(path.read_text()))
    validator.validate(yaml.safe_load(f"workers: ${{N}}{CONFIG}  []"))
    assert not validator.is_valid({"policies": {"p": {"procesors": []}}})
