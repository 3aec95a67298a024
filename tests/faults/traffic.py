"""Events that keep coming, so that a fault always falls mid-stream however fast the machine."""

import threading

POOL_EVENTS = 5003
CHUNK_EVENTS = 10_000
TRICKLE_EVENTS, TRICKLE_INTERVAL_S = 100, 0.1
_OUTLASTS_OUTAGES = {"message.timeout.ms": 900_000, "reconnect.backoff.max.ms": 1000}


class Traffic:
    """At full speed up to `wanted` events, and a trickle beyond.

    Generating an event costs more than scrubbing it, so a pool is repeated under new ids.
    """

    def __init__(self, scenario, seed):
        self.wanted = self.sent = 0
        self._scenario = scenario
        pool = list(scenario.events(POOL_EVENTS, seed=seed))
        scenario.oracle.planted.update(event.planted for event in pool if event.planted)
        self._pool = [(event.key, event.value.partition(b",")[2]) for event in pool]
        self._errors = []
        self._producer = scenario.broker.producer(
            on_delivery=lambda error, _: self._errors.append(error),
            **{"delivery.report.only.error": True, "compression.type": "lz4", "linger.ms": 20},
            **_OUTLASTS_OUTAGES,
        )
        self._is_ending = threading.Event()
        self._thread = None

    def start(self):
        self._is_ending.clear()
        self._producer.list_topics(self._scenario.source)
        self._thread = threading.Thread(target=self._feed, daemon=True)
        self._thread.start()

    def finish(self):
        """Send what is still wanted, and tell the oracle what was sent."""
        self._is_ending.set()
        self._thread.join()
        assert not self._errors
        self._scenario.oracle.ids = range(self.sent)

    def abandon(self):
        self.wanted = 0
        self._is_ending.set()
        self._producer.purge()

    def _feed(self):
        while self.sent < self.wanted or not self._is_ending.wait(TRICKLE_INTERVAL_S):
            self._send(CHUNK_EVENTS if self.sent < self.wanted else TRICKLE_EVENTS)

    def _send(self, count):
        produce, topic = self._producer.produce, self._scenario.source
        for number in range(self.sent, self.sent + count):
            key, rest = self._pool[number % POOL_EVENTS]
            produce(topic, b'{"id":%d,%b' % (number, rest), key)
        self.sent += count
        # With many requests under way to a slow broker, the client's threads spin.
        self._producer.flush()
