"""The options that `preview` and `discover` share."""

from typing import get_args

import click
from msgspec.structs import replace

from stream_sds.config.formats import FormatName
from stream_sds.config.root import Config

bootstrap_option = click.option(
    "-b",
    "--bootstrap-servers",
    metavar="HOST:PORT",
    help="The broker. By default the configuration's, or localhost:9092.",
)
format_option = click.option(
    "--format",
    type=click.Choice(get_args(FormatName)),
    help="By default a table for .csv and .tsv files, else the pipeline's format, else auto.",
)
no_header_option = click.option(
    "--no-header", is_flag=True, help="The first row of a table is data."
)


def with_broker(config: Config, bootstrap_servers: str | None) -> Config:
    if bootstrap_servers is None:
        return config
    return replace(config, kafka={**config.kafka, "bootstrap.servers": bootstrap_servers})


def refuse(*faults: tuple[object, str]) -> None:
    """Each is a test for a wrong mix of options, and what to say when it holds."""
    for is_wrong, problem in faults:
        if is_wrong:
            raise click.UsageError(problem)
