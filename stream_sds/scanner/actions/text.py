"""Matched bytes as characters. A stray non-UTF-8 byte counts as one, and comes back as it was."""


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
