"""Masking part of a match, a code point at a time. A stray byte counts as one."""

from collections.abc import Callable

from stream_sds.config.actions import PartialRedact


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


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
    return _digit_positions if options.digits_only else None
