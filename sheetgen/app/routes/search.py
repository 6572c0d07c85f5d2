"""Finding entries in the project and its books."""

from collections.abc import Iterator
from dataclasses import asdict

from flask import Blueprint
from pydantic import BaseModel

from sheetgen import api
from sheetgen.api.editing import SETTINGS_FILE
from sheetgen.api.searching import (
    SearchResult,
    best_first,
    beyond_project,
    book_titles,
    within_ratings,
    worked_out_ratings,
)
from sheetgen.app.entries import all_entries, as_list
from sheetgen.app.examples import starter_entries
from sheetgen.app.folder import ProjectFolder
from sheetgen.app.messages import Json, asked
from sheetgen.app.session import folder
from sheetgen.problems import InputError
from sheetgen.source.folding import fold_name
from sheetgen.source.ratings import bare_level
from sheetgen.systems.registry import SYSTEMS, system_of

routes = Blueprint("search", __name__, url_prefix="/api")

_MOST_LISTED = 60
_MOST_CHARACTERS = 200


class _Search(BaseModel):
    words: str = ""
    kinds: str = "creature"
    """With commas between."""
    system: str
    cr: str = ""


@routes.get("/search")
def search() -> Json:
    """The best matches. With no words, the project's own entries come first."""
    query = asked(_Search)
    entries = list(entries_by_name(folder(), query.kinds.split(","), query.system).values())
    has_books = any(entry.book for entry in entries)
    if ratings := query.cr.strip()[:_MOST_CHARACTERS]:
        try:
            api.read_rating_range(ratings)
        except ValueError as error:
            raise InputError(f"this {error}") from None
        entries = within_ratings(entries, [ratings])
    found = best_first(entries, query.words[:_MOST_CHARACTERS])
    if not query.words.strip():
        found.sort(key=lambda entry: entry.book is not None)
    shown = found[:_MOST_LISTED]
    origins = _origins(shown, query.system)
    listed = [{**asdict(entry), "origin": origin} for entry, origin in zip(shown, origins, strict=True)]
    return {"found": listed, "total": len(found), "has_books": has_books}


def _origins(entries: list[SearchResult], system: str) -> Iterator[str]:
    """Where each is from: a book's title, "Example" or "Yours"."""
    titles = book_titles()
    starter = starter_entries(SYSTEMS[system]) if system in SYSTEMS else []
    examples = {(entry.kind, entry.name) for entry in starter}
    for entry in entries:
        if entry.book:
            yield titles.get(entry.book, entry.book)
        else:
            yield "Example" if (entry.kind, entry.name) in examples else "Yours"


def entries_by_name(
    project: ProjectFolder, kinds: list[str], system: str
) -> dict[tuple[str, str], SearchResult]:
    """What each kind and folded name means in a game. An entry that another hides is left out."""
    beyond = beyond_project(project.root, project.listed(SETTINGS_FILE).version)
    entries: dict[tuple[str, str], SearchResult] = {}
    for entry in (*_own_entries(project, kinds), *beyond):
        if entry.kind in kinds and entry.system in (None, system):
            entries.setdefault((entry.kind, fold_name(entry.name)), entry)
    return entries


def _own_entries(project: ProjectFolder, kinds: list[str]) -> Iterator[SearchResult]:
    """As typed, so that an entry with a mistake in it can still be found."""
    ratings = _ratings_of_variants(project) if "creature" in kinds else {}
    for _, entry in all_entries(project, *kinds):
        values = entry.values
        about = values.get("kind") or (f"Based on {values['extends']}" if "extends" in values else "")
        tags = tuple(map(str, as_list(values.get("tags", []))))
        rating_key = system_of(entry.system).creature.rating_key if entry.kind == "creature" else "cr"
        worked_out = ratings.get((entry.name, entry.system)) if entry.kind == "creature" else None
        cr = worked_out or bare_level(str(values.get(rating_key, ""))) or None
        if entry.name:
            yield SearchResult(entry.name, entry.kind, entry.system, cr, None, str(about), tags)


def _ratings_of_variants(project: ProjectFolder) -> dict[tuple[str, str | None], str]:
    """Those that are inherited, or that a template changes."""
    creatures = [entry for _, entry in all_entries(project, "creature")]
    variants = [entry for entry in creatures if "extends" in entry.values or "template" in entry.values]
    if not variants:
        return {}
    wanted = tuple((entry.name, entry.system) for entry in variants)
    related = {fold_name(str(name)) for each in variants for name in (each.name, each.values.get("extends"))}
    state = tuple(entry.version for entry in creatures if fold_name(entry.name) in related)
    return worked_out_ratings(project.root, project.listed(SETTINGS_FILE).version, wanted, state)
