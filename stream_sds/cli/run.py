"""`stream-sds run`: the service."""

import signal
import sys
from pathlib import Path

import click
import msgspec

from stream_sds.config.load import load_config
from stream_sds.keyring import Keyring
from stream_sds.logs import LEVELS, configure_logs
from stream_sds.runtime.listener import DEFAULT_PORT, listening
from stream_sds.runtime.plan import plan_job
from stream_sds.runtime.status import Status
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
@click.option(
    "--metrics-host",
    default="127.0.0.1",
    envvar="STREAM_SDS_METRICS_HOST",
    show_default=True,
    show_envvar=True,
    help="The address that serves /metrics, /healthz and /readyz.",
)
@click.option(
    "--metrics-port",
    type=click.IntRange(0, 65_535),
    metavar="PORT",
    envvar="STREAM_SDS_METRICS_PORT",
    show_envvar=True,
    help=f"By default {DEFAULT_PORT}, or any free port when that is taken.",
)
@click.option("--log-level", type=click.Choice(LEVELS), default="info", show_default=True)
def command(
    file: Path,
    workers: int | None,
    until_caught_up: bool,
    create_topics: bool,
    accept_gap: tuple[str, ...],
    metrics_host: str,
    metrics_port: int | None,
    log_level: str,
) -> None:
    """Scrub Kafka topics, exactly once."""
    configure_logs(log_level)
    # A container's first process ignores a signal that it has no handler for.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    config, stop = load_config(file), Stop()
    config = msgspec.structs.replace(config, workers=workers or config.workers)
    status = Status(config, stop)
    with listening(status, metrics_host, metrics_port):
        job = plan_job(
            config,
            Keyring.require(),
            create_topics=create_topics,
            until_caught_up=until_caught_up,
            accept_gaps=accept_gap,
            log_level=log_level,
        )
        with status.watching_kafka():
            run_job(job, stop.on_signals(), status.follow)
