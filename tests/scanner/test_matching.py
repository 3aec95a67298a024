import json

import pytest

from stream_sds.document import Drop, Finding
from stream_sds.errors import ConfigError
from tests.support.pipelines import KEYRING
from tests.support.scanning import library, rule, scanned, scanner, scrubbed

TOKEN = r"tk-\d+"


def acting(regex, on_match, **options):
    return {"pattern": {"regex": regex}, "on_match": on_match, **options}


def test_the_tail_of_a_losing_match_is_hidden_too():
    built = scanner(rule("ab+c", "[1]"), rule("bcd+", "[2]"))
    assert scrubbed(built, "abbcddd.") == "[1][2]."


def test_precedence_breaks_a_tie_before_the_order_of_rules():
    built = scanner(rule("abc", "[1]", precedence="generic"), rule("abc", "[2]"))
    assert scrubbed(built, "abc") == "[2]"


def test_a_partial_mask_does_not_uncover_a_redaction_inside_it():
    partial = {"partial_redact": {"characters": 2, "direction": "first"}}
    built = scanner(acting(r"id:\S+", partial), rule(r"\d{4}"))
    assert scrubbed(built, "id:a1234b") == "**:a****b"


def test_a_template_keeps_its_output_only_if_that_hides_what_it_overlaps():
    digits = rule(r"\d{4}", name="digits")
    assert scrubbed(scanner(acting(r"(n=)\d+", {"template": "{g1}?"}), digits), "n=1234") == "n=?"
    leaky = scanner(acting(r"n=(\d+)", {"template": "<{g1}>!"}), digits)
    assert scrubbed(leaky, "n=1234") == "[REDACTED:digits]"


def test_a_detecting_rule_never_displaces_a_changing_one():
    batch = scanned(scanner(acting(r"id \d+", "detect"), rule(r"\d+")), "id 12", "id x", "ok")
    assert batch.values == [b"id [X]", b"id x", b"ok"]
    assert batch.matched_rules == ["rule-2"]


def test_sds_match_narrows_the_match():
    assert scrubbed(scanner(rule(r"n=(?<sds_match>\d+);")), "n=1;n=22;") == "n=[X];n=[X];"


def test_suppressions_and_the_steps_allow_list_leave_matches_alone():
    suppressions = {"starts_with": ["TK-0"], "ends_with": ["9"], "regex": [r"tk-5+"]}
    built = scanner(rule(TOKEN, suppressions=suppressions), allow={"exact_match": ["tk-7"]})
    assert scrubbed(built, "tk-01 tk-19 tk-55 tk-7 tk-56") == "tk-01 tk-19 tk-55 tk-7 [X]"


def test_a_scope_reaches_through_arrays():
    built = scanner(rule(TOKEN, scope={"include": ["a.b"], "exclude": ["a[1]"]}))
    record = '{"a":[{"b":"tk-1","c":"tk-2"},{"b":"tk-3"}]}'
    assert scrubbed(built, record) == record.replace("tk-1", "[X]")


def test_a_copy_in_an_excluded_field_shields_nothing():
    built = scanner(rule(TOKEN, scope={"exclude": ["a"]}))
    assert scrubbed(built, '{"a":"tk-1","b":"tk-1"}') == '{"a":"tk-1","b":"[X]"}'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b'{"a":"tk-1","a":"tk-2"}', b'{"a":"[X]","a":"[X]"}'),
        (b'\xef\xbb\xbf{"a":"tk-1","n":NaN}', b'\xef\xbb\xbf{"a":"[X]","n":NaN}'),
        (b'{"a":"\\ud800 tk-1 \xff","n":1e400}', b'{"a":"\\ud800 [X] \xff","n":1e400}'),
        (b'{"b":"tk-1","a":"tk-2', b'{"b":"[X]","a":"[X]'),
        (b"[INFO] tk-1 \xff", b"[INFO] [X] \xff"),
    ],
)
def test_unusual_records_are_scanned_and_keep_their_other_bytes(before, after):
    assert scrubbed(scanner(rule(TOKEN, scope={"include": ["a"]})), before) == after


def test_a_stray_byte_does_not_end_a_match():
    assert scrubbed(scanner(rule(r"pw=\S+")), b"pw=a\xffb c") == b"[X] c"


def test_redacted_keys_stay_distinct_and_out_of_findings():
    batch = scanned(scanner(rule(TOKEN, name="t")), '{"tk-1":{"a":"tk-3"},"tk-2":2,"[X]":3}')
    assert json.loads(batch.values[0]) == {"[X]#2": {"a": "[X]"}, "[X]#3": 2, "[X]": 3}
    assert Finding("t", ("[REDACTED]", "a"), 0, 4) in batch.findings[0]
    assert "tk-" not in repr(batch.findings)


def test_a_clean_record_is_the_same_object():
    record = b'{"a":"tk-x"}'
    assert scanned(scanner(rule(TOKEN)), record).values[0] is record


def test_a_marker_is_neither_matched_nor_a_keyword():
    built = scanner(rule("[A-Z]{8}"), rule(r"\d{3}", keywords={"include": ["ssn"]}))
    assert scrubbed(built, "[REDACTED:us-ssn] 123") == "[REDACTED:us-ssn] 123"


def test_a_number_cannot_pose_as_a_marker():
    assert scrubbed(scanner(rule(r"\d{9}")), "[REDACTED:123456789]") == "[REDACTED:[X]]"


def test_remove_takes_the_field_out_and_drop_marks_the_record():
    built = scanner(acting(TOKEN, "remove"), acting("bad", "drop", name="no"))
    batch = scanned(built, '{"a":"x tk-1","b":["tk-2",1]}', '{"a":"bad"}')
    assert batch.values == [b'{"b":[1]}', b'{"a":"[REDACTED:no]"}']
    assert batch.drops == {1: Drop("no")}


def test_a_template_cannot_copy_a_secret_out_of_another_field():
    built = scanner(acting(TOKEN, {"template": "{event.password}"}), library("password"))
    assert "hunter22" not in scrubbed(built, '{"a":"tk-1","password":"hunter22"}')


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"tags": ["k:v"]}),
        ({"tags": ["a", "k:v"]}, {"tags": ["a", "k:v"]}),
        ({"tags": []}, {"tags": ["k:v"]}),
        ({"tags": "a:b"}, {"tags": "a:b,k:v"}),
        ({"tags": {"a": 1}}, {"tags": {"a": 1}}),
    ],
)
def test_tags_join_those_that_the_event_has(before, after):
    batch = scanned(scanner(rule(TOKEN, tags=["k:v"])), json.dumps({"m": "tk-1 tk-2", **before}))
    assert json.loads(batch.values[0]) == {"m": "[X] [X]", **after}
    assert batch.headers[0] == [("stream-sds-tags", b"k:v")]


def test_the_tags_field_can_be_another():
    built = scanner(rule(TOKEN, tags=["k:v"]), tags_field="meta.labels")
    assert scrubbed(built, '{"m":"tk-1"}') == '{"m":"[X]","meta":{"labels":["k:v"]}}'


def test_a_record_key_with_a_finding_becomes_a_pseudonym():
    built = scanner(rule(TOKEN))
    assert scanned(built, None, key=b"user/tk-1").keys == [KEYRING.pseudonym(b"user/tk-1")]
    structured = scanned(built, None, key=b'{"id":"tk-1","n":2}').keys[0]
    assert json.loads(structured) == {"id": KEYRING.pseudonym(b"tk-1").decode(), "n": 2}


def test_headers_are_scanned_by_value_and_by_name_and_keep_their_order():
    headers = [("a", b"tk-1"), ("a", None), ("X-Password", b"hunter22"), ("tk-2", b"\0\xff")]
    batch = scanned(scanner(rule(TOKEN), library("password")), "{}", headers=headers)
    hidden = [
        ("a", b"[X]"),
        ("a", None),
        ("X-Password", b"[REDACTED:password]"),
        ("[X]", b"\0\xff"),
    ]
    assert batch.headers[0] == hidden


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (rule(r"(?<=a)b", name="mine"), r'rules\[0\].pattern: rule "mine": .*lookbehind'),
        (rule("a*", name="mine"), r'rule "mine": the pattern can match empty'),
        (rule("a(?<sds_match>b*)"), "sds_match group can match empty"),
        (rule("a", validator="lun"), r"rules\[0\].validator"),
        (rule("a", keywords={"include": ["long"], "proximity": 2}), "longer than its proximity"),
        (rule("a", keywords={"include": [" "]}), "is empty"),
        (rule("a", scope={"include": ["a..b"]}), r"rules\[0\].scope: .*column 2"),
        (rule("a", suppressions={"starts_with": [""]}), "every match"),
        ({"pattern": {}}, "either `regex` or `library`"),
    ],
)
def test_a_faulty_rule_is_refused_at_load(faulty, message):
    with pytest.raises(ConfigError, match=message):
        scanner(faulty)


def test_the_group_that_took_part_narrows_the_match_among_many():
    values = ("'(?<sds_match>[^']+)", r"(?<sds_match_2>\d+?)0*;", r"\[(?<sds_match_3>\w+)\]", "-")
    built = scanner(rule(rf"(?:n|nn)=(?:{'|'.join(values)})|(?<sds_match_4>zz)"))
    assert scrubbed(built, "n='a b' nn=1200; n=[c] n=- zz") == "n='[X]' nn=[X]00; n=[[X]] [X] [X]"
