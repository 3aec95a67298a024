"""The judge of exactly-once: each input once, in order per key, and no planted value anywhere.

It keeps one byte for each input, besides the distinct keys and planted values.
"""

import re
from collections import defaultdict
from itertools import islice

import hyperscan

from stream_sds.keyring import Keyring
from stream_sds.runtime.dead_letters import open_dead_letter
from tests.support.broker import wait_until
from tests.support.service import SECRET

EXAMPLES = 10
_ID = re.compile(rb'"id":(\d+)')


class Oracle:
    """Inputs are synthetic events: JSON whose first "id" rises by one as they are produced."""

    def __init__(self):
        self.ids = range(0)
        self.planted = set()

    def watch(self, events):
        """Pass events through, on their way to the source topic."""
        for event in events:
            self.ids = range(self.ids.start if self.ids else event.id, event.id + 1)
            if event.planted:
                self.planted.add(event.planted)
            yield event

    def faults(self, broker, sinks, dead_letters=None, texts=()):
        """Examples of what went wrong, by kind; empty when nothing did.

        `sinks` are the topics that together hold each input once, the filter sink included.
        `texts` are logs and metrics, which are searched for planted values too.
        """
        topics = [*sinks, *filter(None, [dead_letters])]
        # An open transaction hides all that follows it, which would look like a loss.
        wait_until(lambda: all(map(broker.is_settled, topics)), "open transactions to end")
        ids, is_seen, faults = self.ids, bytearray(self.ids.stop), defaultdict(list)

        def note(kind, number):
            if len(faults[kind]) < EXAMPLES:
                faults[kind].append(number)

        for topic in topics:
            last_ids = {}
            for key, value in _inputs(broker, topic, is_sealed=topic == dead_letters):
                number = event_id(value)
                if number not in ids:
                    note("invented", number)
                elif is_seen[number]:
                    note("doubled", number)
                else:
                    is_seen[number] = True
                if number < last_ids.get(key, -1):
                    note("reordered", number)
                last_ids[key] = number
        faults["lost"] = list(islice((n for n in ids if not is_seen[n]), EXAMPLES))
        faults["leaked"] = self._leaks(broker, topics, texts)[:EXAMPLES]
        return {kind: examples for kind, examples in faults.items() if examples}

    def _leaks(self, broker, topics, texts):
        """Aborted records count too: most clients read them by default."""
        if not self.planted:
            return []
        planted, found = sorted(self.planted), set()
        database = hyperscan.Database()
        database.compile(expressions=planted, ids=list(range(len(planted))), literal=True)

        def search(data):
            database.scan(data, lambda index, *_: found.add(planted[index]))

        for text in texts:
            search(text.encode())
        for topic in topics:
            parts = _parts(broker.stream(topic, committed=False))
            while some := list(islice(parts, 10_000)):
                search(b"\n".join(filter(None, some)))
        return sorted(found)


def event_id(value):
    return int(_ID.search(value)[1])


def _inputs(broker, topic, is_sealed):
    if not is_sealed:
        return ((message.key(), message.value()) for message in broker.stream(topic))
    keyring = Keyring.from_secret(SECRET)
    letters = (open_dead_letter(keyring, message.value()) for message in broker.stream(topic))
    return ((letter.original.key, letter.original.value) for letter in letters)


def _parts(messages):
    for message in messages:
        yield message.key()
        yield message.value()
        for name, value in message.headers() or ():
            yield name.encode()
            yield value
