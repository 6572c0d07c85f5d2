"""The cards that a deck holds, and the odds of drawing each."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from sheetgen.problems import Finding, KeyPath, Suggestions, listed, quoted
from sheetgen.source.merging import fold_name
from sheetgen.systems.general.model import Deck, DeckCard
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.standard_deck import STANDARD_DECK

PRESET_SYSTEM = "action-cards"
"""The game that the standard critical deck comes from. Its wording serves where a game has none."""


@dataclass(frozen=True)
class Draw:
    """One kind of card in a deck, with its number of copies."""

    name: str
    text: str
    icon: str
    count: int
    image: str = ""
    accent: str = ""
    key: KeyPath = ()
    """Where it was typed in the deck. Empty for a card of the preset."""


@dataclass(frozen=True)
class DeckAnalysis:
    """A deck with all its cards worked out."""

    deck: Deck
    draws: tuple[Draw, ...]
    """The cards of which there is at least one copy."""
    game: str = ""
    """The title of the game that the preset's cards are worded for. Empty if there is no preset."""
    findings: tuple[Finding, ...] = ()

    @cached_property
    def size(self) -> int:
        """How many cards the deck has, with every copy counted."""
        return sum(draw.count for draw in self.draws)

    def chance(self, draw: Draw) -> Fraction:
        """The chance of drawing that card from the full deck."""
        return Fraction(draw.count, self.size)


def analyse_deck(deck: Deck) -> DeckAnalysis:
    """Takes the preset's cards, lets the deck's own change or join them, and then applies `counts`."""
    game = _standard_criticals(deck.system)[0] if deck.preset else ""
    draws = every_draw(deck)
    findings = _check_counts(deck, draws)
    kept = [draw for draw in draws if draw.count]
    if not draws:
        message = 'it has no cards. Add a [[deck.card]], or preset = "criticals".'
        findings.append(Finding(message, severity="error"))
    elif not kept:
        findings.append(Finding("it has no cards. Raise a count above 0.", severity="error"))
    return DeckAnalysis(deck, tuple(kept), game, tuple(findings))


def every_draw(deck: Deck) -> list[Draw]:
    """All the deck's kinds of card, even those of which it has no copy."""
    preset = _standard_criticals(deck.system)[1] if deck.preset else []
    counts = {fold_name(name): count for name, count in deck.counts.items()}
    draws = _add_own_cards(preset, deck)
    return [replace(draw, count=counts.get(fold_name(draw.name), draw.count)) for draw in draws]


def _standard_criticals(system_name: str | None) -> tuple[str, list[Draw]]:
    """The title of the game whose wording is used, and the standard deck in that wording."""
    system = SYSTEMS.get(system_name or PRESET_SYSTEM)
    if system is None or system.critical_wording is None:
        system = SYSTEMS[PRESET_SYSTEM]
    wording = system.critical_wording or {}
    return system.title, [
        Draw(card.name, wording[card.name], card.icon, card.count) for card in STANDARD_DECK
    ]


def _add_own_cards(preset: list[Draw], deck: Deck) -> list[Draw]:
    """The first card with a preset card's name takes its place. Every other card is added at the end."""
    draws = list(preset)
    unchanged = {fold_name(draw.name): position for position, draw in enumerate(preset)}
    for index, card in enumerate(deck.card):
        position = unchanged.pop(fold_name(card.name), None)
        if position is None:
            draws.append(_own_draw(card, index, defaults=Draw(card.name, text="", icon="", count=1)))
        else:
            draws[position] = _own_draw(card, index, defaults=preset[position])
    return draws


def _own_draw(card: DeckCard, index: int, defaults: Draw) -> Draw:
    return Draw(
        name=card.name,
        text=card.text or defaults.text,
        icon=card.icon or defaults.icon,
        count=defaults.count if card.count is None else card.count,
        image=card.image,
        accent=card.accent or "",
        key=("card", index),
    )


def _check_counts(deck: Deck, draws: list[Draw]) -> list[Finding]:
    """An error for each name in `counts` that is no card's. A deck with no cards has its own error."""
    if not draws:
        return []
    names = [draw.name for draw in draws]
    known = set(map(fold_name, names))
    suggestions = Suggestions()
    findings = []
    for name in deck.counts:
        if fold_name(name) not in known:
            remedy = suggestions.near(name, names) or f" Its cards are {listed(names)}."
            message = f"it has no card named {quoted(name)}.{remedy}"
            findings.append(Finding(message, ("counts", name), "error"))
    return findings
