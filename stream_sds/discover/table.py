"""The report as a table for each source."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from stream_sds.discover.fields import Field
from stream_sds.discover.survey import SourceReport


def show_report(console: Console, report: SourceReport) -> None:
    flagged = sum(field.flagged for field in report.fields)
    result = f"fields flagged: {flagged}" if report.fields else "nothing found"
    counts = f"  records sampled: {report.records:,}, {result}"
    console.print(Text.assemble((report.source, "bold"), counts), soft_wrap=True)
    for reason, count in report.unreadable.items():
        console.print(Text(f"  {count:,} could not be read: {reason}", "yellow"), soft_wrap=True)
    table = Table(
        Column("Field", overflow="fold"),
        Column("Values", justify="right"),
        Column("Sensitive", justify="right"),
        Column("Flagged"),
        Column("Kinds", overflow="fold"),
        box=box.SIMPLE_HEAD,
    )
    for field in report.fields:
        table.add_row(
            Text(str(Field(field.part, field.field))),
            f"{field.values:,}",
            percent(field.share),
            Text("yes", "bold red") if field.flagged else "no",
            Text("\n".join(f"{kind.rule} {percent(kind.share)}" for kind in field.kinds)),
        )
    console.print(table if report.fields else "")


def percent(share: float) -> str:
    return "<0.1%" if share < 0.001 else f"{100 * share:.1f}".removesuffix(".0") + "%"
