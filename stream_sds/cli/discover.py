"""`stream-sds discover`: where is the sensitive data?"""

import sys
from collections.abc import Iterable, Iterator
from functools import partial

import click
import msgspec
from rich.console import Console

from stream_sds.cli._sampling import (
    bootstrap_option,
    format_option,
    no_header_option,
    refuse,
    with_broker,
)
from stream_sds.config.formats import FormatName
from stream_sds.config.pipelines import Source
from stream_sds.config.root import Config
from stream_sds.discover.settings import Settings
from stream_sds.discover.suggestion import suggest_for_files, suggest_for_topics
from stream_sds.discover.survey import SourceReport, build_scanner, survey
from stream_sds.discover.table import show_report
from stream_sds.errors import UnavailableError, UserError
from stream_sds.files.job import list_inputs
from stream_sds.files.streams import STDIN
from stream_sds.files.tables import Header
from stream_sds.pipeline import Pipeline
from stream_sds.sampling.files import read_file
from stream_sds.sampling.printable import printable
from stream_sds.sampling.sample import Part, first, portion_of
from stream_sds.sampling.topics import Topics

DEFAULT_LIMIT = 10_000


class _Share(click.ParamType):
    name = "share"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            share = float(value[:-1]) / 100 if value.endswith("%") else float(value)
        except ValueError:
            share = -1
        if not 0 <= share <= 1:
            self.fail("write a percentage such as 10%, or a fraction such as 0.1.", param, ctx)
        return round(share, 12)


class _Options(msgspec.Struct, frozen=True):
    locations: tuple[str, ...]
    patterns: tuple[str, ...]
    bootstrap_servers: str | None
    file: str | None
    rules: tuple[str, ...]
    policy: str | None
    format: FormatName | None
    schema_registry: str | None
    no_header: bool
    sample_portion: float | None
    limit: int | None
    threshold: float
    as_json: bool
    suggest: bool

    def __post_init__(self) -> None:
        refuse(
            (self.locations and self.patterns, "give files or topics, not both."),
            (self.as_json and self.suggest, "give --json or --suggest, not both."),
            (self.format and self.schema_registry, "give --format or --schema-registry, not both."),
            (self.policy and not self.file, "--policy needs -c FILE."),
            (self.sample_portion == 0, "--sample-portion must be more than 0."),
        )


@click.command()
@click.argument("locations", metavar="[FILE]...", nargs=-1)
@click.option(
    "-t",
    "--topic",
    "--topics",
    "patterns",
    metavar="PATTERN",
    multiple=True,
    help="A topic, or a regex for whole topic names. May be repeated.",
)
@bootstrap_option
@click.option(
    "-c", "--config", "file", metavar="FILE", help="For its Kafka settings, sources and formats."
)
@click.option(
    "--rules",
    metavar="NAME",
    multiple=True,
    help="A library rule, category or set to look for, instead of `default`. May be repeated.",
)
@click.option("--policy", help="Look for the scan rules of this policy of the configuration.")
@format_option
@click.option("--schema-registry", metavar="URL", help="For Avro, Protobuf or JSON Schema topics.")
@no_header_option
@click.option("--sample-portion", type=_Share(), help="The share of all records to look at.")
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(min=1),
    help=f"The most records per source. Without --sample-portion, {DEFAULT_LIMIT:,}.",
)
@click.option(
    "--threshold",
    type=_Share(),
    default="10%",
    show_default=True,
    help="The share of a field's values that must be sensitive for it to be flagged.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--suggest", is_flag=True, help="Print a configuration that masks flagged fields.")
def command(**given: object) -> None:
    """Report which fields of topics or files hold sensitive data. No value is ever printed.

    With neither, it samples the sources of the configuration, or else standard input.
    """
    options = msgspec.convert(given, _Options)
    settings = Settings(options.file)
    config = with_broker(settings.config, options.bootstrap_servers)
    steps, written_steps = settings.scans(options.policy, options.rules)
    report_on = partial(_report, options, build_scanner(steps))
    has_topics = config.pipelines or options.bootstrap_servers
    if options.patterns or (has_topics and not options.locations):
        topics = Topics(config)
        formats = {
            name: settings.format_of(name, options.format, options.schema_registry)
            for name in _topic_names(topics, config, options.patterns)
        }
        reports = [report_on(n, topics.newest_first(n, used)) for n, (used, _) in formats.items()]
        kafka = settings.kafka(options.bootstrap_servers)
        written_formats = {name: written for name, (_, written) in formats.items()}
        suggestion = suggest_for_topics(reports, written_steps, kafka, written_formats)
    else:
        reports = [report_on(name, parts) for name, parts in _files(options)]
        suggestion = suggest_for_files(reports, written_steps)
    if options.as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(reports)))
    if any(report.error for report in reports):
        sys.exit(1)
    if options.suggest:
        click.echo(suggestion, nl=False)


def _topic_names(topics: Topics, config: Config, patterns: tuple[str, ...]) -> list[str]:
    given = [Source(pattern=pattern) for pattern in patterns]
    sources = given or [each.source for each in config.pipelines.values()] or [Source(pattern=".*")]
    return sorted({name for source in sources for name in topics.names(source)})


def _files(options: _Options) -> Iterator[tuple[str, Iterator[Part]]]:
    if not options.locations and sys.stdin.isatty():
        raise click.UsageError("name files, or topics with --topic PATTERN.")
    for file in list_inputs(options.locations or [STDIN]):
        parts = read_file(file.location, options.format, "auto", Header(not options.no_header))
        yield printable(str(file)), parts


def _report(
    options: _Options, scanner: Pipeline, source: str, parts: Iterable[Part]
) -> SourceReport:
    if options.sample_portion is not None:
        parts = portion_of(parts, options.sample_portion)
    if options.sample_portion is None or options.limit is not None:
        parts = first(parts, options.limit or DEFAULT_LIMIT)
    try:
        report = survey(source, parts, scanner, options.threshold)
    except (UserError, UnavailableError) as error:
        # One source that cannot be read must not cost the report on the others.
        problem = printable(str(error))
        click.echo(f"Error: {problem}", err=True)
        return SourceReport(source, 0, {}, [], error=problem)
    if not options.as_json:
        show_report(Console(stderr=options.suggest, highlight=False), report)
    return report
