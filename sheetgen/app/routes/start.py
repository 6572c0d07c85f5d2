"""Starting a project, opening another, and looking through folders for one."""

import contextlib
import os
from pathlib import Path
from urllib.parse import unquote

from flask import Blueprint, request
from platformdirs import user_documents_path
from pydantic import BaseModel

from sheetgen.api.starting import offer_named, write_project
from sheetgen.app import places
from sheetgen.app.messages import Json, asked, problems_json
from sheetgen.app.session import project_of_request, session
from sheetgen.problems import InputError, Problem
from sheetgen.systems.registry import SYSTEMS

routes = Blueprint("start", __name__, url_prefix="/api")

_PROJECT_HEADER = "Sheetgen-Project"
_GONE = 410
_MOST_FOLDERS = 300


class _NewProject(BaseModel):
    name: str
    parent: str
    system: str
    book: str | None = None
    """The book on offer whose edition the project follows."""


class _Folder(BaseModel):
    path: str = ""


@routes.before_app_request
def refuse_a_page_of_another_project() -> tuple[Json, int] | None:
    """A page names the project that it shows, so that a tab left on an earlier one cannot change this one."""
    project = project_of_request()
    shown = request.headers.get(_PROJECT_HEADER)
    if shown is None or (project and unquote(shown) == _as_the_page_has_it(project.root)):
        return None
    return {"problems": problems_json([Problem("another project is open now. Reload the page.")])}, _GONE


@routes.get("/start")
def choices() -> Json:
    """Where a new project would go, and the other projects that were open lately."""
    project = session().project
    suggested = places.suggested_folder(session().start)
    recent = [root for root in places.recent_projects() if not project or root != project.root]
    return {
        "name": suggested.name,
        "parent": str(suggested.parent),
        "recent": list(map(_folder_json, recent)),
    }


@routes.post("/start/check")
def check() -> Json:
    """What stands in the way of a new project, by field; and the project that is there already, if any."""
    return _faults(asked(_NewProject))


@routes.post("/start/new")
def new_project() -> Json:
    """Makes a project of the game's examples, and opens it."""
    new = asked(_NewProject)
    if faults := _faults(new)["faults"]:
        raise InputError(*faults.values())
    root = places.typed_folder(new.parent) / new.name.strip()
    offer = offer_named(new.book or "")
    write_project(root, new.system, offer.info.edition if offer and offer.info.system == new.system else None)
    session().open(root)
    return {}


@routes.post("/start/open")
def open_project() -> Json:
    """Turns to the project that a folder is in."""
    root = places.project_around(places.typed_folder(asked(_Folder).path))
    if root is None:
        raise InputError("no project is in that folder. Choose one that is marked as a project.")
    session().open(root)
    return {}


@routes.get("/folders")
def folders() -> Json:
    """The folders inside a folder, or inside the nearest one above it that exists."""
    typed = asked(_Folder).path
    wanted = places.typed_folder(typed) if typed.strip() else places.usual_parent()
    here = next((path for path in (wanted, *wanted.parents) if path.is_dir()), Path.home())
    inside = []
    with os.scandir(here) as found:
        for each in found:
            with contextlib.suppress(OSError):
                if each.is_dir() and not each.name.startswith("."):
                    inside.append(Path(each.path))
    inside.sort(key=lambda path: path.name.casefold())
    shortcuts = {"Home": Path.home(), "Documents": user_documents_path()}
    return {
        **_folder_json(here),
        "parent": None if here == here.parent else str(here.parent),
        "folders": list(map(_folder_json, inside[:_MOST_FOLDERS])),
        "more": len(inside[_MOST_FOLDERS:]),
        "shortcuts": {name: str(path) for name, path in shortcuts.items() if path.is_dir()},
    }


def _faults(new: _NewProject) -> Json:
    faults = {}
    if new.system not in SYSTEMS:
        faults["system"] = "choose your game."
    if refusal := places.refusal_of_name(new.name.strip()):
        faults["name"] = refusal
    try:
        parent = places.typed_folder(new.parent)
    except InputError as error:
        faults["parent"] = error.problems[0].message
    if "name" in faults or "parent" in faults:
        return {"faults": faults, "existing": None}
    root = (parent / new.name.strip()).resolve()
    is_taken = places.is_project(root)
    nearest = next((path for path in (root, *root.parents) if path.exists()), root)
    if refusal := places.refusal_of(root):
        faults["name" if is_taken else "parent"] = refusal
    elif not os.access(nearest, os.W_OK):
        faults["parent"] = "sheetgen is not allowed to save there. Choose another place."
    return {"faults": faults, "existing": str(root) if is_taken else None}


def _folder_json(path: Path) -> Json:
    return {"name": path.name, "path": str(path), "is_project": places.is_project(path)}


def _as_the_page_has_it(root: Path) -> str:
    """A browser sends a replacement character for each byte of a name that is not text."""
    return str(root).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
