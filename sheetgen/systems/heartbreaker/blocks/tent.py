"""The GM's side of a Heartbreaker tent."""

from sheetgen.numbers import signed
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.contract import TentSide
from sheetgen.systems.heartbreaker.model import Fighter, HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import error_range, threat_range


def tent_side(resolved: ResolvedEntry[Fighter]) -> TentSide:
    """The DC to hit it, its armor as the house rules roll damage, and its saves."""
    fighter = resolved.entry
    rules = resolved.house_rules.table(HeartbreakerRules)
    figures = []
    if fighter.reflex is not None:
        figures.append(("Defense DC", str(rules.dc_for(fighter.reflex))))
    if fighter.armor == 1:
        figures.append(("Armor", "none"))
    elif rules.damage_check and not isinstance(fighter, HeartbreakerPc):
        figures.append(("Armor: error", error_range(fighter.armor)))
    else:
        figures.append(("Armor: threat", threat_range(fighter.armor)))
    bonuses = {"Fortitude": fighter.fortitude, "Reflex": fighter.reflex, "Will": fighter.will}
    saves = tuple((label, signed(bonus)) for label, bonus in bonuses.items() if bonus is not None)
    return TentSide(tuple(figures), (*saves, ("Init", signed(fighter.initiative_bonus))))
