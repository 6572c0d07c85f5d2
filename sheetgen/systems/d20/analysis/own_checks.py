"""The d20 that a monster needs on its own saves and checks: against spells, to concentrate and to dispel."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.systems.d20.analysis.casting import slot_level
from sheetgen.systems.d20.analysis.maneuvers import GRAPPLED_PENALTY, can_hold
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES, NEVER_SAVES
from sheetgen.systems.d20.spells.casting import Casting

_LEAST_CONCENTRATION_DC = 10
_MOST_CONCENTRATION_DC_IN_2024 = 30
_HIGHEST_SPELL_LEVEL = 9


@dataclass(frozen=True)
class DamageBand:
    """The d20 that keeps concentration, for a range of damage."""

    least: int
    most: int | None
    """None if it holds for any greater damage."""
    need: int


def spell_save_needs(monster: Monster, party: Sequence[Character]) -> dict[int, dict[str, int]]:
    """For each of the party's spell DCs, the least d20 for each save that the monster has a bonus for."""
    ruleset = monster.ruleset
    bonuses = {save: bonus for save in ruleset.saves if (bonus := monster.save_bonus(save)) is not None}
    if can_hold(monster) and "ref" in bonuses:
        bonuses["ref while holding"] = bonuses["ref"] - GRAPPLED_PENALTY
    dcs = sorted({dc for character in party for dc in character.entry.spell_dc}) if bonuses else []
    return {dc: {save: ruleset.save_needed(bonus, dc) for save, bonus in bonuses.items()} for dc in dcs}


def concentration_bands(monster: Monster, edition: int) -> list[DamageBand]:
    """A 5e caster's Constitution save for every hit that leaves it standing. Empty if it makes none."""
    bonus = monster.save_bonus("con")
    if bonus is None or monster.ruleset.has_defensive_casting or not monster.can_concentrate:
        return []
    hit_points = monster.hit_points.value
    bands: list[DamageBand] = []
    dc = _LEAST_CONCENTRATION_DC
    while True:
        need = monster.ruleset.save_needed(bonus, dc)
        least, most = 2 * dc if bands else 1, 2 * dc + 1
        if bands and bands[-1].need == need:
            least = bands.pop().least
        if need == NEVER_SAVES or (edition == 2024 and dc == _MOST_CONCENTRATION_DC_IN_2024):
            return [*bands, DamageBand(least, None, need)]
        bands.append(DamageBand(least, most, need))
        if hit_points is not None and most + 1 >= hit_points:
            return bands
        dc += 1


def dispel_needs(casting: Casting, party: Sequence[Character]) -> dict[int, int]:
    """The least d20 with which a spell ends another. Empty for a spell with no such check.

    In 5e it is by each spell level above the casting's own, and in Pathfinder by each level in the party.
    """
    spell, bonus = casting.spell, casting.check_bonus
    if spell is None or bonus is None:
        return {}
    dcs = {}
    if casting.dispels_by == "caster level":
        levels = sorted(character.entry.level for character in party if character.entry.level)
        dcs = {level: 11 + level for level in levels}
    elif casting.dispels_by == "spell level":
        own_level = max(slot_level(casting), spell.level or 0)
        dcs = {level: 10 + level for level in range(own_level + 1, _HIGHEST_SPELL_LEVEL + 1)}
    # On a check, a natural 1 or 20 means nothing.
    return {level: max(ALWAYS_SAVES, min(NEVER_SAVES, dc - bonus)) for level, dc in dcs.items()}
