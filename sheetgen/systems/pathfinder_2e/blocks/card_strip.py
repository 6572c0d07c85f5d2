"""The strip of figures at the top of a card, and the stats that it leaves to be said."""

import re
from typing import NamedTuple

from sheetgen.blocks import Figures
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import typed_list
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster
from sheetgen.systems.pathfinder_2e.symbols import with_symbols

Fact = tuple[str, str]

_BACKGROUND = {"skills", "languages", "items", "recallknowledge"}
# The "+12; " of "+12; darkvision"
_FIRST_NUMBER = re.compile(r"\s*([-+–−]?[0-9]{1,9})(?![0-9]|d[0-9])[\s,;]*")
# "25 feet, " or "fly 60 ft.; ", but not "fly 60 feet (from fly)"
_SPEED = re.compile(r"(?:(burrow|climb|fly|swim) )?([0-9]{1,4})(?: (?:feet|ft\.?))?(?:[,;] *|$)", re.I)
# The space of "Stealth +7"
_BEFORE_A_MODIFIER = re.compile(r"(?<=[a-z]) (?=[-+–−][0-9])")


class Stats(NamedTuple):
    """A stat block's stats, each in one place only."""

    large: list[Fact]
    small: list[Fact]
    notes: list[Fact]
    """What changes a figure, and its wards."""
    others: list[Fact]
    background: list[Fact]

    @property
    def strip(self) -> list[Figures]:
        """The rows that have any figure."""
        rows = [Figures(tuple(self.large)), Figures(tuple(self.small), big=False)]
        return [row for row in rows if row.items]


def sort_stats(fighter: Monster | Character) -> Stats:
    """Shares the stats out. Every word that is typed in one is somewhere in the result."""
    entry, defenses = fighter.entry, fighter.defenses
    stats = Stats([], [], [], [], [])
    saves = entry.saves.model_dump(by_alias=True)
    numbers = [("AC", defenses.ac, entry.ac), ("HP", defenses.hp, entry.hp)]
    for save in ("fort", "ref", "will"):
        numbers.append((save.title(), defenses.saves.get(save), saves[save] or ""))
    for label, value, typed in numbers:
        if value is not None:
            stats.large.append((label, plain(value) if label in ("AC", "HP") else signed(value)))
        stats.notes.append((label, _note(typed, value)))
    stats.notes.append(("Saves", entry.saves.note))
    wards = {"Immune": entry.immunities, "Weak": entry.weaknesses, "Resist": entry.resistances}
    for label, items in wards.items():
        stats.notes.append((label, typed_list(items)))

    if entry.hardness:
        stats.small.append(("Hardness", str(entry.hardness)))
    if defenses.perception is not None:
        stats.small.append(("Perception", signed(defenses.perception)))
    senses = _note(entry.perception, defenses.perception)
    stats.others.append(("Perception" if senses == entry.perception else "Senses", senses))
    for label, text in entry.stats.items():
        if loose_form(label) == "speed":
            while found := _SPEED.match(text):
                stats.small.append(((found[1] or label).title(), f"{found[2]}′"))
                text = text[found.end() :]
        text = _BEFORE_A_MODIFIER.sub("\N{NO-BREAK SPACE}", text)
        (stats.background if loose_form(label) in _BACKGROUND else stats.others).append((label, text))
    for name, typed in entry.abilities.model_dump(by_alias=True).items():
        stats.background.append((name.title(), _modifier(typed or "")))

    for facts in (stats.notes, stats.others, stats.background):
        facts[:] = [(label, with_symbols(text)) for label, text in facts if text]
    return stats


def _note(typed: str, value: int | None) -> str:
    """What is typed besides the figure, without brackets around all of it."""
    found = _FIRST_NUMBER.match(typed)
    if not found or int(found[1].replace("–", "-").replace("−", "-")) != value:
        return typed
    note = typed[found.end() :]
    is_bracketed = note[:1] == "(" and note.find(")") == len(note) - 1
    return note[1:-1] if is_bracketed else note


def _modifier(typed: str) -> str:
    return signed(int(typed)) if re.fullmatch(r"[-+]?[0-9]{1,3}", typed) else typed
