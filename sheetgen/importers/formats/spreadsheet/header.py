"""The header row of a sheet: whether a row is one, which key each title means, and which game they suit."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pydantic import BaseModel

from sheetgen.importers.formats.spreadsheet.spellings import standard_title, words_of
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.source.keys import canonical_key
from sheetgen.source.tree import inner_model, table_with
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind
from sheetgen.systems.kinds import model_of
from sheetgen.systems.registry import SYSTEM_NAMES

# The titles, in loose form, that the column of names may have. The first that a header has is taken.
_NAME_TITLES = ("name", "monster", "creature", "monstername", "creaturename", "npcname", "npc")
_KEYS_OF_ANYTHING = ("name", "kind", "description", "notes", "source", "license", "tags", "image", "count")
_MOST_COLUMNS = 500
# A cell of so many characters is prose, and no title.
_TOO_LONG_FOR_TITLE = 60
# Both d20 games accept these keys, but each is a sign of one of them.
_TELLTALE_KEYS = {
    "5e": (ActionKind.ACTION, ActionKind.LEGENDARY, ActionKind.BONUS_ACTION, ActionKind.REACTION),
    "pathfinder": (*LINE_KINDS, "dr"),
}

# "stats.Speed" or "Stats: Speed"
_STAT_TITLE = regex(r"stats ?[.:] ?(?P<label>.+)", re.I)


@dataclass(frozen=True)
class CellDestination:
    """Where a column's cells go."""

    key: str
    """A key of the creature."""
    inner: str = ""
    """If `key` holds a table or a list of tables, the key inside it."""
    number: str = ""
    """Which table of such a list, as in "Attack 2 Damage"."""


def column_of(title: str, system: str) -> CellDestination | None:
    """What a title means for a system's creatures, in any of its spellings, or None."""
    return exact_column_of(title, system) or exact_column_of(standard_title(title), system)


@lru_cache(maxsize=2048)
def exact_column_of(title: str, system: str) -> CellDestination | None:
    """What a title means if it is made of the names of the system's keys, or None.

    It understands "AC", "str", "saves.dex", "Dex Save", "Attack 2 Damage" and "stats.Speed".
    """
    model = model_of("creature", system)
    if key := canonical_key(title, model):
        return CellDestination(key)
    if stat := _STAT_TITLE.fullmatch(title):
        return CellDestination("stats", stat["label"])
    if column := _column_in_named_table(title, model):
        return column
    if table_and_key := table_with(title, model):
        return CellDestination(*table_and_key)
    return None


def count_known_titles(row: list[str]) -> int:
    """How many titles of a header row we know, or 0 for any other row. A header has a name and one more."""
    titles = [cell.strip() for cell in row[:_MOST_COLUMNS] if len(cell) < _TOO_LONG_FOR_TITLE]
    if not any(loose_form(title) in _NAME_TITLES for title in titles):
        return 0
    known = [title for title in titles if _is_known(title)]
    if len(known) < 2:
        return 0
    return len(known)


def titles_of(header: list[str]) -> list[str]:
    """A title for each column of a header row. That of the creatures' names is always "name"."""
    titles = []
    for number, cell in enumerate(header[:_MOST_COLUMNS], start=1):
        titles.append(" ".join(cell.split()) or f"Column {number}")
    loose_titles = [loose_form(title) for title in titles]
    for name_title in _NAME_TITLES:
        if name_title in loose_titles:
            titles[loose_titles.index(name_title)] = "name"
            break
    return titles


def guess_system(titles: list[str]) -> str:
    """The system that knows the most columns, or nothing if several know as many."""
    scores = {system: _score_for_system(titles, system) for system in SYSTEM_NAMES}
    best_score = max(scores.values())
    best = [system for system, score in scores.items() if score == best_score]
    if len(best) > 1:
        return ""
    return best[0]


def has_statistics(titles: list[str]) -> bool:
    """Whether any column is one that only a creature would have, and no list of spells or of loot."""
    for title in titles:
        for system in SYSTEM_NAMES:
            column = column_of(title, system)
            if column and column.key not in _KEYS_OF_ANYTHING:
                return True
    return False


def _column_in_named_table(title: str, model: type[BaseModel]) -> CellDestination | None:
    """The column for a title that names a table and perhaps a key in it, in either order."""
    words = words_of(title[:_TOO_LONG_FOR_TITLE])
    numbers = [word for word in words if word.isdigit()]
    number = numbers[0] if numbers else ""
    words = [word for word in words if word != number]
    for cut in range(len(words), 0, -1):
        head = " ".join(words[:cut])
        tail = " ".join(words[cut:])
        for outer, inner in ((head, tail), (tail, head)):
            key = canonical_key(outer, model)
            if not key:
                continue
            table = inner_model(model, key)
            if table is None:
                continue
            inner_key = canonical_key(inner, table) or ""
            if inner_key or not inner:
                return CellDestination(key, inner_key, number)
    return None


def _is_known(title: str) -> bool:
    """Whether a title means anything in any system."""
    return any(column_of(title, system) for system in SYSTEM_NAMES) or loose_form(title) in _NAME_TITLES


def _score_for_system(titles: list[str], system: str) -> int:
    """A point for each column that the system knows, and another for each that is a sign of it."""
    score = 0
    for title in titles:
        if column := column_of(title, system):
            score += 1
            if column.key in _TELLTALE_KEYS.get(system, ()):
                score += 1
    return score
