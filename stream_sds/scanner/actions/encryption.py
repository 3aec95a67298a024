"""`[ENC1:...]`: a sealed value as text that needs no escaping."""

import base64
import binascii
import re

from stream_sds.keyring import Keyring, SealError

_PURPOSE = "encrypt"
ENCRYPTED = re.compile(rb"\[ENC1:[A-Za-z0-9_-]+\]")


def encrypt(keyring: Keyring, text: bytes) -> bytes:
    return b"[ENC1:%b]" % base64.urlsafe_b64encode(keyring.seal(text, _PURPOSE)).rstrip(b"=")


def decrypt(keyring: Keyring, encrypted: bytes) -> bytes:
    """The text behind a match of ENCRYPTED."""
    try:
        sealed = base64.urlsafe_b64decode(encrypted.removeprefix(b"[ENC1:")[:-1] + b"==")
    except binascii.Error:
        raise SealError("it is damaged") from None
    return keyring.open(sealed, _PURPOSE)
