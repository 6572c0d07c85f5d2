"""`sheetgen find`."""

import shutil
import sys
from collections.abc import Sequence

import click

from sheetgen import api
from sheetgen.cli.options import CheckedText, SystemName
from sheetgen.cli.terminal import echo_json, echo_problems
from sheetgen.problems import printable

_HEADINGS = ("Name", "Kind", "CR/Level", "System", "Book", "")
_MOST_ON_A_TERMINAL = 40
_WIDEST_NAME = 40


@click.command()
@click.argument("words", nargs=-1)
@click.option("--system", type=SystemName(), help="Only this game's entries.")
@click.option(
    "--cr",
    "ratings",
    type=CheckedText("range", api.read_rating_range),
    multiple=True,
    help="Only creatures of this CR or level, such as 3-7. Repeatable.",
)
@click.option("--kind", metavar="KIND", help="Only entries of this kind, such as creature or spell.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of all that is found.")
def command(
    words: tuple[str, ...], system: str | None, ratings: tuple[str, ...], kind: str | None, as_json: bool
) -> None:
    """Search the project, the books and the built-in spells, and list the best matches first.

    WORDS are looked for in names, types and tags. They may be misspelled, and in any order.
    """
    found, warnings = api.find(" ".join(words), system, ratings, kind)
    echo_problems(warnings)
    if as_json:
        keys = ("name", "kind", "system", "cr", "book")
        echo_json([{key: getattr(entry, key) for key in keys} for entry in found])
    elif not found:
        click.echo('Nothing was found. Try fewer words, or add a book: "sheetgen books" lists them.')
    elif sys.stdout.isatty():
        _echo_table(found[:_MOST_ON_A_TERMINAL], shutil.get_terminal_size().columns)
        if len(found) > _MOST_ON_A_TERMINAL:
            more = len(found) - _MOST_ON_A_TERMINAL
            click.echo(f'And {more:,} more. Add a word, --cr or --kind, or put "| more" after the command.')
    else:
        _echo_table(found, None)


def _echo_table(found: "Sequence[api.SearchResult]", width: int | None) -> None:
    rows: list[Sequence[str]] = [_HEADINGS]
    for entry in found:
        cells = (entry.name, entry.kind, entry.cr, entry.system, entry.book or "(project)", entry.about)
        rows.append([printable(" ".join((cell or "").split())) for cell in cells])
    widths = [min(_WIDEST_NAME, max(map(len, column))) for column in zip(*rows, strict=True)]
    heading, *lines = ("  ".join(map(str.ljust, row, widths))[:width].rstrip() for row in rows)
    click.secho(heading, bold=True)
    click.echo("\n".join(lines))
