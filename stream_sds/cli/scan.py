"""`stream-sds scan`: files or standard input, scrubbed."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import get_args

import click

from stream_sds.config.formats import FormatName
from stream_sds.errors import UserError
from stream_sds.files.job import Job, list_inputs
from stream_sds.files.pool import Pool
from stream_sds.files.scrubber import Scrubber
from stream_sds.files.streams import STDIN
from stream_sds.files.tables import Header, columns_named_by
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.cpus import Cpus


@click.command()
@click.argument("locations", metavar="[FILE]...", nargs=-1)
@click.option(
    "-c",
    "--config",
    "config_path",
    type=click.Path(path_type=Path),
    help="A configuration with policies. Without one, the default rules redact.",
)
@click.option("--policy", help="The policy to apply, when the configuration has several.")
@click.option(
    "--format",
    type=click.Choice(get_args(FormatName)),
    default="auto",
    help="auto reads .csv and .tsv files as tables, and any other line as JSON or text.",
)
@click.option("--no-header", is_flag=True, help="The first row of a table is data.")
@click.option("-o", "--output", help="A file, or a folder ending in /, on disk or in S3.")
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    help="Processes for a large input. By default, one per core.",
)
def command(
    locations: tuple[str, ...],
    config_path: Path | None,
    policy: str | None,
    format: FormatName,
    no_header: bool,
    output: str | None,
    workers: int | None,
) -> None:
    """Scrub files, folders, s3:// locations or standard input to standard output.

    A line that cannot be handled is withheld and reported by number; the exit status is then 1.
    """
    config = None
    if config_path is not None:
        from stream_sds.config.load import load_config

        config = load_config(config_path)
    pipeline = Pipeline.for_policy(config, policy, Keyring.from_environment(), format)
    columns = columns_named_by(config.policies[config.policy(policy)]) if config else frozenset()
    inputs = list_inputs(locations or [STDIN])
    output = None if output == STDIN else output
    shows_bar = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    with (
        closing(Pool(Scrubber(pipeline), workers or Cpus.detect().count)) as pool,
        _progress_bar(shows_bar) as show_progress,
        _reporting_write_errors(),
    ):
        job = Job(pool, format, Header(not no_header, columns), _report, show_progress)
        if output is None:
            job.write_stream(inputs, sys.stdout.buffer)
        else:
            job.write_to(inputs, output)
    if job.faults:
        sys.exit(1)


def _report(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def _reporting_write_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            # Python would complain again when it flushes at exit.
            descriptor = sys.stdout.fileno()
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        if isinstance(error, BrokenPipeError):
            sys.exit(128 + signal.SIGPIPE)
        raise UserError(f"cannot write the output: {error.strerror}.") from None


@contextmanager
def _progress_bar(is_shown: bool) -> Iterator[Callable[[str, int, int | None], None]]:
    if not is_shown:
        yield lambda name, done_bytes, size: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(file=sys.stderr),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)
    with bar:
        yield lambda name, done_bytes, size: bar.update(
            task, description=name, completed=done_bytes, total=size
        )
