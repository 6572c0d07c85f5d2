"""The strip of figures at the top of a card, and the stats that it leaves to be said."""

from typing import NamedTuple

from sheetgen.blocks import Figures
from sheetgen.numbers import plain, signed
from sheetgen.source.fields import loose_form
from sheetgen.systems.conventions import Fact, typed_list
from sheetgen.systems.pathfinder_2e.blocks.typography import with_unbroken_modifiers
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster
from sheetgen.systems.pathfinder_2e.symbols import with_symbols

_BACKGROUND = {"skills", "languages", "items", "recallknowledge"}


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


def sort_stats(fighter: Monster | Character, feet_mark: str = "′") -> Stats:
    """Shares the stats out. Every word that is typed in one is somewhere in the result."""
    entry, defenses = fighter.entry, fighter.defenses
    stats = Stats([], [], [], [], [])
    notes = fighter.stat_notes
    for key, number in (("ac", defenses.ac), ("hp", defenses.hp)):
        if number is not None:
            stats.large.append((key.upper(), plain(number)))
        stats.notes.append((key.upper(), notes.by_key[key]))
    for save in ("fort", "ref", "will"):
        if save in defenses.saves:
            stats.large.append((save.title(), signed(defenses.saves[save])))
        stats.notes.append((save.title(), notes.by_key[save]))
    stats.notes.append(("Saves", entry.saves.note))
    wards = {"Immune": entry.immunities, "Weak": entry.weaknesses, "Resist": entry.resistances}
    for label, items in wards.items():
        stats.notes.append((label, typed_list(items)))

    if entry.hardness:
        stats.small.append(("Hardness", str(entry.hardness)))
    if defenses.perception is not None:
        stats.small.append(("Perception", signed(defenses.perception)))
    senses = notes.by_key["perception"]
    stats.others.append(("Perception" if senses == entry.perception else "Senses", senses))
    stats.small.extend((mode.title(), f"{feet}{feet_mark}") for mode, feet in notes.speeds)
    for label, text in notes.other_stats.items():
        facts = stats.background if loose_form(label) in _BACKGROUND else stats.others
        facts.append((label, with_unbroken_modifiers(text)))
    for name, typed in entry.abilities.model_dump(by_alias=True).items():
        modifier = notes.modifiers.get(name)
        stats.background.append((name.title(), (typed or "") if modifier is None else signed(modifier)))

    for facts in (stats.notes, stats.others, stats.background):
        facts[:] = [(label, with_symbols(text)) for label, text in facts if text]
    return stats
