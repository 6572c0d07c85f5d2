"""The way into sheetgen, for programs and for the command line alike.

The first part is public. The second is for sheetgen's own commands, which use nothing else of the pipeline.
Each function imports what it needs when it is called, so that importing sheetgen stays quick.
"""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sheetgen.pipeline.request import Command as Command
from sheetgen.pipeline.request import Notify
from sheetgen.pipeline.request import Progress as Progress
from sheetgen.pipeline.request import Request as Request
from sheetgen.pipeline.request import RunSummary as RunSummary
from sheetgen.pipeline.request import Written as Written
from sheetgen.problems import InputError, Problem

if TYPE_CHECKING:
    from fractions import Fraction

    from sheetgen.dice.explosion import RollOdds
    from sheetgen.exact_json import JsonObject
    from sheetgen.files import Staging
    from sheetgen.importers.books.adding import AddedBook
    from sheetgen.importers.books.status import ShelfStatus
    from sheetgen.importers.run import ImportSummary as ImportSummary
    from sheetgen.pipeline.balancing import BalancedEncounter as BalancedEncounter
    from sheetgen.pipeline.explaining import ExplainedCreature
    from sheetgen.project.search import SearchResult as SearchResult
    from sheetgen.project.settings import SettingFlag
    from sheetgen.project.shelf.book import BookInfo as BookInfo
    from sheetgen.source.tree import Place
    from sheetgen.systems.routine_odds import RoutineOdds

PathName = str | os.PathLike[str]


@dataclass(frozen=True)
class ProjectEntry:
    """One creature, character, encounter, deck or other entry of a project."""

    kind: str
    """As typed in its heading: "creature" for `[[creature]]`."""
    name: str
    system: str | None
    _place: "Place" = field(repr=False, compare=False)

    @property
    def file(self) -> str:
        """The file that it is typed in, as messages name it."""
        return self._place.file.shown

    @property
    def line(self) -> int:
        """The line that it starts on."""
        return self._place.file.line_of(self._place.key)


@dataclass(frozen=True)
class Project:
    """What `load` and `loads` have read. `build` can print it."""

    entries: list[ProjectEntry]
    problems: list[Problem]
    """The warnings, by file and line."""
    _request: Request = field(repr=False, compare=False)


def load(path: PathName | Iterable[PathName], *, unsaved: Mapping[PathName, str] | None = None) -> Project:
    """Reads and checks a TOML file or a folder of them, or several, as `sheetgen check` does.

    `unsaved` has text to use in place of a file's own, by its path. Raises InputError on any error.
    """
    texts = {Path(name): text for name, text in (unsaved or {}).items()}
    return _without_errors(check(Request("check", _as_paths(path), unsaved=texts)))


def loads(text: str) -> Project:
    """Reads and checks TOML text, which can refer to no file. Raises InputError on any error."""
    return _without_errors(check(Request("check", text=text)))


def build(
    paths: PathName | Iterable[PathName] | Project,
    output: PathName = "output",
    *,
    only: str | Iterable[str] = (),
    tag: str | Iterable[str] = (),
    cr: str | Iterable[str] = (),
    strict: bool = False,
    cache: bool = True,
    jobs: int = 1,
    **print_options: object,
) -> list[Path]:
    """Prints everything into the folder `output`, as `sheetgen build` does, and gives the paths written.

    `print_options` are the keys of `[print]`, such as `paper="a4"`. More than one of `jobs` starts other
    processes, for which a script needs the guard `if __name__ == "__main__":`. On any error this raises
    InputError, and writes nothing.
    """
    source = paths._request if isinstance(paths, Project) else Request("build", _as_paths(paths))
    ratings = _as_texts(cr)
    for text in ratings:
        try:
            read_rating_range(text)
        except ValueError as error:
            raise InputError(f'the option "cr" {error}') from None
    options = {}
    for name, value in print_options.items():
        if value is not None:
            options[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
    request = Request(
        "build",
        source.paths,
        source.text,
        source.unsaved,
        output=Path(output),
        options=options,
        only=_as_texts(only),
        tags=_as_texts(tag),
        ratings=ratings,
        processes=max(1, jobs),
        use_cache=cache,
        strict=strict,
    )
    return [written.path for written in run(request).written]


def roll(dice: str) -> "RollOdds":
    """The exact odds of dice such as "4d6kh3" or "3d6!". Raises InputError if they cannot be worked out."""
    from sheetgen.dice import explosion, notation

    with _dice_errors_as_input_errors():
        return explosion.roll(notation.parse(dice, exploding=True))


def attack_odds(
    line: str | Iterable[str],
    ac: int = 20,
    *,
    system: str | None = None,
    touch_ac: int | None = None,
    dr: str | int = 0,
    resistances: str | Iterable[str] = (),
    advantage: bool = False,
    disadvantage: bool = False,
    criticals: str = "double",
    weaknesses: str | Iterable[str] = (),
    off_guard: bool = False,
    frightened: int = 0,
) -> "list[RoutineOdds]":
    """The exact damage of each routine of an attack line, or of some Strikes, against one target.

    Raises InputError if any part of the line cannot be read, so that no number is quietly too low.
    """
    from sheetgen.systems.line_games import LINE_GAMES, answer_line
    from sheetgen.systems.lines import LineQuestion

    question = LineQuestion(
        tuple(_as_texts(line)),
        ac,
        dr=str(dr),
        touch_ac=touch_ac,
        resistances=tuple(_as_texts(resistances)),
        weaknesses=tuple(_as_texts(weaknesses)),
        advantage=advantage,
        disadvantage=disadvantage,
        criticals=criticals,
        off_guard=off_guard,
        frightened=frightened,
    )
    with _dice_errors_as_input_errors():
        odds = answer_line(question, _system_named(system, LINE_GAMES))
    if odds.warnings:
        raise InputError(*odds.warnings)
    return list(odds.routines)


def import_creatures(text: str, *, system: str | None = None) -> list[str]:
    """The TOML of each creature in text of any format that `sheetgen import` reads.

    `system` is for a spreadsheet that does not name its game. Raises InputError if any is unreadable.
    """
    from sheetgen.importers.conversion import import_text

    imported = import_text(text, _system_named(system))
    if any(problem.severity == "error" for problem in imported.problems):
        raise InputError(*imported.problems)
    return [creature.toml for creature in imported.creatures]


# The rest is for sheetgen's own commands, and is not public.


def run(
    request: Request,
    progress: Progress = lambda done, total: None,
    shared: "Staging | None" = None,
    notify: Notify = lambda notice: None,
) -> RunSummary:
    """Carries out `build`, `cards`, `sheet`, `screen`, `deck` or `tents`. Any error raises InputError."""
    from sheetgen.pipeline import run

    with _dice_errors_as_input_errors():
        return run.run(request, progress, shared, notify)


def check(request: Request, notify: Notify = lambda notice: None) -> Project:
    """The valid entries and every problem, errors included."""
    from sheetgen.pipeline import checking

    with _dice_errors_as_input_errors():
        valid, problems = checking.check(request, notify)
    entries = []
    for loaded in valid:
        entries.append(ProjectEntry(loaded.kind, loaded.entry.name, loaded.entry.system, loaded.raw.place))
    return Project(entries, problems, request)


def explain(request: Request) -> "tuple[list[ExplainedCreature], list[Problem]]":
    """How the text of each chosen creature was read, and every problem."""
    from sheetgen.pipeline import explaining

    with _dice_errors_as_input_errors():
        return explaining.explain(request)


def balance(
    request: Request, notify: Notify = lambda notice: None
) -> "tuple[list[BalancedEncounter], list[Problem]]":
    """How hard each chosen encounter is, and every problem."""
    from sheetgen.pipeline import balancing

    with _dice_errors_as_input_errors():
        return balancing.balance(request, notify)


def changes(request: Request) -> Iterator[None]:
    """Yields at once, and then whenever a file that the request depends on has been saved."""
    from sheetgen.pipeline import watching

    return watching.changes(request)


def import_files(
    arguments: Sequence[str],
    folder: Path | None,
    system: str | None,
    force: bool,
    stdin: Callable[[], BinaryIO],
    progress: Progress,
    encoding: str | None,
    pages: tuple[range, ...] | None = None,
) -> "ImportSummary":
    """Writes a TOML file into the folder for each creature in the files, and reports on them."""
    from sheetgen.importers import run

    return run.import_files(arguments, folder, system, force, stdin, progress, encoding, pages)


def books() -> "ShelfStatus":
    """The books on the shelf and on offer."""
    from sheetgen.importers.books.status import shelf_status

    return shelf_status()


def add_book(
    arguments: Sequence[str],
    name: str | None = None,
    system: str | None = None,
    encoding: str | None = None,
    progress: Callable[[str, int, int], None] = lambda step, done, total: None,
    pages: tuple[range, ...] | None = None,
) -> "AddedBook":
    """Puts a book on the shelf, by its name or from paths and URLs. InputError leaves the shelf as it was."""
    from sheetgen.importers.books import adding

    return adding.add_book(arguments, name, system, encoding, progress, pages)


def remove_book(name: str) -> None:
    """Takes a book off the shelf. Raises InputError if it is not there."""
    from sheetgen.project.shelf import storing

    storing.remove_book(name)


def find(
    words: str, system: str | None, ratings: Sequence[str], kind: str | None
) -> "tuple[list[SearchResult], list[Problem]]":
    """The entries of the project here and of its books that match, best first; and any warnings."""
    from sheetgen.pipeline import finding

    return finding.find(words, system, ratings, kind)


def copy_entry(
    name: str, folder: Path | None, system: str | None, kind: str | None, book: str | None
) -> Written:
    """Writes a book's entry into the folder, or else into the project here."""
    from sheetgen.pipeline import copying

    return copying.copy_entry(name, folder, system, kind, book)


def calibrate(output: Path | None, options: Mapping[str, object]) -> Written:
    """Writes the test page for two-sided printing."""
    from sheetgen.pipeline.calibration import write_calibration

    return write_calibration(output, options)


def start_project(folder: Path, system: str, force: bool) -> list[Path]:
    """Writes the files of a new project, and gives their paths."""
    from sheetgen.project.starter import starter_files, write_new

    return write_new(folder, starter_files(system), force)


def copy_templates(folder: Path, force: bool) -> list[Path]:
    """Copies the public templates and stylesheets into a folder, and gives their paths."""
    from sheetgen.project.starter import template_files, write_new

    return write_new(folder, template_files(), force)


def schema() -> "JsonObject":
    """The JSON Schema of the TOML format."""
    from sheetgen.project.schema import json_schema

    return json_schema()


def print_options() -> "dict[str, SettingFlag]":
    """How each print setting appears on the command line, by the setting's name."""
    from sheetgen.project.settings import command_line_options

    return command_line_options()


def read_rating_range(text: str) -> "tuple[Fraction, Fraction]":
    """The lowest and highest CR of a range such as "3-7". Raises ValueError."""
    from sheetgen.source import ratings

    return ratings.read_rating_range(text)


def _without_errors(project: Project) -> Project:
    if any(problem.severity == "error" for problem in project.problems):
        raise InputError(*project.problems)
    return project


def _as_paths(paths: PathName | Iterable[PathName]) -> tuple[Path, ...]:
    if isinstance(paths, str | os.PathLike):
        return (Path(paths),)
    given = tuple(map(Path, paths))
    if not given:
        raise InputError("no path was given. Name a TOML file or a folder.")
    return given


def _as_texts(values: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(values, str | int | float):
        return (str(values),)
    return tuple(map(str, values))


def _system_named(typed: str | None, allowed: Sequence[str] = ()) -> str | None:
    """A system's own name, from any of its spellings. With nothing `allowed`, any system will do."""
    from sheetgen.systems.registry import read_system

    if typed is None:
        return None
    try:
        return read_system(typed, allowed)
    except ValueError as error:
        raise InputError(f'"system" {error}') from None


@contextlib.contextmanager
def _dice_errors_as_input_errors() -> Iterator[None]:
    from sheetgen.dice.budget import DiceError

    try:
        yield
    except DiceError as error:
        raise InputError(str(error)) from None
