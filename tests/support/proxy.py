"""A loopback proxy in front of Kafka that can hold a chosen request or its answer, or cut links."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from enum import IntEnum

from tests.support.broker import TIMEOUT_S

HOST = "127.0.0.1"


class Request(IntEnum):
    """Kafka's keys for a transaction's requests, in the order that they are sent."""

    ADD_PARTITIONS = 24
    PRODUCE = 0
    ADD_OFFSETS = 25
    COMMIT_OFFSETS = 28
    END_TRANSACTION = 26


class Link:
    """One client's connection to one broker."""

    def __init__(self, client, broker, broker_port):
        self.client, self.broker, self.broker_port = client, broker, broker_port
        self.awaited = {}
        """Traps that wait for an answer, by the request's correlation id."""

    def cut_client(self):
        """The broker notices nothing, and can still be sent a request that is held."""
        _shut(self.client)

    def cut(self):
        _shut(self.client)
        _shut(self.broker)


class Trap:
    def __init__(self, key, at_answer):
        self.key, self.at_answer = key, at_answer
        self.link = self.request = None
        self.has_sprung, self.is_released = threading.Event(), threading.Event()

    def spring(self, link, request):
        if not self.has_sprung.is_set():
            self.link, self.request = link, request
            self.has_sprung.set()
            self.is_released.wait()


class Proxy:
    """It puts its own ports into the brokers' answers, so that clients never go around it."""

    def __init__(self, bootstrap):
        ports = [int(address.rpartition(":")[2]) for address in bootstrap.split(",")]
        self._servers = {port: socket.create_server((HOST, 0)) for port in ports}
        self._ports = {port: server.getsockname()[1] for port, server in self._servers.items()}
        self.bootstrap = ",".join(f"{HOST}:{port}" for port in self._ports.values())
        self._links = set()
        self._trap = None
        self._is_down = False

    def __enter__(self):
        for port, server in self._servers.items():
            _start(self._accept, server, port)
        return self

    def __exit__(self, *_):
        self._is_down = True
        for server in self._servers.values():
            _shut(server)
            server.close()
        self.cut_all()

    @contextmanager
    def holding(self, key, at_answer=False):
        """Wait for the next such request, and hold it, or its answer, until the block ends."""
        trap = self._trap = Trap(key, at_answer)
        try:
            assert trap.has_sprung.wait(TIMEOUT_S), f"no {key.name} request came"
            yield trap
        finally:
            trap.is_released.set()

    @contextmanager
    def down(self):
        self._is_down = True
        self.cut_all()
        try:
            yield
        finally:
            self._is_down = False

    def cut_all(self):
        for link in list(self._links):
            link.cut()

    def _accept(self, server, port):
        with suppress(OSError):
            while True:
                _start(self._serve, server.accept()[0], port)

    def _serve(self, client, port):
        with suppress(OSError), client, socket.create_connection((HOST, port)) as broker:
            for end in (client, broker):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = Link(client, broker, port)
            self._links.add(link)
            if not self._is_down:
                answers = _start(self._pass_answers, link)
                self._pass_requests(link)
                answers.join()
            self._links.discard(link)

    def _pass_requests(self, link):
        with suppress(OSError):
            for request in _frames(link.client):
                trap = self._trap
                if trap and trap.key == int.from_bytes(request[4:6]):
                    if trap.at_answer:
                        link.awaited[request[8:12]] = trap, request
                    else:
                        trap.spring(link, request)
                link.broker.sendall(request)
        # A broker drops what it has not yet read from a closed connection.
        time.sleep(0.2)
        link.cut()

    def _pass_answers(self, link):
        with suppress(OSError):
            for answer in _frames(link.broker):
                if awaited := link.awaited.pop(answer[4:8], None):
                    trap, request = awaited
                    trap.spring(link, request)
                for theirs, ours in self._ports.items():
                    answer = answer.replace(_address(theirs), _address(ours))
                link.client.sendall(answer)
        link.cut()


def _frames(connection):
    """Each whole message, its four bytes of length included."""
    with connection.makefile("rb") as stream:
        while len(head := stream.read(4)) == 4:
            body = stream.read(size := int.from_bytes(head))
            if len(body) == size:
                yield head + body


def _address(port):
    return HOST.encode() + port.to_bytes(4)


def _start(target, *arguments):
    thread = threading.Thread(target=target, args=arguments, daemon=True)
    thread.start()
    return thread


def _shut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
