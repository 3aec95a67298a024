"""Runs records and files through small policies."""

import json

from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.config.load import parse_config
from stream_sds.document import Records
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline

KEYRING = Keyring.generate()


def scan_for(regex, replace="#", **rule):
    rule = {"pattern": {"regex": regex}, "on_match": {"redact": {"replace": replace}}, **rule}
    return {"scan": {"rules": [rule]}}


def replace(field, value="X"):
    return {"mask": [{"field": field, "method": "replace", "value": value}]}


def remove(field):
    return {"mask": [{"field": field, "method": "remove"}]}


EMAILS = scan_for(r"\w+@\w+\.com", "[email]")


def policy_text(*processors, drop=None):
    policy = {"processors": processors}
    if drop:
        policy["filter"] = {"drop": [{"name": "unwanted", "when": drop}]}
    return json.dumps({"policies": {"test": policy}})


def build(format, *processors, drop=None):
    config = parse_config(policy_text(*processors, drop=drop))
    return Pipeline.for_policy(config, None, KEYRING, format)


def values_of(outcome):
    return [value for output in outcome.outputs for value in output.values]


def scrub(value, format, *processors):
    outcome = build(format, *processors).process(Records.of([value]))
    assert not outcome.failures
    (scrubbed,) = values_of(outcome)
    return scrubbed


def run_scan(folder, *arguments, processors=(EMAILS,), drop=None, stdin=None):
    config = folder / "policy.yaml"
    config.write_text(policy_text(*processors, drop=drop))
    command = ["scan", "-c", str(config), *map(str, arguments)]
    return CliRunner().invoke(main, command, input=stdin, catch_exceptions=False)
