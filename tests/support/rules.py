"""Runs text through a scan step with the given rules."""

import json
from functools import cache

from stream_sds.config.load import parse_config
from stream_sds.document import Records
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline


def scrubber(*rules, folder=None):
    """A function from a record's text to what the rules leave of it."""
    policy = {"processors": [{"scan": {"rules": rules}}]}
    config = parse_config(json.dumps({"policies": {"test": policy}}), folder=folder)
    pipeline = Pipeline.for_policy(config, None, Keyring.generate())

    def scrub(text):
        outcome = pipeline.process(Records.of([text.encode()]))
        assert outcome.failures == {}
        return outcome.outputs[0].values[0].decode()

    return scrub


@cache
def set_scrubber(name):
    return scrubber({"pattern": {"library": name}})
