"""General check digit schemes. Each skips what is not in its alphabet, such as separators."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from string import ascii_uppercase as LETTERS
from string import digits as DIGITS


def all_but(alphabet: str) -> bytes:
    """The bytes that `bytes.translate` must delete to leave only `alphabet`."""
    return bytes(set(range(256)) - set(alphabet.encode()))


NON_DIGITS = all_but(DIGITS)
NON_ALPHANUMERICS = all_but(DIGITS + LETTERS)
DIGIT_VALUES = bytes.maketrans(DIGITS.encode(), bytes(range(10)))
_LUHN_DOUBLED = bytes.maketrans(bytes(range(10)), bytes((0, 2, 4, 6, 8, 1, 3, 5, 7, 9)))


def luhn(match: bytes) -> bool:
    """By hand, because every card candidate meets it and python-stdnum is ten times slower."""
    values = match.translate(DIGIT_VALUES, NON_DIGITS)
    total = sum(values[::-2]) + sum(values[-2::-2].translate(_LUHN_DOUBLED))
    return total % 10 == 0 and values != b""


def _from_stdnum(module: str, alphabet: str, match: bytes) -> bool:
    number = match.upper().translate(None, all_but(alphabet)).decode()
    return bool(number and import_module(f"stdnum.{module}").is_valid(number))


def _iso7064_pure(modulus: int, radix: int, alphabet: str, match: bytes) -> bool:
    remainder = 0
    for character in match.upper().translate(None, all_but(alphabet)).decode():
        remainder = (remainder * radix + alphabet.index(character)) % modulus
    return remainder == 1


def _iso7064_27_26(match: bytes) -> bool:
    number = match.upper().translate(None, all_but(LETTERS)).decode()
    hybrid = import_module("stdnum.iso7064.mod_37_36")
    return bool(number and hybrid.is_valid(number, alphabet=LETTERS))


VALIDATORS: dict[str, Callable[[bytes], bool]] = {
    "luhn": luhn,
    "verhoeff": partial(_from_stdnum, "verhoeff", DIGITS),
    "iso7064-11-2": partial(_iso7064_pure, 11, 2, DIGITS + "X"),
    "iso7064-37-2": partial(_iso7064_pure, 37, 2, DIGITS + LETTERS + "*"),
    "iso7064-97-10": partial(_iso7064_pure, 97, 10, DIGITS),
    "iso7064-661-26": partial(_iso7064_pure, 661, 26, LETTERS),
    "iso7064-1271-36": partial(_iso7064_pure, 1271, 36, DIGITS + LETTERS),
    "iso7064-11-10": partial(_from_stdnum, "iso7064.mod_11_10", DIGITS),
    "iso7064-27-26": _iso7064_27_26,
    "iso7064-37-36": partial(_from_stdnum, "iso7064.mod_37_36", DIGITS + LETTERS),
}
