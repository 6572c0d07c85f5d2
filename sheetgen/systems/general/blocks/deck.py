"""A deck's cards, their back, and the table of them that sheets print."""

from sheetgen.blocks import Block, Card, Cell, Grid, Prose
from sheetgen.numbers import counted, percent
from sheetgen.systems.conventions import Cells
from sheetgen.systems.general.analysis.deck import PRESET_SYSTEM, DeckAnalysis, Draw
from sheetgen.systems.general.model import Deck


def draw_card(analysis: DeckAnalysis, draw: Draw) -> Card:
    """The face of one card. Its footer says how common it is."""
    deck = analysis.deck
    blocks: tuple[Block, ...] = ()
    if draw.text:
        blocks = (Prose(draw.text),)
    footer = f"{draw.count} in {analysis.size}"
    if analysis.game:
        footer = f"{analysis.game} · {footer}"
    return Card(
        title=draw.name,
        blocks=blocks,
        subtitle=deck.name,
        family=_family(deck),
        style="deck",
        footer=footer,
        accent=draw.accent or deck.accent or "",
        icon=draw.icon or deck.icon,
    )


def back_card(analysis: DeckAnalysis) -> Card:
    """The back that all the deck's cards share."""
    deck = analysis.deck
    default_icon = "swords" if deck.preset else "dices"
    return Card(
        title=deck.name,
        family=_family(deck),
        style="back",
        accent=deck.accent or "",
        icon=deck.icon or default_icon,
    )


def listing_on_panel(analysis: DeckAnalysis) -> Card:
    """The deck's table, without odds that are all alike."""
    return listing_card(analysis, with_odds=len({draw.count for draw in analysis.draws}) > 1)


def listing_card(analysis: DeckAnalysis, with_odds: bool = True) -> Card:
    """The whole deck as one table, with the odds of each draw."""
    rows: list[Cells] = [("Card", "Effect", "Draw")]
    rows += [(draw.name, draw.text, Cell("", percent(analysis.chance(draw)))) for draw in analysis.draws]
    if not with_odds:
        rows = [row[:-1] for row in rows]
    grid = Grid(heading=None, header=(rows[0],), rows=tuple(rows[1:]), text_columns=(1,))
    subtitle = f"A deck of {counted(analysis.size, 'card')}"
    if analysis.game:
        subtitle += f", {analysis.game}"
    return Card(analysis.deck.name, (grid,), subtitle, family=_family(analysis.deck))


def _family(deck: Deck) -> str:
    """Whose colors the deck is printed in."""
    if deck.system:
        return deck.system
    if deck.preset:
        return PRESET_SYSTEM
    return "general"
