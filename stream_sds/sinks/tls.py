"""TLS for HTTP and TCP sinks."""

import socket
import ssl
from contextlib import suppress

from stream_sds.config.sinks import Tls
from stream_sds.errors import ConfigError

_RECORD_BYTES = 2**14


def tls_context(config: Tls) -> ssl.SSLContext:
    files = [config.ca_file]
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
        if config.certificate_file:
            files = [config.certificate_file, config.key_file]
            # Without a password, OpenSSL would ask the terminal for an encrypted key's.
            context.load_cert_chain(config.certificate_file, config.key_file, password="")
    except OSError as error:
        names = " and ".join(filter(None, files))
        raise ConfigError(f"cannot load {names} as unencrypted PEM: {error.strerror}") from None
    return context


class TlsSession:
    """TLS beside a plain socket, since an SSLSocket reports a reset as an orderly end."""

    def __init__(self, context: ssl.SSLContext, connection: socket.socket, host: str) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname=host)
        while True:
            with suppress(ssl.SSLWantReadError):
                self._tls.do_handshake()
                return
            connection.sendall(self._outgoing.read())
            if answer := connection.recv(_RECORD_BYTES):
                self._incoming.write(answer)
            else:
                self._incoming.write_eof()

    def seal(self, payload: bytes) -> bytes:
        """All that remains to be sent: the payload, and the notice that nothing follows."""
        self.check(b"")  # A greeting left unread would make `unwrap` fail.
        self._tls.write(payload)
        with suppress(ssl.SSLWantReadError):
            self._tls.unwrap()
        return self._outgoing.read()

    def check(self, answer: bytes) -> None:
        """Raise the peer's alert, such as that it wants a certificate. Its data is dropped."""
        self._incoming.write(answer)
        with suppress(ssl.SSLWantReadError, ssl.SSLZeroReturnError):
            while self._tls.read(_RECORD_BYTES):
                pass
