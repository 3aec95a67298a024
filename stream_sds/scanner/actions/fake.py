"""Stand-ins: made-up values of the same shape, the same for the same value and secret."""

import hashlib
import re
import string
from collections.abc import Callable
from datetime import date, timedelta

from stdnum import iban

from stream_sds.keyring import Keyring
from stream_sds.scanner.actions.text import decode, encode
from stream_sds.scanner.validators.checksums import luhn

Shape = Callable[[str, bytes], str]
"""Makes a stand-in from a value and noise: a random byte per character, and four at least."""

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_IPV4 = re.compile(r"(?:[0-9]{1,3}\.){3}[0-9]{1,3}")
_DATE = re.compile(r"[0-9]{4}-[01][0-9]-[0-3][0-9]")
_CARD = re.compile(r"(?:[0-9][ .-]?){11,18}[0-9]")
_IBAN = re.compile(r"[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]){11,30}")
_HEX = re.compile(r"[0-9a-f:-]{12,}|[0-9A-F:-]{12,}")
_SEPARATORS = frozenset(string.punctuation + string.whitespace)
_WITHOUT_SEPARATORS = str.maketrans("", "", "".join(_SEPARATORS))
_FIRST_DATE = date(1940, 1, 1)
_DAYS = 80 * 365


def faker(keyring: Keyring) -> Callable[[bytes], bytes]:
    # SHA-3 has no length extension, so a secret prefix makes it a keyed function.
    keyed = hashlib.shake_256(keyring.derive("fake"))

    def fake(text: bytes) -> bytes:
        value = decode(text)
        if _SEPARATORS.issuperset(value):
            return b"x" * len(value)
        shape = _shape_of(value)
        stream = keyed.copy()
        # A card or an account is the same one however it is spaced.
        spaced = shape is _card or shape is _iban
        stream.update(encode(value.translate(_WITHOUT_SEPARATORS)) if spaced else text)
        while (stand_in := shape(value, stream.digest(len(value) + 4))) == value:
            stream.update(b"again")
        return encode(stand_in)

    return fake


def _shape_of(value: str) -> Shape:
    if _EMAIL.fullmatch(value):
        return _email
    if _CARD.fullmatch(value) and luhn(value.encode()):
        return _card
    if _IPV4.fullmatch(value):
        return _ipv4
    if _DATE.fullmatch(value):
        return _date
    if _IBAN.fullmatch(value):
        return _iban
    return _hex if _HEX.fullmatch(value) else _scramble


def _scramble(value: str, noise: bytes, letters: str = string.ascii_lowercase) -> str:
    """A digit for a digit and a letter for anything else but a separator."""
    characters: list[str] = []
    for character, byte in zip(value, noise, strict=False):
        if character.isdigit():
            # A number that gained a leading zero would no longer read as one.
            first = not characters and character != "0"
            character = str(1 + byte % 9 if first else byte % 10)
        elif character not in _SEPARATORS:
            letter = letters[byte % len(letters)]
            character = letter.upper() if character.isupper() else letter
        characters.append(character)
    return "".join(characters)


def _hex(value: str, noise: bytes) -> str:
    return _scramble(value, noise, letters="abcdef")


def _email(value: str, noise: bytes) -> str:
    """Under the reserved top-level domain, so that no mail reaches a real person."""
    mailbox, _, domain = _scramble(value, noise).partition("@")
    return f"{mailbox}@{domain.rsplit('.', 1)[0]}.example"


def _ipv4(_value: str, noise: bytes) -> str:
    """In the reserved 240.0.0.0/4."""
    return f"{240 | noise[0]}.{noise[1]}.{noise[2]}.{noise[3]}"


def _date(_value: str, noise: bytes) -> str:
    return str(_FIRST_DATE + timedelta(int.from_bytes(noise[:4]) % _DAYS))


def _card(value: str, noise: bytes) -> str:
    """The first two digits stay, since they name the card's network."""
    digits = value.translate(_WITHOUT_SEPARATORS)
    body = digits[:2] + _scramble(digits, noise)[2:-1]
    check = next(digit for digit in string.digits if luhn((body + digit).encode()))
    return _spaced_like(value, body + check)


def _iban(value: str, noise: bytes) -> str:
    country, account = value[:2], _scramble(value.replace(" ", ""), noise)[4:]
    return _spaced_like(value, country + iban.calc_check_digits(f"{country}00{account}") + account)


def _spaced_like(value: str, compact: str) -> str:
    characters = iter(compact)
    return "".join(old if old in _SEPARATORS else next(characters) for old in value)
