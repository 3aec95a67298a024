"""`stream-sds import`: another product's rules as a configuration."""

from pathlib import Path

import click

from stream_sds.importers.translation import Translation

_files = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
_skip = click.option(
    "--skip",
    multiple=True,
    metavar="NAME",
    help="Go without the item of this name or id. May be repeated.",
)


@click.group("import")
def command() -> None:
    """Translate Datadog or Cribl rules into a configuration, on stdout.

    If anything cannot be translated, nothing is printed and each such item is named.
    """


@command.command()
@_files
@_skip
def datadog(files: tuple[Path, ...], skip: tuple[str, ...]) -> None:
    """Import Terraform or API JSON: a policy for each processor or scanning group."""
    from stream_sds.importers.datadog import import_datadog

    translation = Translation(skip)
    import_datadog(files, translation)
    _print(translation)


@command.command()
@_files
@_skip
@click.option(
    "--raw-field",
    metavar="FIELD",
    help="The field that holds Cribl's _raw. By default it is _raw, or else the whole record.",
)
@click.option("--topic", default="events", show_default=True, help="The topic that routes read.")
def cribl(
    files: tuple[Path, ...], skip: tuple[str, ...], raw_field: str | None, topic: str
) -> None:
    """Import pipelines and routes, in YAML or JSON: a policy for each pipeline."""
    from stream_sds.importers.cribl import import_cribl

    translation = Translation(skip)
    import_cribl(files, raw_field, topic, translation)
    _print(translation)


def _print(translation: Translation) -> None:
    click.echo(translation.finish().encode(), nl=False)
    for note in translation.notes:
        click.echo(f"Note: {note}", err=True)
