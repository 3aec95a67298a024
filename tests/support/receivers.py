"""Real HTTP and TCP servers on loopback, for sinks to deliver to."""

import gzip
import socketserver
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from tests.support.certificates import issue_certificate

HOST = "127.0.0.1"


class Receiver(socketserver.ThreadingTCPServer):
    """Holds its port from the start, but refuses connections outside a `with` block."""

    daemon_threads = True

    def __init__(self, handler, tls=None):
        super().__init__((HOST, 0), handler, bind_and_activate=False)
        self.server_bind()
        self.port = self.server_address[1]
        self.lines = []
        self._tls = tls

    def __enter__(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def get_request(self):
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, True) if self._tls else connection, address


class TcpReceiver(Receiver):
    """`scripts` handle the first connections, one each, in place of reading to the end."""

    def __init__(self, *scripts, tls=None):
        super().__init__(_TcpHandler, tls)
        self.scripts = list(scripts)

    def read_lines(self, connection):
        with connection.makefile("rb") as stream:
            self.lines += [line.removesuffix(b"\n") for line in stream]


class _TcpHandler(socketserver.BaseRequestHandler):
    def handle(self):
        server = self.server
        (server.scripts.pop(0) if server.scripts else server.read_lines)(self.request)


class HttpReceiver(Receiver):
    """`answer(request)` gives a status, or a status and headers."""

    def __init__(self, answer=lambda request: 200, tls=None):
        super().__init__(_HttpHandler, tls)
        self.answer = answer
        self.requests = []
        self.url = f"{'https' if tls else 'http'}://{HOST}:{self.port}/ingest"


class _HttpHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        request = SimpleNamespace(path=self.path, headers=self.headers, body=body, time=time.time())
        self.server.requests.append(request)
        answer = self.server.answer(request)
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status == 200:
            self.server.lines += body.splitlines()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)  # Real servers quote what they refuse.

    def log_message(self, *_):
        pass


def self_signed(folder):
    """A PEM file with a loopback certificate and its key, and a server context that uses it."""
    issue_certificate(folder, "receiver")
    file = folder / "receiver.key"
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=file)
    context.load_cert_chain(file)
    return str(file), context
