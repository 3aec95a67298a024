from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.document import Batch
from stream_sds.errors import ConfigError, UnavailableError
from stream_sds.pipeline import FILTER_HEADER
from stream_sds.processors.step import isolated
from tests.support.pipelines import delivered, pipeline, records

CONFIG = """
policies:
  main:
    filter:
      drop: [{name: health, when: "kind:health"}, {name: noise, when: "kind:noise", discard: true}]
    processors:
      - scan:
          rules:
            - {name: pin, pattern: {regex: 'PIN-\\d+'}, on_match: {redact: {replace: X}}}
            - {name: poison, pattern: {regex: POISON}, on_match: drop}
  billing:
    filter: {drop: [{name: free, when: "amount:0"}]}
    processors: [{mask: [{field: card, method: remove}]}]
pipelines:
  logs:
    source: {topics: [in]}
    policies: [main]
    filter_sink: {topic: dropped}
    routes:
      - {sink: {topic: archive}, raw: true, final: false}
      - {when: "kind:alert", sink: {topic: alerts}, final: false, add_fields: {to.pager: true}}
      - {name: money, when: "kind:bill", sink: {topic: billing}, policies: [billing]}
      - {when: "kind:audit", sink: {topic: clean}}
      - sink: {topic: clean}
"""
MASK = "policies: {m: {processors: [{mask: [{field: a, method: replace, value: 0}]}]}}\n"


@pytest.fixture(scope="module")
def logs():
    return pipeline(CONFIG)


def routed(routes, *values):
    built = pipeline(
        f"{MASK}pipelines: {{p: {{source: {{topics: in}}, policies: m, routes: [{routes}]}}}}"
    )
    return delivered(built, built.process(records(*values)))


def test_a_clean_record_leaves_as_the_very_same_bytes(logs):
    batch = records('{ "a" : 1.10 }')
    assert delivered(logs, logs.process(batch))["clean"][0] is batch.values[0]


def test_the_filter_sink_gets_scrubbed_records_and_the_reason(logs):
    batch = records('{"kind":"health","m":"PIN-1"}', "POISON PIN-2")
    batch.headers[0] = [("h", None)]
    outcome = logs.process(batch)
    dropped = outcome.outputs[-1]
    assert dropped.sink == logs.filter_sink
    assert dropped.values == [b'{"kind":"health","m":"X"}', b"[REDACTED:poison] X"]
    assert dropped.headers == [
        [("h", None), (FILTER_HEADER, b"health")],
        [(FILTER_HEADER, b"poison")],
    ]
    assert outcome.filtered == {"health": 1, "poison": 1}
    assert batch.headers[0] == [("h", None)]


def test_a_discarded_record_skips_the_processors_and_is_counted(logs):
    outcome = logs.process(records('{"kind":"noise","m":"PIN-1"}'))
    assert (outcome.discarded, outcome.matches) == ({0: "noise"}, {})


def test_without_a_filter_sink_dropped_records_are_discarded():
    built = pipeline(CONFIG.replace("filter_sink: {topic: dropped}", ""))
    outcome = built.process(records('{"kind":"health"}', "POISON"))
    assert outcome.discarded == {0: "health", 1: "poison"}


def test_a_routes_own_steps_touch_only_its_copy(logs):
    sinks = delivered(logs, logs.process(records('{"kind":"alert"}', '{"kind":"bill","card":1}')))
    assert sinks["alerts"] == [b'{"kind":"alert","to":{"pager":true}}']
    assert sinks["clean"] == [b'{"kind":"alert"}']
    assert sinks["billing"] == [b'{"kind":"bill"}']


def test_what_a_route_filters_has_passed_that_routes_processors(logs):
    sinks = delivered(logs, logs.process(records('{"kind":"bill","amount":0,"card":1}')))
    assert sinks.keys() == {"archive", "dropped"}
    assert sinks["dropped"] == [b'{"kind":"bill","amount":0}']


EVENTS = [
    *(f'{{"kind":"{kind}","m":"PIN-7"}}' for kind in ("health", "noise", "alert", "bill", "audit")),
    '{"kind":"bill","amount":0}',
    '{"kind":"bill",',
    "POISON",
    "PIN-7\0",
    "",
    None,
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(EVENTS), max_size=12))
def test_each_record_has_one_fate_keeps_its_order_and_is_archived(logs, events):
    batch = records(*events)
    outcome = logs.process(batch)
    assert delivered(logs, outcome).get("archive", []) == batch.values
    fates = Counter([*outcome.failures, *outcome.discarded])
    for output in outcome.outputs[1:]:
        assert output.rows == sorted(output.rows)
        assert b"PIN" not in b"".join(filter(None, output.values))
        fates.update(output.rows if logs.sinks[output.sink].name != "alerts" else [])
    assert fates == Counter(range(len(events)))


def test_a_condition_sees_the_record_that_its_route_would_send():
    routes = """
        {when: "a:1", sink: {topic: stale}}, {when: "a:2", sink: {topic: raw}, raw: true},
        {when: "a:0", sink: {topic: masked}}, {sink: {topic: rest}}"""
    assert routed(routes, '{"a":1}', '{"a":2}') == {"raw": [b'{"a":2}'], "masked": [b'{"a":0}']}


def test_a_raw_copy_never_gets_what_an_earlier_final_route_took():
    routes = """
        {when: "b:1", sink: {topic: private}}, {sink: {topic: raw}, raw: true, final: false},
        {sink: {topic: rest}}"""
    assert routed(routes, '{"b":1}', '{"b":2}')["raw"] == [b'{"b":2}']


def test_a_record_that_fails_on_one_route_leaves_on_none():
    routes = "{sink: {topic: one}, final: false}, {sink: {topic: two}, add_fields: {b.c: 1}}"
    assert routed(routes, '{"b":"text"}') == {}


def test_a_tombstone_passes_every_filter_with_its_key_scanned():
    built = pipeline(CONFIG.replace('"kind:health"', '"NOT kind:x"'))
    batch = records(None)
    batch.keys[0] = b"PIN-1234"
    clean = built.process(batch).outputs[-1]
    assert (built.sinks[clean.sink].name, clean.values) == ("clean", [None])
    assert b"1234" not in clean.keys[0]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (b"a\0b", "NUL"),
        (b"a" * (16 * 2**20 + 1), "larger than 16 MiB"),
        (b"[" * 257 + b"]" * 257, "nested deeper"),
        (b'{"":' * 256 + b"{}" + b"}" * 256, "nested deeper"),
        (b'[{"":' * 128 + b"[]" + b"}]" * 128, "nested deeper"),
        (b"[" * 100_000, "nested deeper"),
    ],
    ids=["binary", "large", "arrays", "objects", "both", "unclosed"],
)
def test_an_unsafe_record_fails_alone(logs, value, reason):
    outcome = logs.process(records("before", value, "after"))
    assert reason in outcome.failures[1]
    assert delivered(logs, outcome)["clean"] == [b"before", b"after"]


@pytest.mark.parametrize(
    "value", ["[" * 256 + "]" * 256, "[" + "[]," * 999 + "1]", '{"a":"' + "[" * 999 + '"}']
)
def test_many_brackets_are_fine_within_the_limit(logs, value):
    assert not logs.process(records(value)).failures


def test_a_step_that_raises_fails_only_the_culprit_and_quotes_nothing():
    def step(batch, rows):
        for row in rows:
            batch.values[row] = b"%d" % (int(batch.values[row]) + 1)

    batch = Batch(records("1", "private", "3"))
    isolated(step)(batch, range(3))
    assert (batch.values[::2], batch.failures) == ([b"2", b"4"], {1: "a step raised ValueError"})


def test_an_outage_is_not_the_records_fault():
    def step(batch, rows):
        raise UnavailableError

    with pytest.raises(UnavailableError):
        isolated(step)(Batch(records("1")), range(1))


@pytest.mark.parametrize("route", ["money", "billing", 2])
def test_one_route_alone_gets_what_it_gets_among_the_others(logs, route):
    batch = records(*EVENTS)
    alone = pipeline(CONFIG, route=route)
    outcome = alone.process(batch)
    assert delivered(alone, outcome) == {"billing": delivered(logs, logs.process(batch))["billing"]}
    rows = [*outcome.outputs[0].rows, *outcome.failures, *outcome.discarded]
    assert sorted(rows) == list(range(len(EVENTS)))


def test_an_archive_alone_is_not_filtered():
    outcome = pipeline(CONFIG, route="archive").process(records('{"kind":"noise"}', "PIN-1"))
    assert (outcome.outputs[0].values, outcome.discarded) == ([b'{"kind":"noise"}', b"PIN-1"], {})


def test_named_rules_apply_with_no_other_step():
    built = pipeline(CONFIG, route="money", rules=["pin"])
    outcome = built.process(records('{"kind":"noise","card":"PIN-1 POISON"}'))
    assert delivered(built, outcome) == {"billing": [b'{"kind":"noise","card":"X POISON"}']}
    with pytest.raises(ConfigError, match="Did you mean 'poison'"):
        pipeline(CONFIG, route="money", rules=["poisn"])


def test_a_named_rule_may_come_from_a_library_set():
    overrides = "{email: {on_match: {redact: {replace: E}}}, us-ssn: {on_match: hash}}"
    rule = f"{{pattern: {{library: pii}}, overrides: {overrides}}}"
    config = CONFIG.replace("{name: poison, pattern: {regex: POISON}, on_match: drop}", rule)
    built = pipeline(config, route="money", rules=["email"])
    outcome = built.process(records("ann@example.com ssn 536-72-4418"))
    assert outcome.outputs[0].values == [b"E ssn 536-72-4418"]


def test_the_fingerprint_follows_the_rules_and_not_the_connection(logs):
    assert pipeline(f"{CONFIG}kafka: {{sasl.password: x}}").fingerprint == logs.fingerprint
    for old, new in [("PIN-", "PUK-"), ("field: card", "field: iban"), ("kind:bill", "kind:pay")]:
        assert pipeline(CONFIG.replace(old, new)).fingerprint != logs.fingerprint
