"""`sheetgen books`, `books add` and `books remove`."""

import sys
from collections.abc import Mapping, Sequence

import click

from sheetgen import api, limits
from sheetgen.cli.options import SystemName, encoding_option, pages_option
from sheetgen.cli.terminal import echo_problems
from sheetgen.problems import listed, printable


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the books on your shelf and on offer, add one, or remove one.

    Every project can use the creatures, spells, conditions and items of the books on the shelf.
    """
    if context.invoked_subcommand:
        return
    status = api.books()
    if status.books:
        click.echo(f"On the shelf, in {status.folder}:")
        _echo_rows([(*_described(info), _counted(counts) or "damaged") for info, counts in status.books])
    elif not status.problems:
        click.echo("The shelf is empty.")
    if status.offers:
        click.echo('On offer, with "sheetgen books add NAME":')
        _echo_rows([(*_described(offer.info), _megabytes(offer.size)) for offer in status.offers])
    echo_problems(status.problems)


@command.command()
@click.argument("arguments", metavar="NAME|PATH|URL...", nargs=-1, required=True)
@click.option("--name", help="The book's name. The default is that of its first file or folder.")
@click.option("--system", type=SystemName(), help="The game of a spreadsheet or TOML file that names none.")
@encoding_option
@pages_option
@click.option("--warnings", "show_warnings", is_flag=True, help="List the importers' warnings in full.")
def add(
    arguments: tuple[str, ...],
    name: str | None,
    system: str | None,
    encoding: str | None,
    pages: tuple[range, ...] | None,
    show_warnings: bool,
) -> None:
    """Put a book on the shelf.

    Give the NAME of a book on offer, which is downloaded; or files, folders and URLs, in sheetgen's TOML or
    any format that "sheetgen import" reads, which make one book. The NAME of a book on the shelf reads it
    again from the files that the shelf keeps.
    """
    progress = _Progress()
    try:
        added = api.add_book(arguments, name, system, encoding, progress.show, pages)
    finally:
        progress.end()
    echo_problems(added.problems)
    info = added.book.info
    done = "Replaced" if added.has_replaced else "Added"
    licence = f" Its licence is {info.licence}." if info.licence else ""
    click.echo(f"{done} {info.name}: {_counted(added.book.counts())}.{licence}")
    if len(added.works) > 1:
        for work, given in added.works.items():
            click.echo(printable(f"  From {work}: {_counted(given)}."))
    for work, names in added.repeated.items():
        click.echo(printable(f"Where two have one name, that of {work} is used: {listed(names)}."))
    if show_warnings:
        echo_problems(added.doubts)
        if added.dropped:
            fields = ", ".join(sorted(added.dropped, key=str.casefold))
            click.echo(printable(f"Fields not carried over: {fields}."))
    elif counts := _counted({"warning": len(added.doubts), "unused field": len(added.dropped)}):
        meaning = " An unused field is data that sheetgen does not print." if added.dropped else ""
        click.echo(f"The book is ready to use. Reading it gave {counts}.{meaning}")
        click.echo(f'If you want the list, run "sheetgen books add {info.name} --warnings".')
    if any(problem.severity == "error" for problem in added.problems):
        sys.exit(1)


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Take a book off the shelf.

    The shelf's copies of its files are deleted. Your own files, and entries that you copied, are not.
    """
    api.remove_book(name)
    click.echo(f"Removed {name}.")


class _Progress:
    """A line on standard error for each step. In a terminal, the line counts up."""

    def __init__(self) -> None:
        self._step = ""
        self._is_terminal = sys.stderr.isatty()

    def show(self, step: str, done: int, total: int) -> None:
        """Starts a line if the step is new, and says how far it is."""
        if step != self._step:
            self.end()
            self._step = step
            if not self._is_terminal:
                click.echo(f"{step}...", err=True)
        if self._is_terminal:
            amount = f"{done / total:.0%}" if total else _megabytes(done)
            click.echo(f"\r{step}... {amount}", err=True, nl=False)

    def end(self) -> None:
        """Ends the line that is counting up."""
        if self._step and self._is_terminal:
            click.echo(err=True)


def _described(info: "api.BookInfo") -> tuple[str, ...]:
    title = "" if info.title == info.name else info.title
    return info.name, title, info.system, info.licence


def _counted(counts: Mapping[str, int]) -> str:
    """Such as "334 creatures, 1 spell"."""
    return ", ".join(f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)


def _megabytes(size: int) -> str:
    return f"{size / limits.MEGABYTE:.1f} MB"


def _echo_rows(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [text.ljust(width) for text, width in zip(row, widths, strict=True) if width]
        click.echo(printable("  " + "  ".join(cells).rstrip()))
