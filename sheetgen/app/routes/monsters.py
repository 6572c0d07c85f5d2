"""One creature: how its text was read, and copying, varying, using and removing it."""

from dataclasses import asdict
from pathlib import PurePosixPath

from flask import Blueprint
from pydantic import BaseModel

from sheetgen import api
from sheetgen.api.editing import SETTINGS_FILE, FileSection
from sheetgen.api.searching import beyond_project
from sheetgen.app.arrivals import unused_name
from sheetgen.app.choices import PrintChoice
from sheetgen.app.entries import (
    Address,
    add_entry,
    address_of,
    all_entries,
    counts_of,
    remove_entry,
    section_at,
)
from sheetgen.app.messages import Json, asked
from sheetgen.app.routes.project import outline
from sheetgen.app.routes.search import entries_by_name
from sheetgen.app.screen_names import leave_screens, screens_without
from sheetgen.app.session import folder, session
from sheetgen.problems import InputError, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.registry import SYSTEMS

routes = Blueprint("monsters", __name__, url_prefix="/api/creature")


class _Named(BaseModel):
    name: str = ""
    system: str


class _Variant(_Named):
    preset: str = ""


class _Joining(_Named):
    encounter: Address | None = None
    """None for a new one."""


@routes.get("")
def about() -> Json:
    """What a name means in a game, if anything; and whether that game's creatures have text to read."""
    wanted = asked(_Named)
    found = entries_by_name(folder(), ["creature"], wanted.system).get(("creature", fold_name(wanted.name)))
    reads_text = wanted.system in SYSTEMS and SYSTEMS[wanted.system].load_views().explain is not None
    return {"found": found and asdict(found), "reads_text": reads_text}


@routes.post("/explain")
def explain() -> Json:
    """The chosen creature's text with each part marked. `explanation` is None in a game with no text."""
    choice = asked(PrintChoice)
    explained, problems = session().reading.run(folder().root, api.explain, choice.request(folder()))
    for creature in explained:
        if fold_name(creature.name) in map(fold_name, choice.only):
            explanation = creature.explanation and asdict(creature.explanation) | {"findings": ()}
            return {"explanation": explanation}
    raise InputError(*(problem for problem in problems if problem.severity == "error"))


@routes.post("/copy")
def copy() -> Json:
    """Copies one of the project's creatures, beside it, so that it has the same house rules and pictures."""
    address = asked(Address)
    project = folder()
    with project.edit(f"Copy {address.name}") as edit:
        file = edit.open(address.file)
        creature = section_at(file, address)
        name = unused_name(project, "creature", creature.name)
        values = {**creature.values, "name": name}
        if len(file.entries) == 1:
            beside = PurePosixPath(address.file).parent.relative_to(project.name_of(project.entries_path))
            edit.write(edit.free_name(name, str(beside)), file.with_values(creature, {"name": name}))
        elif text := file.with_entry("creature", values):
            edit.write(address.file, text)
        else:
            add_entry(project, edit, "creature", creature.system or outline(project)["system"], values)
    return {"name": name, "project": outline(project)}


@routes.post("/variant")
def add_variant() -> Json:
    """Adds a creature that is based on another, and follows it in all that it does not change."""
    base = asked(_Variant)
    presets = SYSTEMS[base.system].presets if base.system in SYSTEMS else ()
    keys = next((preset.keys for preset in presets if preset.name == base.preset), None)
    if base.preset and keys is None:
        raise InputError(f"this game has no variant {quoted(base.preset)}.")
    name = unused_name(folder(), "creature", f"{base.name} ({base.preset or 'variant'})")
    with folder().edit(f"Add {name}") as edit:
        add_entry(
            folder(), edit, "creature", base.system, {"name": name, "extends": base.name, **(keys or {})}
        )
    return {"name": name, "project": outline(folder())}


@routes.post("/join")
def join_encounter() -> Json:
    """Adds one more of the creature to an encounter, or makes a new encounter of it."""
    step = asked(_Joining)
    with folder().edit(f"Add {step.name} to an encounter") as edit:
        if step.encounter is None:
            title = unused_name(folder(), "encounter", f"Fight with {step.name}")
            add_entry(folder(), edit, "encounter", step.system, {"name": title, "creatures": {step.name: 1}})
        else:
            file = edit.open(step.encounter.file)
            encounter = section_at(file, step.encounter)
            title = encounter.name
            counts = dict(counts_of(encounter))
            key = next((name for name in counts if fold_name(name) == fold_name(step.name)), step.name)
            had = str(counts.get(key, 0))
            counts[key] = int(had) + 1 if had.isdecimal() else 1
            edit.write(step.encounter.file, file.with_values(encounter, {"creatures": counts}))
    return {"encounter": title, "project": outline(folder())}


@routes.get("/uses")
def uses() -> Json:
    """What removing a creature would touch. With a `book` that has its name, they turn to that one."""
    address = asked(Address)
    variants = _variants_of(address.name)
    encounters = _encounters_with({fold_name(address.name), *(fold_name(each.name) for _, each in variants)})
    # Where a book takes its place, the variants stay.
    book = _book_with(address)
    screens = [] if book else screens_without(folder(), [*_itself(address), *variants])
    return {
        "book": book,
        "screens": [screen.name for (_, screen), _ in screens],
        "variants": [entry.name for _, entry in variants],
        "encounters": [entry.name for _, entry in encounters],
    }


@routes.post("/remove")
def remove() -> Json:
    """Removes a creature. Unless a book has its name, its variants go too, and nothing names them."""
    address = asked(Address)
    with folder().edit(f"Remove {address.name}") as edit:
        if not _book_with(address):
            variants = _variants_of(address.name)
            leave_screens(folder(), edit, [*_itself(address), *variants])
            gone = {fold_name(address.name), *(fold_name(entry.name) for _, entry in variants)}
            for name, entry in _encounters_with(gone):
                file = edit.open(name)
                left = {key: count for key, count in counts_of(entry).items() if fold_name(key) not in gone}
                if left:
                    encounter = section_at(file, address_of(name, entry))
                    edit.write(name, file.with_values(encounter, {"creatures": left}))
                else:
                    remove_entry(edit, address_of(name, entry))
            for name, entry in variants:
                remove_entry(edit, address_of(name, entry))
        remove_entry(edit, address)
    return {"project": outline(folder())}


def _itself(address: Address) -> list[tuple[str, FileSection]]:
    """The creature, unless its file cannot be read."""
    content = folder().listed(address.file).content
    return [(address.file, section_at(content, address))] if content else []


def _book_with(address: Address) -> str | None:
    project = folder()
    system = next((entry.system for _, entry in _itself(address)), None)
    for found in beyond_project(project.root, project.listed(SETTINGS_FILE).version):
        is_of_its_game = found.kind == "creature" and found.system in (None, system)
        if is_of_its_game and fold_name(found.name) == fold_name(address.name):
            return found.book
    return None


def _variants_of(name: str) -> list[tuple[str, FileSection]]:
    """The creatures that are based on it, and those that are based on them."""
    creatures = all_entries(folder(), "creature")
    names = [fold_name(name)]
    variants = []
    for base in names:
        for file, entry in creatures:
            if fold_name(str(entry.values.get("extends", ""))) == base and fold_name(entry.name) not in names:
                names.append(fold_name(entry.name))
                variants.append((file, entry))
    return variants


def _encounters_with(folded_names: set[str]) -> list[tuple[str, FileSection]]:
    encounters = all_entries(folder(), "encounter")
    return [each for each in encounters if not folded_names.isdisjoint(map(fold_name, counts_of(each[1])))]
