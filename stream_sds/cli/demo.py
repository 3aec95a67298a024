"""`stream-sds demo`: the service at work, with nothing to set up."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain
from typing import IO

import click
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from stream_sds.cli._demo_view import Examples, show_summary
from stream_sds.config.formats import FormatConfig
from stream_sds.errors import UserError
from stream_sds.files import read_records
from stream_sds.logs import configure_logs
from stream_sds.runtime.demo import SINK, Trip, demo_config, run_demo
from stream_sds.synthetic import generate_events

EVENT_COUNT = 50_000


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, writable=True),
    help="Save what reached the sink, a record a line.",
)
def command(file: str | None, output: str | None) -> None:
    """Scrub generated events, or your own log FILE, on an embedded broker."""
    configure_logs("error")
    format, values = _read(file) if file else ("auto", _generate())
    console, examples, failures = Console(highlight=False), Examples(), Counter[str]()
    with ExitStack() as cleanup:
        saved = cleanup.enter_context(_open_output(output, file)) if output else None
        progress = cleanup.enter_context(_progress(console))
        task, count = progress.add_task("Starting the broker and the workers"), 0

        def on_trip(trip: Trip) -> None:
            nonlocal count
            if count % 1000 == 0:
                progress.update(task, description=f"Scrubbed {count:,} records")
            count += 1
            if trip.failure:
                failures[trip.failure] += 1
            elif trip.topic == SINK:
                examples.consider(trip)
                if saved:
                    saved.write(trip.after + b"\n")

        summary = run_demo(demo_config(format, drops_health_checks=not file), values, on_trip)
    show_summary(console, summary, examples, failures, file, output)


def _generate() -> list[bytes]:
    return [event.value for event in generate_events(EVENT_COUNT)]


def _read(file: str) -> tuple[FormatConfig, Iterable[bytes]]:
    batches = read_records(file)
    if (first := next(batches, None)) is None:
        return "auto", ()
    return first[0], (v or b"" for _, records in chain([first], batches) for v in records.values)


def _open_output(output: str, file: str | None) -> IO[bytes]:
    try:
        if (
            file not in (None, "-")
            and os.path.exists(output)
            and os.path.samefile(output, str(file))
        ):
            raise UserError(f"{output} is the file being read. Choose another for --output.")
        return open(output, "wb")
    except OSError as error:
        raise UserError(f"Cannot write {output}: {error.strerror}.") from None


def _progress(console: Console) -> Progress:
    columns = SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
