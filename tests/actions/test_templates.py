import hashlib
import random
import re

import pytest

from stream_sds.config.actions import OnMatch
from stream_sds.document import Document
from stream_sds.errors import ConfigError, RecordError
from stream_sds.keyring import Keyring
from stream_sds.scanner.actions import Surroundings, build_action
from stream_sds.scanner.actions.encryption import decrypt
from tests.fuzz import template as fuzzer

KEYRING = Keyring.generate()
EVENT = b'{"user":{"email":"maya@example.org"},"a.b":"\\u00e9","n":1.10}'
CARD = "4242-4242-4242-4242"


def action(source):
    return build_action(OnMatch(template=source), "rule", KEYRING, {"value": 2}, 3)


def surroundings(value=b"abc", event=EVENT):
    document = Document(event)

    def scrub(node):
        return document.text(node).replace(b"maya@example.org", b"[email]")

    return Surroundings((b"id=" + value, b"id=", value, None), {"value": 2}, document, scrub)


def render(source, value="abc"):
    around = surroundings(value.encode())
    return action(source).rewrite(around.groups[0], around).decode()


@pytest.mark.parametrize(
    ("source", "value", "expected"),
    [
        ("{g1}{md5(g2)}", "abc", "id=900150983cd24fb0d6963f7d28e17f72"),
        ("{{{ value }}} {g0}|{g3}|", "abc", "{abc} id=abc||"),
        ("{'it\\'s {'}{7}", "abc", "it's {7"),
        ("", "abc", ""),
        ("{sha1(g2, 4)} {sha256(g2, -4)} {sha512(g2, g2)}", "abc", "a999 15ad dda"),
        ("{md5(g2, 4, 'hex')}", "616263", "9001"),
        ("{md5(g2, 4, 'base64')}", "YWJj", "9001"),
        ("{md5(g2, 0, 'binary')}", "é", hashlib.md5(b"\xe9").hexdigest()),
        ("{crc32(g2)}", "123456789", "cbf43926"),
        ("{cc(g2)}", CARD, "XXXX-XXXX-XXXX-4242"),
        ("{luhn(g2, 6, '#')} {imei(g2, 0)}", CARD, "4242-42##-####-#### XXXX-XXXX-XXXX-XXXX"),
        ("{cc(g2)} {is_cc(g2)}", "4242424242424243", "4242424242424243 false"),
        ("{if(is_imei(g2), 'phone', g2)}{if(g3, 'a', 'b')}", "490154203237518", "phoneb"),
        ("{luhn_checksum(g2)} {luhn_checksum(g2, 0)}", "79927398714", "1 71"),
        ("{repeat()} {repeat(2, 'é')} {repeat(g2)}", "Zoë", "XXXX éé XXX"),
        ("{mask(g2, 1, '*')} {slice(g2, -2)} {upper(slice(g2, 0, 1))}", "zoë", "z** oë Z"),
        ("{md5(lower(concat('A', g2)), 4)}", "BC", "9001"),
        ('{event."a.b"} {event.n} [{event.absent}]', "abc", "é 1.10 []"),
    ],
)
def test_a_template_gives_the_expected_text(source, value, expected):
    assert render(source, value) == expected


def test_random_gives_fresh_alphanumerics():
    assert re.fullmatch(r"[A-Za-z0-9]{4} [A-Za-z0-9]{3}", render("{random()} {random(g2)}"))
    assert render("{random(20)}") != render("{random(20)}")


def test_keyed_functions_agree_with_the_actions():
    assert render("{pseudonym(g2)}").encode() == KEYRING.pseudonym(b"abc")
    assert decrypt(KEYRING, render("{encrypt(g2)}").encode()) == b"abc"
    assert re.fullmatch(r"[A-Za-z0-9+/]{27}=", render("{hmac(g2, 'sha1', 'base64')}"))


def test_a_copied_field_is_scrubbed_but_a_hashed_one_keeps_its_identity():
    assert render("{event.user} {slice(event.user.email, 0, 4)}") == '{"email":"[email]"} [ema'
    assert render("{md5(event.user.email)}") == hashlib.md5(b"maya@example.org").hexdigest()


@pytest.mark.parametrize(
    ("source", "hides_all", "needs_surroundings"),
    [("{md5(g0)}", True, False), ("{g1}x", False, True), ("{md5(cc(g2))}", True, True)],
)
def test_a_template_declares_what_it_hides_and_needs(source, hides_all, needs_surroundings):
    built = action(source)
    assert (built.hides_all, built.needs_surroundings) == (hides_all, needs_surroundings)


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("{g1", 'expected "}" at column 4'),
        ("a}", "closes nothing at column 2"),
        ("{g4}", "no group g4; it has g0, g1, g2, g3, value"),
        ("{__import__('os')}", "no function __import__"),
        ("{g1.__class__}", "column 4"),
        ("{md5()}", "argument 1 of md5.. is missing"),
        ("{lower(g1, g2)}", "one too many"),
        ("{repeat(99999)}", "from 0 to 1024"),
        ("{cc(g1, 4, 'ab')}", "one character"),
        ("{" + "lower(" * 9 + "g1" + ")" * 9 + "}", "nest deeper"),
        ("x" * 4097, "at most 4096"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_template_is_refused_when_built(source, problem):
    with pytest.raises(ConfigError, match=problem):
        action(source)


@pytest.mark.parametrize("source", ["{md5(g2, 0, 'hex')}", "{repeat(1024)}" * 100], ids=len)
def test_a_template_that_fails_does_not_give_or_quote_the_value(source):
    with pytest.raises(RecordError) as caught:
        render(source, "hunter2")
    assert "hunter2" not in str(caught.value)


def test_many_matches_cannot_multiply_a_long_field_without_bound():
    around, copy = surroundings(event=b'{"a":"%b"}' % (b"x" * 50_000)), action("{event.a}")
    with pytest.raises(RecordError, match="16 MiB"):
        for _ in range(1000):
            copy.rewrite(b"abc", around)


def test_the_fuzzer_finds_no_fault_in_its_first_templates():
    chance = random.Random(0)
    assert sum(fuzzer.run_one(chance, fuzzer.template(chance)) for _ in range(1000)) > 100
