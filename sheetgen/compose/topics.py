"""Recipes for the topics on a screen's panel: the rules of one subject under one title, or the party."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.blocks import Block, Card, Grid, Prose, Section
from sheetgen.compose.recipes import Composition, OwnedCard, card_of, joined_exports
from sheetgen.exact_json import JsonObject
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.entries import Entry
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.screens import PARTY

# Of numbers, in a panel's narrow column.
_MOST_COLUMNS = 5


@dataclass(frozen=True)
class Topic:
    """What the system itself works out for a topic, and then the topic's entries."""

    system: str
    name: str
    house_rules: HouseRules
    entries: tuple[OwnedCard, ...]
    accent: str = ""

    def compose(self) -> Composition:
        """Has each entry analysed."""
        compositions = [entry.compose(on_panel=True) for entry in self.entries]
        findings = [finding for composition in compositions for finding in composition.findings]
        return Composition(
            tuple(findings), lambda: self._card(compositions), lambda: joined_exports(compositions)
        )

    def _card(self, compositions: list[Composition]) -> Card:
        system = SYSTEMS[self.system]
        title = system.screen.titles[self.name]
        blocks = list(system.load_views().topic_blocks(self.house_rules).get(self.name, ()))
        for entry, composition in zip(self.entries, compositions, strict=True):
            blocks += _under_its_name(entry.card.kind, card_of(composition))
        return _titled(title, blocks, self.system, self.accent)


@dataclass(frozen=True)
class Party:
    """The characters' numbers, and their notes. No two of them share a name."""

    system: str
    members: tuple[ResolvedEntry[Entry], ...]
    accent: str = ""

    def compose(self) -> Composition:
        """Has the system read the characters."""
        system = SYSTEMS[self.system]
        table = system.load_views().party_table(self.members)
        blocks = [_turned_if_wide(block) if isinstance(block, Grid) else block for block in table.blocks]
        records: list[JsonObject] = []
        for member in self.members:
            records.append({"kind": "pc", "name": member.entry.name})
            if member.entry.notes:
                blocks.append(Prose(member.entry.notes, f"{member.entry.name}."))
        card = _titled(system.screen.titles[PARTY], blocks, self.system, self.accent)
        return Composition(table.findings, lambda: card, lambda: {"entries": records})


def _turned_if_wide(grid: Grid) -> Grid:
    """A table of many numbers for a few characters has a column for each character, which is narrower."""
    if len(grid.header) != 1 or not len(grid.rows) <= _MOST_COLUMNS < len(grid.header[0]) - 1:
        return grid
    # A label that wrapped would make one row twice as high as the rest.
    labels = [label.replace(" ", "\u00a0") if isinstance(label, str) else label for label in grid.header[0]]
    header, *rows = zip(labels, *grid.rows, strict=True)
    return replace(grid, header=(header,), rows=tuple(rows))


def _titled(title: str, blocks: list[Block], system: str, accent: str) -> Card:
    """A first heading that only repeats the title is dropped, and its aside goes beside the title."""
    aside = ""
    match blocks:
        case [Section() as heading, *rest] if heading.title == title:
            aside = heading.aside
            blocks = rest
        case [Grid(heading=Section() as heading) as grid, *rest] if heading.title == title:
            aside = heading.aside
            blocks = [replace(grid, heading=None), *rest]
    return Card(title, tuple(blocks), aside, family=system, accent=accent)


def _under_its_name(kind: str, card: Card) -> list[Block]:
    """A condition's name runs into its text, as in a glossary. Any other name is a heading."""
    heading = Section(card.title, card.badge)
    match card.blocks:
        case (Prose() as text, *rest) if kind == "condition":
            return [replace(text, lead=card.title, is_term=True), *_as_plain_text(rest)]
        case (Grid() as grid, *rest):
            return [replace(grid, heading=heading), *_as_plain_text(rest)]
    return [heading, *_as_plain_text(card.blocks)]


def _as_plain_text(blocks: Sequence[Block]) -> list[Block]:
    """Without the heading of an entry's notes, which would look like another entry's name."""
    return [block for block in blocks if not isinstance(block, Section)]
