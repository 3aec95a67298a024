"""Members come and go, and topics change, under load."""

import pytest
from confluent_kafka.admin import NewPartitions

from tests.faults import blows
from tests.faults.rig import QUICK
from tests.support.probes import Listener
from tests.support.proxy import Request

ABORTED = "transaction aborted; its records are read again"
PROTOCOLS = {
    "cooperative": QUICK,
    "eager": {**QUICK, "partition.assignment.strategy": "range"},
    "consumer": {"group.protocol": "consumer", "transaction.timeout.ms": 5000},
}

pytestmark = pytest.mark.chaos


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_scaling_out_restarting_in_turn_and_scaling_in_cost_nothing(running, protocol):
    rig = running(kafka=PROTOCOLS[protocol])
    grow, shrink = blows.add_instance, blows.remove_instance
    for change in (grow, grow, blows.restart_in_turn, shrink, shrink):
        rig.traffic.wanted = rig.traffic.sent + 20_000
        change(rig)
        rig.wait_for_output()
    assert rig.verdict() == {}
    assert rig.logs("partitions revoked")


def test_a_member_that_joins_while_a_long_batch_gathers_costs_nothing(running):
    rig = running(batch={"commit_interval_ms": 3000, "max_records": 100_000})
    blows.add_instance(rig)
    rig.started[0].wait_for_log("partitions revoked")
    rig.wait_for_output()
    assert rig.verdict() == {}


def test_a_commit_that_a_rebalance_overtakes_is_aborted_and_read_again(running):
    rig = running(kafka={**QUICK, "transaction.timeout.ms": 60_000})
    (first,) = rig.running
    with rig.proxy.holding(Request.COMMIT_OFFSETS):
        second = Listener.of(rig.start())
        rig.wait_until(lambda: second.status("/readyz") == 200, "the group's next generation")
    first.wait_for_log(ABORTED)
    rig.wait_for_output()
    assert rig.verdict() == {}
    assert not rig.logs("worker died")


@pytest.mark.parametrize("protocol", ["cooperative", "consumer"])
def test_a_zombie_whose_transaction_is_still_open_is_fenced_by_the_group(running, protocol):
    rig = running(2, kafka={**PROTOCOLS[protocol], "transaction.timeout.ms": 120_000})
    with rig.proxy.holding(Request.ADD_OFFSETS) as held:
        zombie = rig.sender(held.request)
        aborts = len(zombie.logs(ABORTED))
        with blows.frozen(zombie):
            rig.wait_for_output()
    zombie.wait_for_log(ABORTED, aborts + 1)
    rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.parametrize("protocol", ["cooperative", "consumer"])
def test_added_partitions_are_read_from_their_start(running, protocol):
    rig = running(kafka={**PROTOCOLS[protocol], "topic.metadata.refresh.interval.ms": 1000})
    # Keys move to other partitions, so their order holds only if none is under way meanwhile.
    rig.drain()
    scenario = rig.scenario
    scenario.partitions += 2
    wider = NewPartitions(scenario.source, scenario.partitions)
    rig.broker.admin.create_partitions([wider])[scenario.source].result()
    rig.wait_until(
        lambda: any(len(entry["partitions"]) == 6 for entry in rig.logs("partitions assigned")),
        "the new partitions",
    )
    rig.traffic.start()
    rig.wait_for_output()
    assert rig.verdict() == {}
