"""Kinds of option that several commands have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

CommandT = TypeVar("CommandT", bound=Callable[..., Any])
Decorator = Callable[[CommandT], CommandT]

# The games that books are for. To know them spares `find` the import of every system.
_PLAIN_NAMES = ("5e", "pathfinder")


class CheckedText(click.ParamType[str]):
    """Text that a reader accepts. A wrong value is a wrong call, with exit status 2."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name = name
        self._read = read

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """The text as it was typed."""
        try:
            self._read(value)
        except ValueError as error:
            self.fail(f"it {error}", param, ctx)
        return value


class SystemName(click.ParamType[str]):
    """One of the named games, in any of its spellings. With no names, any game."""

    name = "system"

    def __init__(self, *names: str) -> None:
        self._names = names

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """The game's own name."""
        if value in _PLAIN_NAMES and not self._names:
            return value
        from sheetgen.systems.registry import read_system  # Slow to import, and not needed for --help.

        try:
            return read_system(value, self._names)
        except ValueError as error:
            self.fail(f"it {error}", param, ctx)


def output_option(metavar: str, help_text: str) -> Decorator[CommandT]:
    """`-o`, which names a file or a folder."""
    return click.option(
        "-o", "--output", type=click.Path(path_type=Path, readable=False), metavar=metavar, help=help_text
    )


paths_argument = click.argument(
    "paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[PATH]..."
)
book_system_option = click.option(
    "--system", type=SystemName(), help="The game of a book's entry that --only names."
)
strict_option = click.option("--strict", is_flag=True, help="Make warnings errors.")


def _callback(read: Callable[[str], object]) -> Callable[..., object]:
    """An option's callback, from a reader that raises ValueError."""

    def callback(_context: click.Context, _option: click.Parameter, typed: str | None) -> object:
        if typed is None:
            return None
        try:
            return read(typed)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _read_encoding(typed: str) -> str:
    from sheetgen.source.decoding import encoding_named

    return encoding_named(typed)


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_callback(_read_encoding),
    help="The encoding of text files that are not Unicode, such as cp1251. The default is to guess.",
)


def _read_pages(typed: str) -> tuple[range, ...]:
    from sheetgen.source.page_range import read_page_ranges

    return read_page_ranges(typed)


pages_option = click.option(
    "--pages",
    metavar="RANGE",
    callback=_callback(_read_pages),
    help="The pages to read of a PDF, such as 12-30,41, counted from its first. The default is all.",
)
