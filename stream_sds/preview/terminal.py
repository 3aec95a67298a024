"""The report in a terminal. Its texts are printable, and none is ever read as markup."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import Console
from rich.text import Text

from stream_sds.preview.firings import Firing
from stream_sds.preview.report import Event, Report, Row
from stream_sds.preview.trial import Destination

_SIDES = {"before": "bold red", "after": "bold green", "same": "bold"}
_MARKS = {"plain": "", "match": "bold yellow", "group": "bold yellow underline", "gap": "dim"}
_DESTINATIONS = {"sink": "cyan", "filter sink": "yellow", "discarded": "yellow"}
_CHANGES = {None: "rule", "new": "+ rule", "gone": "- rule"}


def show_report(console: Console, report: Report) -> None:
    for event in report.events:
        console.print(Text("\n").join(_event_lines(event)), end="\n\n", soft_wrap=True)
    verb = "Altered by the change" if report.is_comparison else "Affected"
    lines = [Text(f"Events: {report.sampled:,}. {verb}: {report.changed:,}.", "bold")]
    if not report.is_comparison and report.sampled:
        lines.append(Text(f"Matches: {_counts(report.rules) or 'none'}"))
        lines.append(Text(f"Destinations: {_counts(report.destinations)}"))
    console.print(Text("\n").join(lines), soft_wrap=True)


def _event_lines(event: Event) -> Iterator[Text]:
    heading = Text.assemble((event.position, "bold"), " → ", _destinations(event.destinations))
    if event.old_destinations is not None:
        heading += Text.assemble(", was ", _destinations(event.old_destinations))
    yield heading
    lines = [(row.label, _row(row)) for row in event.rows]
    if event.changed_fields:
        lines.append(("changed", Text(", ".join(event.changed_fields))))
    lines += [(_CHANGES[firing.change], _firing(firing)) for firing in event.firings]
    if event.unlisted_firings:
        lines.append(("", Text(f"and {event.unlisted_firings:,} more matches", "dim")))
    width = max(7, *(len(label) for label, _ in lines))
    for label, text in lines:
        yield Text.assemble("  ", (label.ljust(width), "dim"), "  ", text)


def _row(row: Row) -> Text:
    styles = {**_MARKS, "changed": _SIDES[row.side]}
    return Text.assemble(*((span.text, styles[span.mark]) for span in row.spans))


def _firing(firing: Firing) -> Text:
    return Text.assemble(
        (firing.rule, "magenta"),
        f" in {firing.field}" if firing.field else "",
        ": ",
        (firing.matched, "yellow"),
        *(f"  {name}={text}" for name, text in firing.groups),
        (f"  ({firing.reason})", "dim"),
    )


def _destinations(destinations: Iterable[Destination]) -> Text:
    return Text(", ").join(Text(str(d), _DESTINATIONS.get(d.kind, "red")) for d in destinations)


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
