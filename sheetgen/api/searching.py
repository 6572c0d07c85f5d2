"""For the app: a search that answers as fast as one types."""

from functools import lru_cache
from pathlib import Path

from sheetgen.project.reader import ProjectReader
from sheetgen.project.search import SearchResult as SearchResult
from sheetgen.project.search import best_first as best_first
from sheetgen.project.search import entries_of
from sheetgen.project.search import within_ratings as within_ratings
from sheetgen.project.shelf.catalog import read_catalog
from sheetgen.project.workspace import Workspace
from sheetgen.systems.entries import Creature


def beyond_project(root: Path, settings_version: str) -> list[SearchResult]:
    """The built-in spells and the entries of a project's books, in the order that its names try them."""
    return _listed(root, (settings_version, _shelf()))


def worked_out_ratings(
    root: Path, settings_version: str, creatures: tuple[tuple[str, str | None], ...], state: object
) -> dict[tuple[str, str | None], str]:
    """The rating that each creature prints, by its name and game. One with a mistake in it has none.

    The project is read again only when `state`, the settings or the shelf has changed.
    """
    return _ratings(root, creatures, (state, settings_version, _shelf()))


def book_titles() -> dict[str, str]:
    """A short title for each book on the shelf, by its name."""
    titles = {}
    for book in read_catalog().books:
        titles[book.info.name] = book.info.title.replace("System Reference Document", "SRD") or book.info.name
    return titles


def _shelf() -> tuple[Path, ...]:
    return tuple(book.folder for book in read_catalog().books)


@lru_cache(maxsize=1)
def _ratings(
    root: Path, creatures: tuple[tuple[str, str | None], ...], state: object
) -> dict[tuple[str, str | None], str]:
    project = ProjectReader(Workspace([], root=root), {})
    ratings = {}
    for name, system in creatures:
        loaded = project.named_alone(name, ["creature"], system)
        if loaded and isinstance(loaded.entry, Creature):
            ratings[name, system] = loaded.entry.rating
    return ratings


@lru_cache(maxsize=1)
def _listed(root: Path, state: object) -> list[SearchResult]:
    """`state` is all else that the list depends on."""
    project = ProjectReader(Workspace([], root=root), {})
    return list(entries_of(project.library.books_for(project.rules_file("5e")), []))
