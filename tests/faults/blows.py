"""The faults themselves, for the named scenarios and the random schedule alike.

Each needs traffic to be flowing, and repairs what only an operator could.
"""

import os
import signal
import time
from contextlib import contextmanager

from tests.support.proxy import Request

STEPS = [(request, at_answer) for request in Request for at_answer in (False, True)]
"""Each request of a transaction: before the broker has it, and before the client has its answer."""

QUICK_ELECTIONS = {"broker.session.timeout.ms": 4000, "broker.heartbeat.interval.ms": 500}
"""For a cluster whose nodes are killed: by default it takes 9 s to notice."""


def step_name(step):
    request, at_answer = step
    return f"{'after' if at_answer else 'before'}-{request.name.lower()}"


def kill_worker(rig, step):
    with rig.proxy.holding(*step) as held:
        rig.inspect(rig.sender(held.request))[0].kill()
        held.link.cut()


def kill_supervisor(rig, step):
    with rig.proxy.holding(*step) as held:
        rig.kill(rig.sender(held.request))
        held.link.cut()
    rig.start()


def kill_every_instance(rig):
    services = list(rig.running)
    for service in services:
        rig.inspect(service)
        rig.running.remove(service)
        service.kill()
    for _ in services:
        rig.start()


def make_zombie(rig, step):
    """Frozen past its session and its transaction. Then its held request goes on, and it too."""
    if len(rig.running) == 1:
        add_instance(rig)
    with rig.proxy.holding(*step) as held, frozen(rig.sender(held.request)):
        rig.wait_for_output()
        rig.wait_until(lambda: has_no_orphan(rig), "the zombie's transaction to time out")


def freeze_briefly(rig, step, seconds):
    with rig.proxy.holding(*step) as held, frozen(rig.sender(held.request)):
        time.sleep(seconds)


def cut_link(rig, step):
    with rig.proxy.holding(*step) as held:
        held.link.cut()


def cut_network(rig, step, seconds):
    with rig.proxy.holding(*step), rig.proxy.down():
        time.sleep(seconds)


def add_instance(rig):
    service = rig.start()
    service.wait_for_log("partitions assigned")


def remove_instance(rig):
    rig.stop(rig.running[0])


def restart_in_turn(rig):
    for _ in list(rig.running):
        add_instance(rig)
        remove_instance(rig)


def kill_leader(rig, nodes):
    """Of a sink's partition, while a transaction writes."""
    sink = rig.scenario.sinks[0]
    _wait_for_replicas(rig, nodes)
    leader = rig.broker.admin.list_topics(sink).topics[sink].partitions[0].leader
    with rig.proxy.holding(Request.PRODUCE, at_answer=True):
        nodes[leader - 1].kill()
    rig.wait_for_output()
    nodes[leader - 1].start()


def kill_coordinator(rig, nodes, at_answer):
    """Of a transaction that is being committed."""
    _wait_for_replicas(rig, nodes)
    with rig.proxy.holding(Request.END_TRANSACTION, at_answer) as held:
        (node,) = (node for node in nodes if node.ports["PLAINTEXT"] == held.link.broker_port)
        node.kill()
        held.link.cut()
    rig.wait_for_output()
    node.start()


def kill_cluster(rig, nodes):
    _wait_for_replicas(rig, nodes)
    with rig.proxy.holding(Request.END_TRANSACTION, at_answer=True) as held:
        for node in nodes:
            node.kill()
        held.link.cut()
    for node in nodes:
        node.start()
    for node in nodes:
        node.wait_until_ready()


@contextmanager
def frozen(service):
    os.killpg(service.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(service.process.pid, signal.SIGCONT)


def has_no_orphan(rig):
    """Whether readers of the sinks get, a moment later, all that has been written by now."""
    broker = rig.broker
    ends = {sink: broker.end_offsets(sink) for sink in rig.scenario.sinks}
    time.sleep(0.5)
    return all(
        offset >= ends[sink][partition]
        for sink in ends
        for partition, offset in broker.end_offsets(sink, stable=True).items()
    )


def _wait_for_replicas(rig, nodes):
    """Kafka itself promises nothing when a second node goes before the first has caught up."""
    for node in nodes:
        node.wait_until_ready()

    def are_in_sync():
        topics = rig.broker.admin.list_topics().topics.values()
        return all(len(p.isrs) == len(nodes) for t in topics for p in t.partitions.values())

    rig.wait_until(are_in_sync, "the replicas to catch up")
