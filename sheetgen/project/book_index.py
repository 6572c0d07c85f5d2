"""The books that a project uses, as a place where a name is looked for. None is opened until one is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from sheetgen.problems import Problem, quoted, suggestion
from sheetgen.project.document import Document, RawEntry, read_document
from sheetgen.project.mentions import may_name
from sheetgen.project.shelf.book import Book, BookEntry
from sheetgen.project.shelf.catalog import Catalog, read_catalog
from sheetgen.project.shelf.offers import OFFERS
from sheetgen.project.shelf.order import USUAL_EDITION, by_edition
from sheetgen.source.folding import fold_name
from sheetgen.source.toml_file import parse_toml
from sheetgen.systems.context import HouseRules
from sheetgen.systems.registry import SYSTEMS


class BookIndex:
    """`settings` is sheetgen.toml. `house_rules` gives the rules in force in a file."""

    def __init__(
        self,
        settings: Document | None,
        house_rules: Callable[[Document], HouseRules],
        problems: list[Problem],
    ) -> None:
        self._house_rules = house_rules
        self._problems = problems
        self._chosen = self._choose(settings) if settings and settings.books is not None else None
        self._opened: dict[tuple[Book, BookEntry], RawEntry | None] = {}
        self._listings: dict[Book, list[BookEntry]] = {}
        self.by_file: dict[str, RawEntry] = {}
        """The entries that have been read, by what messages call their file."""

    @cached_property
    def catalog(self) -> Catalog:
        """The whole shelf."""
        return read_catalog()

    def edition(self, asker: Document) -> int:
        """The edition of 5e that is in force in a file."""
        return edition_in_force(self._house_rules(asker))

    def in_order(self, edition: int) -> list[Book]:
        """The books that `books` lists; or else all, with those of the edition first."""
        if self._chosen is not None:
            return self._chosen
        return by_edition(self.catalog.books, edition)

    def find(
        self, name: str, kinds: Sequence[str], system: str | None, books: Iterable[Book]
    ) -> Iterator[RawEntry]:
        """The system's entries of that name, book by book. In one book, a creature comes first."""
        for book in books:
            for entry in sorted(book.find(name, kinds), key=lambda entry: entry.kind != "creature"):
                if entry.system in ("", system) and (raw := self._open(book, entry)):
                    yield raw

    def mentioned(self, text: str, kind: str, system: str | None, book: Book) -> list[str]:
        """The names of a book's entries that a text may name."""
        return [name for name in self.names([kind], system, [book]) if may_name(text, name)]

    def names(self, kinds: Sequence[str], system: str | None, books: Iterable[Book]) -> list[str]:
        """The names of the system's entries of those kinds."""
        names = []
        for book in books:
            if book.info.system not in ("", system):
                continue
            if book not in self._listings:
                self._listings[book] = book.listing()
            for entry in self._listings[book]:
                if entry.kind in kinds and entry.system in ("", system):
                    names.append(entry.name)
        return names

    def why_passed_over(self, name: str, kinds: Sequence[str], system: str | None) -> str:
        """A sentence on a book that has the name and is left out, or is of another game; or nothing."""
        found = [(book, entry) for book in self.catalog.books for entry in book.find(name, kinds)]
        for book, entry in found:
            if entry.system in ("", system) and self._chosen is not None and book not in self._chosen:
                return f' The book "{book.info.name}" has it. Add that to "books" in sheetgen.toml.'
        games = list(dict.fromkeys(entry.system for _, entry in found if entry.system))
        if games and system is None:
            return f' To use a book\'s, set "system" to {" or ".join(map(quoted, games))}.'
        for book, entry in found:
            if entry.system not in ("", system):
                return f' The book "{book.info.name}" has one, but for {entry.system}.'
        return ""

    def how_to_add(self, system: str | None, kinds: Sequence[str]) -> str:
        """Sentences on any damaged book, and on a book for the game that is on offer and not on the shelf."""
        remedy = "".join(f" Note that {problem.message}" for problem in self.catalog.problems)
        if "creature" not in kinds:
            return remedy
        for offer in OFFERS:
            if offer.info.system == system and not self.catalog.named(offer.info.name):
                return f'{remedy} "sheetgen books add {offer.info.name}" adds a book of {system} monsters.'
        return remedy

    def _choose(self, settings: Document) -> list[Book]:
        chosen = []
        for name, place in settings.books or ():
            if book := self.catalog.named(fold_name(name)):
                chosen.append(book)
                continue
            offered = [offer.info.name for offer in OFFERS]
            if fold_name(name) in offered:
                remedy = f' Run "sheetgen books add {fold_name(name)}".'
            else:
                known = [*offered, *(book.info.name for book in self.catalog.books)]
                remedy = (
                    f'{suggestion(name, known)} To add it, run "sheetgen books add" with its file or URL.'
                )
            # To go on would let a later book's entry stand for this one's.
            self._problems.append(place.problem(f"the book {quoted(name)} is not on the shelf.{remedy}"))
            self._problems += self.catalog.problems
        return list(dict.fromkeys(chosen))

    def _open(self, book: Book, entry: BookEntry) -> RawEntry | None:
        if (book, entry) not in self._opened:
            shown = f"{entry.kind} {quoted(entry.name)} of the book {book.info.name}"
            document = read_document(parse_toml(entry.toml, book.folder / "entry.toml", shown))
            document.book = book
            document.system = document.system or entry.system or None
            raw = next(iter(document.entries), None)
            self._opened[book, entry] = raw
            if raw:
                self.by_file[shown] = raw
        return self._opened[book, entry]


def edition_in_force(house_rules: HouseRules) -> int:
    """The edition whose books come first under these house rules."""
    for system in SYSTEMS.values():
        if system.edition:
            return system.edition(house_rules)
    return USUAL_EDITION
