import ssl
import threading

import pytest

from stream_sds.errors import ConfigError
from tests.support.broker import wait_until
from tests.support.receivers import HOST, TcpReceiver, self_signed
from tests.support.sinks import TIMEOUT_S, batch, deliver, events

LARGE = [b'{"id":%d,"text":"%b"}' % (number, b"x" * 2**20) for number in range(12)]


@pytest.fixture(params=["plain", "tls"])
def connect(request, sink_of, tmp_path):
    """Gives a receiver that is not yet listening, and a sink that leads to it."""
    pem, context = self_signed(tmp_path) if request.param == "tls" else (None, None)

    def connect(*scripts, **options):
        server = TcpReceiver(*scripts, tls=context)
        tls = {"ca_file": pem} if pem else False
        return server, sink_of(tcp={"host": HOST, "port": server.port, "tls": tls, **options})

    return connect


def test_a_flush_ends_only_when_the_receiver_has_every_line(connect):
    server, sink = connect()
    with server:
        deliver(sink, [b"one\ntwo", *LARGE])
        assert server.lines == [b'{"message":"one\\ntwo"}', *LARGE]
        deliver(sink, events([1]))
        assert server.lines[13:] == events([1])


def test_records_wait_for_a_receiver_that_is_down(connect):
    server, sink = connect()
    sink.write(*batch(events([1])))
    assert wait_until(lambda: sink.flush(0) or sink.outage) == "Connection refused"
    with server:
        assert sink.flush(TIMEOUT_S) == []
    assert (server.lines, sink.outage) == (events([1]), None)


@pytest.mark.parametrize("read_bytes", [0, 5])
def test_lines_that_a_dying_receiver_left_unread_are_sent_again(connect, read_bytes):
    def die(connection):
        connection.recv(read_bytes)
        connection.close()

    server, sink = connect(die)
    with server:
        deliver(sink, events(range(5000)))
    assert server.lines == events(range(5000))


@pytest.mark.parametrize("values", [events([1]), LARGE], ids=["small", "large"])
def test_a_slow_receiver_gets_no_line_twice(connect, values):
    release = threading.Event()
    server, sink = connect(
        lambda connection: release.wait(TIMEOUT_S) and server.read_lines(connection),
        timeout_seconds=0.3,
    )
    with server:
        sink.write(*batch(values))
        wait_until(lambda: sink.flush(0) is None and "receiver has not" in (sink.outage or ""))
        release.set()
        assert sink.flush(TIMEOUT_S) == []
    assert server.lines == values


def test_a_receiver_that_answers_is_not_a_fault(connect):
    server, sink = connect(
        lambda connection: (connection.sendall(b"hello\n"), server.read_lines(connection))
    )
    with server:
        deliver(sink, events([1]))
    assert server.lines == events([1])


def test_tls_checks_both_ends(sink_of, tmp_path):
    pem, context = self_signed(tmp_path)
    context.verify_mode = ssl.CERT_REQUIRED
    with TcpReceiver(tls=context) as server:
        address = {"host": HOST, "port": server.port}
        for tls in (True, {"ca_file": pem}):
            refused = sink_of(tcp={**address, "tls": tls})
            refused.write(*batch(events([1])))
            assert wait_until(lambda sink=refused: sink.flush(0) is None and sink.outage)
        known = {"ca_file": pem, "certificate_file": pem}
        deliver(sink_of(tcp={**address, "tls": known}), events([2]))
    assert server.lines == events([2])


def test_a_missing_certificate_file_is_named(sink_of):
    with pytest.raises(ConfigError, match=r"tcp: cannot load absent\.pem"):
        sink_of(tcp={"host": HOST, "port": 1, "tls": {"ca_file": "absent.pem"}})
