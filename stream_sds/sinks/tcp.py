"""JSON lines over TCP, a connection for each commit.

TCP has no receipts, save one: a peer that closes with data unread resets the connection. So we
send, close our half, and take the peer's orderly close as proof that it has read everything.
"""

import errno
import fcntl
import socket
import ssl
import sys
import termios

from stream_sds.config.sinks import TcpSink, Tls
from stream_sds.errors import UnavailableError
from stream_sds.sinks.external import Destination, Parcel, Refusal
from stream_sds.sinks.json_lines import json_lines
from stream_sds.sinks.tls import TlsSession, tls_context

_ANSWER_BYTES = 2**16


class TcpDestination(Destination):
    def __init__(self, config: TcpSink) -> None:
        self._config = config
        tls = Tls() if config.tls is True else config.tls
        self._tls = None if tls is False else tls_context(tls)
        self._payload = b""
        self._transfer: _Transfer | None = None

    def load(self, parcels: list[Parcel]) -> list[Refusal]:
        self.close()
        lines = [line for parcel in parcels for line in json_lines(parcel.output)]
        self._payload = b"\n".join([*lines, b""])
        return []

    def advance(self, refusals: list[Refusal]) -> bool:
        if self._transfer is None:
            self._transfer = _Transfer(self._config, self._tls, self._payload)
        try:
            is_done = self._transfer.advance()
        except OSError:
            self.close()
            raise
        if is_done:
            self.close()
        return is_done

    def close(self) -> None:
        if self._transfer is not None:
            self._transfer.socket.close()
        self._transfer = None


class _Transfer:
    """One payload on one connection. After an OSError it is over; a slow peer does not end it."""

    def __init__(self, config: TcpSink, tls: ssl.SSLContext | None, payload: bytes) -> None:
        self.socket = socket.create_connection((config.host, config.port), config.timeout_seconds)
        try:
            # Keep-alive finds out about a peer that vanishes while we wait for its close.
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            if sys.platform == "linux":
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 30)
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 10)
            self._session = TlsSession(tls, self.socket, config.host) if tls else None
            self._unsent = memoryview(self._session.seal(payload) if self._session else payload)
        except OSError:
            self.socket.close()
            raise

    def advance(self) -> bool:
        try:
            if self._unsent:
                self._unsent = self._unsent[self.socket.send(self._unsent) :]
                if not self._unsent:
                    self.socket.shutdown(socket.SHUT_WR)
                return False
            answer = self.socket.recv(_ANSWER_BYTES)
        except TimeoutError as error:
            if error.errno is not None:  # The kernel's time-out, not ours: the peer is gone.
                raise
            stage = "read" if self._unsent else "closed the connection after"
            raise UnavailableError(f"the receiver has not {stage} the lines") from None
        if not answer:
            _require_acknowledged(self.socket)
        elif self._session:
            self._session.check(answer)
        return not answer


def _require_acknowledged(connection: socket.socket) -> None:
    """Tell the peer's receipt from a close that crossed our lines on the way."""
    unacknowledged_bytes = 0
    if sys.platform == "linux":
        answer = fcntl.ioctl(connection, termios.TIOCOUTQ, bytes(4))
        unacknowledged_bytes = int.from_bytes(answer, sys.byteorder)
    # Our own FIN counts as one byte.
    if unacknowledged_bytes > 1 or connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise OSError(errno.ECONNRESET, "the receiver closed before it had read the lines")
