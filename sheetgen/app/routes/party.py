"""The grid of characters: its columns, what the verdict lacks, and taking characters out of the project."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, get_args, get_origin

from flask import Blueprint
from pydantic import BaseModel

from sheetgen.api.editing import FileSection
from sheetgen.api.forms import fields_of
from sheetgen.app.entries import Address, all_entries, as_list, remove_entry, section_at
from sheetgen.app.examples import spare_examples, starter_entries
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.app.messages import Game, Json, asked
from sheetgen.app.routes.project import outline
from sheetgen.app.session import folder
from sheetgen.problems import InputError, KeyPath, quoted, series
from sheetgen.source.folding import fold_name
from sheetgen.systems.contract import System
from sheetgen.systems.entries import Entry
from sheetgen.systems.party_columns import Column

routes = Blueprint("party", __name__, url_prefix="/api")

_MOST_DEFAULT_COLUMNS = 10


class _Removal(BaseModel):
    characters: list[Address]
    label: str = "Remove characters"
    force: bool = False


@routes.get("/party")
def party() -> Json:
    """A game's columns, the characters that are still the starter's, and what a verdict lacks."""
    system = asked(Game).game
    columns = columns_of(system)
    characters = [pc for pc in _characters(folder()) if pc.system in (None, system.name)]
    examples = [entry.values for entry in starter_entries(system) if entry.kind == "pc"]
    return {
        "columns": [{**asdict(column), "help": _help_of(column, system)} for column in columns],
        "examples": [pc.name for pc in characters if pc.values in examples],
        "spare_examples": [address.name for address in spare_examples(folder(), system)],
        "lacking": _lacking(characters, columns),
    }


@routes.post("/examples/clear")
def clear_examples() -> Json:
    """Removes the example monsters and encounters that nothing needs, in one step."""
    project = folder()
    with project.edit("Remove the example monsters and fight") as edit:
        for address in spare_examples(project, asked(Game).game):
            remove_entry(edit, address)
    return {"project": outline(project)}


@routes.post("/party/remove")
def remove_characters() -> Json:
    """Removes characters in one step, and takes them out of the encounters and screens that name them."""
    step = asked(_Removal)
    project = folder()
    with project.edit(step.label) as edit:
        staying = _characters(project)
        for address in step.characters:
            meant = address.forced(step.force)
            values = section_at(edit.open(meant.file), meant).values
            staying.remove(next(pc for pc in staying if pc.values == values))
            remove_entry(edit, meant)
        gone = {fold_name(address.name) for address in step.characters}
        gone -= {fold_name(pc.name) for pc in staying}
        for pc in staying:
            for base in _names(pc.values.get("extends")):
                if fold_name(base) in gone:
                    raise InputError(
                        f"{quoted(pc.name)} is based on {quoted(base)}, so remove that one first."
                    )
        for file in project.listing()[0]:
            if file.content and any("party" in entry.values for entry in file.content.entries):
                _leave_parties(edit, file.name, gone)
    return {"project": outline(project)}


def columns_of(system: System[Any, Any]) -> Sequence[Column]:
    """Those that the game lists, or else the first of its characters' own keys that hold a number."""
    if system.party_columns:
        return system.party_columns
    columns = []
    for name, field in system.pc.model_fields.items():
        key = field.alias or name
        if name not in Entry.model_fields and _takes_a_number(field.annotation):
            columns.append(Column(key.replace("_", " ").capitalize(), (key,)))
    return columns[:_MOST_DEFAULT_COLUMNS]


def _help_of(column: Column, system: System[Any, Any]) -> str:
    """What the model says of the innermost key that it describes."""
    fields = fields_of("pc", system.name)
    words = ""
    for key in column.path:
        if field := next((each for each in fields if each.key == key), None):
            words, fields = field.help or words, field.fields
    return column.help or words


def _takes_a_number(annotation: object) -> bool:
    if get_origin(annotation) is tuple:
        return False
    return annotation is int or any(map(_takes_a_number, get_args(annotation)[:1]))


def _characters(project: ProjectFolder) -> list[FileSection]:
    return [entry for _, entry in all_entries(project, "pc")]


def _names(typed: object) -> list[str]:
    if typed is None:
        return []
    return [str(name) for name in as_list(typed)]


def _leave_parties(edit: Edit, name: str, gone: set[str]) -> None:
    """A list that is left with no one goes back to meaning the whole party."""
    for position in range(len(edit.open(name).entries)):
        file = edit.open(name)
        entry = file.entries[position]
        named = _names(entry.values.get("party"))
        left = [member for member in named if fold_name(member) not in gone]
        if left != named:
            edit.write(name, file.with_values(entry, {"party": left or None}))


def _lacking(characters: Sequence[FileSection], columns: Sequence[Column]) -> str:
    """Such as "For a full verdict, Ayla needs a level and hit points." Empty if nothing is lacking."""
    names_by_needs: dict[tuple[str, ...], list[str]] = {}
    for pc in characters:
        # What it inherits is not known here, and its encounter's verdict will tell.
        if "extends" in pc.values:
            continue
        if needs := tuple(column.needed_as for column in columns if _is_lacking(pc.values, column)):
            names_by_needs.setdefault(needs, []).append(pc.name)
    clauses = []
    for needs, names in names_by_needs.items():
        clauses.append(f"{series(names)} {'needs' if len(names) == 1 else 'need'} {series(needs)}")
    return f"For a full verdict, {'; '.join(clauses)}." if clauses else ""


def _is_lacking(values: Json, column: Column) -> bool:
    paths = (column.path, column.other_path, *((key,) for key in column.unless))
    return bool(column.needed_as) and not any(_has(values, path) for path in paths if path)


def _has(value: object, path: KeyPath) -> bool:
    if not path:
        return value not in (None, "", [])
    if isinstance(path[0], int):
        return any(_has(item, path[1:]) for item in as_list(value))
    return isinstance(value, dict) and _has(value.get(path[0]), path[1:])
