"""`sheetgen build`, `cards`, `sheet`, `screen`, `deck` and `tents`, which differ only in what they print."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from sheetgen import api
from sheetgen.cli.options import SystemName, book_system_option, output_option
from sheetgen.cli.print_options import given_settings, printing_options
from sheetgen.cli.terminal import echo_notice, echo_problems, open_file
from sheetgen.problems import InputError

_MOST_DEFAULT_PROCESSES = 4
_FEWEST_FOR_A_PROGRESS_BAR = 8


@click.command()
@output_option("DIR", "Default: output/.")
@printing_options
def build(**values: Any) -> None:
    """Print everything: cards.pdf, sheet.pdf, and a PDF for each deck.

    PATH is a TOML file or a folder; by default, input/. An encounter in it brings the cards of its
    monsters from elsewhere in the project, so a file of encounters gives tonight's packet.
    """
    _print("build", values)


@click.command()
@output_option("FILE", "Default: output/cards.pdf. For png and tts, a folder.")
@book_system_option
@printing_options
def cards(**values: Any) -> None:
    """Print a card for every creature, table, item, condition, note and other such entry.

    PATH is a TOML file or a folder; by default, input/. An encounter in it brings the cards of its
    monsters from elsewhere in the project. A character has a card only if --only names it.
    --only may also name a book's entry, and then needs no project.
    """
    _print("cards", values)


@click.command()
@output_option("FILE", "Default: output/sheet.pdf. For png, a folder.")
@printing_options
def sheet(**values: Any) -> None:
    """Print each encounter and screen (or else the entries themselves), then the rules pages.

    PATH is a TOML file or a folder; by default, input/.
    """
    _print("sheet", values)


@click.command()
@output_option("FILE", "Default: output/screen.pdf. For png, a folder.")
@click.option("--system", type=SystemName(), help="Only this game's screens, or else its standard one.")
@printing_options
def screen(**values: Any) -> None:
    """Print each screen, or the system's standard screen if there is none.

    PATH is a TOML file or a folder; by default, input/. The standard screen needs neither.
    """
    _print("screen", values)


@click.command()
@output_option("FILE", "Join the decks in this file. For png and tts, a folder.")
@printing_options
def deck(**values: Any) -> None:
    """Print each deck, or the standard critical deck if there is none.

    PATH is a TOML file or a folder; by default, input/.
    """
    _print("deck", values)


@click.command()
@output_option("FILE", "Default: output/tents.pdf. For png, a folder.")
@printing_options
def tents(**values: Any) -> None:
    """Print a folding initiative tent for each character, and for each kind of monster in an encounter.

    The players see the name, and the GM the defenses. A tent is a card of --size, folded across its
    middle and printed on one side. PATH is a TOML file or a folder; by default, input/.
    """
    _print("tents", values)


def _print(command: api.Command, values: Mapping[str, Any]) -> None:
    request = api.Request(
        command,
        values["paths"],
        output=values["output"],
        options=_settings(command, values),
        only=values["only"],
        tags=values["tags"],
        ratings=values["ratings"],
        processes=values["jobs"] or min(_cores(), _MOST_DEFAULT_PROCESSES),
        use_cache=not values["no_cache"],
        strict=values["strict"],
        system=values.get("system"),
    )
    if values["watch"]:
        _watch(request, values["opens"])
    else:
        _run_once(request, values["opens"])


def _settings(command: api.Command, values: Mapping[str, Any]) -> dict[str, object]:
    """The print settings that were given, with the format that the output's name implies."""
    settings = given_settings(values)
    if command in ("sheet", "screen", "tents") and settings.get("format") == "tts":
        raise click.UsageError(f"--format tts is for cards and decks. Use png for a {command.rstrip('s')}.")
    output: Path | None = values["output"]
    if output is None or "format" in settings:
        return settings
    suffix = output.suffix.lower()
    if suffix in (".png", ".jpg", ".jpeg"):
        raise click.UsageError(f"pictures go in a folder, a file a face: use --format png -o {output.stem}")
    if command != "build" and suffix in (".pdf", ".html", ".json"):
        settings["format"] = suffix.removeprefix(".")
    return settings


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _watch(request: api.Request, opens: bool) -> None:
    """Builds after every change until Ctrl-C, and opens only the first result."""
    with contextlib.suppress(KeyboardInterrupt):
        for _ in api.changes(request):
            try:
                _run_once(request, opens)
                opens = False
            except InputError as error:
                echo_problems(error.problems)
            click.echo("Watching for changes. Ctrl-C stops.")


def _run_once(request: api.Request, opens: bool) -> None:
    with _progress_bar() as progress:
        outcome = api.run(request, progress, notify=echo_notice)
    echo_problems(outcome.warnings)
    for line in (*outcome.remarks, *outcome.written):
        click.echo(line)
    if opens:
        for written in outcome.written:
            open_file(written.path)


@contextlib.contextmanager
def _progress_bar() -> Iterator[api.Progress]:
    """A bar that appears only on a terminal, and only once there proves to be much to lay out."""
    with contextlib.ExitStack() as stack:
        bar: Any = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and total - done >= _FEWEST_FOR_A_PROGRESS_BAR and sys.stderr.isatty():
                bar = stack.enter_context(
                    click.progressbar(length=total, label="Laying out", file=sys.stderr)
                )
            if bar is not None:
                bar.update(done - bar.pos)

        yield show
