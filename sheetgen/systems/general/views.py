"""Joins the analyses of decks, tables, conditions, notes and items to their cards and their JSON."""

from typing import Any

from sheetgen.systems.contract import CardViews
from sheetgen.systems.general.analysis.deck import DeckAnalysis, analyse_deck
from sheetgen.systems.general.analysis.table import TableAnalysis, analyse_table
from sheetgen.systems.general.analysis.text import TextAnalysis
from sheetgen.systems.general.blocks.deck import listing_card, listing_on_panel
from sheetgen.systems.general.blocks.table import table_card, table_on_panel
from sheetgen.systems.general.blocks.text import condition_card, item_card, note_card
from sheetgen.systems.general.export import export_deck, export_item, export_table, export_text
from sheetgen.systems.general.model import Deck, Table
from sheetgen.systems.text_entries import Condition, Item, NoteEntry

_DECK_VIEWS: CardViews[Deck, DeckAnalysis] = CardViews(
    analyse=lambda resolved: analyse_deck(resolved.entry),
    card=listing_card,
    export=export_deck,
    panel_card=listing_on_panel,
)
_TABLE_VIEWS: CardViews[Table, TableAnalysis] = CardViews(
    analyse=lambda resolved: analyse_table(resolved.entry),
    card=table_card,
    export=export_table,
    panel_card=table_on_panel,
)
_CONDITION_VIEWS: CardViews[Condition, TextAnalysis[Condition]] = CardViews(
    analyse=lambda resolved: TextAnalysis(resolved.entry),
    card=condition_card,
    export=export_text,
)
_NOTE_VIEWS: CardViews[NoteEntry, TextAnalysis[NoteEntry]] = CardViews(
    analyse=lambda resolved: TextAnalysis(resolved.entry),
    card=note_card,
    export=export_text,
)
_ITEM_VIEWS: CardViews[Item, TextAnalysis[Item]] = CardViews(
    analyse=lambda resolved: TextAnalysis(resolved.entry),
    card=item_card,
    export=export_item,
)

VIEWS: dict[str, CardViews[Any, Any]] = {
    "condition": _CONDITION_VIEWS,
    "note": _NOTE_VIEWS,
    "item": _ITEM_VIEWS,
    "deck": _DECK_VIEWS,
    "table": _TABLE_VIEWS,
}
