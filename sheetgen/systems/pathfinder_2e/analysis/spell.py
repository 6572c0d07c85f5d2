"""A spell by itself, with no caster."""

from dataclasses import dataclass

from sheetgen.problems import Finding
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.pathfinder_2e.combatant import Cost
from sheetgen.systems.pathfinder_2e.damage_types import misspelt_in_spell
from sheetgen.systems.pathfinder_2e.spell_amounts import cost_of, read_amount
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell


@dataclass(frozen=True)
class SpellAnalysis:
    """A spell has no odds until someone casts it."""

    spell: SecondSpell
    cost: Cost
    findings: tuple[Finding, ...] = ()


def analyse_spell(resolved: ResolvedEntry[SecondSpell]) -> SpellAnalysis:
    """The spell, with a warning for each amount that no caster's numbers can be worked out from."""
    spell = resolved.entry
    findings = [
        Finding(
            f'the {key} cannot be read, so it is printed and not counted. Write it like "2d6+4 fire".',
            key=(key,),
        )
        for key, text in {"damage": spell.damage, "healing": spell.healing, "upcast": spell.upcast}.items()
        if read_amount(text) is None
    ]
    return SpellAnalysis(spell, cost_of(spell), (*findings, *misspelt_in_spell(spell)))
