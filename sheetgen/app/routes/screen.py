"""The GM's screen: what a panel can hold, whose house rules count, and making a screen of one's own."""

from typing import Any

from flask import Blueprint

from sheetgen.api.editing import RULES_PREFIX, SETTINGS_FILE
from sheetgen.app.entries import Address, add_entry, add_to_file, address_of, all_entries, as_list, section_at
from sheetgen.app.folder import ProjectFolder
from sheetgen.app.messages import Game, Json, asked
from sheetgen.app.routes.project import outline
from sheetgen.app.session import folder
from sheetgen.problems import InputError
from sheetgen.source.fields import loose_form
from sheetgen.systems.cinematic.rules import CHARTS_PAGE
from sheetgen.systems.general.model import PANEL_KINDS
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.screens import HOUSE_RULES, RULES_PAGE, TOPIC_KINDS

routes = Blueprint("screen", __name__, url_prefix="/api")

_CHARTS_TITLE = "Cinematic charts"


class _NewScreen(Game):
    values: dict[str, Any]
    label: str = "Add a screen"


@routes.get("/screen")
def screen() -> Json:
    """A game's standard panels, the items on offer, and its tables of house rules."""
    system = asked(Game).game
    project = folder()
    written = _written_rules(project, system.name)
    panels = []
    for topics in system.screen.panels:
        # With none written, this topic prints nothing, and on a screen of one's own it is a warning.
        panels.append([{"reference": topic} for topic in topics if written or topic != HOUSE_RULES])
    titles = {**system.screen.titles, RULES_PAGE: "The whole rules page"}
    offers = [{"title": title, "item": {"reference": topic}} for topic, title in titles.items()]
    tables = {system.name: f"Rules of {system.title}"}
    if system.has_effect_charts:
        offers.append({"title": f"How to read the {_CHARTS_TITLE.lower()}", "item": {"rules": CHARTS_PAGE}})
        tables[CHARTS_PAGE] = _CHARTS_TITLE
    return {
        "standard": [panel for panel in panels if panel],
        "offers": offers,
        "rules_pages": [
            {"title": f"Rules of {game.title}", "item": {"rules": game.name}} for game in SYSTEMS.values()
        ],
        "kinds": PANEL_KINDS,
        "written_topic": HOUSE_RULES,
        "written_rules": written,
        "rules": [
            {
                "title": title,
                "file": SETTINGS_FILE,
                "kind": RULES_PREFIX + name,
                "overrides": _overrides(project, name),
            }
            for name, title in tables.items()
        ],
    }


@routes.post("/screen/add")
def add_screen() -> Json:
    """Adds a screen where the standard one takes its house rules from, so that it prints the same."""
    step = asked(_NewScreen)
    system = step.game.name
    project = folder()
    with project.edit(step.label) as edit:
        address = None
        if overrides := _overrides(project, system):
            address = add_to_file(edit, overrides[0]["file"], "screen", system, step.values)
        address = address or add_entry(project, edit, "screen", system, step.values)
    return {"address": address.model_dump(exclude_none=True), "project": outline(project)}


@routes.post("/rules/share")
def share_rules() -> Json:
    """Moves one file's own house rules to the project's settings, so that every file follows them."""
    address = asked(Address)
    if address.file == SETTINGS_FILE or not address.kind.startswith(RULES_PREFIX):
        raise InputError("only the house rules of another file can be given to the whole project.")
    with folder().edit("Use house rules for the whole project") as edit:
        file = edit.open(address.file)
        own = section_at(file, address)
        edit.write(address.file, file.with_values(own, dict.fromkeys(own.values)))
        settings = edit.open(SETTINGS_FILE)
        shared = section_at(settings, Address(file=SETTINGS_FILE, kind=address.kind))
        edit.write(SETTINGS_FILE, settings.with_values(shared, own.values))
    return {"project": outline(folder())}


def _overrides(project: ProjectFolder, table: str) -> list[Json]:
    """The files of entries that have house rules of their own, and which."""
    found: list[Json] = []
    for file in project.listing()[0]:
        rules = file.content.settings(RULES_PREFIX + table) if file.content else None
        if rules and rules.values and file.name != SETTINGS_FILE:
            found.append({"file": file.name, "keys": list(rules.values)})
    return found


def _written_rules(project: ProjectFolder, system: str) -> list[Json]:
    """The notes, tables and conditions that print under the topic of house rules."""
    found = []
    for file, entry in all_entries(project, *TOPIC_KINDS):
        tags = [loose_form(str(tag)) for tag in as_list(entry.values.get("tags", []))]
        if entry.system in (None, system) and loose_form(HOUSE_RULES) in tags:
            found.append(address_of(file, entry).model_dump(exclude_none=True))
    return found
