import os
import signal
import socket

import psutil
import pytest

from stream_sds.config.root import Config
from stream_sds.errors import UserError
from stream_sds.runtime.listener import listening
from stream_sds.runtime.status import Status
from stream_sds.runtime.stop import Stop
from tests.support.probes import Listener
from tests.support.scenario import Scenario
from tests.support.service import Service, dead_letter_topic, pipeline, service_config

RECORDS = 2000


def ready(service):
    listener = Listener.of(service)
    service.wait_until(lambda: listener.status("/readyz") == 200, "readiness")
    return listener


def test_metrics_sum_over_the_workers_and_agree_with_the_topics(broker, tmp_path):
    scenario = Scenario(broker, workers=2)
    clean, billing, dropped = scenario.sinks
    with Service(tmp_path, scenario.config) as service:
        listener = ready(service)
        events = list(scenario.events(RECORDS))
        scenario.feed(events)
        service.wait_until(lambda: listener.total("records_in_total") == RECORDS, "the records")

        total = listener.total
        assert total("bytes_in_total", pipeline="logs") == sum(len(e.value) for e in events)
        for sink in (clean, billing, dropped):
            values = broker.values(sink)
            assert total("records_out_total", destination=sink) == len(values) > 0
            assert total("bytes_out_total", destination=sink) == sum(map(len, values))
        assert total("filtered_total", reason="debug") == len(broker.values(dropped))
        assert total("dead_letters_total") == len(broker.values(dead_letter_topic(scenario.config)))
        markers = b"".join(b"".join(broker.values(sink)) for sink in scenario.sinks)
        assert total("findings_total", rule="email") == markers.count(b"[REDACTED:email]") > 0
        assert 0 < total("commit_seconds_count") <= total("commits_total")
        assert 0 < total("end_to_end_seconds_count", pipeline="logs") < RECORDS
        assert total("end_to_end_seconds_sum") > 0
        assert total("rebalances_total") > 0
        assert total("workers") == 2
        metrics = listener.get("/metrics")[1].encode()
        assert not any(planted in metrics for planted in scenario.oracle.planted)
        assert service.stop() == 0


def test_a_stuck_worker_fails_the_health_probe_and_shows_as_lag(broker, tmp_path):
    source = broker.topic("raw", 2)
    config = service_config(broker, {"p": pipeline(source, broker.topic())}, stuck_after_seconds=2)
    with Service(tmp_path, config) as service:
        listener = ready(service)
        os.kill(worker := service.worker_pids()[0], signal.SIGSTOP)
        psutil_worker = psutil.Process(worker)
        service.wait_until(lambda: psutil_worker.status() == psutil.STATUS_STOPPED, "the stop")
        broker.produce(source, [{"value": b"x", "partition": 1}] * 7)
        service.wait_until(lambda: listener.status("/healthz") == 503, "a failing probe")
        service.wait_until(lambda: listener.total("lag_records", partition="1") == 7, "the lag")

        os.kill(worker, signal.SIGKILL)
        service.wait_until(lambda: listener.total("restarts_total") == 1, "a restart")
        service.wait_until(lambda: listener.status("/healthz") == 200, "a passing probe")


def test_two_instances_on_one_partition_both_listen_on_loopback_and_become_ready(broker, tmp_path):
    config = service_config(broker, {"p": pipeline(broker.topic(), broker.topic())})
    with Service(tmp_path, config) as first, Service(tmp_path, config) as second:
        listeners = [ready(first), ready(second)]
        assert {listener.host for listener in listeners} == {"127.0.0.1"}
        assert listeners[0].port != listeners[1].port
        assert listeners[0].status("/") == 404


def test_an_instance_that_waits_for_its_broker_is_healthy_unready_and_stops_on_sigterm(
    broker, tmp_path
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        kafka = {"bootstrap.servers": f"127.0.0.1:{closed.getsockname()[1]}"}
        config = service_config(broker, {"p": pipeline("a", "b")}, kafka=kafka)
        with Service(tmp_path, config) as service:
            listener = Listener.of(service)
            assert listener.get("/healthz") == (200, "ok\n")
            assert listener.get("/readyz") == (503, "starting\n")
            assert service.stop() == 0


def test_a_chosen_port_that_is_taken_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listener = listening(Status(Config(), Stop()), *taken.getsockname())
        with pytest.raises(UserError, match="--metrics-port"), listener:
            pass
