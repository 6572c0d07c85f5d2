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


def beyond_project(root: Path, settings_version: str) -> list[SearchResult]:
    """The built-in spells and the entries of a project's books, in the order that its names try them."""
    shelf = tuple(book.folder for book in read_catalog().books)
    return _listed(root, (settings_version, shelf))


def book_titles() -> dict[str, str]:
    """A short title for each book on the shelf, by its name."""
    titles = {}
    for book in read_catalog().books:
        titles[book.info.name] = book.info.title.replace("System Reference Document", "SRD") or book.info.name
    return titles


@lru_cache(maxsize=1)
def _listed(root: Path, state: object) -> list[SearchResult]:
    """`state` is all else that the list depends on."""
    project = ProjectReader(Workspace([], root=root), {})
    return list(entries_of(project.library.books_for(project.rules_file("5e")), []))
