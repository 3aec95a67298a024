"""Bank accounts and crypto addresses."""

import re
from collections.abc import Callable
from functools import cache, partial, reduce
from hashlib import sha256
from string import ascii_uppercase

from stream_sds.scanner.validators.checksums import NON_ALPHANUMERICS

_IBAN_LENGTHS = range(15, 35)
_IBAN_LETTER_VALUES = {ord(letter): str(10 + at) for at, letter in enumerate(ascii_uppercase)}
_IBAN_CLASSES = {"n": "[0-9]", "a": "[A-Z]", "c": "[A-Z0-9]"}
_BITCOIN_BASE58 = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_RIPPLE_BASE58 = b"rpshnaf39wBUDNEGHJKLM4PQRST7VWXYZ2bcdeCg65jkm8oFqi1tuvAxyz"
_BASE58_ADDRESS_LENGTHS = range(25, 36)
_BECH32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
_BECH32_ADDRESS = re.compile(rb"([a-z]{1,10})1([%b]{11,80})" % _BECH32.encode())
_BECH32_REMAINDERS = (1, 0x2BC830A3)  # BIP 173, and BIP 350 for Taproot
_ETHEREUM_ADDRESS = re.compile(rb"(?:0[xX])?([0-9a-fA-F]{40})")
_MONERO_ADDRESS = re.compile(rb"[%b]{95}(?:[%b]{11})?" % (_BITCOIN_BASE58, _BITCOIN_BASE58))


def iban(match: bytes) -> bool:
    """Mod 97 and the country's format, but not the national check digits within."""
    number = match.upper().translate(None, NON_ALPHANUMERICS).decode()
    layout = _iban_layout(number[:2])
    return bool(layout and layout.fullmatch(number, 2)) and _iban_checksum(match)


def _iban_checksum(match: bytes) -> bool:
    number = match.upper().translate(None, NON_ALPHANUMERICS).decode()
    if len(number) not in _IBAN_LENGTHS:
        return False
    return int((number[4:] + number[:4]).translate(_IBAN_LETTER_VALUES)) % 97 == 1


@cache
def _iban_layout(country: str) -> re.Pattern[str] | None:
    from stdnum import numdb

    structure = numdb.get("iban").info(country)[0][1].get("bban") if country else None
    if structure is None:
        return None
    runs = re.findall(r"(\d+)!([nac])", "2!n" + structure)
    return re.compile("".join(f"{_IBAN_CLASSES[kind]}{{{count}}}" for count, kind in runs))


def _base58(text: bytes, alphabet: bytes) -> int:
    return reduce(lambda value, character: value * 58 + alphabet.index(character), text, 0)


def _base58check(alphabet: bytes, match: bytes) -> bool:
    if len(match) not in _BASE58_ADDRESS_LENGTHS or match.translate(None, alphabet):
        return False
    decoded = _base58(match, alphabet).to_bytes(26)[1:]
    return sha256(sha256(decoded[:-4]).digest()).digest()[:4] == decoded[-4:]


def _bech32(match: bytes) -> bool:
    """python-stdnum's own check knows only Bitcoin's prefix, and not Taproot."""
    from stdnum.bitcoin import bech32_checksum

    address = _BECH32_ADDRESS.fullmatch(match.lower())
    if address is None:
        return False
    prefix, data = address.groups()
    values = [*(byte >> 5 for byte in prefix), 0, *(byte & 31 for byte in prefix)]
    return bech32_checksum([*values, *map(_BECH32.index, data.decode())]) in _BECH32_REMAINDERS


def _bitcoin(match: bytes) -> bool:
    """Also right for the coins that took over Bitcoin's encodings, such as Litecoin."""
    return _base58check(_BITCOIN_BASE58, match) or _bech32(match)


def _keccak(data: bytes) -> bytes:
    from Crypto.Hash import keccak

    return keccak.new(data=data, digest_bits=256).digest()


def _ethereum(match: bytes) -> bool:
    """EIP-55 puts the checksum in the letters' case; an address in one case has none."""
    address = _ETHEREUM_ADDRESS.fullmatch(match)
    if address is None:
        return False
    digits = address[1].decode()
    if digits in (digits.lower(), digits.upper()):
        return True
    nibbles = _keccak(digits.lower().encode()).hex()
    return all(
        digit.isdigit() or digit.isupper() == (nibble >= "8")
        for digit, nibble in zip(digits, nibbles, strict=False)
    )


def _monero(match: bytes) -> bool:
    """Blocks of 11 characters hold 8 bytes each, and the last block 5."""
    if not _MONERO_ADDRESS.fullmatch(match):
        return False
    blocks = [match[start : start + 11] for start in range(0, len(match), 11)]
    decoded = b"".join(
        _base58(block, _BITCOIN_BASE58).to_bytes(9)[-8 if len(block) == 11 else -5 :]
        for block in blocks
    )
    return _keccak(decoded[:-4])[:4] == decoded[-4:]


VALIDATORS: dict[str, Callable[[bytes], bool]] = {
    "iban": iban,
    "iban-checksum": _iban_checksum,
    "bitcoin": _bitcoin,
    "ethereum": _ethereum,
    "monero": _monero,
    "ripple": partial(_base58check, _RIPPLE_BASE58),
}
