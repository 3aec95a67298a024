import os
import signal
import threading
from contextlib import contextmanager
from itertools import islice

import psutil

from stream_sds.synthetic import generate_events
from tests.support.broker import wait_until
from tests.support.oracle import Oracle
from tests.support.scenario import Scenario
from tests.support.service import Service, catch_up

QUICK_FAILOVER = {"session.timeout.ms": 2000, "heartbeat.interval.ms": 200}


@contextmanager
def traffic(scenario):
    """Keeps events coming, so that a fault always falls mid-stream however fast the machine."""
    done = threading.Event()

    def feed():
        events = scenario.events(10**9)
        while not done.wait(0.05):
            scenario.feed(islice(events, 300))

    feeder = threading.Thread(target=feed)
    feeder.start()
    try:
        yield
    finally:
        done.set()
        feeder.join()


def wait_for_progress(scenario, service):
    before = scenario.progress()
    service.wait_until(lambda: scenario.progress() > before, "a commit")


def test_killing_the_whole_service_loses_and_repeats_nothing(broker, tmp_path):
    scenario = Scenario(broker, workers=2, kafka=QUICK_FAILOVER)
    services = []
    with traffic(scenario):
        for _ in range(3):
            with Service(tmp_path, scenario.config) as service:
                wait_for_progress(scenario, service)
            services.append(service)
    services.append(catch_up(tmp_path, scenario.config))

    assert scenario.faults(services) == {}
    assert len({service.logs("starting")[0]["instance"] for service in services}) == 1


def test_dead_spares_and_consumers_are_replaced_with_each_record_once(broker, tmp_path):
    scenario = Scenario(broker, partitions=1, workers=2, consumers=1, kafka=QUICK_FAILOVER)
    with Service(tmp_path, scenario.config) as service:
        with traffic(scenario):
            wait_for_progress(scenario, service)
            consumer, spare = (psutil.Process(pid) for pid in service.worker_pids().values())
            wait_until(lambda: spare.net_connections("unix"), "the spare to listen")
            spare.suspend()
            wait_until(lambda: has_stalled(scenario), "a batch to be stuck at the spare")
            spare.kill()
            wait_for_progress(scenario, service)
            consumer.kill()
            service.wait_for_log("worker started", 4)
            wait_for_progress(scenario, service)
        service.wait_until(lambda: scenario.progress() == len(scenario.oracle.ids), "the end")
        assert service.stop() == 0

    assert scenario.faults([service]) == {}


def has_stalled(scenario):
    fed = len(scenario.oracle.ids)
    before = scenario.progress()
    wait_until(lambda: len(scenario.oracle.ids) > fed + 1500, "more traffic")
    return scenario.progress() == before


def test_instances_join_freeze_and_leave_under_load(broker, tmp_path):
    scenario = Scenario(broker, kafka=QUICK_FAILOVER)
    with Service(tmp_path, scenario.config) as first:
        with traffic(scenario):
            wait_for_progress(scenario, first)
            with Service(tmp_path, scenario.config) as second:
                second.wait_for_log("partitions assigned")
                wait_for_progress(scenario, second)
                assignments = len(first.logs("partitions assigned"))
                os.killpg(second.process.pid, signal.SIGSTOP)
                first.wait_for_log("partitions assigned", assignments + 1)
                os.killpg(second.process.pid, signal.SIGCONT)
                wait_for_progress(scenario, second)
                assert second.stop() == 0
        first.wait_until(lambda: scenario.progress() == len(scenario.oracle.ids), "the end")
        assert first.stop() == 0

    assert first.logs("starting")[0]["instance"] != second.logs("starting")[0]["instance"]
    assert scenario.faults([first, second]) == {}


def test_the_oracle_notices_each_kind_of_fault(broker):
    oracle, sink = Oracle(), broker.topic()
    events = list(oracle.watch(generate_events(4, finding_share=1)))
    clean = [b'{"id":%d}' % number for number in (1, 0, 1, 9)]
    broker.produce(sink, [*clean, events[3].value])

    assert oracle.faults(broker, [sink]) == {
        "reordered": [0, 3],
        "lost": [2],
        "invented": [9],
        "doubled": [1],
        "leaked": [events[3].planted],
    }
