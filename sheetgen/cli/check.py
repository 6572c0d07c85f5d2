"""`sheetgen check`."""

import sys
from pathlib import Path

import click

from sheetgen import api
from sheetgen.cli.options import paths_argument, strict_option
from sheetgen.cli.terminal import echo_notice, echo_problems
from sheetgen.numbers import counted
from sheetgen.problems import printable

_LEAST_SYSTEM_WIDTH = 12


@click.command()
@paths_argument
@strict_option
def command(paths: tuple[Path, ...], strict: bool) -> None:
    """Read and compute everything, and list the entries and problems.

    PATH is a TOML file or a folder; by default, input/.
    """
    project = api.check(api.Request("check", paths, strict=strict), echo_notice)
    width = max([_LEAST_SYSTEM_WIDTH, *(len(entry.system or "") for entry in project.entries)])
    for entry in project.entries:
        system = (entry.system or "-").ljust(width)
        click.echo(printable(f"{entry.kind:<9}  {system}  {entry.name}  ({entry.file})"))
    echo_problems(project.problems)
    errors = sum(problem.severity == "error" for problem in project.problems)
    found = "no problems"
    if project.problems:
        found = f"{counted(errors, 'error')} and {counted(len(project.problems) - errors, 'warning')}"
    click.echo(f"{counted(len(project.entries), 'entry', 'entries')}, {found}.")
    if errors:
        sys.exit(1)
