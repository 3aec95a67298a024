"""`stream-sds run`: the service."""

from pathlib import Path

import click
import msgspec

from stream_sds.config.load import load_config
from stream_sds.keyring import Keyring
from stream_sds.logs import LEVELS, configure_logs
from stream_sds.runtime.plan import plan_job
from stream_sds.runtime.stop import Stop
from stream_sds.runtime.supervisor import run_job


@click.command()
@click.option(
    "-c", "--config", "file", required=True, type=Path, metavar="FILE", help="The configuration."
)
@click.option("--workers", type=click.IntRange(1), help="Worker processes, in place of `workers`.")
@click.option(
    "--until-caught-up",
    is_flag=True,
    help="Exit once the group has committed all that the sources held at the start.",
)
@click.option("--create-topics", is_flag=True, help="Create missing source and sink topics.")
@click.option(
    "--accept-gap",
    multiple=True,
    metavar="TOPIC",
    help="Go on although records of this topic expired before they were read.",
)
@click.option("--log-level", type=click.Choice(LEVELS), default="info", show_default=True)
def command(
    file: Path,
    workers: int | None,
    until_caught_up: bool,
    create_topics: bool,
    accept_gap: tuple[str, ...],
    log_level: str,
) -> None:
    """Scrub Kafka topics, exactly once."""
    configure_logs(log_level)
    config = load_config(file)
    job = plan_job(
        msgspec.structs.replace(config, workers=workers or config.workers),
        Keyring.require(),
        create_topics=create_topics,
        until_caught_up=until_caught_up,
        accept_gaps=accept_gap,
        log_level=log_level,
    )
    run_job(job, Stop().on_signals())
