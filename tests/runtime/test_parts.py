import socket
import threading

import pytest

from stream_sds.config.load import parse_config
from stream_sds.document import Records
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.breaker import Breaker
from stream_sds.runtime.messages import sort_messages
from stream_sds.runtime.spares import Pool, serve
from stream_sds.sinks.topic import TopicSink
from tests.support.broker import wait_until

PINS = "policies: {p: {processors: [{scan: {rules: [{name: pin, pattern: {regex: 'PIN\\d'}}]}}]}}"


@pytest.fixture
def pipelines():
    return {"p": Pipeline.for_policy(parse_config(PINS), "p", None)}


def test_a_free_spare_takes_a_batch_and_the_consumer_the_next(pipelines, tmp_path_factory):
    address, done = tmp_path_factory.mktemp("s") / "s", threading.Event()
    spare = threading.Thread(target=serve, args=(address, pipelines, lambda: not done.is_set()))
    spare.start()
    try:
        pool, other_pool = Pool(pipelines, [address]), Pool(pipelines, [address])
        records = Records.of([b"PIN1"])
        handed = wait_until(lambda: (t := pool.submit("p", records)).outcome is None and t)
        kept = other_pool.submit("p", records).outcome
        pool.finish()
    finally:
        done.set()
        spare.join()
    assert kept.matches == {"pin": 1}
    assert handed.outcome == kept


@pytest.mark.parametrize("answer", [b"", b"\x80\x05\x95\xff"])
def test_a_spare_that_dies_mid_batch_costs_no_record(pipelines, tmp_path_factory, answer):
    address = tmp_path_factory.mktemp("s") / "s"
    with socket.create_server(str(address), family=socket.AF_UNIX) as server:
        pool = Pool(pipelines, [address])
        task = pool.submit("p", Records.of([b"PIN1"]))
        assert task.outcome is None
        with server.accept()[0] as link:
            link.recv(2**16)
            link.sendall(answer)
    pool.finish()
    assert task.outcome.matches == {"pin": 1}


def test_a_full_producer_queue_delays_records_and_drops_none(broker):
    topic, values = broker.topic(), [b"%d" % number for number in range(100)]
    producer = broker.producer(**{"queue.buffering.max.messages": 7})
    nothing, zeros = [None] * 100, [0] * 100
    TopicSink(topic, 1, 1000).produce(producer, values, nothing, zeros, zeros, nothing)
    producer.flush()
    assert broker.values(topic) == values


def test_messages_of_mixed_topics_keep_their_order(broker):
    topics = broker.topic(), broker.topic()
    for topic in topics:
        broker.produce(topic, [b"1", None, b"3"])
    mixed = [message for pair in zip(*map(broker.read, topics), strict=True) for message in pair]
    for topic, arrival in sort_messages(mixed).items():
        assert arrival.records.values == [b"1", None, b"3"]
        assert arrival.next_offsets == {(topic, 0): 3}


def test_the_breaker_needs_a_full_window_of_nearly_all_failures():
    breaker = Breaker(200)
    assert not breaker.would_trip(199, 199)
    assert not breaker.would_trip(2000, 1800)
    assert breaker.would_trip(2000, 1950)
    breaker.note(150, dict.fromkeys(range(150), "bad"))
    assert breaker.would_trip(50, 50)
    breaker.note(100, {})
    assert not breaker.would_trip(50, 50)
    assert not Breaker(0).would_trip(2000, 2000)
