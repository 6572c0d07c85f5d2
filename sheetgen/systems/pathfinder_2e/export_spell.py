"""A spell as JSON."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.entries import Entry
from sheetgen.systems.pathfinder_2e.analysis.spell import SpellAnalysis
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell


def export_spell(analysis: SpellAnalysis) -> JsonObject:
    """A spell's own keys, as they were read."""
    return analysis.spell.model_dump(include=SecondSpell.model_fields.keys() - Entry.model_fields.keys())
