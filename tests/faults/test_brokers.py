"""Kafka itself fails, or forgets."""

import time

import pytest

from scripts.kafka_cluster import Cluster
from tests.faults import blows
from tests.support.broker import Broker

pytestmark = [pytest.mark.chaos, pytest.mark.timeout(900)]


def test_losing_a_leader_a_coordinator_and_then_every_node_costs_nothing(running):
    with Cluster(3, blows.QUICK_ELECTIONS) as cluster:
        rig = running(on=Broker(cluster.bootstrap(), log_level=0), kafka={})
        blows.kill_leader(rig, cluster.nodes)
        blows.kill_coordinator(rig, cluster.nodes, at_answer=True)
        blows.kill_cluster(rig, cluster.nodes)
        rig.wait_for_output()
        assert rig.verdict() == {}


def test_a_worker_that_idles_until_its_ids_expire_resumes(running):
    forgetful = {
        "transactional.id.expiration.ms": 2000,
        "transaction.remove.expired.transaction.cleanup.interval.ms": 200,
    }
    with Cluster(1, forgetful) as cluster:
        rig = running(on=Broker(cluster.bootstrap()))
        rig.drain()
        time.sleep(4)
        rig.traffic.start()
        rig.wait_for_output()
        assert rig.verdict() == {}
        assert rig.logs("transaction aborted; its records are read again") or rig.logs(
            "reconnecting to Kafka"
        )
