import json
import pickle
from decimal import Decimal
from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace

from stream_sds.config.load import load_config, parse_config
from stream_sds.errors import ConfigError

COMPLETE = Path(__file__).with_name("complete.yaml")


def refusal(text, **options):
    with pytest.raises(ConfigError) as caught:
        parse_config(text, "sds.yaml", **options)
    return str(caught.value)


def scan_rule(rule):
    return f"policies: {{p: {{processors: [{{scan: {{rules: [{rule}]}}}}]}}}}"


def test_a_complete_file_loads_and_pickles(monkeypatch):
    monkeypatch.delenv("KAFKA_BOOTSTRAP", raising=False)
    config = pickle.loads(pickle.dumps(load_config(COMPLETE)))
    assert config.kafka == {"bootstrap.servers": "localhost:9092"}
    assert [sink.name for sink in config.pipelines["logs"].sinks] == [
        "logs.archive",
        "logs.billing",
        "logs.clean",
        "logs.dropped",
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f"---\n{text}\n---\n".encode(),
        lambda text: json.dumps(yaml.safe_load(text), separators=(",", ":")).encode(),
        lambda text: json.dumps(yaml.safe_load(text), indent="\t").encode("utf-8-sig"),
    ],
    ids=["bom", "utf-16", "crlf", "document marks", "json", "json with tabs"],
)
def test_how_the_file_was_saved_makes_no_difference(save, tmp_path):
    (tmp_path / "saved").write_bytes(save(COMPLETE.read_text()))
    assert replace(load_config(tmp_path / "saved"), file=str(COMPLETE)) == load_config(COMPLETE)


def test_json_may_escape_an_emoji():
    assert parse_config(json.dumps({"group": "🔒\\ud83d"})).group == "🔒\\ud83d"


@pytest.mark.parametrize("word", ["no", "on", "0123", "1.10", "1e3", "2024-01-02", "1:30", "True"])
def test_text_is_never_taken_for_another_type(word):
    config = parse_config(f"group: {word}\nkafka: {{sasl.password: {word}}}")
    assert config.group == config.kafka["sasl.password"] == word


def test_a_value_of_any_type_is_read_as_json_would():
    written = "[no, 0123, 2024-01-02, 1.10, 7, true, null, '7']"
    config = parse_config(f"tests: {{input: {written}, expect: {{destination: x}}}}")
    expected = ["no", "0123", "2024-01-02", Decimal("1.10"), 7, True, None, "7"]
    assert repr(config.tests[0].input) == repr(expected)


def test_variables_are_filled_in_after_parsing_and_take_their_keys_type():
    config = parse_config(
        "workers: ${N}\ngroup: ${EMPTY:-g}-$${N}\nkafka:\n  sasl.password: ${P}",
        environment={"N": "3", "EMPTY": "", "P": "a: b #${N}"},
    )
    assert (config.workers, config.group) == (3, "g-${N}")
    assert config.kafka["sasl.password"] == "a: b #${N}"


def test_a_regex_and_a_replacement_keep_their_own_dollars():
    rule = r"{pattern: {regex: '\${a}$'}, on_match: {redact: {replace: '${0} $1'}}}"
    (loaded,) = parse_config(scan_rule(rule)).policies["p"].processors[0].scan.rules
    assert (loaded.pattern.regex, loaded.on_match.redact.replace) == (r"\${a}$", "${0} $1")


def test_parsed_text_reaches_neither_the_environment_nor_files(monkeypatch):
    monkeypatch.setenv("PRIVATE", "x")
    assert "PRIVATE is not set" in refusal("group: ${PRIVATE}")
    assert "on disk" in refusal(scan_rule("{pattern: {library: all, files: [own.yaml]}}"))


def test_rule_files_are_found_beside_the_configuration(tmp_path):
    (tmp_path / "sds.yaml").write_text(scan_rule("{pattern: {library: all, files: [own.yaml]}}"))
    (rule,) = load_config(tmp_path / "sds.yaml").policies["p"].processors[0].scan.rules
    assert rule.pattern.files == (str(tmp_path / "own.yaml"),)


def test_anchors_and_merges_work():
    config = parse_config("x-base: &base {a: 1, b: 2}\nkafka: {<<: *base, b: 3}")
    assert config.kafka == {"a": 1, "b": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "sds.yaml: the configuration is empty"),
        ("polices: {}", "sds.yaml: unknown key 'polices'. Did you mean 'policies'?"),
        ("_file: x", "unknown key '_file'"),
        ("group: a\ngroup: b", "line 2: the key 'group' appears twice"),
        ("group: a\n---\ngroup: b", "line 3: a second YAML document"),
        ("workers: 010", "workers: expected auto or a whole number such as 12, with no leading"),
        ("workers: 0", "workers: expected a whole number >= 1"),
        ("group: #1", "group: has no value"),
        ("group: a\u00a0", "line 1: holds a no-break space"),
        ("group: \u2018a\u2019", "line 1: holds a left single quotation mark"),
        (scan_rule(r'{pattern: {regex: "\bA[0-9]"}}'), "is a backspace"),
        ("group: null", "group: cannot be null"),
        ("group: [REDACTED]", "group: expected text. Give one value, in quotes"),
        ("group: {a: b}", "group: expected text. Put quotes around"),
        ("policies: {p: {processors: [{transform: [{op: remove}]}]}}", "you mean 'delete'?"),
        ("policies: {p: {processors: [{mask: [{method: bucket}]}]}}", "value: {bucket: ...}"),
        ("pipelines: {p: {source: {topics: [a.*]}}}", "topics[0]: for several topics, give a"),
        ("pipelines: {p: {source: {topics: [a b]}}}", 'topics[0]: "a b" is not a topic name'),
        ("group: ***", "line 1, column 9: not valid YAML"),
        ("group: !!python/name:os.system", "tags are not supported"),
        ("group: ${A:-${B}}", "cannot hold another variable"),
        (b"group: \xff", "Save the file as UTF-8"),
        (scan_rule("{name: x}"), "policies.p.processors[0].scan.rules[0]: the key 'pattern' is"),
        ("policies: {p: {processors: [{transform: [{op: delet}]}]}}", "Did you mean 'delete'?"),
        ("policies: {p: {processors: [{mask: [{method: remov}]}]}}", "Did you mean 'remove'?"),
        ("policies: {p: {processors: [{mask: [{method: replace}]}]}}", "needs either a `value`"),
        ("policies: {p: {processors: [{when: a}]}}", "name exactly one of scan, mask"),
        ("policies: {p: {filter: {sample: {keep_percent: 101}}}}", "keep_percent: expected a num"),
    ],
)
def test_an_error_names_the_place_and_the_fix(text, message):
    assert message in refusal(text)


def test_a_missing_file_is_named():
    with pytest.raises(ConfigError, match=r"absent\.yaml: cannot read the configuration"):
        load_config("absent.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "kafka: {sasl.password: *hunter2}",
        "kafka: {sasl.password: !hunter2 }",
        "kafka: {sasl.password: 'hunter2}",
        "kafka: {sasl.password:hunter2}",
        "kafka: {sasl.password: [hunter2]}",
        "kafka: sasl.password=hunter2",
        "kafka:\n  sasl.password: hunter2\n  sasl.password: hunter2",
        "workers: ${SECRET}",
    ],
)
def test_no_error_repeats_a_credential(text):
    assert "hunter2" not in refusal(text, environment={"SECRET": "hunter2"})


def test_aliases_cannot_unfold_without_limit():
    lines = [f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    assert "with aliases written out" in refusal("\n".join(["x-0: &a0 [x]", *lines]))


@pytest.mark.parametrize(
    "text",
    [
        "[" * 900,
        "x-0: &a0 x\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000)),
    ],
    ids=["written out", "through aliases"],
)
def test_deep_nesting_is_refused(text):
    assert "nested deeper than 64 levels" in refusal(text)


def test_endless_nesting_is_refused_before_it_is_all_read():
    assert "sds.yaml: line 1" in refusal("[" * 10_000_000)
