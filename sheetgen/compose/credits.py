"""The attribution that the licences of books ask for, on each card and sheet that draws on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.blocks import Card, Sheet
from sheetgen.compose.encounter import EncounterSheet
from sheetgen.compose.products import CardFile, PrintJob, Product, SheetFile
from sheetgen.compose.recipes import Composition, Recipe
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.project.shelf.book import BookInfo
from sheetgen.systems.registry import system_of

# Three lines at the foot of a sheet.
_MOST_CHARACTERS_ON_A_SHEET = 680


@dataclass(frozen=True)
class Credited:
    """A recipe whose card or sheet names its books, in room that its text never takes."""

    recipe: Recipe
    books: tuple[BookInfo, ...]

    def compose(self) -> Composition:
        """The recipe's own, with the credit."""
        own = self.recipe.compose()
        return replace(own, content=lambda: self._credited(own.content()))

    def _credited(self, content: Card | Sheet) -> Card | Sheet:
        if isinstance(content, Card):
            return replace(content, credit="; ".join(map(short_credit, self.books)))
        fitting = [text for text in notices(self.books) if len(text) <= _MOST_CHARACTERS_ON_A_SHEET]
        return replace(content, credit=fitting[0] if fitting else notices(self.books)[-1])


def short_credit(book: BookInfo) -> str:
    """A book's title and its licence."""
    return ", ".join(filter(None, [book.title or book.name, book.licence]))


def notices(books: Sequence[BookInfo]) -> list[str]:
    """The books' notices as one text; and then ever shorter ones, in which more of them are only named."""
    texts = []
    for whole in range(len(books), -1, -1):
        parts = [book.attribution for book in books[:whole]]
        parts += [f"{short_credit(book)}." for book in books[whole:]]
        texts.append(" ".join(" ".join(parts).split()))
    return texts


def books_of(jobs: Iterable[PrintJob]) -> list[BookInfo]:
    """The books that any of the jobs credits."""
    return list(dict.fromkeys(book for job in jobs for book in job.books))


def with_credits(project: ProjectReader, products: list[Product]) -> list[Product]:
    """The products, with each job that draws on a book crediting it."""
    if not project.library.books.by_file:
        return products
    jobs = {job: _with_credit(project, job) for product in products for job in product.jobs}
    credited: list[Product] = []
    for product in products:
        if isinstance(product, SheetFile):
            credited.append(replace(product, jobs=[jobs[job] for job in product.jobs]))
            continue
        card_sets = []
        for card_set in product.card_sets:
            cards = tuple((jobs[job], copies) for job, copies in card_set.cards)
            card_sets.append(replace(card_set, cards=cards))
        credited.append(CardFile(product.stem, tuple(card_sets), product.noun))
    return credited


def _with_credit(project: ProjectReader, job: PrintJob) -> PrintJob:
    books = list(job.books)
    within = [job.entry] if job.entry and isinstance(job.recipe, EncounterSheet) else []
    for loaded in dict.fromkeys(filter(None, [job.entry, *job.owners.values()])):
        for used in [loaded, *_entries_used(project, loaded, within)]:
            books += [book.info for book in used.books]
    asking = tuple(book for book in dict.fromkeys(books) if book.attribution)
    if not asking:
        return replace(job, books=())
    return replace(job, recipe=Credited(job.recipe, asking), books=asking)


def _entries_used(
    project: ProjectReader, loaded: LoadedEntry, within: list[LoadedEntry]
) -> list[LoadedEntry]:
    """The books' entries that a creature's text names. Only its system can tell which spells it casts."""
    if loaded.kind != "creature":
        return []
    mentioned = [other for other in project.mentioned_by(loaded, *within) if other.books]
    spells_of = system_of(loaded.entry.system).load_views().spells_of if mentioned else None
    resolved = project.resolve(loaded, *within) if spells_of else None
    cast = spells_of(resolved) if spells_of and resolved else []
    return [other for other in mentioned if other.kind != "spell" or other.entry in cast]
