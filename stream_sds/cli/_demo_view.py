"""What the demo prints."""

import re
from collections import Counter
from difflib import SequenceMatcher

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from stream_sds.runtime.demo import DEAD_LETTERS, FILTER_SINK, SINK, Summary, Trip
from stream_sds.runtime.report import total

EXAMPLE_COUNT = 6
CANDIDATE_COUNT = 200
CANDIDATE_BYTES = 4000
CONTEXT_CHARACTERS = 24

_WORDS = re.compile(r"""[\s"',=]|[^\s"',=]+""")
_ROLES = {SINK: "sink", FILTER_SINK: "filter sink", DEAD_LETTERS: "dead letters"}


class Examples:
    """The first changed records, one for each kind of replacement."""

    def __init__(self) -> None:
        self.pairs: dict[str, tuple[Text, Text]] = {}
        self._tried = 0

    def consider(self, trip: Trip) -> None:
        if trip.after == trip.before or len(trip.before) > CANDIDATE_BYTES:
            return
        if len(self.pairs) < EXAMPLE_COUNT and self._tried < CANDIDATE_COUNT:
            self._tried += 1
            before, after = _words(trip.before), _words(trip.after)
            changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
            for kind, start, end, new_start, new_end in changes:
                if kind != "equal" and len(self.pairs) < EXAMPLE_COUNT:
                    pair = (
                        _excerpt(before, start, end, "bold red"),
                        _excerpt(after, new_start, new_end, "bold green"),
                    )
                    self.pairs.setdefault("".join(after[new_start:new_end]), pair)


def show_summary(
    console: Console,
    summary: Summary,
    examples: Examples,
    failures: Counter[str],
    file: str | None,
    output: str | None,
) -> None:
    source = file or "generated events"
    console.print(Text.assemble("\n", ("stream-sds", "bold"), f" on {source}, default rules\n"))
    for before, after in examples.pairs.values():
        for label, text in (("  before  ", before), ("  after   ", after + "\n")):
            console.print(Text.assemble((label, "dim"), text), soft_wrap=True)

    rules = Counter({key[2]: count for key, count in summary.tally.items() if key[0] == "matches"})
    if rules:
        console.print(_table("Rule", "Matches", rules.most_common()))
    else:
        console.print("  No rule found anything.")
    places = [(f"{topic} ({role})", summary.destinations[topic]) for topic, role in _ROLES.items()]
    console.print(_table("Destination", "Records", places))
    if failures:
        console.print(
            _table("Why a record became a dead letter", "Records", failures.most_common(5))
        )

    records, matches = summary.destinations.total(), total(summary.tally, "matches")
    console.print(
        f"  {records:,} records and {matches:,} matches in {summary.seconds:.1f} s: "
        f"[bold]{records / summary.seconds:,.0f} records/s[/], workers: {summary.workers}."
    )
    if output:
        console.print(Text(f"  What reached the sink is in {output}."), soft_wrap=True)
    console.print(
        "\n  [dim]The embedded broker and its feeder shared the cores with the workers.\n"
        "  It only fakes transactions: exactly-once needs a real broker and `stream-sds run`.\n",
        soft_wrap=True,
    )


def _words(data: bytes) -> list[str]:
    # Control characters in a log could otherwise steer the terminal.
    text = "".join(c if c.isprintable() else "·" for c in data.decode(errors="replace"))
    return _WORDS.findall(text)


def _excerpt(words: list[str], start: int, end: int, style: str) -> Text:
    lead, tail = "".join(words[:start]), "".join(words[end:])
    if len(lead) > CONTEXT_CHARACTERS:
        lead = "…" + lead[-CONTEXT_CHARACTERS:]
    if len(tail) > CONTEXT_CHARACTERS // 2:
        tail = tail[: CONTEXT_CHARACTERS // 2] + "…"
    return Text.assemble(lead, ("".join(words[start:end]), style), tail)


def _table(name: str, unit: str, rows: list[tuple[str, int]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, min_width=52)
    table.add_column(name)
    table.add_column(unit, justify="right")
    for label, count in rows:
        table.add_row(Text(label), f"{count:,}")
    return table
