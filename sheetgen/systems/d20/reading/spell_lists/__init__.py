"""Reading a caster's lists of spells, in either game. No name is looked up here."""

from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.spell_lists.in_passing import read_in_passing
from sheetgen.systems.d20.reading.spell_lists.listing import read_listing
from sheetgen.systems.d20.reading.spell_lists.sources import sources_of
from sheetgen.systems.d20.spells.lists import SpellList

__all__ = ["read_spell_lists"]


def read_spell_lists(creature: D20Creature) -> tuple[SpellList, ...]:
    """Its lists, and after them the spells that its other abilities cast by name."""
    lists = []
    others = []
    for source in sources_of(creature):
        if spells := read_listing(source, creature):
            lists.append(spells)
        else:
            others.append(source)
    return (*lists, *read_in_passing(others, lists, creature))
