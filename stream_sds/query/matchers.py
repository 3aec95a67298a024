"""What a term asks of one value."""

import ipaddress
import operator
import re
import socket
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

import msgspec

from stream_sds.document.projection import Cell, Textless
from stream_sds.errors import ConfigError
from stream_sds.patterns import compile_pattern, escape, matchable

Matcher = Callable[[Cell], bool]

# A longer exponent is past what Decimal holds.
_NUMBER = re.compile(
    r"[-+]?+(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,15})?|Infinity)"
)
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_find_words = re.compile(rf"[^\W{_UNSPACED}]+|[{_UNSPACED}]").findall
_WILDCARDS = {"*": ".*", "?": "."}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_IPV4_IN_IPV6 = 0xFFFF << 32


class OneOf(msgspec.Struct, frozen=True):
    """Equality. A JSON number is compared by value, so that 200.0 is 200; a string by its text."""

    cells: frozenset[Cell]
    numbers: frozenset[Decimal]

    @classmethod
    def of(cls, text: str, is_quoted: bool) -> "OneOf":
        number = _number(text)
        cells: set[Cell] = {text, Textless.NULL} if text == "null" and not is_quoted else {text}
        return cls(frozenset(cells), frozenset(() if number is None else (number,)))

    @classmethod
    def union(cls, matchers: Sequence["OneOf"]) -> "OneOf":
        return cls(
            frozenset(cell for matcher in matchers for cell in matcher.cells),
            frozenset(number for matcher in matchers for number in matcher.numbers),
        )

    def __call__(self, cell: Cell) -> bool:
        if type(cell) is not bytes:
            return cell in self.cells
        return (text := cell.decode()) in self.cells or _number(text) in self.numbers


def anything(cell: Cell) -> bool:
    return True


def regex(source: str) -> Matcher:
    contains = compile_pattern(source, allow_empty=True).regex.contains

    def matches(cell: Cell) -> bool:
        if isinstance(cell, str):
            return contains(matchable(cell.encode("utf-8", "surrogateescape")))
        return isinstance(cell, bytes) and contains(cell)

    return matches


def wildcard(characters: Sequence[str], ignore_case: bool) -> Matcher:
    """Each of `characters` is one character, with its backslash if it had one."""
    source = "".join(_WILDCARDS.get(character) or escape(character[-1]) for character in characters)
    return regex(rf"(?s{'i' * ignore_case})\A{source}\z")


def words(text: str) -> list[str]:
    return _find_words(text.casefold())


def phrase(wanted: Sequence[str]) -> Matcher:
    """These `words` in a row, whatever punctuation lies between them."""
    longest, spaced = max(wanted, key=len), f" {' '.join(wanted)} "
    return _on_text(
        lambda text: longest in text.casefold() and spaced in f" {' '.join(words(text))} "
    )


def bounded(bounds: Sequence[tuple[str, str]]) -> Matcher:
    """Within each bound, such as (">=", "500"): as numbers if all are numbers, else as text."""
    numbers = [number for _, bound in bounds if (number := _number(bound)) is not None]
    texts = [bound for _, bound in bounds]
    comparisons = [_COMPARISONS[sign] for sign, _ in bounds]
    is_numeric = len(numbers) == len(bounds)
    if (numbers[0] > numbers[-1]) if is_numeric else (texts[0] > texts[-1]):
        raise ConfigError("this range runs backwards. Put its lower end first.")
    limits: list[tuple[Any, Any]] = list(
        zip(comparisons, numbers if is_numeric else texts, strict=True)
    )

    def matches(text: str) -> bool:
        value = _number(text) if is_numeric else text
        return value is not None and all(compare(value, limit) for compare, limit in limits)

    return _on_text(matches)


def network(text: str) -> Matcher | None:
    """Addresses in the network, if `text` is one. ::ffff:10.0.0.1 is the same as 10.0.0.1."""
    try:
        block = ipaddress.ip_network(text, strict=False)
    except ValueError:
        return None
    first = int(block.network_address) + (_IPV4_IN_IPV6 if block.version == 4 else 0)
    end = first + block.num_addresses

    def matches(address: str) -> bool:
        ipv6 = address.partition("%")[0] if ":" in address else f"::ffff:{address}"
        try:
            return first <= int.from_bytes(socket.inet_pton(socket.AF_INET6, ipv6)) < end
        except (OSError, ValueError):
            return False

    return _on_text(matches)


def _on_text(matches: Callable[[str], bool]) -> Matcher:
    def matches_cell(cell: Cell) -> bool:
        if isinstance(cell, str):
            return matches(cell)
        return isinstance(cell, bytes) and matches(cell.decode())

    return matches_cell


def _number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None
