"""Decks, tables, conditions, notes and items as JSON."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.general.analysis.deck import DeckAnalysis
from sheetgen.systems.general.analysis.table import TableAnalysis
from sheetgen.systems.general.analysis.text import TextAnalysis
from sheetgen.systems.text_entries import Condition, Item, NoteEntry


def export_deck(analysis: DeckAnalysis) -> JsonObject:
    """The deck's size, and each kind of card with the chance of drawing it."""
    cards: list[JsonObject] = [
        {"name": draw.name, "text": draw.text, "count": draw.count, "chance": analysis.chance(draw)}
        for draw in analysis.draws
    ]
    return {"size": analysis.size, "cards": cards}


def export_table(analysis: TableAnalysis) -> JsonObject:
    """The table's dice, and each row with its chance. Nothing if it has dice whose odds are not known."""
    columns = list(analysis.table.columns)
    if analysis.dice is None:
        return {
            "roll": None,
            "columns": columns,
            "rows": [{"cells": list(row.cells)} for row in analysis.rows],
        }
    if not analysis.has_odds:
        return {}
    rows: list[JsonObject] = []
    for row in analysis.rows:
        exported: JsonObject = {"totals": row.key, "text": " · ".join(row.cells), "chance": row.chance}
        if columns or len(row.cells) > 1:
            exported = {**exported, "cells": list(row.cells)}
        rows.append(exported)
    if columns:
        return {"roll": str(analysis.dice), "columns": columns, "rows": rows}
    return {"roll": str(analysis.dice), "rows": rows}


def export_text(analysis: TextAnalysis[Condition | NoteEntry]) -> JsonObject:
    """A condition's or a note's text."""
    return {"text": analysis.entry.text}


def export_item(analysis: TextAnalysis[Item]) -> JsonObject:
    """The item's facts and text. Its `kind` is under "item_kind", as "kind" says that it is an item."""
    item = analysis.entry
    return {"item_kind": item.kind, "stats": dict(item.stats), "text": item.text}
