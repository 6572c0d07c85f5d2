"""The options of the commands that print. Those for print settings are made from the settings themselves."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from sheetgen import api
from sheetgen.cli.options import CheckedText, CommandT, Decorator, paths_argument, strict_option

_SETTINGS = api.print_options()
# These decide where a card lies on the paper, so `calibrate` has them too.
_PAPER_SETTINGS = ("paper", "size", "bleed", "offset", "flip")


def given_settings(values: Mapping[str, object]) -> dict[str, object]:
    """The print settings among a command's values that the user has given."""
    return {name: value for name, value in values.items() if name in _SETTINGS and value is not None}


def _setting_option(name: str) -> Callable[[Any], Any]:
    """An option that is None unless it is given, so that sheetgen.toml can decide."""
    option = _SETTINGS[name]
    flag = name.replace("_", "-")
    if option.is_flag:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=option.help)
    kind: click.ParamType[Any] | None = None
    if option.choices:
        kind = click.Choice(option.choices, case_sensitive=False)
    elif option.bounds:
        kind = click.IntRange(option.bounds.low, option.bounds.high)
    elif option.read:
        kind = CheckedText(name, option.read)
    return click.option(f"--{flag}", type=kind, metavar=option.metavar, help=option.help)


def _together(*options: Decorator[CommandT]) -> Decorator[CommandT]:
    def add(command: CommandT) -> CommandT:
        for option in reversed(options):
            command = option(command)
        return command

    return add


open_option = click.option("--open", "opens", is_flag=True, help="Open the result.")
paper_options = _together(*map(_setting_option, _PAPER_SETTINGS))
printing_options = _together(
    paths_argument,
    paper_options,
    *(_setting_option(name) for name in _SETTINGS if name not in _PAPER_SETTINGS),
    click.option(
        "--only", metavar="NAME", multiple=True, help="A name, a glob, an encounter or @list.txt. Repeatable."
    ),
    click.option(
        "--tag", "tags", metavar="TAG", multiple=True, help="Only entries with this tag. Repeatable."
    ),
    click.option(
        "--cr",
        "ratings",
        type=CheckedText("range", api.read_rating_range),
        multiple=True,
        help="Only creatures of this CR or level, such as 3-7. Repeatable.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 60),
        metavar="N",
        help="Processes to use. Default: one a core, up to 4.",
    ),
    click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    click.option("--watch", is_flag=True, help="Build again whenever a file is saved."),
    open_option,
    strict_option,
)
