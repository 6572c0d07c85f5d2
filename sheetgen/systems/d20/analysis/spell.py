"""A spell by itself, with no caster."""

from dataclasses import dataclass

from sheetgen.problems import Finding
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.d20.spells.model import Spell


@dataclass(frozen=True)
class SpellAnalysis:
    """A spell has no odds until someone casts it, and its model has found any contradiction."""

    spell: Spell
    findings: tuple[Finding, ...] = ()


def analyse_spell(resolved: ResolvedEntry[Spell]) -> SpellAnalysis:
    """The spell, for its card and its JSON."""
    return SpellAnalysis(resolved.entry)
