"""An encounter's verdict, and making its monsters tougher or weaker."""

from typing import Any

from flask import Blueprint

from sheetgen import api
from sheetgen.app.arrivals import own_names
from sheetgen.app.choices import PrintChoice
from sheetgen.app.entries import (
    Address,
    add_entry,
    address_of,
    all_entries,
    counts_of,
    mentions,
    remove_entry,
    section_at,
)
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.app.messages import Json, asked
from sheetgen.app.routes.editing import section_json
from sheetgen.app.routes.project import outline
from sheetgen.app.session import folder, session
from sheetgen.app.verdict_box import verdict_box
from sheetgen.problems import InputError, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.contract import Preset
from sheetgen.systems.registry import SYSTEMS, read_system

routes = Blueprint("tonight", __name__, url_prefix="/api")


class _NewStrength(Address):
    system: str
    creature: str
    """As the encounter names it now."""
    base: str
    """The creature as it is printed."""
    preset: str
    """Empty for none."""
    force: bool = False


@routes.post("/verdict")
def verdict() -> Json:
    """How hard the chosen encounter is, in the words of its sheet."""
    weighed, problems = session().reading.run(
        folder().root, api.balance, asked(PrintChoice).request(folder())
    )
    errors = [problem for problem in problems if problem.severity == "error"]
    if errors or not weighed:
        raise InputError(*errors)
    return {"verdict": verdict_box(weighed[0].balance)}


@routes.post("/strength")
def change_strength() -> Json:
    """Puts a variant such as "Guard (tougher)" in a monster's place, and drops one that is no longer used."""
    step = asked(_NewStrength)
    project = folder()
    presets = {preset.name: preset for preset in SYSTEMS[read_system(step.system)].presets}
    if step.preset and step.preset not in presets:
        raise InputError(f"this game has no variant {quoted(step.preset)}.")
    name = step.base
    address = step.forced(step.force)
    with project.edit(f"Make {step.base} {step.preset or 'as printed'}") as edit:
        encounter = section_at(edit.open(step.file), address)
        if step.preset:
            variant = _variant(step.base, presets[step.preset])
            name = variant["name"]
            if ("creature", fold_name(name)) not in own_names(project):
                add_entry(project, edit, "creature", step.system, variant)
        counts: dict[str, Any] = {}
        for creature, count in counts_of(encounter).items():
            key = name if creature == step.creature else creature
            counts[key] = counts[key] + count if key in counts else count
        edit.write(step.file, edit.open(step.file).with_values(encounter, {"creatures": counts}))
        if name != step.creature:
            _drop_if_unused(project, edit, [_variant(step.base, each) for each in presets.values()], step)
        saved = section_at(edit.open(step.file), step.by_name())
    return {"section": section_json(step.file, saved), "project": outline(project)}


def _variant(base: str, preset: Preset) -> Json:
    return {"name": f"{base} ({preset.name})", "extends": base, **preset.keys}


def _drop_if_unused(project: ProjectFolder, edit: Edit, variants: list[Json], step: _NewStrength) -> None:
    """Only a variant that is just as the app made it, and that nothing else names, is dropped."""
    entries = all_entries(project, "creature", "encounter", "screen")
    naming = [entry for _, entry in entries if mentions(entry, step.creature)]
    for file, entry in entries:
        # Two entries name it: this encounter, and itself.
        if entry.name == step.creature and entry.values in variants and len(naming) == 2:
            remove_entry(edit, address_of(file, entry))
