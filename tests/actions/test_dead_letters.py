import random

import pytest

from stream_sds.document import Records
from stream_sds.keyring import Keyring, SealError
from stream_sds.runtime.dead_letters import (
    MAX_DEAD_LETTER_BYTES,
    Original,
    open_dead_letter,
    seal_dead_letter,
)

KEYRING = Keyring.generate()
MIB = 2**20


def sealed(value, key=None, headers=None, reason="why", **limit):
    records = Records([value], [key], [headers], ["logs"], [3], [42], [7])
    return seal_dead_letter(KEYRING, "main", records, 0, reason, **limit)


@pytest.mark.parametrize("value", [b"\x00\xff\nmaya", b"", None])
def test_the_original_comes_back_whole_and_is_unreadable_meanwhile(value):
    headers = [("maya", b"maya"), ("maya", None)]
    letter = sealed(value, b"maya", headers)
    assert b"maya" not in letter
    assert b"\n" not in letter
    assert open_dead_letter(KEYRING, letter).original == Original(b"maya", value, headers, 7)


def test_the_original_is_compressed():
    assert len(sealed(b"a" * MIB)) < MIB // 50


def test_the_largest_kept_record_fits_the_stated_limit():
    noise = random.Random(0).randbytes
    letter = sealed(noise(16 * MIB), noise(MIB - 100), reason="\x01" * MIB)
    assert len(letter) <= MAX_DEAD_LETTER_BYTES
    assert len(open_dead_letter(KEYRING, letter).original.value) == 16 * MIB


@pytest.mark.parametrize(("size", "max_bytes"), [(16 * MIB + 1, 99 * MIB), (MIB, 1000)])
def test_a_record_too_large_for_us_or_the_topic_leaves_only_its_position(size, max_bytes):
    letter = open_dead_letter(KEYRING, sealed(bytes(size), max_bytes=max_bytes))
    assert (letter.topic, letter.partition, letter.offset, letter.original) == ("logs", 3, 42, None)


def test_another_secret_or_a_later_version_is_refused():
    with pytest.raises(SealError, match="this secret lacks"):
        open_dead_letter(Keyring.generate(), sealed(b"a"))
    with pytest.raises(SealError, match="later release"):
        open_dead_letter(KEYRING, sealed(b"a").replace(b'"dead_letter":1', b'"dead_letter":2'))
