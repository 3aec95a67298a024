import json

import pytest

from stream_sds.config.load import parse_config
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from tests.support.pipelines import records
from tests.support.replay import invoke, rule, scan
from tests.support.service import SECRET, pipeline, service_config

EVENT = b'{"password":"hunter2hunter","card":"4242424242424242","to":"maya@corp.io","ip":"8.8.4.4"}'


def library(name, **keys):
    return {"pattern": {"library": name}, **keys}


def verify(folder, config, *arguments):
    result = invoke(folder, config, "verify", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout), result.output


def found(report):
    return {(finding["rule"], finding["field"]) for finding in report["findings"]}


@pytest.mark.parametrize(
    "action",
    [
        "redact",
        "hash",
        "pseudonym",
        {"hash": {"algorithm": "sha256"}},
        {"redact": {"replace": "withheld1"}},
        {"partial_redact": {"keep_last": 4}},
    ],
)
def test_what_a_rule_wrote_passes_and_what_it_missed_does_not(broker, tmp_path, action):
    topic = broker.topic("clean")
    policy = scan(
        library("password", on_match=action),
        library("payment-card", overrides={"visa-card": {"on_match": action}}),
        library("email", on_match="fake"),
        library("ipv4"),
    )
    policy["processors"].insert(0, {"mask": [{"field": "ip", "method": "truncate_ip"}]})
    config = service_config(broker, {"logs": pipeline("raw", topic)}, policy)
    scrubber = Pipeline.build(parse_config(json.dumps(config)), "logs", Keyring.from_secret(SECRET))
    broker.produce(topic, [*scrubber.process(records(EVENT)).outputs[0].values, None])

    exit_code, report, _ = verify(tmp_path, config, topic)
    assert (exit_code, report["findings"], report["not_checked"]) == (0, [], ["email"])

    broker.produce(topic, [EVENT])
    exit_code, report, output = verify(tmp_path, config, topic)
    assert exit_code == 1
    assert found(report) == {("password", "password"), ("visa-card", "card"), ("mask", "ip")}
    assert "hunter2" not in output


def test_keys_headers_and_unreadable_records_fail_it_and_no_filter_hides_them(broker, tmp_path):
    topic = broker.topic("clean")
    broker.produce(topic, [b"fine", {"key": b"PIN1", "headers": [("h", b"PIN2")]}, b"PIN3", b"\0"])
    policy = scan(rule("pin", r"PIN\d")) | {"filter": {"drop": [{"name": "all", "when": "*"}]}}
    config = service_config(broker, {}, policy)

    _, report, _ = verify(tmp_path, config, topic)
    assert {field for _, field in found(report)} == {"(record key)", "(header h)", "$"}
    assert verify(tmp_path, config, topic, "--to", "1")[0] == 0
    exit_code, report, _ = verify(tmp_path, config, "--topic", topic, "--from", "3")
    assert (exit_code, report["unscanned"][0]["records"]) == (1, 1)
