"""Prints docs/library.md. Run it after a change to the rules, and save what it prints."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from stream_sds.rules.catalog import library, unsupported_names
from stream_sds.rules.entry import Entry

_INTRODUCTION = """\
# The rule library

{count} rules, {default} of them in `default`. [Rules](rules.md) says how to choose and change
them, and `stream-sds rules show ID` prints one with its keywords, aliases and examples.

`python scripts/library_page.py > docs/library.md` writes this page."""


def page() -> str:
    entries = sorted(library().entries, key=lambda entry: (entry.category, entry.id))
    sets = Counter(name for entry in entries for name in dict.fromkeys(entry.sets))
    countries = Counter(entry.country for entry in entries if entry.country)
    sections = [
        _INTRODUCTION.format(count=len(entries), default=sum(e.default for e in entries)),
        f"Sets: {_counted(sets)}.",
        f"Countries: {_counted(countries)}.",
    ]
    for category, members in groupby(entries, key=lambda entry: entry.category):
        sections += [f"## {category}", _table(("Id", "Name", "Finds", "Sets"), map(_row, members))]
    sections += [
        "## Datadog and AWS Glue names without a rule",
        _table(("Name", "Why"), unsupported_names().items()),
    ]
    return "\n\n".join(sections)


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"`{name}` ({count})" for name, count in sorted(counts.items()))


def _row(entry: Entry) -> tuple[str, ...]:
    sets = dict.fromkeys((entry.default and "default", *entry.sets, entry.country))
    return f"`{entry.id}`", entry.name, entry.description, ", ".join(n for n in sets if n)


def _table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [titles, ("---",) * len(titles), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


if __name__ == "__main__":
    print(page())
