"""Unkeyed hashes, as lower-case hex."""

import hashlib
import zlib
from binascii import hexlify
from collections.abc import Callable

import farmhash

from stream_sds.config.actions import HashAlgorithm

_FAMILY_DEFAULTS = {"sha2": "sha256", "sha3": "sha3_256"}


def hasher(algorithm: HashAlgorithm) -> Callable[[bytes], bytes]:
    if algorithm == "farmhash":
        fingerprint = farmhash.fingerprint64
        return lambda text: b"%x" % fingerprint(text)  # Datadog does not pad it with zeros
    if algorithm == "crc32":
        return lambda text: b"%08x" % zlib.crc32(text)
    new = getattr(hashlib, _FAMILY_DEFAULTS.get(algorithm, algorithm))
    return lambda text: hexlify(new(text).digest())


def truncate(digest: bytes, length: int) -> bytes:
    """The left `length` digits, the right ones if it is negative, or all for 0."""
    return digest[:length] if length > 0 else digest[length:]
