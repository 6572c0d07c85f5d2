"""Importing what was pasted or dropped, and copying from a book.

An import is read first, and added in a second request, so that the user can be asked about it between them.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from flask import Blueprint, current_app, request
from pydantic import BaseModel
from werkzeug.exceptions import RequestEntityTooLarge

from sheetgen import limits
from sheetgen.api import importing
from sheetgen.api.editing import SETTINGS_FILE, TOP
from sheetgen.app.arrivals import Arrivals, Namesakes, own_names
from sheetgen.app.entries import Address, as_list
from sheetgen.app.messages import Json, asked, problems_json
from sheetgen.app.routes.project import outline
from sheetgen.app.session import folder, session
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.source.folding import fold_name
from sheetgen.source.page_range import PageRanges, read_page_ranges
from sheetgen.systems.registry import read_system

routes = Blueprint("importing", __name__, url_prefix="/api")


@dataclass(frozen=True)
class _Waiting:
    """The last import that was read, and has not been added."""

    key: str
    uploads: list[importing.Upload]
    pages: PageRanges | None
    reading: importing.UploadContents


class _Decision(BaseModel):
    key: str
    namesakes: Namesakes = "skip"


class _Copy(BaseModel):
    kind: str
    name: str
    system: str


@routes.post("/import/read")
def read() -> Json:
    """Reads the `files` of a form, and tells what the user should be asked. Nothing is saved."""
    uploads = _uploads()
    typed = request.form.get("pages", "").strip()
    try:
        pages = read_page_ranges(typed) if typed else None
    except ValueError as error:
        raise InputError(f"“Pages of the PDF”: {error}") from None
    system = _system(request.form.get("system") or outline(folder())["system"])
    reading = session().reading.run(folder().root, importing.read_uploads, uploads, system, pages)
    if not reading.files:
        raise InputError(*_for_the_page(reading.problems))
    waiting = _Waiting(secrets.token_hex(8), uploads, pages, reading)
    current_app.extensions["import"] = waiting
    names = [each for file in reading.files for each in file.names]
    own = own_names(folder())
    return {
        "key": waiting.key,
        "count": len(names),
        "may_be_book": len(names) > importing.MANY,
        "namesakes": list(dict.fromkeys(name for kind, name in names if (kind, fold_name(name)) in own)),
    }


@routes.post("/import/cancel")
def cancel() -> Json:
    """Stops the reading, which has saved nothing."""
    session().reading.cancel(importing.read_uploads)
    return {}


@routes.post("/import/add")
def add() -> Json:
    """Adds what was read to the project, as one step, and sums it up."""
    decision = asked(_Decision)
    reading = _take_waiting(decision.key).reading
    names = [name for file in reading.files for _, name in file.names]
    label = f"Import {names[0]}" + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")
    with folder().edit(label) as edit:
        arrivals = Arrivals(folder(), edit, decision.namesakes)
        arrivals.add(reading.files)
    return {
        "added": [{**each.model_dump(exclude_none=True), "system": game} for each, game in arrivals.added],
        "skipped": arrivals.skipped,
        "renamed": arrivals.renamed,
        "replaced": arrivals.replaced,
        "dropped": sorted(reading.dropped, key=str.casefold),
        "problems": problems_json(_for_the_page(reading.problems)),
        "project": outline(folder()),
    }


@routes.post("/import/book")
def add_as_book() -> Json:
    """Puts what was read on the shelf. A project that chooses its books is given this one too."""
    waiting = _take_waiting(asked(_Decision).key)
    job = (importing.shelve_uploads, waiting.uploads, waiting.reading.assumed_system, waiting.pages)
    book = session().reading.run(folder().root, *job)
    with folder().edit(f"Use the book {book.name}") as edit:
        file = edit.open(SETTINGS_FILE)
        top = file.settings(TOP)
        if top and (chosen := top.values.get("books")) is not None:
            chosen = as_list(chosen)
            edit.write(SETTINGS_FILE, file.with_values(top, {"books": [*chosen, book.name]}))
    return {
        "book": {"name": book.name, "count": book.entries},
        "dropped": sorted(book.dropped, key=str.casefold),
        "problems": problems_json(_for_the_page(book.problems)),
        "project": outline(folder()),
    }


@routes.post("/copy")
def copy_from_book() -> Json:
    """Gives the project its own copy of a book's entry. It has a file to itself, as it may bring rules."""
    wanted = asked(_Copy)
    with folder().edit(f"Copy {wanted.name}") as edit:
        if (wanted.kind, fold_name(wanted.name)) in own_names(folder()):
            raise InputError(f"you have your own {quoted(wanted.name)} already.")
        copy = importing.copy_of(folder().root, wanted.kind, wanted.name, _system(wanted.system))
        name = edit.free_name(copy.title, f"{wanted.kind}s")
        edit.write(name, copy.text)
    address = Address(file=name, kind=wanted.kind, name=copy.title)
    return {"address": address.model_dump(exclude_none=True), "project": outline(folder())}


def _uploads() -> list[importing.Upload]:
    """Each file is held to the limit of an import as it is read, and all of them to that of a book."""
    if (request.content_length or 0) > limits.BOOK_BYTES:
        megabytes = limits.BOOK_BYTES // limits.MEGABYTE
        raise InputError(f"together, these are over the limit of {megabytes} MB. Add fewer at a time.")
    request.max_content_length = limits.BOOK_BYTES
    request.max_form_parts = limits.ENTRIES
    try:
        files = request.files.getlist("files")
    except RequestEntityTooLarge:
        raise InputError(
            f"these are more than the limit of {limits.ENTRIES:,} files. Add fewer at a time."
        ) from None
    return [importing.Upload(file.filename or "file", file.read(limits.IMPORT_BYTES + 1)) for file in files]


def _system(typed: str) -> str:
    try:
        return read_system(typed)
    except ValueError as error:
        raise InputError(f"the game {error}") from None


def _take_waiting(key: str) -> _Waiting:
    waiting: _Waiting | None = current_app.extensions.get("import")
    if waiting is None or waiting.key != key:
        raise InputError("another import has taken this one's place. Paste or drop it again.")
    del current_app.extensions["import"]
    return waiting


def _for_the_page(problems: Iterable[Problem]) -> list[Problem]:
    """With the place among the words, as an upload is no file that the page could link to."""
    worded = []
    for problem in problems:
        message = problem.message
        if problem.file:
            place = f"{problem.file}, line {problem.line}" if problem.line else problem.file
            message = f"in {place}: {message}"
        worded.append(Problem(message, severity=problem.severity))
    return worded
