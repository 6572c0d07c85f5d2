"""`sheetgen copy`."""

from pathlib import Path

import click

from sheetgen import api
from sheetgen.cli.options import SystemName
from sheetgen.problems import printable


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Default: the project's input/.",
)
@click.option("--system", type=SystemName(), help="The game. Default: the project's, or else 5e first.")
@click.option("--kind", metavar="KIND", help="The kind of entry, where an item and a spell share a name.")
@click.option("--book", metavar="BOOK", help="The book. Default: the first that has the name.")
def command(
    name: tuple[str, ...], output: Path | None, system: str | None, kind: str | None, book: str | None
) -> None:
    """Write a book's entry into the project, to edit. From then on, NAME means your copy."""
    click.echo(printable(str(api.copy_entry(" ".join(name), output, system, kind, book))))
