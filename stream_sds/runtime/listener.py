"""Serves /metrics, /healthz and /readyz from threads of the supervisor's process."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

import structlog
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from stream_sds.errors import UserError
from stream_sds.logs import describe_crash
from stream_sds.runtime.metrics import Metrics
from stream_sds.runtime.status import Status

DEFAULT_PORT = 9464
_ANY_PORT = 0

_log = structlog.get_logger()


@contextmanager
def listening(status: Status, host: str, port: int | None) -> Iterator[None]:
    """Without a port: the default one, or any free one when another instance has that."""
    with _bind(status, host, port) as server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        _log.info("listening", host=host, port=server.server_address[1])
        try:
            yield
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def __init__(self, status: Status, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), partial(_Handler, status))

    def handle_error(self, *_: Any) -> None:
        error = sys.exception()
        # A client that hangs up early is no news.
        if error and not isinstance(error, OSError):
            _log.error("a request failed", **describe_crash(error))


class _Handler(BaseHTTPRequestHandler):
    timeout = 10

    def __init__(self, status: Status, *connection: Any) -> None:
        self._status = status
        super().__init__(*connection)

    def do_GET(self) -> None:
        probes = {"/healthz": self._status.why_unhealthy, "/readyz": self._status.why_unready}
        path = self.path.partition("?")[0]
        if path == "/metrics":
            body = generate_latest(Metrics(self._status))
            self._answer(HTTPStatus.OK, body, CONTENT_TYPE_PLAIN_0_0_4)
        elif path not in probes:
            self._answer(HTTPStatus.NOT_FOUND, b"try /metrics, /healthz or /readyz\n")
        elif problem := probes[path]():
            self._answer(HTTPStatus.SERVICE_UNAVAILABLE, f"{problem}\n".encode())
        else:
            self._answer(HTTPStatus.OK, b"ok\n")

    def log_message(self, *_: Any) -> None:
        """Probes would drown the log."""

    def _answer(self, code: HTTPStatus, body: bytes, content_type: str = "text/plain") -> None:
        self.send_response(code)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _bind(status: Status, host: str, port: int | None) -> _Server:
    wanted = DEFAULT_PORT if port is None else port
    try:
        return _Server(status, host, wanted)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _bind(status, host, _ANY_PORT)
        raise UserError(
            f"Cannot listen on {host} port {wanted}: {error.strerror}. "
            "Change --metrics-host or --metrics-port."
        ) from None
