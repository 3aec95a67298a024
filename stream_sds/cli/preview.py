"""`stream-sds preview`: try a configuration before shipping it."""

import array
import fcntl
import sys
import termios
from contextlib import suppress
from pathlib import Path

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
from stream_sds.config.load import load_config
from stream_sds.config.pipelines import Source
from stream_sds.config.root import Config
from stream_sds.errors import UnavailableError, UserError, located
from stream_sds.files.streams import STDIN
from stream_sds.files.tables import Header
from stream_sds.keyring import Keyring
from stream_sds.pipeline.loops import pipelines_reading
from stream_sds.pipeline.pipeline import DEFAULT_CONFIG
from stream_sds.preview.report import make_report
from stream_sds.preview.terminal import show_report
from stream_sds.preview.trial import Subject, Trial
from stream_sds.query import Queries
from stream_sds.sampling import saved
from stream_sds.sampling.files import read_file
from stream_sds.sampling.sample import Part, first, matching
from stream_sds.sampling.topics import Topics

DEFAULT_LIMIT = 20
DEFAULT_SEARCH_LIMIT = 1000


class _Options(msgspec.Struct, frozen=True):
    location: str | None
    file: str | None
    pipeline: str | None
    policy: str | None
    topic: str | None
    bootstrap_servers: str | None
    when: str | None
    limit: int | None
    save: str | None
    format: FormatName | None
    no_header: bool
    against: str | None
    changed: bool
    as_json: bool
    web: bool
    host: str
    port: int

    def __post_init__(self) -> None:
        refuse(
            (self.location and self.topic, "give a FILE or --topic, not both."),
            (self.pipeline and self.policy, "give --pipeline or --policy, not both."),
            (self.as_json and self.web, "give --json or --web, not both."),
        )

    @property
    def sample_size(self) -> int:
        return self.limit or (
            DEFAULT_SEARCH_LIMIT if self.against or self.changed else DEFAULT_LIMIT
        )


@click.command()
@click.argument("location", metavar="[FILE]", required=False)
@click.option("-c", "--config", "file", metavar="FILE", help="By default, the default rules.")
@click.option("--pipeline", metavar="NAME", help="The pipeline to try, when there are several.")
@click.option("--policy", metavar="NAME", help="Try this policy alone.")
@click.option("-t", "--topic", help="The topic to capture from. By default the pipeline's source.")
@bootstrap_option
@click.option("--when", metavar="CONDITION", help="Take only the events that meet it.")
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(min=1),
    help=f"The sample's size: {DEFAULT_LIMIT}, or {DEFAULT_SEARCH_LIMIT} with --against or "
    "--changed.",
)
@click.option("--save", metavar="FILE", help="Keep the capture, unscrubbed, for its owner alone.")
@format_option
@no_header_option
@click.option("--against", metavar="OLD.yaml", help="Show only what differs from this one.")
@click.option("--changed", is_flag=True, help="Leave out the events that pass untouched.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--web", is_flag=True, help="Serve an editor for the rules and the sample.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs a token.")
@click.option(
    "--port", type=click.IntRange(0, 65_535), default=8642, show_default=True, help="0: any free."
)
def command(**given: object) -> None:
    """Show what a configuration does to a sample, and where each event would go.

    The sample is the start of FILE (- for standard input), or the newest records of a topic.
    Nothing is committed or produced. The output holds the sample's sensitive data.
    """
    options = msgspec.convert(given, _Options)
    config = load_config(options.file) if options.file else DEFAULT_CONFIG
    subject = _subject(options, config)
    try:
        (_serve if options.web else _print)(options, config, subject)
    except UnavailableError as error:
        raise UserError(str(error)) from None


def _subject(options: _Options, config: Config) -> Subject:
    with located(file=config.file):
        if options.policy or not (config.pipelines or options.pipeline):
            names = list(config.policies)[:1] if options.web else []
            return Subject("policy", config.policy(options.policy or next(iter(names), None)))
        names = pipelines_reading(config, options.topic) if options.topic else []
        if options.web:  # The page offers the others.
            names = (names or list(config.pipelines))[:1]
        name = options.pipeline or (names[0] if len(names) == 1 else None)
        return Subject("pipeline", config.pipeline(name))


def _print(options: _Options, config: Config, subject: Subject) -> None:
    keyring = Keyring.from_environment() or Keyring.generate()
    trial = Trial(config, subject, keyring)
    old = load_config(options.against) if options.against else None
    old_trial = Trial(old, subject.counterpart(old), keyring) if old else None
    parts = _sample(options, config, subject)
    if parts is None:
        raise click.UsageError("name a FILE, or a topic with --topic, or add --web.")
    report = make_report(parts, trial, old_trial, keyring, options.changed)
    if options.as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        show_report(Console(highlight=False), report)
        if options.limit is None and report.sampled == options.sample_size:
            click.echo("That is a sample. --limit takes a larger one.", err=True)


def _serve(options: _Options, config: Config, subject: Subject) -> None:
    import asyncio

    from stream_sds.preview.editor.messages import Edit
    from stream_sds.preview.editor.opening import EXAMPLE_CONFIG, EXAMPLE_SAMPLE, open_sample
    from stream_sds.preview.editor.sandbox import Sandbox
    from stream_sds.preview.editor.server import create_editor, serve_until_stopped
    from stream_sds.web import Address

    address = Address.from_environment(options.host, options.port)
    if options.against:
        load_config(options.against)  # Its faults are better told here than on the page.
    try:
        parts = _sample(options, config, subject)
    except UserError as error:
        if options.location or options.topic or options.when or options.save:
            raise
        click.echo(f"{error}\nThe editor opens without a captured sample.", err=True)
        parts = None
    opening = open_sample(parts or [], subject.format(config))
    start = Edit(
        config=_text(options.file or EXAMPLE_CONFIG),
        sample=_text(EXAMPLE_SAMPLE) if parts is None and not options.file else opening.text,
        subject=subject,
        format=opening.format or options.format,
        only_changed=options.changed,
        against=_text(options.against) if options.against else None,
    )
    app = create_editor(address, start, Sandbox(opening.captured))
    asyncio.run(serve_until_stopped(app, address, _announce))


def _text(file: str | Path) -> str:
    return Path(file).read_text("utf-8-sig", errors="replace")


def _announce(url: str) -> None:
    click.echo(f"The editor is at {url}  (Ctrl-C stops it)")


def _sample(options: _Options, config: Config, subject: Subject) -> list[Part] | None:
    """None when nothing says where to take one from."""
    with located("--when"):
        condition = Queries().compile(options.when or "*")
    limit = options.sample_size
    location = options.location or (STDIN if not options.topic and _has_piped_input() else None)
    source = Source(topics=(options.topic,)) if options.topic else None
    if not (location or source) and subject.kind == "pipeline":
        source = config.pipelines[subject.name].source
    if source is not None:
        config = with_broker(config, options.bootstrap_servers)
        readers = pipelines_reading(config, options.topic or "") if options.policy else []
        format = (Subject("pipeline", readers[0]) if readers else subject).format(config)
        click.echo(f"Capturing from {', '.join(source.topics) or source.pattern}…", err=True)
        parts = Topics(config).capture(source, options.format or format, condition, limit)
        if options.save:
            saved.save(options.save, (part.records for part in parts))
            click.echo(f"The sample is in {options.save}, unscrubbed.", err=True)
        return parts
    if options.save:
        raise click.UsageError("--save keeps a capture from a topic, and there is none.")
    if location is None and (options.web or sys.stdin.isatty()):
        return None
    header = Header(not options.no_header, subject.columns(config))
    read = read_file(location or STDIN, options.format, subject.format(config), header)
    return list(first(matching(read, condition), limit))


def _has_piped_input() -> bool:
    """Whether bytes are waiting. A script's idle standard input must not be waited on."""
    waiting = array.array("i", [0])
    with suppress(OSError):
        if not sys.stdin.isatty():
            fcntl.ioctl(sys.stdin, termios.FIONREAD, waiting)
    return waiting[0] > 0
