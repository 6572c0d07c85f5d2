"""Recipes for a rules page, a page of packed entries, and a screen's panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sheetgen.blocks import Block, Card, Sheet
from sheetgen.compose.recipes import Art, Composition, OwnedCard, Owner, card_of, joined_exports
from sheetgen.compose.topics import Party, Topic
from sheetgen.problems import Finding, listed, quoted
from sheetgen.systems.cinematic.kinds import charts_page
from sheetgen.systems.cinematic.rules import CHARTS_PAGE
from sheetgen.systems.context import HouseRules
from sheetgen.systems.registry import SYSTEMS


@dataclass(frozen=True)
class RulesSheet:
    """The recipe of a rules page. `name` is a system's, or that of the page on the two charts."""

    name: str
    house_rules: HouseRules
    note: str = ""

    def card(self) -> Card:
        """The page as a card, which a screen's panel can hold."""
        if self.name == CHARTS_PAGE:
            return charts_page(self.house_rules)
        return SYSTEMS[self.name].load_views().rules_page(self.house_rules)

    def compose(self) -> Composition:
        """A rules page has nothing to analyse."""
        return Composition((), self._sheet)

    def _sheet(self) -> Sheet:
        card = self.card()
        subtitle = " · ".join(part for part in (card.subtitle, self.note) if part)
        return Sheet(card.title, (Card("", card.blocks, family=card.family),), subtitle, card.family, "rules")


@dataclass(frozen=True)
class EntriesSheet:
    """The recipe of entries packed in columns."""

    parts: tuple[OwnedCard, ...]

    def compose(self) -> Composition:
        """Has each entry analysed."""
        compositions = [part.compose() for part in self.parts]
        return Composition(
            tuple(finding for composition in compositions for finding in composition.findings),
            content=lambda: Sheet("", tuple(map(card_of, compositions))),
            export=lambda: joined_exports(compositions),
            card_owners=tuple(part.owner for part in self.parts),
        )


PanelPart = OwnedCard | RulesSheet | Topic | Party


@dataclass(frozen=True)
class Panel:
    """The recipe of one panel of a screen."""

    title: str
    parts: tuple[PanelPart, ...]
    screen: Owner
    """The screen, which owns all that is not one entry's card."""
    index: int
    is_standard: bool
    family: str
    landscape: bool
    closing: tuple[Block, ...]
    art: Art
    accent: str

    def compose(self) -> Composition:
        """Has each part analysed."""
        compositions = list(map(_on_panel, self.parts))
        owners = [part.owner if isinstance(part, OwnedCard) else self.screen for part in self.parts]
        if self.closing:
            _, name = self.screen
            closing = Card(name, self.closing, family=self.family, accent=self.accent)
            compositions.append(Composition((), lambda: closing))
            owners.append(self.screen)
        findings = [finding for composition in compositions for finding in composition.findings]
        return Composition(
            (*findings, *self.art.findings(about=self.screen)),
            content=lambda: self._sheet(compositions),
            export=lambda: joined_exports(compositions),
            card_owners=tuple(owners),
            overflow=self._overflow,
        )

    def _sheet(self, compositions: list[Composition]) -> Sheet:
        cards = []
        for part, composition in zip_longest(self.parts, compositions):
            card = card_of(composition)
            # A house rule may leave a topic with nothing in it. It keeps its place, as cards have owners.
            is_empty = isinstance(part, Topic | Party) and not card.blocks
            cards.append(Card("") if is_empty else card)
        return Sheet(
            self.title,
            tuple(cards),
            family=self.family,
            style="panel",
            landscape=self.landscape,
            accent=self.accent,
            icon=self.art.icon,
        )

    def _overflow(self, titles: Sequence[str]) -> Finding:
        left_over = listed([quoted(title) for title in titles]) or "the rest"
        message = f"panel {self.index + 1} is too full. What did not fit is on a further page: {left_over}. "
        if self.is_standard:
            return Finding(
                message + 'Use larger paper, or give a screen its own "panels".', about=self.screen
            )
        remedy = "Move something to another panel, or shorten it."
        return Finding(message + remedy, ("panels", self.index), about=self.screen)


def _on_panel(part: PanelPart) -> Composition:
    if isinstance(part, OwnedCard):
        return part.compose(on_panel=True)
    if isinstance(part, RulesSheet):
        return Composition((), part.card)
    return part.compose()
