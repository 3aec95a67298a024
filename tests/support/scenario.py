"""A pipeline with two sinks, a filter sink and dead letters, for faults to be thrown at."""

from itertools import chain

import msgspec

from stream_sds.synthetic import generate_events
from tests.support.oracle import Oracle
from tests.support.service import dead_letter_topic, pipeline, service_config

BINARY_EVERY = 997
# Only the rules that the planted values need, since a fault test starts many workers.
_PLANTED = ("email", "credit-card", "us-ssn", "ipv4", "password", "aws-access-key-id")
SCRUB_PLANTED = {
    "processors": [{"scan": {"rules": [{"pattern": {"library": r}} for r in _PLANTED]}}]
}


class Scenario:
    def __init__(self, broker, partitions=4, scrub=SCRUB_PLANTED, **config_keys):
        self.broker = broker
        self.partitions = partitions
        self.oracle = Oracle()
        self.source = broker.topic("raw", partitions)
        # One sink has another partition count, so that its keys are hashed anew.
        self.sinks = clean, billing, dropped = [
            broker.topic("clean", partitions),
            broker.topic("billing", partitions + 1),
            broker.topic("dropped", partitions),
        ]
        routes = [
            {"when": "service:billing", "sink": {"topic": billing}},
            {"sink": {"topic": clean}},
        ]
        logs = pipeline(self.source, clean, routes=routes, filter_sink={"topic": dropped})
        policy = {"filter": {"drop": [{"name": "debug", "when": "level:debug"}]}, **scrub}
        self.config = service_config(broker, {"logs": logs}, policy, **config_keys)
        self.findings = f"{self.config['group']}.findings"

    @staticmethod
    def events(count, lines=None, seed=0):
        """Some are made binary, and so become dead letters."""
        for event in generate_events(count, seed, lines=lines):
            is_binary = event.id % BINARY_EVERY == 0
            yield msgspec.structs.replace(event, value=event.value + b"\0") if is_binary else event

    def feed(self, events):
        self.broker.produce(self.source, self.oracle.watch(events), **{"compression.type": "lz4"})

    def progress(self):
        """How many records the group has committed."""
        return sum(self.broker.committed(self.config["group"], self.source).values())

    def faults(self, services=(), metrics=()):
        texts = [*(service.output for service in services), *metrics]
        findings = self.broker.stream(self.findings, committed=False)
        texts = chain(texts, (message.value().decode() for message in findings))
        return self.oracle.faults(self.broker, self.sinks, dead_letter_topic(self.config), texts)
