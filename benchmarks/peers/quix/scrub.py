"""Quix Streams, exactly once: scrub.py RULES BOOTSTRAP GROUP SOURCE SINK."""

import sys
from pathlib import Path

import orjson
import re2
from quixstreams import Application
from stdnum import luhn


class Scrubber:
    """One RE2 set says which rules match anywhere in an event, and only those are applied."""

    def __init__(self, rules):
        self._any_rule = re2.Set.SearchSet()
        for rule in rules:
            self._any_rule.Add(rule["regex"])
        self._any_rule.Compile()
        self._rules = [(re2.compile(rule["regex"]), _replacer(rule)) for rule in rules]

    def scrub(self, value):
        event, texts = orjson.loads(value), []
        _collect(event, texts)
        if not (matching := self._any_rule.Match("\n".join(texts))):
            return value
        return orjson.dumps(_redact(event, [self._rules[index] for index in sorted(matching)]))


def _replacer(rule):
    marker = f"[REDACTED:{rule['name']}]"
    if not rule["luhn"]:
        return lambda match: marker
    return lambda match: marker if luhn.is_valid(re2.sub("[ -]", "", match[0])) else match[0]


def _collect(container, texts):
    for child in container.values() if type(container) is dict else container:
        if type(child) is str:
            texts.append(child)
        elif type(child) in (dict, list):
            _collect(child, texts)


def _redact(node, rules):
    if type(node) is dict:
        return {key: _redact(child, rules) for key, child in node.items()}
    if type(node) is list:
        return [_redact(child, rules) for child in node]
    if type(node) is str:
        for regex, replace in rules:
            node = regex.sub(replace, node)
    return node


def main(rules_file, bootstrap, group, source, sink):
    scrubber = Scrubber(orjson.loads(Path(rules_file).read_bytes()))
    app = Application(
        bootstrap,
        consumer_group=group,
        auto_offset_reset="earliest",
        processing_guarantee="exactly-once",
        commit_interval=0.1,
        consumer_extra_config={"fetch.queue.backoff.ms": 10, "enable.metrics.push": False},
        producer_extra_config={
            "compression.type": "lz4",
            "linger.ms": 20,
            "enable.metrics.push": False,
        },
        loglevel="WARNING",
    )
    # As bytes, so that a clean event is not encoded again.
    events = app.dataframe(app.topic(source, value_deserializer="bytes"))
    events.apply(scrubber.scrub).to_topic(app.topic(sink, value_serializer="bytes"))
    app.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
