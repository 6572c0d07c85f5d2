"""What a run makes: files of cards and files of sheets, each a list of print jobs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from sheetgen.compose.recipes import Art, EntryCard, Owner, Recipe
from sheetgen.problems import Finding, Problem, quoted
from sheetgen.project.reader import LoadedEntry, ProjectReader
from sheetgen.project.shelf.book import BookInfo
from sheetgen.systems.general.analysis.deck import DeckAnalysis


class Owners(dict[Owner, LoadedEntry]):
    """The entries on one sheet, each under a name that no other of its kind has."""

    def __init__(self) -> None:
        self._last_numbers: dict[Owner, int] = {}

    def add(self, loaded: LoadedEntry) -> Owner:
        """Adds an entry, and gives its name here: the second Ayla is "Ayla (2)"."""
        owner = first = (loaded.kind, loaded.entry.name)
        number = self._last_numbers.get(first, 1)
        while owner in self:
            number += 1
            owner = (loaded.kind, f"{loaded.entry.name} ({number})")
        self._last_numbers[first] = number
        self[owner] = loaded
        return owner


@dataclass(frozen=True, eq=False)
class PrintJob:
    """One card or sheet to make: its recipe, and the entries that its findings are blamed on."""

    kind: str
    title: str
    recipe: Recipe
    entry: LoadedEntry | None = None
    """The entry of a finding that does not say what it is about. A rules page has none."""
    owners: Mapping[Owner, LoadedEntry] = field(default_factory=dict)
    books: tuple[BookInfo, ...] = ()
    """The books that it credits."""
    characters: int | None = None
    """The length of its text, if it prints only a part of its entry."""

    def problems(self, findings: Iterable[Finding]) -> list[Problem]:
        """The findings, each with its file and line."""
        return [self._problem(finding) for finding in findings]

    def _problem(self, finding: Finding) -> Problem:
        if finding.about and finding.about in self.owners:
            return self.owners[finding.about].problem(finding)
        if self.entry:
            return self.entry.problem(finding)
        return Problem(f"{self.kind} {quoted(self.title)}: {finding.message}", severity=finding.severity)


@dataclass(frozen=True)
class CardSet:
    """Cards that belong together, each with its number of copies.

    In a `deck`, every face is a card of its own, with the shared `back` if there is one. Otherwise an
    entry's faces pair up as fronts and backs.
    """

    title: str
    cards: tuple[tuple[PrintJob, int], ...]
    deck: DeckAnalysis | None = None
    back: PrintJob | None = None


@dataclass(frozen=True)
class CardFile:
    """An output that is cut into cards. `stem` is its file name, with no suffix."""

    stem: str
    card_sets: tuple[CardSet, ...]
    noun: Literal["card", "tent"] = "card"

    @property
    def title(self) -> str:
        """The titles of its sets."""
        return ", ".join(card_set.title for card_set in self.card_sets)

    @property
    def cards(self) -> list[tuple[PrintJob, int]]:
        """Every set's cards, with their copies."""
        cards: list[tuple[PrintJob, int]] = []
        for card_set in self.card_sets:
            cards += card_set.cards
        return cards

    @property
    def backs(self) -> list[PrintJob]:
        """The shared back of each deck that has one."""
        return [card_set.back for card_set in self.card_sets if card_set.back]

    @property
    def jobs(self) -> list[PrintJob]:
        """All that must be laid out for it."""
        return [job for job, _ in self.cards] + self.backs


@dataclass(frozen=True)
class SheetFile:
    """An output of whole pages. `stem` is its file name, with no suffix."""

    stem: str
    title: str
    jobs: list[PrintJob]


Product = CardFile | SheetFile


def art_of(project: ProjectReader, loaded: LoadedEntry) -> Art:
    """An entry's icon and image."""
    entry = loaded.entry
    if not entry.image:
        return Art(entry.icon)
    return Art(entry.icon, project.image_path(loaded, ("image",), entry.image))


def entry_card(project: ProjectReader, loaded: LoadedEntry, *within: LoadedEntry) -> EntryCard | None:
    """The recipe of an entry's card, or None if a name in the entry does not resolve."""
    resolved = project.resolve(loaded, *within)
    if resolved is None:
        return None
    return EntryCard(loaded.kind, resolved, art_of(project, loaded), project.print.lore)
