import json
from types import SimpleNamespace

import pytest

from stream_sds.config.monitor import Monitor
from stream_sds.document import Document, Records
from stream_sds.runtime.findings import MAX_SUMS_PER_COMMIT, sum_findings, write_findings
from tests.support.pipelines import pipeline, policy


def scan(regex=r"PIN\w+", options=""):
    return f"{{scan: {{rules: [{{name: pin, pattern: {{regex: '{regex}'}}, {options}}}]}}}}"


def batch(*events):
    return Records.of([e if isinstance(e, bytes) else json.dumps(e).encode() for e in events])


def counts(built, records, monitor=None):
    sightings = built.summarising(monitor or Monitor()).process(records).sightings
    return {labels: count for labels, (count, _) in sightings.items()}


def steps(*processors):
    return policy(f"{{processors: [{', '.join(processors)}]}}")


def test_findings_are_summed_by_service_rule_and_field():
    events = batch(
        {"service": "cart", "message": "PINa PINb"},
        {"message": "PINc", "service": "cart", "to": [{"a.b": "PINd"}, {"a.b": "PINe"}]},
        {"service": {"name": "nested"}, "message": "PINa"},
        {"service.name": "dotted", "message": "PINa"},
        {"service": "clean"},
        b"plain PINa",
        {"service": "\ud800", "\ud800": "PINa"},
        b'{"service":"broken","message":"PINa',
    )
    assert counts(steps(scan()), events) == {
        ("cart", "pin", "message"): 3,
        ("cart", "pin", 'to."a.b"'): 2,
        ("nested", "pin", "message"): 1,
        ("dotted", "pin", "message"): 1,
        ("(none)", "pin", "$"): 2,
        ("(none)", "pin", "*"): 1,
    }


def test_keys_headers_and_masks_have_fields_too():
    records = batch({"k8s": {"pod": "cart"}, "to": [{"x": {"name": "Ann"}}]})
    records.keys[0], records.headers[0] = b"PINa", [("from", b"PINb"), ("PINc", b"PINd")]
    built = steps("{mask: {name: who, field: 'to[*].*.name', method: redact}}", scan())
    assert counts(built, records, Monitor(service_fields=("k8s.pod",))) == {
        ("cart", "who", "to.*.name"): 1,
        ("cart", "pin", "_key"): 1,
        ("cart", "pin", "_headers.from"): 1,
        ("cart", "pin", "_headers"): 1,
        ("cart", "pin", "_headers.*"): 1,
    }


def test_summing_changes_no_record_and_makes_no_dead_letter():
    built = steps(scan())
    records = batch(b'{"service":"a","m":"PINa', {"service": [1, {}], "m": "PINa"}, b'"service"')
    plain, summed = built.process(records), built.summarising(Monitor()).process(records)
    assert (summed.outputs, summed.failures) == (plain.outputs, {})


@pytest.mark.parametrize(
    "processors",
    [
        [scan()],
        [scan(options="on_match: detect")],
        [scan(options="on_match: {partial_redact: {characters: 1, direction: first}}")],
        [scan(options="scope: {keys: false, exclude: [service]}")],
        [scan("other"), scan(options="on_match: detect")],
        [scan("other"), "{mask: {field: [service, 'users.*'], mask: key, method: redact}}", scan()],
        [scan("other"), "{mask: {field: [service, owner], method: detect}}"],
    ],
)
def test_matched_text_is_in_no_service_and_no_field(processors):
    event = {"service": "PINzzz", "owner": "PINzzz", "users": {"PINzzz": {"note": "other PINq"}}}
    built = steps(*processors).summarising(Monitor())
    sightings = built.process(batch(event)).sightings
    assert sightings
    assert "zzz" not in repr(sightings)


def test_a_path_that_was_harmless_in_one_event_is_hidden_in_the_next():
    events = batch({"ann": {"note": "PINa"}}, {"ann": {"note": "PINa"}, "user": "ann"})
    built = steps(scan(), "{mask: {field: user, method: redact}}")
    assert counts(built, events) == {
        ("(none)", "pin", "ann.note"): 1,
        ("(none)", "pin", "*.note"): 1,
        ("(none)", "mask", "user"): 1,
    }


def test_a_service_that_only_a_route_masks_is_hidden():
    built = pipeline(
        """
        policies: {own: {processors: [{mask: {field: service, method: redact}}]}}
        pipelines:
          logs: {source: {topics: [in]}, routes: [{sink: {topic: out}, policies: [own]}]}
        """
    )
    assert counts(built, batch({"service": "ann"})) == {("(hidden)", "mask", "service"): 1}


@pytest.mark.parametrize(
    "data", ["ann@example.com", "536-72-4418", "u-1234", "x" * 65, "<b>", "a\nb"]
)
def test_unscanned_names_that_look_like_data_are_hidden(data):
    events = batch({"service": data, "by": {data: "PINa"}})
    assert counts(steps(scan()), events) == {("(hidden)", "pin", "by.*"): 1}


@pytest.mark.parametrize(
    "text",
    [
        b'{"a":"x"}',
        b'{"s":"{","o":{"a":"x"}}',
        b'{"o":{"s":"}","a":"x"}}',
        b'{"o":{"s":"\\"}","t":[],"a":"x"}}',
        b'{"o":[{}],"s":"]","a":"x"}',
        b'[{"a":"x"}]',
        b'["a","x"]',
    ],
)
def test_the_quick_path_is_the_outlines(text):
    quick, thorough = Document(text), Document(text)
    assert thorough.outline
    node = quick.locate(text.index(b"x"))
    assert quick.path(node) == thorough.path(node)


def results(*batches):
    built = steps(scan()).summarising(Monitor())
    stage = SimpleNamespace(name="logs")
    return [SimpleNamespace(stage=stage, records=b, outcome=built.process(b)) for b in batches]


def test_a_commit_has_a_bounded_number_of_sums_and_loses_no_count():
    services = [f"{letter}{number}" for letter in "ab" for number in range(400)]
    sums = sum_findings(results(batch(*({"service": s, "m": "PINa"} for s in services))))
    assert len(sums) == MAX_SUMS_PER_COMMIT + 1
    assert (sums[-1].service, sums[-1].field, sums[-1].count) == ("(other)", "(other)", 300)


def test_version_1_of_the_record_stays_as_it_is():
    written = []
    topic = SimpleNamespace(produce=lambda _, values, *columns: written.extend(values))
    event = b'{"service":"cart","m":"PINa"}'
    batches = [Records.of([b"{}", event], "logs.raw", 40), Records.of([event], "logs.raw", 42)]
    write_findings(None, topic, results(*batches))
    write_findings(None, topic, results(batch({})))
    (record,) = map(json.loads, written)
    assert record == {
        "version": 1,
        "time_ms": record["time_ms"],
        "findings": [
            {
                "pipeline": "logs",
                "topic": "logs.raw",
                "rule": "pin",
                "service": "cart",
                "field": "m",
                "count": 2,
                "sample": {"partition": 0, "offset": 41},
            }
        ],
    }
