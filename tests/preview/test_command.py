import base64
import gzip
import json
import os
import subprocess
import sys

import pytest

from tests.support.previewing import (
    PIN,
    invoke,
    marked,
    policy_of,
    report_of,
    scan,
    texts,
    written,
)

PINS = policy_of(scan(PIN))
ROUTED = {
    **policy_of(
        scan(PIN),
        filter={
            "drop": [
                {"name": "noise", "when": "level:debug"},
                {"name": "probes", "when": "level:probe", "discard": True},
            ]
        },
    ),
    "pipelines": {
        "logs": {
            "source": {"topics": ["raw"]},
            "policies": ["scrub"],
            "filter_sink": {"topic": "dropped"},
            "routes": [
                {"when": "keep:true", "sink": {"topic": "archive"}, "raw": True, "final": False},
                {"when": "service:billing", "sink": {"topic": "billing"}},
                {"sink": {"topic": "clean"}},
            ],
        }
    },
}


@pytest.fixture
def preview(tmp_path):
    def run(config, sample, *arguments, name="sample.log", against=None):
        if against:
            arguments += ("--against", written(tmp_path / "old.yaml", against))
        files = written(tmp_path / "new.yaml", config), written(tmp_path / name, sample)
        return report_of("preview", "-c", *files, *arguments)

    return run


def test_the_terminal_shows_before_after_rule_and_destination(tmp_path):
    config = written(tmp_path / "sds.yaml", ROUTED)
    result = invoke("preview", "-c", config, "-", input='{"note":"is PIN12"}\nfine\n')
    assert result.stdout.splitlines() == [
        "line 1 → clean",
        '  before   {"note":"is PIN12"}',
        '  after    {"note":"is [REDACTED:pin]"}',
        "  changed  note",
        r"  rule     pin in note: PIN12  (matches PIN\d+)",
        "",
        "line 2 → clean",
        "  event    fine",
        "",
        "Events: 2. Affected: 1.",
        "Matches: pin 1",
        "Destinations: clean 2",
    ]


def test_every_kind_of_destination_is_named(preview):
    sample = [{"service": "billing"}, {"level": "debug", "a": "PIN1"}, {"level": "probe"}, "a\0b"]
    routed, filtered, discarded, dead = preview(ROUTED, sample)["events"]
    assert routed["destinations"] == [{"kind": "sink", "name": "billing", "reason": ""}]
    assert filtered["destinations"] == [
        {"kind": "filter sink", "name": "dropped", "reason": "filtered by noise"}
    ]
    assert list(texts(filtered)) == ["before", "after"]
    assert discarded["destinations"] == [{"kind": "discarded", "name": "", "reason": "by probes"}]
    assert dead["destinations"][0]["kind"] == "dead letters"
    assert "NUL" in dead["destinations"][0]["reason"]


def test_a_raw_copy_is_shown_as_leaving_unscrubbed(preview):
    (event,) = preview(ROUTED, ['{"keep":true,"a":"PIN1"}'])["events"]
    assert [each["reason"] for each in event["destinations"]] == ["unscrubbed", ""]
    assert texts(event)["after in clean"] == '{"keep":true,"a":"[REDACTED:pin]"}'


def test_matches_and_groups_are_marked_through_json_escapes(preview):
    rule = {"pattern": {"regex": r"(?P<kind>[A-Z]+)-(\d+)(x)?"}}
    (event,) = preview(policy_of(scan(rule)), [{"a": 'é\n"q" ID-42.'}])["events"]
    assert marked(event, "before", "group") == ["ID", "42"]
    assert marked(event, "before", "match") == ["-"]
    assert marked(event, "after", "changed") == ["[REDACTED:rule-1]"]
    assert event["firings"][0]["groups"] == [["kind", "ID"], ["g2", "42"]]


CARD = {"pattern": {"regex": r"\d{16}"}, "validator": "luhn", "keywords": {"include": ["card"]}}
ENCODED = base64.b64encode(b"the code word is PIN1234 today").decode()


@pytest.mark.parametrize(
    ("rule", "event", "reason"),
    [
        (CARD, "my Card: 4242424242424242", 'luhn check; follows the keyword "Card"'),
        (CARD, {"card": "4242424242424242"}, "has a keyword in its field's name"),
        (PIN, {"a": ENCODED}, 'was found by decoding it to "PIN1234"'),
        ({"pattern": {"library": "password"}}, {"db_password": "x9!k2"}, 'named "db_password"'),
        ({"pattern": {"library": "password"}}, "login password=x9!k2 ok", 'follows "password="'),
    ],
)
def test_a_firing_says_why(preview, rule, event, reason):
    (firing,) = preview(policy_of(scan(rule)), [event])["events"][0]["firings"]
    assert reason in firing["reason"]


def test_removed_added_and_masked_fields_are_marked_alone(preview):
    changes = [
        {"op": "delete", "target_field": ["b", "list[0]"]},
        {"op": "inject", "target_field": "z", "value": 1},
    ]
    config = policy_of({"transform": changes}, {"mask": [{"field": "**.c", "method": "redact"}]})
    (event,) = preview(config, ['{"a":1,"b":[2],"x":{"c":"3"},"list":[7,8,9]}'])["events"]
    assert event["changed_fields"] == ["b", "x.c", "list[0]", "z"]
    assert marked(event, "before", "changed") == ['"b":[2]', "7"]
    assert marked(event, "after", "changed") == ["[REDACTED:mask]", '"z":1']
    assert event["firings"][0]["field"] == "x.c"


def test_event_text_cannot_steer_the_terminal(tmp_path):
    line = b'\x1b[2J\x07\xc2\x9b\xe2\x80\xae\xff [bold]:smile:[/oops] PIN1\n{"\\u001b[0m":"PIN2"}\n'
    output = invoke("preview", "-c", written(tmp_path / "sds.yaml", PINS), "-", input=line).stdout
    assert r"\x1b[2J\x07\x9b\u202e\xff [bold]:smile:[/oops] [REDACTED:pin]" in output
    assert output.replace("\n", "").isprintable()


def test_a_huge_event_is_shown_in_part(preview):
    sample = [{"a": "x" * 1_000_000 + " PIN1", "b": ["PIN2"] * 2000}, "[" * 300 + "]" * 300]
    huge, deep = preview(PINS, sample)["events"]
    assert len(json.dumps(huge)) < 100_000
    assert len(huge["firings"]) + huge["unlisted_firings"] == 2001
    assert "nested" in deep["destinations"][0]["reason"]


def test_far_apart_changes_in_a_stack_trace_are_marked_alone(preview):
    trace = " ".join(f"at frame{n}(File.java:{n})" for n in range(300))
    (event,) = preview(PINS, [f"PIN1 {trace} PIN2"])["events"]
    assert marked(event, "after", "changed") == ["[REDACTED:pin]"] * 2


def test_a_table_is_read_as_scan_reads_it(preview):
    config = policy_of({"mask": [{"field": "full_name", "method": "redact"}]})
    table = gzip.compress("\ufeffFull Name;n\r\n\r\nAda;1\r\n".encode())
    (event,) = preview(config, table, name="people.csv.gz")["events"]
    assert event["position"] == "line 3"
    assert texts(event)["after"] == '{"full_name":"[REDACTED:mask]","n":"1"}'


def test_the_sample_is_narrowed_by_condition_limit_and_change(preview):
    sample = [{"n": n, "a": "PIN1" if n % 2 else ""} for n in range(50)]

    def positions(*arguments):
        return [event["position"] for event in preview(PINS, sample, *arguments)["events"]]

    assert len(positions()) == 20
    assert positions("--when", "n:>=40", "-n", "2") == ["line 41", "line 42"]
    assert len(positions("--changed")) == 25


def test_against_shows_only_what_the_change_alters(preview):
    encrypted = {**PIN, "on_match": "encrypt"}
    added = {"name": "tan", "pattern": {"regex": r"TAN\d+"}}
    old = {"policies": {"renamed": {"processors": [scan(encrypted)]}}}
    report = preview(policy_of(scan(encrypted, added)), ["PIN1", "TAN2", "x"], against=old)
    (event,) = report["events"]
    assert texts(event) == {"old": "TAN2", "new": "[REDACTED:tan]"}
    assert [(each["rule"], each["change"]) for each in event["firings"]] == [("tan", "new")]
    assert (report["sampled"], report["changed"]) == (3, 1)


def test_against_notices_a_new_destination_and_a_rule_that_only_detects(preview):
    old = policy_of(scan({**PIN, "on_match": "detect"}))
    new = policy_of(filter={"drop": [{"name": "noise", "when": "noisy"}]})
    detected, dropped = preview(new, ["PIN1", "noisy", "x"], against=old)["events"]
    assert detected["firings"][0]["change"] == "gone"
    assert dropped["old_destinations"][0]["kind"] == "sink"
    assert dropped["destinations"][0]["kind"] == "discarded"


def test_piped_input_is_taken_instead_of_the_pipelines_topic(tmp_path):
    config = written(tmp_path / "sds.yaml", ROUTED)
    reader, writer = os.pipe()
    os.write(writer, b"PIN1\n")
    os.close(writer)
    with open(reader) as stdin:
        command = [sys.executable, "-m", "stream_sds", "preview", "-c", config]
        assert b"[REDACTED:pin]" in subprocess.check_output(command, stdin=stdin)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.log"], "missing.log: No such file"),
        (["-", "--when", "a:("], "--when"),
        (["-", "--policy", "scrab"], "Did you mean 'scrub'"),
        (["-", "--save", "kept"], "--save keeps a capture from a topic"),
        (["-", "--topic", "raw"], "not both"),
        (["-", "--web", "--host", "0.0.0.0"], "needs a token"),
    ],
)
def test_a_mistake_is_named(tmp_path, arguments, message):
    config = written(tmp_path / "sds.yaml", PINS)
    code = 2 if message.startswith(("--save", "not")) else 1
    environment = {"STREAM_SDS_WEB_TOKEN": None}
    assert (
        message
        in invoke("preview", "-c", config, *arguments, exit_code=code, env=environment).stderr
    )
