"""A spell as JSON."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.pathfinder_2e.analysis.spell import SpellAnalysis


def export_spell(analysis: SpellAnalysis) -> JsonObject:
    """A spell's own keys, as they were read."""
    return analysis.spell.model_dump(include=analysis.spell.own_keys())
