import hashlib
import ipaddress
import re
from datetime import date

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import iban, luhn

from stream_sds.config.actions import ActionConfig
from stream_sds.errors import ConfigError
from stream_sds.keyring import Keyring
from stream_sds.scanner.actions import build_action
from stream_sds.scanner.actions.encryption import decrypt
from stream_sds.scanner.markers import marker_spans

KEYRING = Keyring.generate()
seeded = settings(derandomize=True, deadline=None, max_examples=100)


def action(config, keyring=KEYRING):
    return build_action(msgspec.convert(config, ActionConfig), "Employee id", keyring)


def rewrite(config, text):
    return action(config).rewrite(text.encode(), None).decode()


@pytest.mark.parametrize(
    ("config", "effect", "expected"),
    [
        ("redact", "replace", "[REDACTED:employee-id]"),
        ({"redact": {"replace": ""}}, "replace", ""),
        ({"redact": {"replace": r"$1\2{g0}"}}, "replace", r"$1\2{g0}"),
        ("detect", "detect", "EMP-1"),
        ("remove", "remove", "[REDACTED:employee-id]"),
        ({"drop": {}}, "drop", "[REDACTED:employee-id]"),
    ],
)
def test_plain_actions_give_their_effect_and_text(config, effect, expected):
    assert (action(config).effect, rewrite(config, "EMP-1")) == (effect, expected)


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"characters": 4, "direction": "last"}, "123-45-6789", "123-45-****"),
        ({"characters": 5, "direction": "first"}, "123-45-6789", "*****5-6789"),
        ({"characters": 9, "direction": "last"}, "abc", "***"),
        ({"characters": 4, "direction": "last"}, "Zoë-東京-🔑", "Zoë-****"),
        ({"keep_last": 4}, "123-45-6789", "*******6789"),
        ({"keep_first": 1, "keep_last": 1, "mask_character": "•"}, "maya", "m••a"),
        ({"keep_first": 2, "keep_last": 2}, "maya", "****"),
        ({"keep_last": 4, "digits_only": True}, "4242 4242 4242 42-42", "**** **** **** 42-42"),
        ({"characters": 3, "direction": "first", "digits_only": True}, "+1 (٤15)", "+* (**5)"),
        ({"keep_last": 4, "digits_only": True}, "no digits", "*********"),
        ({"mask_pattern": "[a-z]+"}, "Zoë-ab 12 c", "Z*ë-** 12 *"),
        ({}, "maya", "****"),
    ],
)
def test_partial_redact_masks_code_points(options, text, expected):
    assert rewrite({"partial_redact": options}, text) == expected


def test_a_stray_byte_counts_as_one_character_and_survives():
    assert action({"partial_redact": {"keep_first": 2}}).rewrite(b"a\xffb\xfe", None) == b"a\xff**"
    masked = action({"partial_redact": {"mask_pattern": r"\d"}}).rewrite(b"\xff1\xc3\xa92", None)
    assert masked == b"\xff*\xc3\xa9*"


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "maya@example.org", "a06163f4d023e255"),
        ({}, "Zoë-東京-🔑", "e539018e5ec56fc8"),
        ({}, "user-13", "1fa23eb6565489"),
        ({"algorithm": "crc32"}, "123456789", "cbf43926"),
        ({"algorithm": "md5", "length": 6}, "abc", "900150"),
        ({"algorithm": "sha1", "length": -6}, "abc", "d0d89d"),
        ({"algorithm": "sha2"}, "abc", hashlib.sha256(b"abc").hexdigest()),
        ({"algorithm": "sha3"}, "abc", hashlib.sha3_256(b"abc").hexdigest()),
        ({"algorithm": "sha3_512", "length": 999}, "abc", hashlib.sha3_512(b"abc").hexdigest()),
    ],
)
def test_hashes_match_known_digests(options, text, expected):
    assert rewrite({"hash": options}, text) == expected


@seeded
@given(st.binary())
def test_keyed_markers_are_recognised_and_encryption_reverses(text):
    pseudonym, encrypted = (action(name).rewrite(text, None) for name in ("pseudonym", "encrypt"))
    assert marker_spans(pseudonym) == [(0, len(pseudonym))]
    assert marker_spans(encrypted) == [(0, len(encrypted))]
    assert decrypt(KEYRING, encrypted) == text
    assert encrypted != action("encrypt").rewrite(text, None)


@seeded
@given(st.binary(min_size=1) | st.text("0123456789-. aZ@", min_size=1).map(str.encode))
def test_a_stand_in_is_stable_and_never_the_value(text):
    stand_in = action("fake").rewrite(text, None)
    assert stand_in == action("fake").rewrite(text, None) != text
    assert stand_in.isascii()


@seeded
@given(st.integers(10**14, 10**15 - 1).map(str))
def test_a_fake_card_is_valid_and_the_same_however_it_is_spaced(body):
    card = body + luhn.calc_check_digit(body)
    plain, spaced = rewrite("fake", card), rewrite("fake", " ".join(re.findall("....", card)))
    assert luhn.is_valid(plain)
    assert spaced == " ".join(re.findall("....", plain))


def test_stand_ins_keep_their_kind():
    assert re.fullmatch(r"[A-Z][a-z]{2}\.\d@[a-z]{4}\.example", rewrite("fake", "Zoë.7@corp.com"))
    assert re.fullmatch(r"[1-9]\d\d-\d\d-\d{4}", rewrite("fake", "123-45-6789"))
    assert re.fullmatch(r"([0-9a-f]{2}:){5}[0-9a-f]{2}", rewrite("fake", "00:1b:44:11:3a:b7"))
    assert iban.is_valid(rewrite("fake", "DE89 3704 0044 0532 0130 00"))
    assert ipaddress.ip_address(rewrite("fake", "192.0.2.1")).is_reserved
    assert 1940 <= date.fromisoformat(rewrite("fake", "1990-01-02")).year <= 2020


@pytest.mark.parametrize("config", ["pseudonym", "fake", "encrypt", {"template": "{hmac(g0)}"}])
def test_a_keyed_action_without_the_secret_says_how_to_make_one(config):
    with pytest.raises(ConfigError, match="stream-sds secret new"):
        action(config, keyring=None)


@pytest.mark.parametrize(
    ("config", "problem"),
    [
        ("redcat", "Choose from: redact"),
        ("template", "needs its text"),
        ({}, "exactly one"),
        ({"hash": {}, "redact": {}}, "exactly one"),
        ({"partial_redact": {"characters": 4}}, "go together"),
        ({"partial_redact": {"characters": 4, "direction": "last", "keep_last": 1}}, "not both"),
        ({"partial_redact": {"digits_only": True, "mask_pattern": "a"}}, "not both"),
    ],
)
def test_an_unclear_action_is_refused(config, problem):
    with pytest.raises(ConfigError, match=problem):
        action(config)
