"""The numbers of a caster that its spell list does not print, from the rest of its stat block."""

from dataclasses import dataclass
from math import ceil

from sheetgen.source.fields import loose_form
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.reading.base_attack import base_attack, has_feat, size_bonus
from sheetgen.systems.d20.spells.lists import SpellList

# In fifth edition, a spell's DC is this much more than its bonus to hit.
_DC_OVER_BONUS = 8


@dataclass(frozen=True)
class Caster:
    """What one list's spells go by. Each number is None where the stat block does not tell it."""

    level: int | None
    modifier: int | None
    dc: int | None = None
    melee_bonus: int | None = None
    ranged_bonus: int | None = None
    added_to_dc: int = 0
    """What a variant adds to a DC that is worked out from `modifier`."""


def caster_of(monster: Monster, spells: SpellList) -> Caster:
    """The numbers of a list: those that it prints, and those that the rules give."""
    if monster.ruleset.spells_grow_by_caster_level:
        return _pathfinder_caster(monster, spells)
    return _fifth_caster(monster, spells)


def _variant_changes(monster: Monster, spells: SpellList) -> tuple[int, int, int]:
    """What a variant adds to a list's bonus, its DC, and a bonus by Strength. Printed numbers have it."""
    hit = dc = by_strength = 0
    for change in monster.variation.spell_changes:
        if change.title == spells.title:
            hit += change.hit
            dc += change.dc
            by_strength += change.hit_by_strength
    return hit, dc, by_strength


def _fifth_caster(monster: Monster, spells: SpellList) -> Caster:
    rating = monster.challenge_rating
    modifier = monster.modifier(spells.ability)
    added_to_hit, added_to_dc, _ = _variant_changes(monster, spells)
    bonus = spells.attack_bonus
    if bonus is None and spells.dc is not None:
        bonus = spells.dc - added_to_dc - _DC_OVER_BONUS + added_to_hit
    if bonus is None and modifier is not None and rating is not None:
        proficiency = 1 + max(1, ceil(rating / 4))
        bonus = modifier + proficiency + added_to_hit
    dc = spells.dc
    if dc is None and bonus is not None:
        dc = bonus - added_to_hit + _DC_OVER_BONUS + added_to_dc
    # By the rules for monsters, a cantrip with no level to go by goes by the challenge rating.
    level = spells.caster_level or max(1, int(rating or 0))
    return Caster(level, modifier, dc, bonus, bonus)


def _pathfinder_caster(monster: Monster, spells: SpellList) -> Caster:
    ability = spells.ability
    if not ability and "spelllike" in loose_form(spells.title):
        ability = "cha"
    added_to_hit, added_to_dc, added_by_strength = _variant_changes(monster, spells)
    melee = ranged = spells.attack_bonus
    base = base_attack(monster)
    size = size_bonus(monster)
    if spells.attack_bonus is None and base is not None and size is not None:
        base += size + added_to_hit
        strength = monster.modifier("str")
        dexterity = monster.modifier("dex")
        if dexterity is not None:
            ranged = base + dexterity
        if strength is not None:
            melee = base + strength + added_by_strength
        has_no_strength = strength is None and "str" in monster.abilities
        if ranged is not None and (has_no_strength or has_feat(monster, "Weapon Finesse")):
            melee = max(ranged, ranged if melee is None else melee)
    return Caster(spells.caster_level, monster.modifier(ability), spells.dc, melee, ranged, added_to_dc)
