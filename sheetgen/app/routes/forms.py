"""What a form needs: its fields, its problems, what it inherits, a new name and a picture."""

from dataclasses import asdict
from pathlib import Path

from flask import Blueprint, request
from pydantic import BaseModel

from sheetgen import images, limits
from sheetgen.api import form_checks, forms
from sheetgen.api.editing import PRINT, RULES_PREFIX, EditableFile, FileSection
from sheetgen.app.choices import PrintChoice
from sheetgen.app.entries import Address, section_at
from sheetgen.app.messages import Json, asked, problems_json
from sheetgen.app.renaming import rename
from sheetgen.app.routes.editing import section_json
from sheetgen.app.routes.project import outline
from sheetgen.app.routes.search import entries_by_name
from sheetgen.app.session import folder, session
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.source.folding import fold_name
from sheetgen.systems.kinds import KIND_WORDS, KINDS, RULES
from sheetgen.systems.registry import DEFAULT_SYSTEM, SYSTEMS

routes = Blueprint("forms", __name__, url_prefix="/api")

_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg", "image/svg+xml": ".svg"}


class _Kind(BaseModel):
    kind: str
    system: str | None = None

    def check(self, *settings: str) -> None:
        if self.kind not in (*KINDS, *settings) or self.system not in (None, *SYSTEMS):
            raise InputError(f"there is no form for {quoted(self.kind)} in this game.")


class _NewName(Address):
    new_name: str
    force: bool = False


class _File(BaseModel):
    file: str


@routes.get("/form")
def form() -> Json:
    """The fields of a kind of entry or of settings."""
    query = asked(_Kind)
    query.check(PRINT, *(RULES_PREFIX + game for game in RULES))
    return {"fields": list(map(asdict, forms.fields_of(query.kind, query.system)))}


@routes.post("/blank")
def blank() -> Json:
    """The values of a new entry that is valid, with a name that is free."""
    query = asked(_Kind)
    query.check()
    known = entries_by_name(folder(), [query.kind, "creature"], query.system or DEFAULT_SYSTEM)
    name = usual = f"New {KIND_WORDS[query.kind].title}"
    number = 1
    while (query.kind, fold_name(name)) in known:
        number += 1
        name = f"{usual} {number}"
    values = {"name": name, **forms.first_values(query.kind)}
    if query.kind == "encounter":
        creatures = [found.name for found in known.values() if found.kind == "creature"]
        if not creatures:
            raise InputError("an encounter needs a monster. Add one first.")
        values["creatures"] = {creatures[0]: 1}
    return values


@routes.post("/section/problems")
def section_problems() -> Json:
    """What is wrong with one section, each with the path to its field."""
    address = asked(Address)
    _, section = _opened(address)
    problems = []
    for problem in _problems_in(address.file, section.name):
        if placed := form_checks.at_field(problem, section):
            problems.append({**problems_json([placed[0]])[0], "field": placed[1]})
    return {"problems": problems}


@routes.post("/file/problems")
def file_problems() -> Json:
    """What is wrong in one file."""
    return {"problems": problems_json(_problems_in(asked(_File).file))}


@routes.get("/section/line")
def section_line() -> Json:
    """Where a section starts in its file."""
    return {"line": form_checks.line_of(_opened(asked(Address))[1])}


@routes.post("/section/inherited")
def inherited() -> Json:
    """The values that an entry would have if it gave none of its own, once it is adjusted."""
    address = asked(Address)
    file, section = _opened(address)
    kept = ("name", "extends", "system", "adjust", "template")
    own = {key: None for key in section.values if key not in kept}
    arguments = (folder().path_of(address.file), file.with_values(section, own), section.kind, section.name)
    return {"values": session().reading.run(folder().root, form_checks.inherited_values, *arguments)}


@routes.post("/section/rename")
def rename_section() -> Json:
    """Renames an entry wherever the project names it, as one step."""
    step = asked(_NewName)
    name = " ".join(step.new_name.split())
    with folder().edit(f"Rename {step.name}") as edit:
        rename(folder(), edit, step.forced(step.force), name)
        renamed = Address(file=step.file, kind=step.kind, index=step.index, name=name)
        saved = section_at(edit.open(step.file), renamed)
    return {"section": section_json(step.file, saved), "project": outline(folder())}


@routes.post("/picture")
def add_picture() -> Json:
    """Copies a picture into the project, at the size that is printed, and gives its name there."""
    upload = request.files["picture"]
    title = Path(upload.filename or "picture")
    try:
        data, media_type = images.prepare_image(upload.read(limits.IMAGE_BYTES + 1))
    except ValueError as error:
        raise InputError(f"cannot use {quoted(title.name)}: {error}") from None
    with folder().edit(f"Add the picture {title.name}") as edit:
        name = edit.add_picture(title.stem, _SUFFIXES[media_type], data)
    return {"picture": name, "project": outline(folder())}


def _opened(address: Address) -> tuple[EditableFile, FileSection]:
    listed = folder().listed(address.file)
    if listed.content is None:
        raise InputError(*listed.problems)
    return listed.content, section_at(listed.content, address.by_name())


def _problems_in(file: str, only: str = "") -> list[Problem]:
    project = folder()
    path = project.path_of(file)
    if not path.exists():
        return []
    checking = PrintChoice(file=file, only=(only,) if only else ()).request(project)
    problems = session().reading.run(project.root, form_checks.problems_of, checking)
    return [
        problem for problem in problems if problem.file and (project.root / problem.file).resolve() == path
    ]
