"""`stream-sds check`."""

from textwrap import indent

import click

from stream_sds.config.load import load_config
from stream_sds.config.root import Config
from stream_sds.config.schema import json_schema
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import SECRET_VARIABLE, Keyring
from stream_sds.logs import configure_logs
from stream_sds.monitor.alerts import build_watches
from stream_sds.pipeline.advice import advice
from stream_sds.pipeline.checks import Checker
from stream_sds.pipeline.sightings import service_keys
from stream_sds.runtime.preflight import Preflight
from stream_sds.runtime.settings import check_settings
from stream_sds.sinks import check_sink

_DIFF_COLOURS = {"-": "red", "+": "green"}
_LEVELS = {"ok": ("ok  ", "green"), "warn": ("warn", "yellow"), "fail": ("FAIL", "red")}


@click.command()
@click.option("-c", "--config", "file", metavar="FILE", help="The configuration to check.")
@click.option(
    "--connect",
    is_flag=True,
    help="Also check the login, ACLs, topics, size limits and backlog on the Kafka cluster.",
)
@click.option("--schema", is_flag=True, help="Print the configuration's JSON Schema instead.")
def command(file: str | None, connect: bool, schema: bool) -> None:
    """Validate a configuration, and run the tests written in it.

    It needs no secret and, without --connect, no broker.
    """
    if schema:
        click.echo(json_schema(), nl=False)
        return
    if file is None:
        raise click.UsageError("name the configuration with -c FILE.")
    config = load_config(file)
    with located(file=file):
        check_settings(config)
        _check_sinks(config)
        service_keys(config.monitor.service_fields)
        build_watches(config.monitor)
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
    if connect:
        _preflight(config, keyring)


def _check_sinks(config: Config) -> None:
    for name, pipeline in config.pipelines.items():
        for index, route in enumerate(pipeline.routes):
            with located("pipelines", name, "routes", index, "sink"):
                check_sink(route.sink)
        if pipeline.filter_sink:
            with located("pipelines", name, "filter_sink"):
                check_sink(pipeline.filter_sink)


def _preflight(config: Config, keyring: Keyring | None) -> None:
    configure_logs("error")
    failed = 0
    for verdict in Preflight(config, keyring).verdicts():
        failed += verdict.level == "fail"
        click.echo(f"{click.style(*_LEVELS[verdict.level])} {verdict.text}")
    if failed:
        raise click.ClickException(f"The service cannot run here. Checks failed: {failed}.")


def _run_tests(config: Config, checker: Checker) -> int:
    failed = 0
    for index, test in enumerate(config.tests):
        with located("tests", index, file=config.file):
            faults = checker.faults(test)
        failed += bool(faults)
        verdict = click.style(*_LEVELS["fail" if faults else "ok"])
        click.echo(f"{verdict} {test.name or f'tests[{index}]'}")
        for line in "\n".join(faults).splitlines():
            click.secho(indent(line, " " * 5), fg=_DIFF_COLOURS.get(line[:1]))
    return failed
