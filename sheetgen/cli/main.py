"""The `sheetgen` command, and the one place where failures become an exit status."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Any

import click

from sheetgen import files
from sheetgen.cli.lazy_group import LazyGroup, ListedCommand
from sheetgen.cli.terminal import echo_problems
from sheetgen.dice.budget import DiceError
from sheetgen.problems import InputError, Problem
from sheetgen.version import __version__

_COMMANDS = {
    "app": ListedCommand("Open sheetgen in your browser.", "app"),
    "init": ListedCommand("Start a project that builds.", "init"),
    "build": ListedCommand("Print everything: cards, cheat sheets and decks.", "printing", "build"),
    "cards": ListedCommand(
        "Print cards for creatures, tables, items and other entries.", "printing", "cards"
    ),
    "sheet": ListedCommand("Print cheat sheets: encounters, screens and rules pages.", "printing", "sheet"),
    "screen": ListedCommand("Print GM screens, or a system's standard screen.", "printing", "screen"),
    "deck": ListedCommand("Print decks, or the standard critical deck.", "printing", "deck"),
    "tents": ListedCommand("Print folding initiative tents.", "printing", "tents"),
    "check": ListedCommand("List entries and problems, and print nothing.", "check"),
    "explain": ListedCommand("Show how each creature's text was read.", "explain"),
    "balance": ListedCommand("Tell how hard each encounter is.", "balance"),
    "import": ListedCommand("Turn other tools' monsters into TOML.", "import_"),
    "books": ListedCommand("List, add and remove books of monsters and spells.", "books"),
    "find": ListedCommand("Search the project and the books.", "find"),
    "copy": ListedCommand("Write a book's entry into the project, to edit.", "copy"),
    "odds": ListedCommand("Work out exact odds in the terminal.", "odds"),
    "calibrate": ListedCommand("Print a test page for two-sided printing.", "calibrate"),
    "templates": ListedCommand("Copy the bundled templates out, to change them.", "templates"),
    "schema": ListedCommand("Print the JSON Schema of the format, for editors.", "schema"),
}
_INTERRUPTED = 130
# A run makes many objects and little garbage, so frequent collections only cost time.
_OBJECTS_A_COLLECTION = 1_000_000


class _Sheetgen(LazyGroup):
    """The top command. It owns its process, so it alone may tune the interpreter and handle signals."""

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        # Or pydantic would look through every installed package for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
        # Python's last collection, on the way out, takes a tenth of a short build.
        atexit.register(gc.freeze)
        # Being told to stop cleans up as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with files.refusals_as_input_errors():
                return super().invoke(ctx)
        except InputError as error:
            echo_problems(error.problems)
        except DiceError as error:
            echo_problems([Problem(str(error))])
        except KeyboardInterrupt as interruption:
            notes = getattr(interruption, "__notes__", [])
            echo_problems([Problem(" ".join(["interrupted. Earlier outputs are unchanged.", *notes]))])
            sys.exit(_INTERRUPTED)
        sys.exit(1)


@click.group(cls=_Sheetgen, listings=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetgen")
def main() -> None:
    """Monster cards, damage charts and cheat sheets, from TOML to print-ready PDF.

    New here? Run "sheetgen app". Or, to stay in the terminal, "sheetgen init" and then "sheetgen build".
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
