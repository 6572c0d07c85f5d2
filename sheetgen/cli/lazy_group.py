"""A command group that imports a command only to run it, so that --help is instant."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

import click


class ListedCommand(NamedTuple):
    """A command's line of help, and where it is: `function` in a `module` of this package."""

    summary: str
    module: str
    function: str = "command"


class LazyGroup(click.Group):
    """A group whose commands are given as `listings`, by name."""

    def __init__(self, *args: Any, listings: Mapping[str, ListedCommand], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.listings = listings

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The names, in the order of the help."""
        return list(self.listings)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Imports the command."""
        listing = self.listings.get(cmd_name)
        if listing is None:
            return None
        command: click.Command = getattr(import_module(f"sheetgen.cli.{listing.module}"), listing.function)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands without importing any."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, listing.summary) for name, listing in self.listings.items()])
