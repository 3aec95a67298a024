"""Measure the named sections, or all, and rewrite their figures in docs/performance.md."""

import importlib
import os
import platform
import tempfile
import time
from datetime import date
from pathlib import Path

import click
import psutil

from benchmarks import page, sections
from benchmarks.events import logs_option
from benchmarks.figures import Report
from benchmarks.timing import Bench, require


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(sections.ALL))
@logs_option
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Multiplies the number of events: 0.1 gives a quick, rough look.",
)
@click.option("--dry-run", is_flag=True, help="Print the figures and leave the page alone.")
def main(names: tuple[str, ...], logs: Path | None, scale: float, dry_run: bool) -> None:
    if sections.NEEDS_LOGS in names and not logs:
        raise click.UsageError(f"The section `{sections.NEEDS_LOGS}` needs --logs.")
    failed = []
    for name in names or [each for each in sections.ALL if logs or each != sections.NEEDS_LOGS]:
        try:
            report = _measure(name, scale, logs and logs.resolve())
        except click.ClickException as error:
            error.show()
            failed.append(name)
            continue
        if not dry_run:
            page.update(name, report)
    require(not failed, f"These sections failed, and keep their old figures: {', '.join(failed)}")


def _measure(name: str, scale: float, logs: Path | None) -> Report:
    section = importlib.import_module(f"{sections.__name__}.{name}")
    conditions, started_at = _conditions(scale), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        figures = list(section.measure(Bench(Path(folder), scale, logs)))
    click.echo(f"\n{name}, {time.monotonic() - started_at:.0f} s\n\n{page.table(figures)}")
    return Report(figures, conditions)


def _conditions(scale: float) -> str:
    is_busy = psutil.cpu_percent(interval=1) > 25
    return (
        f"{date.today()}, {_processor()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}, {'BUSY with other work' if is_busy else 'idle'}"
        + ("" if scale == 1 else f", --scale {scale:g}")
    )


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(models, platform.machine())


if __name__ == "__main__":
    main()
