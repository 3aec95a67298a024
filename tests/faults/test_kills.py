import random

import psutil
import pytest

from tests.faults import blows
from tests.support.proxy import Request

NO_ANSWER = "a spare worker did not answer; its batch is processed here"
KILLS = [blows.kill_worker, blows.kill_supervisor]


def test_kills_around_the_commit_and_at_a_seeded_step_cost_nothing(running):
    rig = running()
    for kill, step in (
        (blows.kill_worker, (Request.END_TRANSACTION, False)),
        (blows.kill_supervisor, (Request.END_TRANSACTION, True)),
        (blows.kill_worker, random.Random(0).choice(blows.STEPS[:-2])),
    ):
        kill(rig, step)
        rig.wait_for_output()

    assert rig.verdict() == {}
    assert len({entry["instance"] for entry in rig.logs("starting")}) == 1


@pytest.mark.chaos
@pytest.mark.parametrize("kill", KILLS)
def test_a_kill_at_each_step_of_the_transaction_costs_nothing(running, kill):
    rig = running()
    for step in blows.STEPS:
        kill(rig, step)
        rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.chaos
def test_killing_a_service_of_several_workers_costs_nothing(running):
    rig = running(workers=2)
    for _ in range(2):
        blows.kill_every_instance(rig)
        rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.chaos
def test_a_spare_that_freezes_and_dies_with_a_batch_costs_nothing(running):
    rig = running(partitions=1, workers=2, consumers=1)
    (service,) = rig.running
    spare = psutil.Process(service.worker_pids()[1])
    rig.wait_until(lambda: spare.net_connections("unix"), "the spare to listen")
    spare.suspend()
    service.wait_for_log(NO_ANSWER)
    rig.wait_for_output()
    assert len(service.logs(NO_ANSWER)) == 1
    spare.kill()
    service.wait_for_log("worker started", 3)
    rig.wait_for_output()
    assert rig.verdict() == {}


@pytest.mark.parametrize(
    "step",
    [
        (Request.COMMIT_OFFSETS, False),
        pytest.param((Request.PRODUCE, False), marks=pytest.mark.chaos),
        pytest.param((Request.ADD_PARTITIONS, False), marks=pytest.mark.chaos),
        pytest.param((Request.END_TRANSACTION, False), marks=pytest.mark.chaos),
        pytest.param((Request.END_TRANSACTION, True), marks=pytest.mark.chaos),
    ],
    ids=blows.step_name,
)
def test_a_zombie_is_fenced_and_then_works_again(running, step):
    rig = running(instances=2)
    blows.make_zombie(rig, step)
    signs = ("reconnecting to Kafka", "partitions lost", "worker died")
    rig.wait_until(lambda: any(map(rig.logs, signs)), "the zombie to notice")
    rig.wait_for_output()
    assert rig.verdict() == {}
    assert len({entry["instance"] for entry in rig.logs("starting")}) == 2
