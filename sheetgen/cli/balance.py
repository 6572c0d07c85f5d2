"""`sheetgen balance`."""

import os
import shutil
import sys
from pathlib import Path

import click

from sheetgen import api
from sheetgen.cli.balance_report import BLOCKS, BalanceReport
from sheetgen.cli.options import paths_argument
from sheetgen.cli.terminal import echo_json, echo_notice, echo_problems
from sheetgen.systems.balance_export import export_balance

_WIDEST = 100
_NARROWEST = 60


@click.command()
@paths_argument
@click.option(
    "--only", metavar="NAME", multiple=True, help="An encounter's name, a glob or @list.txt. Repeatable."
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of the encounters.")
def command(paths: tuple[Path, ...], only: tuple[str, ...], as_json: bool) -> None:
    """Tell how hard each encounter is.

    It gives the book's rating and the counts that would change it, each monster's exact chance to drop each
    character, and a forecast from simulated fights.

    PATH is a TOML file or a folder; by default, input/.
    """
    encounters, problems = api.balance(api.Request("check", paths, only=only), echo_notice)
    has_errors = any(problem.severity == "error" for problem in problems)
    if not as_json:
        _echo_reports(encounters)
    elif not has_errors:
        echo_json([{"name": each.name, **export_balance(each.balance)} for each in encounters])
    echo_problems(problems)
    if has_errors:
        sys.exit(1)


def _echo_reports(encounters: "list[api.BalancedEncounter]") -> None:
    width = _WIDEST
    if sys.stdout.isatty():
        width = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns - 1))
    is_dumb = os.environ.get("TERM") == "dumb"
    color = False if is_dumb or os.environ.get("NO_COLOR") else None
    for number, encounter in enumerate(encounters):
        lines = BalanceReport(width, is_ascii=is_dumb or not _can_print(BLOCKS)).lines(encounter)
        click.echo("\n" * bool(number) + "\n".join(lines), color=color)


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
