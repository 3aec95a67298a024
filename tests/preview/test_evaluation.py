"""What the editor answers to an edit, without the page and the process around it."""

import json

import msgspec
import pytest

from stream_sds.config.formats import Csv, Format
from stream_sds.document import Records
from stream_sds.keyring import Keyring
from stream_sds.preview.editor.evaluation import Evaluator
from stream_sds.preview.editor.messages import Edit
from stream_sds.preview.editor.opening import open_sample
from stream_sds.sampling.sample import Part
from tests.support.previewing import PIN, policy_of, scan, texts
from tests.support.registry import record_of, running_registry

PINS = json.dumps(policy_of(scan(PIN)))


def answer(config, sample="PIN1", parts=(), **keys):
    config = config if isinstance(config, str) else json.dumps(config)
    opening = open_sample(parts, "auto")
    edit = Edit(config, opening.text if parts else sample, format=opening.format, **keys)
    return msgspec.to_builtins(Evaluator(opening.captured).answer(edit))


def after(answered):
    return texts(answered["report"]["events"][0])["after"]


def test_an_edit_sees_no_environment(monkeypatch):
    monkeypatch.setenv("HIDDEN", "from-the-server")
    replace = {"redact": {"replace": "${HIDDEN} ${HOME:-nowhere}"}}
    answered = answer(policy_of(scan({**PIN, "on_match": replace})))
    assert after(answered) == "HIDDEN nowhere"
    assert "${HIDDEN}" in answered["notes"][0]


def test_a_production_file_can_be_edited_without_its_variables():
    sinks = [{"http": {"url": "${URL}"}}, {"tcp": {"host": "${HOST}", "port": "${PORT:?set it}"}}]
    routes = [{"sink": sink, "final": False} for sink in sinks]
    pipelines = {"p": {"source": {"topics": ["${RAW}"]}, "policies": ["scrub"], "routes": routes}}
    keys = {"workers": "${WORKERS}", "kafka": {"sasl.password": "${PASSWORD}"}}
    keys["monitor"] = {"webhook": {"url": "${SLACK}"}}
    answered = answer({**policy_of(scan(PIN)), "pipelines": pipelines, **keys})
    assert list(answered["report"]["destinations"]) == ["https://URL.invalid", "tcp://HOST:1"]


def test_an_edit_cannot_use_the_servers_secret(monkeypatch):
    monkeypatch.setenv("STREAM_SDS_SECRET", "a made-up secret that the editor must not use")
    pseudonym = after(answer(policy_of(scan({**PIN, "on_match": "pseudonym"}))))
    assert pseudonym.startswith("[PSN1:")
    assert pseudonym.encode() != Keyring.require().pseudonym(b"PIN1")


def test_an_edit_cannot_read_a_rule_file(tmp_path):
    (file := tmp_path / "rules.yaml").write_text("rules: [{id: own, name: x, description: x}]")
    answered = answer(policy_of(scan({"pattern": {"library": "own", "files": [str(file)]}})))
    assert "only in a configuration file on disk" in answered["problem"]["message"]


def test_an_edit_never_calls_a_schema_registry_yet_sees_a_captured_record_decoded():
    with running_registry() as registry:
        registry.register("raw-value", {"schema": json.dumps(record_of(note="string"))})
        format = {"schema_registry": {"url": registry.url}}
        route = {"sink": {"topic": "clean"}}
        source = {"topics": ["raw"], "format": format}
        pipelines = {"p": {"source": source, "policies": ["scrub"], "routes": [route]}}
        config = {**policy_of(scan(PIN)), "pipelines": pipelines}
        avro = b"\0\0\0\0\1\x08PIN1"
        assert answer(config, avro.decode())["report"]["destinations"] == {"dead letters": 1}
        assert registry.requests == 0
        parts = [Part(Format(**format), Records.of([avro]))]
        assert json.loads(after(answer(config, parts=parts))) == {"note": "[REDACTED:pin]"}


@pytest.mark.parametrize(
    ("rule", "line", "message"),
    [
        ("- name: x\n  pattern:\n    regex: '(?<=a)b'", 7, "lookbehind"),
        ("- pattern: {regex: a}\n  scope: {}\n  on_mach: hash", 8, "Did you mean 'on_match'"),
        ("- pattern: {regex: a}\n- pattern: {library: emial}", 7, "emial"),
        ("- pattern: {regex: a}\n- pattern: a: b", 7, "not valid YAML"),
    ],
)
def test_an_error_is_placed_on_its_line(rule, line, message):
    head = "policies:\n p:\n  processors:\n  - scan:\n     rules:\n"
    problem = answer(head + "".join(f"     {each}\n" for each in rule.splitlines()))["problem"]
    assert (problem["line"], message in problem["message"]) == (line, True)


def test_captured_records_come_back_as_they_were():
    values = [b'[{"a":"PIN0"},2]', b'{\n "a": "PIN1"\n}', b"two\nlines \xff PIN2", None, b""]
    records = Records.of(values, "raw", first=7)
    records.keys[1], records.headers[1] = b"PIN9", [("h", b"PIN8")]
    events = answer(PINS, parts=[Part("auto", records)])["report"]["events"]
    assert [event["position"] for event in events] == [f"raw[0]@{n}" for n in range(7, 12)]
    assert texts(events[1])["headers after"] == "h: [REDACTED:pin]"
    assert texts(events[1])["key after"].startswith("[PSN1:")
    assert texts(events[2])["after"] == r"two\nlines \xff [REDACTED:pin]"
    assert texts(events[3]) == {"event": "tombstone"}


def test_a_table_opens_with_its_header_row():
    table = Part(Format(csv=Csv(("a;b", "c"), ";")), Records.of([b"1;PIN1"]))
    assert open_sample([table], "auto").text == '"a;b";c\n1;PIN1\n'
    assert after(answer(PINS, parts=[table])) == '{"a;b":"1","c":"[REDACTED:pin]"}'


def test_pasted_json_may_span_lines():
    assert answer(PINS, '{\n  "a": "PIN1"\n}\n')["report"]["events"][0]["changed_fields"] == ["a"]


def test_a_long_sample_is_cut_and_says_so():
    answered = answer(PINS, "PIN1\n" * 5000)
    assert (answered["report"]["sampled"], len(answered["report"]["events"])) == (1000, 100)
    assert len(answered["notes"]) == 2
