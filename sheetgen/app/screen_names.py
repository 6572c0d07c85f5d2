"""Taking entries off the GM's screens as they are removed, since a screen cannot print without them."""

from typing import Any

from sheetgen.api.editing import SETTINGS_FILE
from sheetgen.api.searching import beyond_project
from sheetgen.app.entries import all_entries, as_list
from sheetgen.app.folder import Edit, ProjectFolder
from sheetgen.app.naming import Located, called, nearest, set_values
from sheetgen.source.folding import fold_name
from sheetgen.systems.general.model import PANEL_KINDS


def screens_without(folder: ProjectFolder, gone: list[Located]) -> list[tuple[Located, list[Any]]]:
    """Each screen that shows any of the entries, with the panels that it would have left."""
    entries = all_entries(folder, *PANEL_KINDS)
    changed = []
    for screen in all_entries(folder, "screen"):
        lost = {fold_name(each[1].name) for each in gone if _is_lost(folder, each, entries, gone, screen)}
        panels = [as_list(panel) for panel in as_list(screen[1].values.get("panels", []))]
        left = [
            [item for item in panel if not (isinstance(item, str) and fold_name(item) in lost)]
            for panel in panels
        ]
        if left != panels:
            changed.append((screen, [panel for panel in left if panel]))
    return changed


def leave_screens(folder: ProjectFolder, edit: Edit, gone: list[Located]) -> None:
    """Call it before they are removed. A screen that is left with no panel has the standard ones again."""
    for screen, panels in screens_without(folder, gone):
        set_values(edit, screen, {"panels": panels or None})


def _is_lost(
    folder: ProjectFolder, entry: Located, entries: list[Located], gone: list[Located], screen: Located
) -> bool:
    """Whether its name would mean nothing on that screen: no other entry has it, and no book."""
    name = entry[1].name
    namesakes = called(entries, name, PANEL_KINDS)
    if entry not in namesakes or nearest([each for each in namesakes if each not in gone], screen):
        return False
    for found in beyond_project(folder.root, folder.listed(SETTINGS_FILE).version):
        is_usable = found.kind in PANEL_KINDS and found.system in (None, screen[1].system)
        if is_usable and fold_name(found.name) == fold_name(name):
            return False
    return True
