import json
import pickle

import pytest

from stream_sds.config.load import parse_config
from stream_sds.errors import UserError
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.replay.bounds import Bound, Bounds, Span
from stream_sds.runtime.replay.state import Extended, Reached, State, TakenOver, Terms, decode
from tests.support.service import SCRUB_PINS, pipeline

PARTITION = "raw", 0
STARTED = (
    b'{"event":"started","terms":{"pipeline":"logs","route":1,"topic":null,"letters_of":null,'
    b'"target":"new","bounds":{"start":{"ago":"7d"},"end":{"offsets":{"0":9}},"partitions":[0]},'
    b'"rules":["email"],"fingerprint":"0123456789abcdef","secret_fingerprint":"fedcba9876543210"},'
    b'"starts":[["raw",0,2]],"ends":[["raw",0,9]],"since_ms":1000,"until_ms":null,'
    b'"old_sink":"old","version":1}'
)


def at(offset):
    return [(*PARTITION, offset)]


def state_after(*events):
    span = Span({PARTITION: 2}, {PARTITION: 9})
    state = State("id", decode(STARTED).terms, span, "old", span.starts)
    for event in events:
        state.apply(event)
    return state


def test_state_of_the_first_version_still_opens():
    started = decode(STARTED)
    bounds = Bounds(Bound(ago="7d"), Bound(offsets={0: 9}), (0,))
    fingerprints = "0123456789abcdef", "fedcba9876543210"
    assert started.terms == Terms("logs", 1, None, None, "new", bounds, ("email",), *fingerprints)
    assert (started.starts, started.ends, started.since_ms) == (at(2), at(9), 1000)
    assert decode(b'{"event":"extended","ends":[["raw",0,9]],"version":1}') == Extended(at(9))
    assert decode(b'{"event":"reached","offsets":[["raw",0,9]],"version":1}') == Reached(at(9))
    taken_over = (
        b'{"event":"taken_over","ends":[["raw",0,9]],"live":[["raw",0,5]],'
        b'"target_ends":[["new",0,7]],"version":1}'
    )
    assert decode(taken_over) == TakenOver(at(9), at(5), [("new", 0, 7)])


def test_state_of_a_later_version_is_refused():
    with pytest.raises(UserError, match="later release"):
        decode(STARTED.replace(b'"version":1', b'"version":2'))


def test_of_an_extension_and_a_takeover_that_race_only_the_first_counts():
    extended, taken_over = Extended(at(20)), TakenOver(at(9), at(9), [])
    late, early = state_after(extended, taken_over), state_after(taken_over, extended)
    assert (late.is_taken_over, late.span.ends) == (False, {PARTITION: 20})
    assert (early.is_taken_over, early.span.ends) == (True, {PARTITION: 9})


def test_only_a_finished_round_can_do_without_the_offsets_of_its_group():
    assert state_after(Reached(at(5))).is_midway
    assert not state_after(Reached(at(9)), Reached(at(5)), Extended(at(20))).is_midway


def test_a_worker_s_copy_of_the_configuration_has_the_same_fingerprint():
    logs = {"pipelines": {"logs": pipeline("raw", "clean")}, "policies": {"scrub": SCRUB_PINS}}
    config = parse_config(json.dumps(logs))
    copies = config, pickle.loads(pickle.dumps(config))
    # Replays under way hold this value, so a release that changes it cannot resume them.
    assert {Pipeline.build(each, "logs", None).fingerprint for each in copies} == {
        "844291dc6d738710"
    }
