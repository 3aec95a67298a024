"""`stream-sds check`."""

from textwrap import indent

import click

from stream_sds.config.load import load_config
from stream_sds.config.root import Config
from stream_sds.config.schema import json_schema
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import SECRET_VARIABLE, Keyring
from stream_sds.pipeline.advice import advice
from stream_sds.pipeline.checks import Checker
from stream_sds.runtime.settings import check_settings

_DIFF_COLOURS = {"-": "red", "+": "green"}


@click.command()
@click.option("-c", "--config", "file", metavar="FILE", help="The configuration to check.")
@click.option("--schema", is_flag=True, help="Print the configuration's JSON Schema instead.")
def command(file: str | None, schema: bool) -> None:
    """Validate a configuration, and run the tests written in it.

    It needs no broker and no secret.
    """
    if schema:
        click.echo(json_schema(), nl=False)
        return
    if file is None:
        raise click.UsageError("name the configuration with -c FILE.")
    config = load_config(file)
    with located(file=file):
        check_settings(config)
        if not config.policies and not config.pipelines:
            raise ConfigError("there is nothing to do. Add `policies`, `pipelines` or both.")
    keyring = Keyring.from_environment()
    checker = Checker(config, keyring or Keyring.generate())
    for warning in advice(config):
        click.secho(f"warning: {warning}", fg="yellow", err=True)
    if failed := _run_tests(config, checker):
        if keyring is None:
            click.echo(f"Without {SECRET_VARIABLE}, pseudonyms and shifted dates are random.")
        raise click.ClickException(f"{failed} of {len(config.tests)} tests failed.")
    click.echo(
        f"{file} is valid. Pipelines: {len(config.pipelines)}, "
        f"policies: {len(config.policies)}, tests passed: {len(config.tests)}."
    )


def _run_tests(config: Config, checker: Checker) -> int:
    failed = 0
    for index, test in enumerate(config.tests):
        with located("tests", index, file=config.file):
            faults = checker.faults(test)
        failed += bool(faults)
        verdict = click.style("FAIL", "red") if faults else click.style("ok  ", "green")
        click.echo(f"{verdict} {test.name or f'tests[{index}]'}")
        for line in "\n".join(faults).splitlines():
            click.secho(indent(line, " " * 5), fg=_DIFF_COLOURS.get(line[:1]))
    return failed
