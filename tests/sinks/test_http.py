import threading
import time
from email.utils import formatdate

import pytest
from structlog.testing import capture_logs

from tests.support.broker import wait_until
from tests.support.receivers import HttpReceiver, self_signed
from tests.support.sinks import TIMEOUT_S, batch, deliver, events


def in_turn(*answers):
    remaining = iter(answers)
    return lambda request: next(remaining, 200)


@pytest.mark.parametrize("compression", ["none", "gzip"])
def test_records_arrive_in_order_in_requests_of_limited_size(sink_of, compression):
    values = [*events(range(10, 15)), b'{"long":"%b"}' % (b"x" * 40), *events([15])]
    with HttpReceiver() as server:
        options = {"headers": {"X-Key": "k\n"}, "compression": compression, "max_request_bytes": 30}
        assert deliver(sink_of(http={"url": server.url, **options}), values) == []
    assert server.lines == values
    assert [request.body.count(b"\n") for request in server.requests] == [3, 2, 1, 1]
    assert server.requests[0].headers["X-Key"] == "k"
    assert server.requests[0].headers["Content-Type"] == "application/x-ndjson"


@pytest.mark.parametrize("status", [302, 401, 403, 404, 408, 429, 500, 503])
def test_a_failed_request_alone_is_repeated(sink_of, status):
    with HttpReceiver(in_turn(200, (status, {"Location": "/elsewhere"}))) as server:
        sink = sink_of(http={"url": server.url, "max_request_bytes": 1})
        assert deliver(sink, events(range(3))) == []
    assert server.lines == events(range(3))
    assert [request.path for request in server.requests] == 4 * ["/ingest"]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured_even_after_a_rewind(sink_of, as_date):
    not_before = int(time.time()) + 2 if as_date else time.time() + 1
    header = formatdate(not_before, usegmt=True) if as_date else "1"
    with HttpReceiver(in_turn((429, {"Retry-After": header}))) as server:
        sink = sink_of(http={"url": server.url})
        sink.write(*batch(events([1])))
        sink.flush(0)
        wait_until(lambda: server.requests)
        sink.discard()
        deliver(sink, events([1]))
    assert server.requests[1].time >= not_before - 0.01


def test_an_unreadable_retry_after_is_an_ordinary_failure(sink_of):
    with HttpReceiver(in_turn((503, {"Retry-After": "soon"}))) as server:
        deliver(sink_of(http={"url": server.url}), events([1]))
    assert server.lines == events([1])


@pytest.mark.parametrize("status", [400, 413, 422])
def test_only_the_records_that_the_server_refuses_are_set_aside(sink_of, status):
    with HttpReceiver(lambda request: status if b"7}" in request.body else 200) as server:
        sink = sink_of(http={"url": server.url})
        sink.write(*batch(events(range(10))))
        refusals = deliver(sink, events(range(10, 20)), 10)
    assert [one.records.offsets[one.row] for one in refusals] == [7, 17]
    assert refusals[0].reason == f"{sink.name} refused the record with status {status}"
    assert server.lines == events(number for number in range(20) if number % 10 != 7)


def test_an_outage_is_logged_without_secrets_or_events(sink_of):
    server = HttpReceiver(in_turn(401))
    config = {"url": f"{server.url}?key=s3cret", "headers": {"Authorization": "Bearer s3cret"}}
    with capture_logs() as logs:
        sink = sink_of(http=config)
        sink.write(*batch([b"s3cret"]))
        wait_until(lambda: sink.flush(0) is None and sink.outage)
        with server:
            assert sink.flush(TIMEOUT_S) == []
    reasons = [log.get("reason") for log in logs]
    assert reasons == ["Connection refused", "the server answered 401", None]
    assert "s3cret" not in repr(logs)


def test_a_server_that_hangs_blocks_neither_flush_nor_close(sink_of):
    release = threading.Event()
    with HttpReceiver(lambda request: release.wait(TIMEOUT_S) and 200) as server:
        sink = sink_of(http={"url": server.url})
        sink.write(*batch(events([1])))
        wait_until(lambda: sink.flush(0) is None and server.requests)
        assert not sink.close(0.01)
        release.set()


def test_https_needs_a_certificate_that_is_trusted(sink_of, tmp_path):
    pem, context = self_signed(tmp_path)
    with HttpReceiver(tls=context) as server:
        wary = sink_of(http={"url": server.url})
        wary.write(*batch(events([1])))
        assert "certificate verify failed" in wait_until(lambda: wary.flush(0) or wary.outage)
        deliver(sink_of(http={"url": server.url, "tls": {"ca_file": pem}}), events([2]))
    assert server.lines == events([2])
