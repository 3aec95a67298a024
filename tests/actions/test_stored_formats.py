"""What users have stored must open, and join, in every later release. Never edit a vector."""

import pytest

from stream_sds.config.actions import OnMatch
from stream_sds.keyring import Keyring
from stream_sds.runtime.dead_letters import DeadLetter, Original, open_dead_letter
from stream_sds.scanner.actions import build_action
from stream_sds.scanner.actions.encryption import decrypt

SECRET = "a made-up secret of more than thirty-two characters"
ROTATED = (
    "sds-rotated-1:5ee1faadca3ad4e832178ce8043a986e7fd2064cf15ae5f5423ec6f867ebb3a3664bb460fa"
    "0ba37cec0966b25d4bc8b6fcc13edd1e6c4875ff70d8e0a21f7e4a6a2290b8"
)
DEAD_LETTER = (
    b'{"dead_letter":1,"pipeline":"main","reason":"broken JSON","topic":"logs","partition":3,"'
    b'offset":42,"sealed":"AcAFsZGl2BKCHFgFeRnkkjIXqxsU6GYbwrnwgyFPhWEktBX7KM3/aU5gtr9jQXVygBN'
    b'xejGnK6liactd/aFKkET3GFFo8sVisAFAlwY7r8EyIKAUCbytLov2ZA9Tc7TSIOFCFkXCQfg="}'
)


@pytest.fixture(params=[SECRET, ROTATED], ids=["first", "rotated"])
def keyring(request):
    return Keyring.from_secret(request.param)


def test_pseudonyms_stay_the_same(keyring):
    assert keyring.pseudonym(b"maya@example.org") == b"[PSN1:3ozy4nxuyf2vrwty4xakyxb2ft]"
    assert keyring.fingerprint == "ec88619c47f6bed9"


def test_template_hmacs_stay_the_same(keyring):
    action = build_action(OnMatch(template="{hmac(g0)}"), "rule", keyring)
    expected = b"353f44c723d12b7ff8cb8020c815ce3dc17d9b1fbc92d19f64449b73f91c81e1"
    assert action.rewrite(b"maya", None) == expected


@pytest.mark.parametrize(
    ("value", "stand_in"),
    [
        (b"maya@example.org", b"apqf@putqenk.example"),
        (b"4242 4242 4242 4242", b"4222 3199 5758 0358"),
        (b"Maya Lin-07", b"Gwlu Etn-31"),
        (b"192.0.2.1", b"241.247.65.94"),
        (b"1990-01-02", b"1946-12-29"),
        (b"DE89370400440532013000", b"DE29735121483339602398"),
        (b"00:1b:44:11:3a:b7", b"78:6a:63:60:6e:a1"),
    ],
)
def test_stand_ins_stay_the_same(keyring, value, stand_in):
    assert build_action("fake", "rule", keyring).rewrite(value, None) == stand_in


def test_an_encrypted_value_still_opens(keyring):
    assert decrypt(keyring, b"[ENC1:AcAFsZHopcUNT0Dy1K-6DtpBQcdIkmOj4VG52sTC5nMGHlY1QQ]") == b"maya"


def test_a_value_encrypted_after_rotation_still_opens():
    encrypted = b"[ENC1:AYpmBMw3vHIWlNByqHPdJ3dqqavLS-3JmpFPb9OSvhpj6aogmg]"
    assert decrypt(Keyring.from_secret(ROTATED), encrypted) == b"maya"


def test_a_dead_letter_still_opens(keyring):
    original = Original(b"k", b'{"a":\xff', [("h", b"1"), ("h", None)], 1700000000000)
    expected = DeadLetter("main", "broken JSON", "logs", 3, 42, original)
    assert open_dead_letter(keyring, DEAD_LETTER) == expected
