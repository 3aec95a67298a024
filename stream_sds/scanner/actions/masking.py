"""Masking part of a match, a code point at a time."""

from collections.abc import Callable

from stream_sds.config.actions import PartialRedact
from stream_sds.errors import located
from stream_sds.patterns import compile_pattern, matchable
from stream_sds.scanner.actions.text import decode, encode


def partial_masker(options: PartialRedact) -> Callable[[bytes], bytes]:
    mask = options.mask_character
    select = _selector(options)

    def mask_span(text: bytes) -> bytes:
        characters = decode(text)
        start, end = _masked_span(options, len(characters))
        return encode(characters[:start] + mask * (end - start) + characters[end:])

    if select is None:
        return mask_span

    def mask_selected(text: bytes) -> bytes:
        characters = list(decode(text))
        # With nothing selected the match would pass as it is, so all of it is masked.
        positions = select(text)
        if not positions:
            return encode(mask * len(characters))
        start, end = _masked_span(options, len(positions))
        for position in positions[start:end]:
            characters[position] = mask
        return encode("".join(characters))

    return mask_selected


def _masked_span(options: PartialRedact, size: int) -> tuple[int, int]:
    if options.characters is None:
        start, end = options.keep_first, size - options.keep_last
        return (start, end) if start < end else (0, size)
    count = min(options.characters, size)
    return (0, count) if options.direction == "first" else (size - count, size)


def _digit_positions(text: bytes) -> list[int]:
    return [position for position, character in enumerate(decode(text)) if character.isdigit()]


def _selector(options: PartialRedact) -> Callable[[bytes], list[int]] | None:
    """Finds the positions of the characters that count."""
    if options.mask_pattern is None:
        return _digit_positions if options.digits_only else None
    with located("mask_pattern"):
        regex = compile_pattern(options.mask_pattern).regex

    def matched_positions(text: bytes) -> list[int]:
        positions: list[int] = []
        offset = position = 0
        for found in regex.finditer(matchable(text)):
            start, end = found.span()
            first = position + len(decode(text[offset:start]))
            offset, position = end, first + len(decode(text[start:end]))
            positions += range(first, position)
        return positions

    return matched_positions
