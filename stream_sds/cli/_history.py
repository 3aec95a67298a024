"""What `replay` and `verify` share: options, a progress bar, and a read that only counts."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import ne
from pathlib import Path
from typing import Any

import click
import msgspec
import structlog
from confluent_kafka import KafkaException
from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from stream_sds.discover.fields import field_at
from stream_sds.errors import UnavailableError, UserError
from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.routing import OTHER_ROUTE
from stream_sds.runtime.cluster import explain
from stream_sds.runtime.messages import Arrival
from stream_sds.runtime.replay.bounds import Bound, Bounds, Span

_LOG_INTERVAL_S = 10

_log = structlog.get_logger()


def history_options(command: Callable[..., None]) -> Callable[..., None]:
    bound = "A time, a duration before now such as 7d, an offset, or offsets as in 0:150,2:90."
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print the report as JSON."),
        click.option("--partitions", metavar="N,N", help="Only these partitions."),
        click.option("--to", "end", metavar="X", help="Where to stop, which is not included."),
        click.option("--from", "start", metavar="X", help=f"Where to begin. {bound}"),
        click.option("--route", metavar="NAME", help="A route's name, sink or index."),
        click.option("--pipeline", metavar="NAME", help="Needed when there are several."),
        click.option("-c", "--config", "file", required=True, type=Path, help="The configuration."),
    ):
        command = option(command)
    return command


def listed(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in value.split(","))


def parse_bounds(start: str | None, end: str | None, partitions: str | None) -> Bounds:
    numbers = () if partitions is None else listed([partitions])
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        raise UserError("--partitions takes numbers, as in 0,2.")
    return Bounds(
        Bound() if start in (None, "earliest") else Bound.parse(start or ""),
        Bound() if end in (None, "latest") else Bound.parse(end or ""),
        tuple(sorted(set(map(int, numbers)))),
    )


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except KafkaException as error:
        raise UserError(f"Kafka did not answer as needed: {explain(error)}") from None
    except UnavailableError as error:
        raise UserError(str(error)) from None


class Progress:
    """A bar on a terminal, and a log line now and then anywhere else. It counts offsets."""

    def __init__(self, title: str) -> None:
        console = Console(stderr=True)
        self._bar = progress.Progress(
            progress.TextColumn(title, markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[rate]:,}/s"),
            progress.TimeRemainingColumn(),
            console=console,
            disable=not console.is_terminal,
            transient=True,
        )
        self._logged_at = time.monotonic()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def show(self, done: int, size: int) -> None:
        bar = self._bar
        if not bar.tasks:
            bar.add_task("", total=size, completed=done, rate=0)
            bar.start()
        task = bar.tasks[0]
        # A new total would make the bar forget its rate.
        task.total, task.finished_time = size, None
        rate = round(task.speed or 0)
        bar.update(task.id, completed=done, rate=rate)
        if bar.disable and time.monotonic() - self._logged_at > _LOG_INTERVAL_S:
            self._logged_at = time.monotonic()
            _log.info("progress", done=done, of=size, per_s=rate, left_s=task.time_remaining)


class Survey:
    """What a pipeline with one sink makes of some records. It holds no event data."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.counts = Counter(records_in=0, records_out=0, changed=0, discarded=0, dead_letters=0)
        self._failures: Counter[str] = Counter()
        self._pipeline = pipeline
        self._matches: Counter[tuple[str, str]] = Counter()
        self._first_places: dict[tuple[str, str], str] = {}

    def add(self, arrival: Arrival) -> None:
        records = arrival.records
        if not records:
            return
        outcome = self._pipeline.process(records, findings=True)
        failures = outcome.failures | arrival.unreadable
        self._failures.update(failures.values())
        self.counts.update(
            records_in=len(records), discarded=len(outcome.discarded), dead_letters=len(failures)
        )
        before = list(zip(records.values, records.keys, records.headers, strict=True))
        for output in outcome.outputs:
            after = zip(output.values, output.keys, output.headers, strict=True)
            changed = sum(map(ne, map(before.__getitem__, output.rows), after))
            self.counts.update(records_out=len(output.rows), changed=changed)
        for row, findings in sorted((outcome.findings or {}).items()):
            if outcome.discarded.get(row) == OTHER_ROUTE:
                continue
            place = f"{records.topics[row]}/{records.partitions[row]}@{records.offsets[row]}"
            for finding in findings:
                label = finding.rule, str(field_at(finding.part, finding.path))
                self._matches[label] += 1
                self._first_places.setdefault(label, place)

    def failed(self) -> list[dict[str, Any]]:
        return [{"reason": why, "records": count} for why, count in self._failures.most_common()]

    def findings(self) -> list[dict[str, Any]]:
        return [
            {"rule": rule, "field": field, "matches": n, "first": self._first_places[rule, field]}
            for (rule, field), n in self._matches.most_common()
        ]


def with_progress(arrivals: Iterable[Arrival], span: Span, title: str) -> Iterator[Arrival]:
    size, positions = sum(span.left_from({}).values()), dict(span.starts)
    with Progress(title) as bar:
        for arrival in arrivals:
            yield arrival
            positions |= arrival.next_offsets
            bar.show(size - sum(span.left_from(positions).values()), size)


def print_report(report: dict[str, Any], as_json: bool) -> None:
    """For people: single values in a list, then a table for each list of rows."""
    if as_json:
        click.echo(msgspec.json.encode(report))
        return
    summary = Table(show_header=False, box=None)
    tables = []
    for name, value in report.items():
        label = name.replace("_", " ")
        if isinstance(value, list) and value and isinstance(value[0], dict):
            tables.append(table := Table(box=box.SIMPLE_HEAD, title=label, title_justify="left"))
            for column in value[0]:
                table.add_column(column, overflow="fold")
            for row in value:
                table.add_row(*map(_cell, row.values()))
        elif value != []:
            summary.add_row(label, _cell(", ".join(value) if isinstance(value, list) else value))
    console = Console()
    console.print(summary)
    for table in tables:
        console.print("", table)


def _cell(value: object) -> Text:
    return Text(f"{value:,}" if isinstance(value, int) else str(value))
