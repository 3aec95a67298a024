"""The one secret, and the key that each use derives from it.

A rotated secret is still one value: it packs the earlier keys with the new one, under a checksum.
So there is no list whose order could be got wrong, and no second variable to forget.
"""

import hashlib
import hmac
import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV

from stream_sds.errors import ConfigError, UserError

SECRET_VARIABLE = "STREAM_SDS_SECRET"
SECRET_FILE_VARIABLE = "STREAM_SDS_SECRET_FILE"
MIN_SECRET_CHARACTERS = 32
HOW_TO_MAKE_A_SECRET = (
    f'Make one with: export {SECRET_VARIABLE}="$(stream-sds secret new)", or put it in a file '
    f"named by {SECRET_FILE_VARIABLE}. Keep a copy: nothing sealed under it opens without it."
)

_ROTATED_PREFIX = "sds-rotated-1:"
_ROOT_BYTES = 32
_CHECKSUM_BYTES = 4
_SEAL_VERSION = b"\x01"
_HEADER_BYTES = 5  # the version and the key id
_NONCE_BYTES = 12
_TAG_BYTES = 16
SEAL_OVERHEAD_BYTES = _HEADER_BYTES + _NONCE_BYTES + _TAG_BYTES

# One letter per digest byte is as uniform as base32, and far cheaper: 26 letters hold 130 bits.
_PSEUDONYM_LETTERS = b"abcdefghijklmnopqrstuvwxyz234567" * 8
_PSEUDONYM_LENGTH = 26


class SealError(UserError):
    """A sealed value that does not open."""


class Keyring:
    """Root keys, oldest first. The oldest makes pseudonyms, the newest seals, and all open."""

    def __init__(self, roots: Sequence[bytes]) -> None:
        self._roots = tuple(roots)
        self._roots_by_header = {_header(root): root for root in self._roots}
        self._sealing_header = _header(self._roots[-1])
        self._ciphers: dict[tuple[bytes, str], AESGCMSIV] = {}
        self._pseudonym_mac = hmac.new(self.derive("pseudonym"), digestmod="sha256")

    def __reduce__(self) -> tuple[Any, ...]:
        return Keyring, (self._roots,)

    @classmethod
    def from_secret(cls, secret: str) -> "Keyring":
        secret = secret.strip()
        if "sds-rotated" in secret:
            return cls(_unpack(secret))
        if len(secret) < MIN_SECRET_CHARACTERS:
            raise UserError(
                f"The secret needs {MIN_SECRET_CHARACTERS} characters or more. "
                + HOW_TO_MAKE_A_SECRET
            )
        if sum(len(part) >= MIN_SECRET_CHARACTERS for part in re.split(r"[\s,]", secret)) > 1:
            raise UserError(
                "The secret looks like a list of secrets, but it must be one. To add a key, set "
                "the current secret alone and use what `stream-sds secret rotate` prints."
            )
        material = secret.encode("utf-8", "surrogateescape")
        return cls([hmac.digest(b"stream-sds root", material, "sha256")])

    @classmethod
    def from_environment(cls) -> "Keyring | None":
        secret, file = os.environ.get(SECRET_VARIABLE), os.environ.get(SECRET_FILE_VARIABLE)
        if secret and file:
            raise UserError(f"Set {SECRET_VARIABLE} or {SECRET_FILE_VARIABLE}, not both.")
        if file:
            return cls.from_secret(_read_secret(file))
        if not secret:
            return None
        # Read as UTF-8 whatever the locale, so that every machine derives the same keys.
        return cls.from_secret(os.fsencode(secret).decode("utf-8", "surrogateescape"))

    @classmethod
    def require(cls) -> "Keyring":
        keyring = cls.from_environment()
        if keyring is None:
            raise UserError(f"{SECRET_VARIABLE} is not set. {HOW_TO_MAKE_A_SECRET}")
        return keyring

    @classmethod
    def generate(cls) -> "Keyring":
        """A throw-away keyring, for runs whose output nobody will join or open."""
        return cls([secrets.token_bytes(_ROOT_BYTES)])

    @property
    def fingerprint(self) -> str:
        """Safe to publish. Two keyrings share it when they give the same pseudonyms."""
        return self.derive("fingerprint")[:8].hex()

    @property
    def key_ids(self) -> list[str]:
        """The ids that sealed values carry, oldest first."""
        return [header[1:].hex() for header in self._roots_by_header]

    def rotated_secret(self) -> str:
        """A secret that seals under a new key, and otherwise does all that this one does."""
        roots = b"".join(self._roots) + secrets.token_bytes(_ROOT_BYTES)
        return _ROTATED_PREFIX + (roots + _checksum(roots)).hex()

    def derive(self, purpose: str) -> bytes:
        """A 32-byte key that rotation does not change."""
        return hmac.digest(self._roots[0], b"derive " + purpose.encode(), "sha256")

    def pseudonym(self, data: bytes) -> bytes:
        """`[PSN1:...]`, the same for the same data."""
        mac = self._pseudonym_mac.copy()
        mac.update(data)
        return b"[PSN1:%b]" % mac.digest()[:_PSEUDONYM_LENGTH].translate(_PSEUDONYM_LETTERS)

    def seal(self, data: bytes, purpose: str) -> bytes:
        """Version, key id, nonce, ciphertext, tag."""
        header, nonce = self._sealing_header, os.urandom(_NONCE_BYTES)
        return header + nonce + self._cipher(header, purpose).encrypt(nonce, data, header)

    def open(self, sealed: bytes, purpose: str) -> bytes:
        header, rest = sealed[:_HEADER_BYTES], sealed[_HEADER_BYTES:]
        if len(sealed) < SEAL_OVERHEAD_BYTES or not header.startswith(_SEAL_VERSION):
            raise SealError("it is damaged, or a later release sealed it")
        if header not in self._roots_by_header:
            raise SealError(f"it was sealed under key {header[1:].hex()}, which this secret lacks")
        cipher = self._cipher(header, purpose)
        try:
            return cipher.decrypt(rest[:_NONCE_BYTES], rest[_NONCE_BYTES:], header)
        except InvalidTag:
            raise SealError("it was altered after it was sealed") from None

    def _cipher(self, header: bytes, purpose: str) -> AESGCMSIV:
        cipher = self._ciphers.get((header, purpose))
        if cipher is None:
            # A stream can outrun the 2**32 random nonces that plain GCM allows for one key.
            key = hmac.digest(self._roots_by_header[header], b"seal " + purpose.encode(), "sha256")
            cipher = self._ciphers[header, purpose] = AESGCMSIV(key)
        return cipher


def require_keyring(keyring: Keyring | None, user: str) -> Keyring:
    if keyring is None:
        raise ConfigError(
            f"{user} needs {SECRET_VARIABLE}, which is not set. {HOW_TO_MAKE_A_SECRET}"
        )
    return keyring


def new_secret() -> str:
    return secrets.token_hex(_ROOT_BYTES)


def _header(root: bytes) -> bytes:
    return (_SEAL_VERSION + hmac.digest(root, b"key id", "sha256"))[:_HEADER_BYTES]


def _checksum(roots: bytes) -> bytes:
    return hashlib.sha256(roots).digest()[:_CHECKSUM_BYTES]


def _unpack(secret: str) -> list[bytes]:
    found = re.fullmatch(_ROTATED_PREFIX + "((?:[0-9a-f]{64})+)([0-9a-f]{8})", secret)
    if not found or _checksum(roots := bytes.fromhex(found[1])).hex() != found[2]:
        raise UserError(
            "The rotated secret is damaged. Use exactly what `stream-sds secret rotate` printed, "
            "with nothing before or after it."
        )
    return [roots[start : start + _ROOT_BYTES] for start in range(0, len(roots), _ROOT_BYTES)]


def _read_secret(file: str) -> str:
    try:
        return Path(file).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"Cannot read {SECRET_FILE_VARIABLE} ({file}): {error.strerror}.") from None
    except UnicodeError:
        raise UserError(f"{SECRET_FILE_VARIABLE} ({file}) must hold UTF-8 text.") from None
