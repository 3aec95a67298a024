"""The part of Schema Registry's REST API that serializers use, on a loopback port."""

import json
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


def record_of(name="Row", /, **types):
    fields = [{"name": field, "type": kind} for field, kind in types.items()]
    return {"type": "record", "name": name, "fields": fields}


class RegistryServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.entries = []
        self.failing_status = None
        self.requests = 0

    def register(self, subject, schema):
        versions = [entry for entry in self.entries if entry["subject"] == subject]
        for entry in versions:
            if entry["schema"] == schema["schema"]:
                return entry
        number = len(self.entries) + 1
        place = {"subject": subject, "version": len(versions) + 1}
        self.entries.append({**schema, **place, "id": number, "guid": str(uuid.UUID(int=number))})
        return self.entries[-1]

    def find(self, **wanted):
        for entry in self.entries:
            if all(str(entry[name]) == value for name, value in wanted.items()):
                return entry
        return None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        match self._parts():
            case ["schemas", "ids", number]:
                self._answer(self.server.find(id=number))
            case ["schemas", "guids", guid]:
                self._answer(self.server.find(guid=guid))
            case ["subjects", subject, "versions", version]:
                self._answer(self.server.find(subject=subject, version=version))
            case _:
                self._send(404, {"error_code": 404, "message": "HTTP 404 Not Found"})

    def do_POST(self):
        schema = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._answer(self.server.register(self._parts()[1], schema))

    def log_message(self, *_):
        pass

    def _parts(self):
        self.server.requests += 1
        return [unquote(part) for part in urlsplit(self.path).path.split("/")[1:]]

    def _answer(self, entry):
        if status := self.server.failing_status:
            self._send(status, {"error_code": status, "message": "failing"})
        elif entry is None:
            self._send(404, {"error_code": 40403, "message": "Schema not found"})
        else:
            self._send(200, entry)

    def _send(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


@contextmanager
def running_registry():
    with RegistryServer() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
