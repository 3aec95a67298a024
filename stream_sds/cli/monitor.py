"""`stream-sds monitor`: findings and alerts."""

from pathlib import Path

import click

from stream_sds.config.load import load_config
from stream_sds.errors import ConfigError, located
from stream_sds.logs import LEVELS, configure_logs


@click.command()
@click.option(
    "-c", "--config", "file", required=True, type=Path, metavar="FILE", help="The service's file."
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Where the page listens. Off loopback it needs STREAM_SDS_WEB_TOKEN.",
)
@click.option("--port", type=click.IntRange(0, 65_535), default=8480, show_default=True)
@click.option("--log-level", type=click.Choice(LEVELS), default="info", show_default=True)
def command(file: Path, host: str, port: int, log_level: str) -> None:
    """Show what the service finds, and raise alerts."""
    # Here, so that `stream-sds --help` need not wait for Faust.
    from stream_sds.monitor.alerts import build_watches
    from stream_sds.monitor.service import run_monitor
    from stream_sds.runtime.settings import check_settings
    from stream_sds.web import Address

    configure_logs(log_level)
    config = load_config(file)
    with located(file=config.file):
        if not config.monitor.findings:
            raise ConfigError("`monitor.findings` is false, so there is nothing to show.")
        check_settings(config)
        build_watches(config.monitor)
        run_monitor(config, Address.from_environment(host, port))
