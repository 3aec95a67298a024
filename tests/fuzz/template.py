"""Fuzzes the template parser and what it builds: `python -m tests.fuzz.template [SECONDS] [SEED]`.

Any text must give an action or a ConfigError; any action, bytes or a RecordError; and an action
that claims to hide its match must not repeat it.
"""

import random
import sys
import time

from stream_sds.document import Document
from stream_sds.errors import ConfigError, RecordError
from stream_sds.keyring import Keyring
from stream_sds.scanner.actions import Surroundings
from stream_sds.scanner.actions.template.build import build_template
from stream_sds.scanner.actions.template.functions import FUNCTIONS

CANARY = b"canary-0192837465"
KEYRING = Keyring.generate()
OPERANDS = [
    *("g0", "g1", "g2", "g3", "id", "event.a", "event.b[*]", 'event."x.y"', "event.**.a"),
    *("0", "4", "-4", "1024", "-1025", "999999999", "''", "'X'", "'é'", '"\\""', "'\\''"),
    *("'hex'", "'base64'", "'binary'", "'sha512'"),
]
NOISE = [*"{}(),'\"\\ .[]*$-\n\0é٣²\udc80\ud800", "{{", "}}", "event.", "g", "9" * 20]
MATCHES = [
    *(CANARY, b"", b"4242 4242 4242 4242", b"\xff\xfe", b"\xed\xa0\x80", "Zoë-٣²①🔑".encode()),
    *(b"a@b", b"1.2.3.4", b"DE89370400440532013000", b"--", b"0", b"abcd", b"9" * 500),
]
DOCUMENTS = [b'{"a":"x","b":[1,{"a":null}],"x.y":"\\ud800"}', b"plain \xff", b'{"a":', b"[]"]


def expression(chance, depth):
    if chance.random() < 0.3 + depth / 12:
        return chance.choice(OPERANDS)
    arguments = (expression(chance, depth + 1) for _ in range(chance.choice((0, 1, 1, 1, 2, 3))))
    return f"{chance.choice(list(FUNCTIONS))}({', '.join(arguments)})"


def template(chance):
    source = " ".join(f"{{{expression(chance, 0)}}}" for _ in range(chance.randint(1, 2)))
    for _ in range(chance.choice((0, 0, 1, 4))):
        start = chance.randrange(len(source) + 1)
        inserted = chance.choice([*NOISE, source, ""])
        source = source[:start] + inserted + source[start + chance.randrange(3) :]
    return source


def run_one(chance, source):
    """Whether the source was a valid template."""
    try:
        action = build_template(source, KEYRING, {"id": 2}, 2)
    except ConfigError:
        return False
    for text in MATCHES:
        document = Document(chance.choice(DOCUMENTS))
        around = Surroundings((text, text, None), {"id": 2}, document, document.text)
        try:
            replacement = action.rewrite(text, around if action.needs_surroundings else None)
        except RecordError:
            continue
        assert type(replacement) is bytes
        assert not (action.hides_all and CANARY in replacement)
    return True


def main(seconds=600, seed=0):
    chance, deadline = random.Random(seed), time.monotonic() + seconds
    executions = valid = 0
    while time.monotonic() < deadline:
        source = template(chance)
        try:
            valid += run_one(chance, source)
        except Exception as error:
            error.add_note(f"template: {source!a}")
            raise
        executions += 1
    print(f"{executions} templates, {valid} valid, {time.process_time():.0f} s of CPU, no fault")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
