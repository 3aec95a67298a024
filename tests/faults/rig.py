"""Instances of the service behind a proxy, under traffic, with the oracle at the end."""

from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from confluent_kafka import KafkaException, TopicPartition

from tests.faults.traffic import Traffic
from tests.support.broker import TIMEOUT_S, wait_until
from tests.support.probes import Listener
from tests.support.proxy import Proxy
from tests.support.scenario import Scenario
from tests.support.service import Service, has_ended

QUICK = {"session.timeout.ms": 2000, "heartbeat.interval.ms": 200, "transaction.timeout.ms": 5000}


class Rig:
    def __init__(self, broker, folder, kafka=QUICK, seed=0, **scenario_keys):
        self.broker = broker
        self.proxy = Proxy(broker.bootstrap)
        kafka = {**kafka, "bootstrap.servers": self.proxy.bootstrap}
        self.scenario = Scenario(broker, kafka=kafka, **scenario_keys)
        self.traffic = Traffic(self.scenario, seed)
        self.running = []
        self.started = []
        self.peak_worker_bytes = 0
        self._folder = folder
        self._metrics = []

    def __enter__(self):
        self._cleanup = ExitStack()
        self._cleanup.enter_context(self.proxy)
        # It never joins. An admin client can abort the process when its coordinator is killed.
        group = {"group.id": self.scenario.config["group"], "isolation.level": "read_uncommitted"}
        self._onlooker = self.broker.consumer(**group, **{"reconnect.backoff.max.ms": 1000})
        self._cleanup.callback(self._onlooker.close)
        self._cleanup.callback(self.traffic.abandon)
        self.traffic.start()
        return self

    def __exit__(self, *error):
        self._cleanup.__exit__(*error)

    def start(self, **options):
        service = Service(self._folder, self.scenario.config, **options)
        self._cleanup.callback(service.kill)
        self.running.append(service)
        self.started.append(service)
        return service

    def stop(self, service):
        service.wait_for_log("worker started")
        self.inspect(service)
        self.running.remove(service)
        assert service.stop() == 0

    def kill(self, service):
        """Only the supervisor gets the signal: its workers must follow."""
        workers = self.inspect(service)
        self.running.remove(service)
        service.process.kill()
        service.wait()
        wait_until(lambda: all(map(has_ended, workers)), "the workers to end")

    def inspect(self, service):
        """Note its metrics and its workers' peak memory, and return the workers."""
        workers = []
        self._metrics.append(Listener.of(service).get("/metrics")[1])
        for pid in service.worker_pids().values():
            with suppress(psutil.NoSuchProcess, OSError):
                workers.append(psutil.Process(pid))
                self.peak_worker_bytes = max(self.peak_worker_bytes, peak_bytes(pid))
        return workers

    def sender(self, request):
        """The instance whose transactional id is in the request."""
        for service in self.running:
            if any(f"-{s['instance']}-".encode() in request for s in service.logs("starting")):
                return service
        return None

    def offsets(self):
        """The group's commits in the source, by partition."""
        wanted = [TopicPartition(self.scenario.source, p) for p in range(self.scenario.partitions)]

        def ask():
            with suppress(KafkaException):
                found = self._onlooker.committed(wanted, 2)
                if not any(each.error for each in found):
                    return {each.partition: max(0, each.offset) for each in found}
            return None

        return wait_until(ask, "the group's coordinator")

    def wait_for_output(self):
        """Until every partition has moved on twice, since the first commit may be an old one."""
        for _ in range(2):
            self._wait_to_pass(self.offsets())

    def drain(self, timeout_s=TIMEOUT_S):
        """End the traffic, and wait until all of it is committed."""
        self.traffic.finish()
        ends = self.broker.end_offsets(self.scenario.source)
        self.wait_until(lambda: self.offsets() == ends, "the last commit", timeout_s)

    def verdict(self):
        """Drain, stop every instance, and ask the oracle."""
        self.drain()
        for service in list(self.running):
            self.stop(service)
        assert not self.logs("worker crashed")
        return self.scenario.faults(self.started, self._metrics)

    def logs(self, event):
        return [entry for service in self.started for entry in service.logs(event)]

    def wait_until(self, condition, what, timeout_s=TIMEOUT_S):
        def holds():
            assert all(s.process.poll() is None for s in self.running), "an instance has ended"
            return condition()

        return wait_until(holds, what, timeout_s)

    def _wait_to_pass(self, before):
        def has_passed():
            now = self.offsets()
            return all(now[partition] > offset for partition, offset in before.items())

        self.wait_until(has_passed, "a commit in every partition")


def sabotaged(defect):
    """Options for a `Service` that has one of the defects in sabotaged.py."""
    environment = {"SABOTAGE": defect, "PYTHONPATH": str(Path(__file__).parents[2])}
    return {"module": "tests.faults.sabotaged", "environment": environment}


def peak_bytes(pid):
    """Linux remembers the peak. Elsewhere this is the present size."""
    if psutil.LINUX:
        with open(f"/proc/{pid}/status") as status:
            return sum(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
    return psutil.Process(pid).memory_info().rss
