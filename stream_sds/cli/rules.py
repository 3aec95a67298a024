"""`stream-sds rules`: browse the library."""

import json
from pathlib import Path
from typing import Any

import click

from stream_sds.rules.catalog import catalog_with, groups_of
from stream_sds.rules.entry import Entry
from stream_sds.rules.keywords import recommended_keywords
from stream_sds.rules.rule import WHOLE_VALUE

_files_option = click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A rule file of your own, to show with the library.",
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")


@click.group()
def command() -> None:
    """Browse the rule library."""


@command.command("list")
@click.argument("words", nargs=-1)
@click.option(
    "--set",
    "--category",
    "--country",
    "groups",
    multiple=True,
    metavar="NAME",
    help="Only rules in this set, category or country; if repeated, in all of them.",
)
@_files_option
@_json_option
def list_rules(
    words: tuple[str, ...], groups: tuple[str, ...], files: tuple[Path, ...], as_json: bool
) -> None:
    """List the rules whose id, name, description, aliases or keywords hold all WORDS."""
    catalog = catalog_with(files)
    wanted = [{entry.id for entry in catalog.select(group)} for group in groups]
    entries = [
        entry
        for entry in catalog.entries
        if all(entry.id in ids for ids in wanted) and _mentions(entry, words)
    ]
    if as_json:
        _echo_json([_summary(entry) for entry in entries])
    elif entries:
        _echo_table(entries)
    else:
        click.echo("No rule matches.", err=True)


@command.command()
@click.argument("name", metavar="ID")
@_files_option
@_json_option
def show(name: str, files: tuple[Path, ...], as_json: bool) -> None:
    """Print a rule with its examples. ID may also be a Datadog or AWS Glue name."""
    details = [_details(entry) for entry in catalog_with(files).select(name)]
    if as_json:
        _echo_json(details)
    else:
        click.echo("\n\n".join(map(_described, details)))


def _mentions(entry: Entry, words: tuple[str, ...]) -> bool:
    texts = (entry.id, entry.name, entry.description, *entry.aliases, *recommended_keywords(entry))
    text = " ".join(texts).lower()
    return all(word.lower() in text for word in words)


def _summary(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "name": entry.name,
        "category": entry.category,
        "description": entry.description,
        "sets": groups_of(entry),
        "aliases": entry.aliases,
        "keywords": recommended_keywords(entry),
    }


def _details(entry: Entry) -> dict[str, Any]:
    patterns = (form.pattern for form in entry.forms if form.pattern != WHOLE_VALUE)
    return _summary(entry) | {
        "patterns": list(dict.fromkeys(patterns)),
        "validators": sorted({form.validator for form in entry.forms if form.validator}),
        "matches": entry.matches,
        "ignores": entry.ignores,
    }


def _described(rule: dict[str, Any]) -> str:
    lines = [f"{rule['id']}: {rule['name']}", rule["description"], ""]
    for key in ("sets", "aliases", "keywords", "validators"):
        if rule[key]:
            lines.append(f"{key.title() + ':':<12}{', '.join(rule[key])}")
    sections = {
        "Patterns:": rule["patterns"],
        "Finds what is between « and »:": rule["matches"],
        "Leaves alone:": [f"{text}  ({why})" for text, why in rule["ignores"].items()],
    }
    for title, items in sections.items():
        if items:
            lines += ["", title, *("  " + item.replace("\n", "\n    ") for item in items)]
    return "\n".join(lines)


def _echo_json(rules: list[dict[str, Any]]) -> None:
    click.echo(json.dumps(rules, indent=2, ensure_ascii=False))


def _echo_table(entries: list[Entry]) -> None:
    rows = [("ID", "CATEGORY", "DEFAULT", "NAME")]
    rows += [(e.id, e.category or "", "yes" if e.default else "no", e.name) for e in entries]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))
