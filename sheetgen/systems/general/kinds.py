"""The kinds of entry that belong to no one game. Their views are imported only when they are needed."""

from functools import partial
from typing import Any

from sheetgen.systems.contract import CardViews, EntryKind
from sheetgen.systems.general.model import Deck, Encounter, Screen, Table
from sheetgen.systems.text_entries import Condition, Item, NoteEntry


def _load_views(kind: str) -> CardViews[Any, Any]:
    from sheetgen.systems.general.views import VIEWS

    return VIEWS[kind]


GENERAL_KINDS = (
    EntryKind(
        "condition",
        Condition,
        partial(_load_views, "condition"),
        about="What a condition does, to hand to a player.",
    ),
    EntryKind(
        "note", NoteEntry, partial(_load_views, "note"), about="Any text: a clue, a handout or a house rule."
    ),
    EntryKind("item", Item, partial(_load_views, "item"), about="Treasure or gear, to hand to a player."),
    EntryKind(
        "deck", Deck, partial(_load_views, "deck"), about="Cards to shuffle and draw, such as critical hits."
    ),
    EntryKind("table", Table, partial(_load_views, "table"), about="Results to roll for or to look up."),
    EntryKind("encounter", Encounter),
    EntryKind("screen", Screen),
)
