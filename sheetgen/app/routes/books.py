"""The books: on the shelf, on offer, and in use by the open project."""

from dataclasses import asdict

from flask import Blueprint
from pydantic import BaseModel

from sheetgen import api, limits
from sheetgen.api.editing import SETTINGS_FILE, TOP, EditableFile
from sheetgen.api.starting import OFFERS, offer_named, usual_books
from sheetgen.app.entries import as_list
from sheetgen.app.messages import Json, asked
from sheetgen.app.routes.project import outline
from sheetgen.app.session import folder, project_of_request, session
from sheetgen.problems import InputError

routes = Blueprint("books", __name__, url_prefix="/api")


class _Book(BaseModel):
    name: str
    is_used: bool = True


@routes.get("/books")
def books() -> Json:
    """Every book on the shelf or on offer, and any that the project names and this computer lacks."""
    project = project_of_request()
    settings = project.listed(SETTINGS_FILE).content if project else None
    named = _named_books(settings)
    listed: dict[str, Json] = {}
    for offer in OFFERS:
        size = f"{offer.size / limits.MEGABYTE:.1f} MB"
        listed[offer.info.name] = {**asdict(offer.info), "size": size}
    for info, counts in api.books().books:
        holds = ", ".join(f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in counts.items())
        listed.setdefault(info.name, asdict(info)).update(is_on_shelf=True, holds=holds)
    for name in named or ():
        listed.setdefault(name, {"name": name, "title": name, "system": ""})
    for name, book in listed.items():
        book["is_used"] = book.get("is_on_shelf", False) if named is None else name in named
    return {"books": list(listed.values()), "fetch": asdict(session().books.state)}


@routes.post("/books/fetch")
def fetch() -> Json:
    """Begins to download a book on offer."""
    name = asked(_Book).name
    if not offer_named(name):
        raise InputError("that book is not on offer. Reload the page.")
    session().books.start(name)
    return {}


@routes.get("/books/fetch")
def fetch_state() -> Json:
    """How far the download is."""
    return asdict(session().books.state)


@routes.post("/books/cancel")
def cancel() -> Json:
    """Gives the download up."""
    session().books.cancel()
    return {}


@routes.post("/books/use")
def use() -> Json:
    """Has the project use a book, or stop using it."""
    book = asked(_Book)
    _set_use(book.name, book.is_used)
    return {"project": outline(folder())}


@routes.post("/books/remove")
def remove() -> Json:
    """Takes a book off the shelf, and out of the project's list, where it would be an error."""
    name = asked(_Book).name
    if name not in usual_books(None):
        raise InputError("that book is no longer on the shelf. Reload the page.")
    project = folder()
    api.remove_book(name)
    if _named_books(project.listed(SETTINGS_FILE).content):
        _set_use(name, False)
    return {"project": outline(project)}


def _set_use(name: str, is_used: bool) -> None:
    with folder().edit(f"{'Use' if is_used else 'Stop using'} the book {name}") as edit:
        settings = edit.open(SETTINGS_FILE)
        usual = usual_books(settings)
        named = _named_books(settings)
        before = usual if named is None else named
        if is_used == (name in before):
            return
        if is_used and name not in usual:
            raise InputError("that book is no longer on the shelf. Reload the page.")
        after = [*before, name] if is_used else [other for other in before if other != name]
        # The first book that has a name wins, so the usual order is kept unless the user has typed another.
        if before == [other for other in usual if other in before]:
            after.sort(key=usual.index)
        top = settings.settings(TOP)
        assert top
        edit.write(SETTINGS_FILE, settings.with_values(top, {"books": None if after == usual else after}))


def _named_books(settings: EditableFile | None) -> list[str] | None:
    """The project's own list of books. With none, it uses them all."""
    top = settings.settings(TOP) if settings else None
    typed = top.values.get("books") if top else None
    if typed is None:
        return None
    return list(map(str, as_list(typed)))
