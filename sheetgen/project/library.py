"""All that lies beyond the project: the books, and what is built in.

A book comes first, but an imported one never hides a built-in entry. So "Shield" on a screen is still our
spell once a book has an item of that name.
"""

from collections.abc import Sequence
from functools import cache

from sheetgen.project.book_index import BookIndex
from sheetgen.project.built_in_index import BuiltInIndex
from sheetgen.project.document import Document, RawEntry
from sheetgen.project.shelf.book import Book
from sheetgen.project.shelf.order import is_typed
from sheetgen.source.folding import fold_name
from sheetgen.systems.built_in import built_in_entries, no_files
from sheetgen.systems.context import HouseRules
from sheetgen.systems.kinds import model_of
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.spell_names import keys_to_try, name_key, other_keys

_is_typed = cache(is_typed)


class Library:
    """Chooses between the books and the built-in entries."""

    def __init__(self, books: BookIndex, built_in: BuiltInIndex) -> None:
        self.books = books
        self.built_in = built_in
        self._digest_keys: dict[tuple[str | None, int], set[str]] = {}

    def books_for(self, asker: Document) -> list[Book]:
        """The books in the order that a file sees them. A book's entry sees its own book first."""
        books = self.books.in_order(self.books.edition(asker))
        return sorted(books, key=lambda book: book != asker.book)

    def find(self, name: str, kinds: Sequence[str], system: str | None, asker: RawEntry) -> RawEntry | None:
        """The entry that a name means, if the project has none."""
        built_in = self.built_in.find(name, kinds, system, asker.document)
        books = self.books_for(asker.document)
        if built_in:
            kinds = [built_in.kind]
            books = [book for book in books if _is_typed(book)]
        is_books_variant = asker.document.book and _extends_its_name(asker)
        for raw in self.books.find(name, kinds, system, books):
            if raw is not asker and not (is_books_variant and _extends_its_name(raw)):
                return raw
        return built_in

    def mentioned(self, text: str, kind: str, system: str | None, edition: int) -> list[RawEntry]:
        """The books' entries that a text may name: any of a typed book's, and spells that we lack."""
        found: dict[str, RawEntry] = {}
        for book in self.books.in_order(edition):
            if kind != "spell" and not _is_typed(book):
                continue
            for name in self.books.mentioned(text, kind, system, book):
                if fold_name(name) in found:
                    continue
                is_wanted = _is_typed(book) or not self._is_in_digest(name, system, edition)
                if is_wanted and (raw := next(self.books.find(name, [kind], system, [book]), None)):
                    found[fold_name(name)] = raw
        return list(found.values())

    def full_text(self, spell: str, system: str | None, edition: int) -> RawEntry | None:
        """A book's spell whose text may go on a built-in one's card. Another edition's would belie it."""
        books = self.books.in_order(edition)
        if system == "5e":
            books = [book for book in books if book.info.edition == edition]
        return next(self.books.find(spell, ["spell"], system, books), None)

    def _is_in_digest(self, spell: str, system: str | None, edition: int) -> bool:
        digest = (system, edition)
        if digest not in self._digest_keys:
            keys = self._digest_keys[digest] = set()
            files = SYSTEMS[system].built_in if system else no_files
            model = model_of("spell", system)
            for name in built_in_entries(files, "spell", model, HouseRules(spell_edition=edition)):
                keys.update([name_key(name), *other_keys(name)])
        return not self._digest_keys[digest].isdisjoint(keys_to_try(spell))


def _extends_its_name(raw: RawEntry) -> bool:
    return fold_name(raw.name) == fold_name(raw.extends)
