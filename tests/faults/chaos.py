"""A seeded random schedule of faults on three Kafka nodes, with the oracle's verdict at the end."""

import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from scripts.kafka_cluster import Cluster
from stream_sds.pipeline import Pipeline
from tests.faults import blows
from tests.faults.rig import Rig
from tests.support.broker import Broker
from tests.support.service import SCRUB

RESUME_LIMIT_S = 15
MEMORY_LIMIT_MB = 300
BACKLOG_SHARE = 0.2
DRAIN_TIMEOUT_S = 1800
# How many of every 200 faults are of each kind. Most are short, so that the run is.
MIX = {
    "SIGKILL a worker": 10,
    "SIGKILL a supervisor": 10,
    "SIGKILL every instance": 4,
    "SIGSTOP past both timeouts": 4,
    "SIGSTOP briefly": 26,
    "cut a link": 100,
    "cut the network briefly": 26,
    "cut the network past both timeouts": 2,
    "scale out or in": 10,
    "rolling restart": 2,
    "kill a leader": 2,
    "kill a transaction coordinator": 3,
    "kill the cluster": 1,
}


def schedule(count, chance):
    """Every kind at least once, if there is room."""
    rest = list((Counter(MIX) - Counter(MIX.keys())).elements())
    kinds = list(MIX)
    while len(kinds) < count:
        kinds += chance.sample(rest, len(rest))
    return chance.sample(kinds[:count], count)


def strike(kind, rig, nodes, chance):
    step, seconds = chance.choice(blows.STEPS), chance.uniform(0.1, 0.8)
    grows = chance.choice([True] * (3 - len(rig.running)) + [False] * (len(rig.running) - 1))
    scale = blows.add_instance if grows else blows.remove_instance
    blow, *arguments = {
        "SIGKILL a worker": (blows.kill_worker, step),
        "SIGKILL a supervisor": (blows.kill_supervisor, step),
        "SIGKILL every instance": (blows.kill_every_instance,),
        "SIGSTOP past both timeouts": (blows.make_zombie, step),
        "SIGSTOP briefly": (blows.freeze_briefly, step, seconds),
        "cut a link": (blows.cut_link, step),
        "cut the network briefly": (blows.cut_network, step, seconds),
        "cut the network past both timeouts": (blows.cut_network, step, 12),
        "scale out or in": (scale,),
        "rolling restart": (blows.restart_in_turn,),
        "kill a leader": (blows.kill_leader, nodes),
        "kill a transaction coordinator": (blows.kill_coordinator, nodes, step[1]),
        "kill the cluster": (blows.kill_cluster, nodes),
    }[kind]
    blow(rig, *arguments)


def run_schedule(rig, nodes, kinds, records, chance):
    """Says how long output took to resume after each SIGKILL of the service."""
    backlog = rig.traffic.wanted = int(records * BACKLOG_SHARE)
    rig.wait_until(lambda: rig.traffic.sent >= backlog, "the backlog", DRAIN_TIMEOUT_S)
    rig.start()
    rig.start()
    rig.wait_for_output()
    resume_times_s = []
    for done, kind in enumerate(kinds, 1):
        rig.traffic.wanted = backlog + (records - backlog) * done // len(kinds)
        strike(kind, rig, nodes, chance)
        struck_at = time.monotonic()
        rig.wait_for_output()
        resumed_s = time.monotonic() - struck_at
        if kind.startswith("SIGKILL"):
            resume_times_s.append(resumed_s)
        committed = sum(rig.offsets().values())
        click.echo(
            f"{done:3} {kind:35} resumed in {resumed_s:4.1f} s, {len(rig.running)} running, "
            f"{committed:,} of {rig.traffic.sent:,} committed"
        )
    rig.drain(DRAIN_TIMEOUT_S)
    return resume_times_s


@click.command(help=__doc__)
@click.option("--faults", default=200, show_default=True, type=click.IntRange(1))
@click.option("--records", default=10_000_000, show_default=True, help="At least this many.")
@click.option("--seed", default=1, show_default=True)
def main(faults, records, seed):
    chance, started_at = random.Random(seed), time.monotonic()
    kinds = schedule(faults, chance)
    folder = Path(tempfile.mkdtemp(prefix="stream-sds-chaos-"))
    click.echo(f"The instances' logs are kept in {folder}")
    # Fills the cache of compiled rules, as any first start does.
    Pipeline.for_policy(None, None, keyring=None)
    with Cluster(3, blows.QUICK_ELECTIONS) as cluster:
        broker = Broker(cluster.bootstrap(), log_level=0)
        with Rig(broker, folder, kafka={}, seed=seed, partitions=6, scrub=SCRUB) as rig:
            resume_times_s = run_schedule(rig, cluster.nodes, kinds, records, chance)
            click.echo("Asking the oracle.")
            problems = rig.verdict()

    slowest_s, peak_mb = max(resume_times_s), rig.peak_worker_bytes / 1e6
    for kind, count in Counter(kinds).most_common():
        click.echo(f"{count:3} x {kind}")
    click.echo(
        f"Seed {seed}: {faults} faults over {rig.traffic.sent:,} records "
        f"in {(time.monotonic() - started_at) / 60:.1f} minutes\n"
        f"Lost, doubled, reordered or leaked: {problems or 'nothing'}\n"
        f"Output resumed after {len(resume_times_s)} SIGKILLs in "
        f"{statistics.median(resume_times_s):.1f} s (median), {slowest_s:.1f} s at most\n"
        f"Peak memory of a worker: {peak_mb:.0f} MB"
    )
    if problems or slowest_s > RESUME_LIMIT_S or peak_mb > MEMORY_LIMIT_MB:
        sys.exit(f"FAILED. The limits are nothing, {RESUME_LIMIT_S} s and {MEMORY_LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
