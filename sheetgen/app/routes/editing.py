"""Reading and saving entries, settings and whole files; and undo."""

from typing import Any

from flask import Blueprint
from pydantic import BaseModel

from sheetgen.api.editing import FileSection
from sheetgen.app.entries import Address, add_entry, remove_entry, section_at
from sheetgen.app.folder import ConflictError
from sheetgen.app.messages import Json, asked
from sheetgen.app.routes.project import outline
from sheetgen.app.screen_names import leave_screens
from sheetgen.app.session import folder
from sheetgen.problems import InputError

routes = Blueprint("editing", __name__, url_prefix="/api")


class _Step(BaseModel):
    label: str = "Edit"
    """What Undo calls it."""
    group: str = ""
    force: bool = False
    """The user has chosen this over a change that was made elsewhere."""


class _SectionStep(_Step, Address):
    values: dict[str, Any] = {}


class _NewEntry(_Step):
    kind: str
    system: str
    values: dict[str, Any]


class _File(_Step):
    file: str
    version: str = ""
    text: str = ""


def section_json(file: str, section: FileSection) -> Json:
    """A section's address and values."""
    return {
        "file": file,
        "kind": section.kind,
        "index": section.index,
        "name": section.name,
        "system": section.system,
        "version": section.version,
        "values": section.values,
    }


@routes.get("/section")
def read_section() -> Json:
    """One entry, or one table of settings."""
    address = asked(Address)
    listed = folder().listed(address.file)
    if listed.content is None:
        raise InputError(*listed.problems)
    return section_json(address.file, section_at(listed.content, address))


@routes.post("/section")
def save_section() -> Json:
    """Sets some keys. A value that the key cannot take is saved too: it is the user's, to mend."""
    step = asked(_SectionStep)
    with folder().edit(step.label, step.group) as edit:
        file = edit.open(step.file)
        section = section_at(file, step.forced(step.force))
        edit.write(step.file, file.with_values(section, step.values))
        file = edit.open(step.file)
        of_its_kind = [entry for entry in file.entries if entry.kind == step.kind]
        saved = file.settings(step.kind) or of_its_kind[section.index]
    return {"section": section_json(step.file, saved), "project": outline(folder())}


@routes.post("/section/add")
def add_section() -> Json:
    """Adds an entry, and gives its address."""
    step = asked(_NewEntry)
    with folder().edit(step.label) as edit:
        address = add_entry(folder(), edit, step.kind, step.system, step.values)
    return {"address": address.model_dump(exclude_none=True), "project": outline(folder())}


@routes.post("/section/remove")
def remove_section() -> Json:
    """Removes an entry, and takes it off the screens that show it."""
    step = asked(_SectionStep)
    with folder().edit(step.label) as edit:
        address = step.forced(step.force)
        leave_screens(folder(), edit, [(step.file, section_at(edit.open(step.file), address))])
        remove_entry(edit, address)
    return {"project": outline(folder())}


@routes.get("/file")
def read_file() -> Json:
    """A whole file, as text."""
    text, version = folder().text(asked(_File).file)
    return {"text": text, "version": version}


@routes.post("/file")
def save_file() -> Json:
    """Replaces a file's text. Text that is not TOML is refused, as it would hide the file's entries."""
    step = asked(_File)
    with folder().edit(step.label, step.group) as edit:
        if not step.force and edit.version(step.file) != step.version:
            raise ConflictError(f"{step.file} has been changed in another tab or program.")
        edit.write(step.file, step.text)
        edit.open(step.file)
        version = edit.version(step.file)
    return {"version": version, "project": outline(folder())}


@routes.post("/undo")
def undo() -> Json:
    """Takes back the last step."""
    return {"label": folder().undo(asked(_Step).force), "project": outline(folder())}


@routes.post("/redo")
def redo() -> Json:
    """Does again what was last undone."""
    return {"label": folder().redo(asked(_Step).force), "project": outline(folder())}
