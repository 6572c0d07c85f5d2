"""Which books come first, where sheetgen.toml does not say."""

from collections.abc import Iterable

from sheetgen.project.shelf.book import SOURCES_FOLDER, Book

USUAL_EDITION = 2014


def by_edition(books: Iterable[Book], edition: int) -> list[Book]:
    """The shelf's order, but with the books of another edition last."""
    return sorted(books, key=lambda book: book.info.edition not in (None, edition))


def is_typed(book: Book) -> bool:
    """Whether it was made from TOML. An imported spell has long text and few facts, so ours is better."""
    return any((book.folder / SOURCES_FOLDER).rglob("*.[tT][oO][mM][lL]"))
