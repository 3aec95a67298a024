"""The functions that a template can call. Each builds its work once, from checked arguments."""

import base64
import hmac
import os
import string
from binascii import hexlify, unhexlify
from collections.abc import Callable
from functools import partial
from typing import get_args

from stream_sds.config.actions import HashAlgorithm, PartialRedact
from stream_sds.errors import RecordError
from stream_sds.scanner.actions.base import Surroundings
from stream_sds.scanner.actions.digests import hasher, truncate
from stream_sds.scanner.actions.encryption import encrypt
from stream_sds.scanner.actions.fake import faker
from stream_sds.scanner.actions.masking import partial_masker
from stream_sds.scanner.actions.template.arguments import MAX_LENGTH, Arguments, Evaluate
from stream_sds.scanner.actions.text import decode, encode
from stream_sds.scanner.validators import validator

UNKEYED_HASHES: tuple[HashAlgorithm, ...] = get_args(HashAlgorithm)

_ALPHANUMERICS = ((string.ascii_letters + string.digits).encode() * 5)[:256]
_DOUBLED_DIGITS = (0, 2, 4, 6, 8, 1, 3, 5, 7, 9)
_HMAC_ALGORITHMS = ("sha1", "sha224", "sha256", "sha384", "sha512", "sha3_256", "sha3_512")
_INPUT_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "utf-8": bytes,
    "hex": unhexlify,
    "base64": lambda text: base64.urlsafe_b64decode(text + b"=="),
    "binary": lambda text: text.decode().encode("latin-1"),
}
_OUTPUT_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "hex": hexlify,
    "base64": base64.b64encode,
}


def _applied(value: Evaluate, function: Callable[[bytes], bytes]) -> Evaluate:
    return lambda text, around: function(value(text, around))


def _hash(algorithm: HashAlgorithm, arguments: Arguments) -> Evaluate:
    value, digest = arguments.hidden(), hasher(algorithm)
    if not arguments:
        return _applied(value, digest)
    length = arguments.length(0, least=-MAX_LENGTH)
    encoding = arguments.choice("utf-8", _INPUT_ENCODINGS)
    read = _INPUT_ENCODINGS[encoding]

    def evaluate(text: bytes, around: Surroundings | None) -> bytes:
        try:
            data = read(value(text, around))
        except ValueError:
            raise RecordError(f"{algorithm}() in a template got no valid {encoding}") from None
        return truncate(digest(data), length(text, around))

    return evaluate


def _hmac(arguments: Arguments) -> Evaluate:
    value, key = arguments.hidden(), arguments.keyring.derive("hmac")
    keyed = hmac.new(key, digestmod=arguments.choice("sha256", _HMAC_ALGORITHMS))
    write = _OUTPUT_ENCODINGS[arguments.choice("hex", _OUTPUT_ENCODINGS)]

    def sign(data: bytes) -> bytes:
        mac = keyed.copy()
        mac.update(data)
        return write(mac.digest())

    return _applied(value, sign)


def _masker(arguments: Arguments, digits_only: bool) -> Callable[[bytes], bytes]:
    kept = arguments.integer(-4)
    options = PartialRedact(
        keep_first=max(kept, 0),
        keep_last=max(-kept, 0),
        mask_character=arguments.character("X"),
        digits_only=digits_only,
    )
    return partial_masker(options)


def _mask_if_luhn(arguments: Arguments) -> Evaluate:
    value, mask, valid = arguments.shown(), _masker(arguments, digits_only=True), validator("luhn")
    return _applied(value, lambda data: mask(data) if valid(data) else data)


def _is_luhn(arguments: Arguments) -> Evaluate:
    valid = validator("luhn")
    return _applied(arguments.hidden(), lambda data: b"true" if valid(data) else b"false")


def _luhn_checksum(arguments: Arguments) -> Evaluate:
    value, modulus = arguments.hidden(), arguments.integer(10, least=0)

    def checksum(data: bytes) -> bytes:
        digits = [int(character) for character in decode(data)[::-1] if character.isdecimal()]
        total = sum(digits[::2]) + sum(_DOUBLED_DIGITS[digit] for digit in digits[1::2])
        return b"%d" % (total % modulus if modulus else total)

    return _applied(value, checksum)


def _random(arguments: Arguments) -> Evaluate:
    length = arguments.length(4)
    return lambda text, around: os.urandom(length(text, around)).translate(_ALPHANUMERICS)


def _repeat(arguments: Arguments) -> Evaluate:
    length, character = arguments.length(4), encode(arguments.character("X"))
    return lambda text, around: character * length(text, around)


def _slice(arguments: Arguments) -> Evaluate:
    value, start = arguments.shown(), arguments.integer(0)
    end = arguments.integer(0) if arguments else None
    return _applied(value, lambda data: encode(decode(data)[start:end]))


def _if(arguments: Arguments) -> Evaluate:
    condition, then, otherwise = arguments.hidden(), arguments.shown(), arguments.shown()

    def evaluate(text: bytes, around: Surroundings | None) -> bytes:
        chosen = otherwise if condition(text, around) in (b"", b"false") else then
        return chosen(text, around)

    return evaluate


def concatenate(values: list[Evaluate]) -> Evaluate:
    if len(values) == 1:
        return values[0]
    return lambda text, around: b"".join([value(text, around) for value in values])


FUNCTIONS: dict[str, Callable[[Arguments], Evaluate]] = {
    **{algorithm: partial(_hash, algorithm) for algorithm in UNKEYED_HASHES},
    "hmac": _hmac,
    "pseudonym": lambda given: _applied(given.hidden(), given.keyring.pseudonym),
    "encrypt": lambda given: _applied(given.hidden(), partial(encrypt, given.keyring)),
    "fake": lambda given: _applied(given.hidden(), faker(given.keyring)),
    "mask": lambda given: _applied(given.shown(), _masker(given, digits_only=False)),
    "cc": _mask_if_luhn,
    "imei": _mask_if_luhn,
    "luhn": _mask_if_luhn,
    "is_cc": _is_luhn,
    "is_imei": _is_luhn,
    "luhn_checksum": _luhn_checksum,
    "random": _random,
    "repeat": _repeat,
    "slice": _slice,
    "lower": lambda given: _applied(given.shown(), lambda data: encode(decode(data).lower())),
    "upper": lambda given: _applied(given.shown(), lambda data: encode(decode(data).upper())),
    "concat": lambda given: concatenate([given.shown() for _ in range(len(given))]),
    "if": _if,
}
