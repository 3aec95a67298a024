"""The `stream-sds` command. Each module here is one subcommand, named `command` inside it."""

import importlib
import pkgutil
from typing import Any

import click

from stream_sds.errors import UserError


class _Commands(click.Group):
    """Imports a subcommand only when it is called, so that `scan` never loads Kafka or Faust."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.removesuffix("_") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stream-sds")
def main() -> None:
    """Keep personal data and secrets out of downstream Kafka topics."""
