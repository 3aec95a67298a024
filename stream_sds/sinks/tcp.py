"""JSON lines over TCP, a connection for each commit.

TCP has no receipts, save one: a peer that closes with data unread resets the connection. So we
send, close our half, and take the peer's orderly close as proof that it has read everything.
"""

import fcntl
import socket
import ssl
import sys
import termios
from contextlib import suppress

from stream_sds.config.sinks import TcpSink, Tls
from stream_sds.errors import UnavailableError
from stream_sds.sinks.external import Destination, Parcel, Refusal
from stream_sds.sinks.json_lines import json_lines
from stream_sds.sinks.tls import tls_context

_PIECE_BYTES = 2**18


class TcpDestination(Destination):
    def __init__(self, config: TcpSink) -> None:
        self._config = config
        tls = Tls() if config.tls is True else config.tls
        self._tls = None if tls is False else tls_context(tls)
        self._socket: socket.socket | None = None
        self._payload = memoryview(b"")
        self._sent_bytes = 0
        self._has_ended = False

    def load(self, parcels: list[Parcel]) -> list[Refusal]:
        self.close()
        lines = [line for parcel in parcels for line in json_lines(parcel.output)]
        self._payload = memoryview(b"\n".join([*lines, b""]))
        return []

    def advance(self, refusals: list[Refusal]) -> bool:
        connection = self._socket or self._connect()
        try:
            if piece := self._payload[self._sent_bytes : self._sent_bytes + _PIECE_BYTES]:
                self._sent_bytes += connection.send(piece)
                return False
            if not self._is_closed_by_peer(connection):
                return False
            _require_acknowledged(connection)
        except TimeoutError:
            # The connection stays: starting over would send a slow peer the same lines again.
            stage = "closed the connection after" if self._has_ended else "read"
            raise UnavailableError(f"the receiver has not {stage} the lines") from None
        except Exception:
            self.close()
            raise
        self.close()
        return True

    def close(self) -> None:
        if self._socket is not None:
            self._socket.close()
        self._socket, self._sent_bytes, self._has_ended = None, 0, False

    def _connect(self) -> socket.socket:
        host, port = self._config.host, self._config.port
        connection = socket.create_connection((host, port), self._config.timeout_seconds)
        # Keep-alive finds out about a peer that vanishes while we wait for its close.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if sys.platform == "linux":
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 30)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 10)
        if self._tls is not None:
            connection = self._tls.wrap_socket(connection, server_hostname=host)
        self._socket = connection
        return connection

    def _is_closed_by_peer(self, connection: socket.socket) -> bool:
        if not self._has_ended:
            self._has_ended = True
            if isinstance(connection, ssl.SSLSocket):
                # Without blocking, this sends close_notify and leaves the answer to `recv`.
                connection.setblocking(False)
                with suppress(ssl.SSLWantReadError):
                    connection.unwrap()
                connection.settimeout(self._config.timeout_seconds)
            else:
                connection.shutdown(socket.SHUT_WR)
        try:
            return not connection.recv(_PIECE_BYTES)
        except ssl.SSLZeroReturnError:
            return True


def _require_acknowledged(connection: socket.socket) -> None:
    """Tell the peer's receipt from a close that crossed our lines on the way."""
    unacknowledged_bytes = 0
    if sys.platform == "linux":
        answer = fcntl.ioctl(connection, termios.TIOCOUTQ, bytes(4))
        unacknowledged_bytes = int.from_bytes(answer, sys.byteorder)
    # Our own FIN counts as one byte.
    if unacknowledged_bytes > 1 or connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise UnavailableError("the receiver closed the connection before it had read the lines")
