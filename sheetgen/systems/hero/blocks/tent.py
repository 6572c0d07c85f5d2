"""The GM's side of a Hero System tent."""

from fractions import Fraction

from sheetgen.numbers import nearest
from sheetgen.source.fields import loose_form
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import TentSide
from sheetgen.systems.hero.blocks.party import state_facts
from sheetgen.systems.hero.blocks.wording import known_figures, rare_defense_facts
from sheetgen.systems.hero.combat import PHASES, mental_combat_value
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules

_BASE_ROLL = 9
_POINTS_A_PIP = 5
_PERCEPTION_LABELS = ("per", "perroll", "perception", "perceptionroll")


def tent_side(resolved: ResolvedEntry[HeroCreature | HeroCharacter]) -> TentSide:
    """What an attack on it needs, when it acts, and its PER roll."""
    fighter = resolved.entry
    defense = fighter.defense
    dmcv = mental_combat_value(fighter.dmcv, fighter.ego, resolved.house_rules.table(HeroRules))
    figures = known_figures(DCV=fighter.dcv, PD=defense.pd, ED=defense.ed, DMCV=dmcv)
    others = known_figures(
        SPD=fighter.speed, DEX=fighter.dexterity, CON=fighter.constitution, EGO=fighter.ego
    )
    notes = []
    if fighter.speed:
        notes.append(("Phases", ", ".join(map(str, PHASES[fighter.speed]))))
    if defense.rpd or defense.red:
        notes.append(("Resistant", f"{defense.rpd} PD, {defense.red} ED"))
    notes += rare_defense_facts(defense, fighter.damage_reduction)
    if isinstance(fighter, HeroCharacter):
        notes += [(f"{name[0].upper()}{name[1:]}:", text) for name, text in state_facts(fighter)]

    typed = [text for label, text in fighter.stats.items() if loose_form(label) in _PERCEPTION_LABELS]
    if typed:
        notes.insert(0, ("PER", typed[0]))
    elif fighter.intelligence is not None:
        others += (("Base PER", f"{_BASE_ROLL + nearest(Fraction(fighter.intelligence, _POINTS_A_PIP))}−"),)
    return TentSide(figures, others, tuple(notes))
