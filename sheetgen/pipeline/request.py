"""What a run is asked to do, and what it did. This is quick to import, unlike the rest of the pipeline."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sheetgen import files
from sheetgen.picks import Pick
from sheetgen.problems import Problem

Command = Literal["build", "cards", "sheet", "screen", "deck", "tents", "rules", "check"]

Progress = Callable[[int, int], None]
"""Told how many cards and sheets are laid out, and of how many."""

Notify = Callable[[str], None]
"""Told what the user should know before the work starts. It is no warning."""


@dataclass(frozen=True)
class Request:
    """One run of a command."""

    command: Command
    paths: tuple[Path, ...] = ()
    """TOML files and folders. With none, `input/`."""
    text: str | None = None
    """TOML to use in place of any path."""
    unsaved: Mapping[Path, str] = field(default_factory=dict)
    """Text to use in place of a file's own."""
    output: Path | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    """Print settings, which override those of sheetgen.toml."""
    only: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    ratings: tuple[str, ...] = ()
    processes: int = 1
    use_cache: bool = True
    strict: bool = False
    system: str | None = None
    """The game whose screens `screen` prints, and whose books `only` looks in."""
    picks: tuple[Pick, ...] = ()
    """In place of paths and filters. Only they are read, so a mistake in another entry is not in the way."""


@dataclass(frozen=True)
class Written:
    """A file or folder, with what it holds and how to print it."""

    path: Path
    summary: str

    def __str__(self) -> str:
        return f"{files.shown(self.path)}: {self.summary}"


@dataclass(frozen=True)
class RunSummary:
    """What a run that ended well has to tell. `remarks` are neither problems nor about one file."""

    written: list[Written]
    warnings: list[Problem]
    remarks: list[str]
