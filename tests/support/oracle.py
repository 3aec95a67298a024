"""The judge of exactly-once: each input once, in order per key, and no planted value anywhere."""

import re
from collections import Counter, defaultdict

import hyperscan

from stream_sds.keyring import Keyring
from stream_sds.runtime.dead_letters import open_dead_letter
from tests.support.service import SECRET

_ID = re.compile(rb'"id":(\d+)')


class Oracle:
    """Inputs are synthetic events: JSON whose first "id" rises in the order they are produced."""

    def __init__(self):
        self.ids = set()
        self.planted = set()

    def watch(self, events):
        """Pass events through, on their way to the source topic."""
        for event in events:
            self.ids.add(event.id)
            if event.planted:
                self.planted.add(event.planted)
            yield event

    def faults(self, broker, sinks, dead_letters=None, texts=()):
        """Examples of what went wrong, by kind; empty when nothing did.

        `sinks` are the topics that together hold each input once, the filter sink included.
        `texts` are logs and metrics, which are searched for planted values too.
        """
        seen, faults = Counter(), defaultdict(list)
        for topic in sinks:
            last_ids = {}
            for message in broker.stream(topic):
                number = event_id(message.value())
                seen[number] += 1
                if number < last_ids.get(message.key(), -1):
                    faults["reordered"].append(number)
                last_ids[message.key()] = number
        if dead_letters:
            keyring = Keyring.from_secret(SECRET)
            for message in broker.stream(dead_letters):
                seen[event_id(open_dead_letter(keyring, message.value()).original.value)] += 1
        faults["lost"] = sorted(self.ids - seen.keys())
        faults["invented"] = sorted(seen.keys() - self.ids)
        faults["doubled"] = sorted(number for number, count in seen.items() if count > 1)
        faults["leaked"] = self._leaks(broker, [*sinks, *filter(None, [dead_letters])], texts)
        return {kind: examples[:10] for kind, examples in faults.items() if examples}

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
            for message in broker.stream(topic, committed=False):
                headers = (value for _, value in message.headers() or ())
                search(b"\n".join(filter(None, (message.key(), message.value(), *headers))))
        return sorted(found)


def event_id(value):
    return int(_ID.search(value)[1])
