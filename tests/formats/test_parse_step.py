import json
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.document import Records
from stream_sds.errors import ConfigError
from stream_sds.processors.parse_mirror import Mirror
from tests.support.formats import EMAILS, build, remove, replace, scan_for, scrub

PAIRS = {"parse": {"format": "key_value"}}
LOGIN = {"parse": {"format": {"regex": r"user (?P<user>\w+) has pin (?P<pin>\d+)"}, "into": "p"}}


def through(message, *processors):
    return json.loads(scrub(json.dumps({"message": message}).encode(), "auto", *processors))


def test_fields_are_lifted_beside_the_string():
    assert through('a=1 b="x y"', PAIRS) == {"message": 'a=1 b="x y"', "a": "1", "b": "x y"}


def test_json_keeps_its_types_and_digits():
    step = {"parse": {"format": "json", "field": "body", "into": "a.b"}}
    event = b'{"a":{"z":0},"body":"{\\"n\\": 1.10}"}'
    assert scrub(event, "auto", step) == event.replace(b'"z":0', b'"z":0,"b":{"n": 1.10}')


def test_a_lifted_field_replaces_one_of_its_name():
    assert scrub(b'{"a":0,"message":"a=1"}', "auto", PAIRS) == b'{"message":"a=1","a":"1"}'


@pytest.mark.parametrize("format", ["auto", "text"])
def test_a_line_of_text_becomes_an_event(format):
    assert scrub(b"a=1", format, PAIRS) == b'{"message":"a=1","a":"1"}'


@pytest.mark.parametrize("event", [b'{"message": "no pairs"}', b'{"message": 5}', b"no pairs"])
def test_an_event_with_nothing_to_lift_keeps_its_bytes(event):
    assert scrub(event, "auto", PAIRS) == event


def test_when_chooses_the_events():
    step = {"parse": {"format": "key_value", "when": "service:web"}}
    assert through("a=1", step) == {"message": "a=1"}


def test_a_masked_field_does_not_stay_readable_in_its_string():
    event = through("ann said user=ann b=2", PAIRS, replace("user"), remove("b"))
    assert event == {"message": "ann said user=X", "user": "X"}


def test_a_field_deep_in_lifted_json_is_masked_in_its_string():
    event = through('{"a": {"pin": 12, "b": 1}}', {"parse": {"format": "json"}}, replace("a.pin"))
    assert event == {"message": '{"a": {"pin": "X", "b": 1}}', "a": {"pin": "X", "b": 1}}


def test_a_field_is_followed_through_a_rename():
    rename = {"transform": [{"op": "rename", "source_field": "user", "target_field": "who.name"}]}
    event = through("user=ann", PAIRS, rename, replace("who.name"))
    assert event == {"message": "user=X", "who": {"name": "X"}}


def test_a_field_is_masked_in_a_string_that_no_longer_parses():
    event = through("user ann has pin 12", LOGIN, replace("p.pin"), replace("p.user", "Y"))
    assert event == {"message": "user Y has pin X", "p": {"user": "Y", "pin": "X"}}


def test_removing_all_lifted_fields_hides_them_in_the_string():
    assert through("user ann has pin 12", LOGIN, remove("p")) == {"message": "user  has pin "}


def test_a_scan_hides_a_match_in_both_places():
    event = through("c@d.com to=a@b.com", PAIRS, EMAILS)
    assert event == {"message": "[email] to=[email]", "to": "[email]"}


def test_what_a_scan_finds_only_in_the_string_is_hidden_in_the_field_too():
    assert through("n=4242 4242", PAIRS, scan_for("4242 4242")) == {"message": "n=#", "n": "#"}
    event = through("user ann has pin 12", LOGIN, scan_for(r"\d+", keywords={"include": ["has"]}))
    assert event == {"message": "user ann has pin #", "p": {"user": "ann", "pin": ""}}


def test_masking_the_string_leaves_the_fields_that_were_lifted_to_replace_it():
    assert through("a=1", PAIRS, replace("message")) == {"message": "X", "a": "1"}
    assert through("a=1", PAIRS, remove("message")) == {"a": "1"}


def test_into_names_one_object():
    with pytest.raises(ConfigError, match=r"parse\.into: name one object"):
        build("auto", {"parse": {"format": "json", "into": "a.*"}})


def test_a_field_is_masked_in_a_string_that_was_renamed():
    rename = {"transform": [{"op": "rename", "source_field": "message", "target_field": "line"}]}
    assert through("user=ann", PAIRS, rename, replace("user")) == {"line": "user=X", "user": "X"}


def test_a_field_is_masked_through_two_parsers():
    syslog = {"parse": {"format": "syslog", "into": "log"}}
    pairs = {"parse": {"format": "key_value", "field": "log.message"}}
    event = through("Oct  1 22:14:15 web1 app[7]: user=ann", syslog, pairs, replace("user"))
    assert event["message"] == "Oct  1 22:14:15 web1 app[7]: user=X"
    assert "ann" not in json.dumps(event)


def test_a_match_that_swallows_a_pair_is_hidden_in_its_field():
    event = through("pin=12 b=2", PAIRS, scan_for(r"pin=\d+"))
    assert event == {"message": "# b=2", "pin": "", "b": "2"}


@pytest.fixture(scope="module")
def parse_then_hide():
    parsers = [PAIRS, LOGIN, {"parse": {"format": "key_value", "into": "p"}}]
    scans = [EMAILS, scan_for(r"a=\S+"), scan_for(r"\d+", "7"), scan_for(r"\d+", "a b")]
    hiders = [*scans, replace("**.a"), replace("p.pin", "1"), remove("**.b"), replace("message")]
    return [build("auto", parser, hider) for parser in parsers for hider in hiders]


PIECES = ["a=1", "a=X", "b=c@d.com", 'a="1 e@f.com"', "b='2'", "user ann has pin 12", "g@h.com"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join), max_size=8))
def test_a_string_that_agrees_with_its_fields_needs_no_merging(parse_then_hide, lines):
    records = Records.of([json.dumps({"message": line}).encode() for line in lines])
    for pipeline in parse_then_hide:
        quick = pipeline.process(records)
        with patch.object(Mirror, "_agree", return_value=False):
            assert pipeline.process(records) == quick
