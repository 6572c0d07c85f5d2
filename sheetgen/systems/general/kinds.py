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
    EntryKind("condition", Condition, partial(_load_views, "condition")),
    EntryKind("note", NoteEntry, partial(_load_views, "note")),
    EntryKind("item", Item, partial(_load_views, "item")),
    EntryKind("deck", Deck, partial(_load_views, "deck")),
    EntryKind("table", Table, partial(_load_views, "table")),
    EntryKind("encounter", Encounter),
    EntryKind("screen", Screen),
)
