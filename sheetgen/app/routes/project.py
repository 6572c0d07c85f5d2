"""What the open project holds. The page asks often, and so learns of changes by other programs."""

import hashlib
from collections import Counter

from flask import Blueprint, request

from sheetgen.app.folder import ProjectFolder
from sheetgen.app.messages import Json, problems_json
from sheetgen.app.session import project_of_request
from sheetgen.systems.kinds import CARD_KINDS, KINDS
from sheetgen.systems.registry import DEFAULT_SYSTEM, SYSTEMS

routes = Blueprint("project", __name__, url_prefix="/api")


@routes.get("/games")
def games() -> Json:
    """The game systems and the kinds of entry."""
    listed = []
    for system in SYSTEMS.values():
        listed.append(
            {
                "name": system.name,
                "title": system.title,
                "accent": system.accent,
                "tint": system.tint,
                "kinds": [kind.name for kind in system.kinds],
                "rating_name": system.rating_name,
                "presets": [{"name": preset.name, "about": preset.about} for preset in system.presets],
            }
        )
    return {"games": listed, "kinds": KINDS, "card_kinds": CARD_KINDS}


@routes.get("/project")
def project() -> Json:
    """The outline of the project; or only its revision, if that is the one given as `unless`."""
    folder = project_of_request()
    if folder is None:
        return {"revision": "", "root": None}
    current = outline(folder)
    if current["revision"] == request.args.get("unless"):
        return {"revision": current["revision"]}
    return current


def outline(folder: ProjectFolder) -> Json:
    """The project's files and entries, the files that cannot be read, and what can be undone."""
    files, problems = folder.listing()
    entries = []
    for file in files:
        problems += file.problems
        if not file.content:
            continue
        for entry in file.content.entries:
            entries.append(
                {
                    "file": file.name,
                    "kind": entry.kind,
                    "index": entry.index,
                    "name": entry.name,
                    "system": entry.system,
                }
            )
    history = folder.history
    undo = history.done[-1].label if history.done else None
    redo = history.undone[-1].label if history.undone else None
    state = [str(folder.root), undo, redo, [(file.name, file.version) for file in files], problems]
    systems = Counter(entry["system"] for entry in entries if entry["system"])
    return {
        "revision": hashlib.sha256(repr(state).encode(errors="replace")).hexdigest()[:16],
        "root": str(folder.root),
        "name": folder.root.name,
        "system": folder.default_system or max(systems, key=systems.__getitem__, default=DEFAULT_SYSTEM),
        "files": [file.name for file in files if file.version],
        "entries": entries,
        "problems": problems_json(problems),
        "undo": undo,
        "redo": redo,
    }
