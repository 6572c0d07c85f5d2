"""`sheetgen init`."""

from pathlib import Path

import click

from sheetgen import api, files
from sheetgen.cli.options import SystemName
from sheetgen.problems import series
from sheetgen.systems.registry import DEFAULT_SYSTEM, SYSTEM_NAMES


def _systems_help() -> str:
    names = list(SYSTEM_NAMES)
    names[names.index(DEFAULT_SYSTEM)] += " (default)"
    return f"{series(names, 'or')}."


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), default=".", metavar="[DIR]")
@click.option("--system", default=DEFAULT_SYSTEM, type=SystemName(), help=_systems_help())
@click.option("--force", is_flag=True, help="Replace files that exist.")
def command(folder: Path, system: str, force: bool) -> None:
    """Start a project in DIR, with a small fight to print and then change."""
    for path in api.start_project(folder, system, force):
        click.echo(f"Wrote {files.shown(path)}")
    there = "" if folder.resolve() == Path.cwd() else f" in {folder}"
    click.echo(f'Now run "sheetgen build"{there}, and look in output/.')
    click.echo("input/game.toml has an example fight and party. Replace them with your own.")
