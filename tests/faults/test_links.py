"""The network fails between the service and the broker."""

import random
import time
from contextlib import ExitStack

import pytest

from tests.faults import blows
from tests.support.proxy import Request


def test_a_link_cut_at_each_step_of_the_transaction_costs_nothing(running):
    rig = running()
    for step in blows.STEPS:
        blows.cut_link(rig, step)
    rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.chaos
@pytest.mark.parametrize(
    "step",
    [(Request.PRODUCE, True), (Request.END_TRANSACTION, False), (Request.END_TRANSACTION, True)],
    ids=blows.step_name,
)
def test_an_outage_past_the_transaction_timeout_costs_nothing(running, step):
    rig = running()
    blows.cut_network(rig, step, seconds=7)
    rig.wait_for_output()
    assert rig.verdict() == {}
    assert not rig.logs("worker died")


@pytest.mark.chaos
def test_a_lossy_link_costs_nothing(running):
    rig, chance = running(), random.Random(0)
    for _ in range(30):
        time.sleep(chance.uniform(0.05, 0.6))
        rig.proxy.cut_all()
    rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.chaos
def test_a_record_that_times_out_aborts_its_whole_transaction(running):
    rig = running()
    with rig.proxy.holding(Request.PRODUCE, at_answer=True):
        rig.wait_until(
            lambda: (
                rig.logs("transaction aborted; its records are read again")
                or rig.logs("reconnecting to Kafka")
            ),
            "the record to time out",
        )
    rig.wait_for_output()
    assert rig.verdict() == {}
    written = (len(rig.broker.read(sink, committed=False)) for sink in rig.scenario.sinks)
    assert sum(written) > sum(len(rig.broker.read(sink)) for sink in rig.scenario.sinks)


@pytest.mark.chaos
def test_sigterm_during_an_outage_ends_the_service_and_costs_nothing(running):
    rig = running()
    with rig.proxy.holding(Request.END_TRANSACTION), rig.proxy.down():
        rig.stop(rig.running[0])
    rig.start()
    rig.wait_for_output()
    assert rig.verdict() == {}
    assert not rig.logs("worker did not stop in time and is killed")


@pytest.mark.chaos
def test_the_oracle_notices_a_commit_that_arrives_a_transaction_late(running):
    """KAFKA-17754, a limit of the protocol that librdkafka speaks. See docs/guarantees.md."""
    rig = running(kafka={"session.timeout.ms": 2000, "heartbeat.interval.ms": 200})
    with ExitStack() as delay:
        delay.enter_context(rig.proxy.holding(Request.END_TRANSACTION)).link.cut_client()
        with rig.proxy.holding(Request.ADD_OFFSETS) as later:
            delay.close()
            rig.wait_until(lambda: blows.has_no_orphan(rig), "the old commit to land")
            rig.kill(rig.running[0])
            later.link.cut()
    rig.start()
    rig.wait_for_output()
    assert "doubled" in rig.verdict()
