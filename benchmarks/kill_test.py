"""Kill the whole service five times in a million records, and check that each came out once.

.venv/bin/python -m benchmarks.kill_test FOLDER_OF_LOGS
"""

import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

from benchmarks.copiers import running_broker
from benchmarks.events import log_files, read_lines
from tests.support.scenario import SCRUB_PLANTED, Scenario
from tests.support.service import SCRUB, Service, catch_up


def run_and_kill(scenario: Scenario, folder: Path, at_record: int) -> tuple[Service, float, int]:
    """Also says how long the first commit took, and the most memory that a worker held."""
    before, started_at, resumed_s, peak_bytes = scenario.progress(), time.monotonic(), 0.0, 0
    with Service(folder, scenario.config) as service:
        while (progress := scenario.progress()) < at_record or not resumed_s:
            if service.process.poll() is not None:
                sys.exit(f"The service ended by itself:\n{service.output}")
            if progress > before and not resumed_s:
                resumed_s = time.monotonic() - started_at
            for pid in service.worker_pids().values():
                peak_bytes = max(peak_bytes, psutil.Process(pid).memory_info().rss)
            time.sleep(0.05)
    return service, resumed_s, peak_bytes


@click.command(help=__doc__)
@click.argument("logs", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--records", default=1_000_000, show_default=True)
@click.option("--kills", default=5, show_default=True)
@click.option("--few-rules", is_flag=True, help="Only the rules for the planted values.")
def main(logs: Path, records: int, kills: int, few_rules: bool) -> None:
    with running_broker() as broker, tempfile.TemporaryDirectory() as folder:
        scenario = Scenario(broker, scrub=SCRUB_PLANTED if few_rules else SCRUB, workers=2)
        scenario.feed(scenario.events(records, read_lines(log_files(logs))))
        services = []
        for kill in range(1, kills + 1):
            at_record = records * kill // (kills + 1)
            service, resumed_s, peak_bytes = run_and_kill(scenario, Path(folder), at_record)
            services.append(service)
            if (progress := scenario.progress()) >= records:
                sys.exit("The service finished before it could be killed. Use more --records.")
            click.echo(
                f"kill {kill} at record {progress:,}: first commit {resumed_s:.1f} s after the "
                f"start, largest worker {peak_bytes / 1e6:.0f} MB"
            )
        services.append(catch_up(Path(folder), scenario.config, timeout_s=3600))
        if faults := scenario.faults(services):
            sys.exit(f"FAILED: {faults}")
        click.echo(
            f"{records:,} records: each once and in order per key; none of "
            f"{len(scenario.oracle.planted):,} planted values in a sink, aborted records included."
        )


if __name__ == "__main__":
    main()
