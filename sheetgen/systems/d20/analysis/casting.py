"""A caster's sums: what its spells deal from higher slots, and the d20 that casts them defensively."""

from fractions import Fraction
from math import floor

from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.ruleset import ALWAYS_SAVES, NEVER_SAVES
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.casting import Casting, Spellcasting

_DEFENSIVE_DC = 15
_HURT_DC = 10
_COMBAT_CASTING = 4


def higher_slots(casting: Casting, monster: Monster) -> list[int]:
    """The levels above the spell's own at which the monster has slots. Empty if it takes no slot."""
    if not casting.group.level or casting.group.shared_uses is None:
        return []
    groups = [group for listing in monster.spellcasting for group in listing.list.groups]
    levels = {group.level for group in groups if group.level and group.shared_uses}
    return sorted(level for level in levels if level > slot_level(casting))


def slot_level(casting: Casting) -> int:
    """The level of the slot that its printed numbers are for."""
    return casting.listed.cast_at or casting.group.level or 0


def total_mean(casting: Casting, levels_above: int = 0) -> int | None:
    """Its damage, of all its missiles, or else its healing. None if that needs a number that is lacking."""
    spell = casting.spell
    means: list[tuple[str, Fraction]] = [(part.type, part.dice.mean) for part in casting.damage]
    if spell and not spell.damage and casting.healing is not None:
        means = [("", casting.healing.mean)]
    if spell is None or not means:
        return None
    by_type: dict[str, Fraction] = {}
    for damage_type, mean in means:
        by_type[damage_type] = by_type.get(damage_type, Fraction(0)) + mean
    missiles = casting.missiles
    if spell.adds_missiles and spell.upcast:
        missiles += levels_above * sum(term.count for term in read_amount(spell.upcast).terms)
    elif spell.upcast and levels_above:
        added = read_amount(spell.upcast)
        if added.needs_caster_level or added.needs_modifier:
            return None
        for part in added.parts:
            damage_type = part.type or means[0][0]
            more = levels_above * part.dice(caster_level=1, modifier=0).mean
            by_type[damage_type] = by_type.get(damage_type, Fraction(0)) + more
    return sum(max(0, floor(missiles * mean)) for mean in by_type.values())


def concentration_level(casting: Casting) -> int | None:
    """The level that its concentration check goes by. None if it is unknown, or not cast in a fight."""
    if casting.group.level is not None:
        return casting.group.level
    if casting.spell is None or casting.spell.is_utility or casting.group.label == "constant":
        return None
    return casting.spell.level


def raised_armor(casting: Casting, monster: Monster) -> list[int]:
    """Its caster's AC under a spell with an `ac_bonus`, and then any second AC that the stat block gives."""
    armor = monster.armor
    if casting.spell is None or not isinstance(casting.spell.ac_bonus, int) or armor.ac is None:
        return []
    if casting.spell.ac_type and monster.ruleset.has_touch_ac:
        return []  # It may not stack. The casting's `own_armor` has what is sure.
    raised = [armor.ac + casting.spell.ac_bonus]
    # A second AC "with shield" may have this very spell in it.
    if armor.other_ac and casting.spell.name.lower() not in armor.note.lower():
        raised.append(armor.other_ac + casting.spell.ac_bonus)
    return raised


def defensive_needs(listing: Spellcasting, monster: Monster) -> dict[int, int]:
    """For each spell level of a Pathfinder list, the least d20 that casts defensively.

    A natural 1 or 20 means nothing, so it may be ALWAYS_SAVES or NEVER_SAVES.
    """
    feat = _COMBAT_CASTING if listing.has_combat_casting else 0
    return {
        level: max(ALWAYS_SAVES, min(NEVER_SAVES, _DEFENSIVE_DC + 2 * level - bonus - feat))
        for level, bonus in _concentration_bonuses(listing, monster).items()
    }


def hurt_needs(listing: Spellcasting, monster: Monster) -> dict[int, int]:
    """For each spell level of a Pathfinder list, how far above the damage a d20 must be to keep the spell."""
    bonuses = _concentration_bonuses(listing, monster)
    return {level: _HURT_DC + level - bonus for level, bonus in bonuses.items()}


def damage_borne(listing: Spellcasting, monster: Monster) -> dict[int, dict[int, int]]:
    """By spell level and then by d20, the most damage that a spell is kept through, where that is any."""
    borne = {}
    for level, need in hurt_needs(listing, monster).items():
        borne[level] = {d20: d20 - need for d20 in range(1, 21) if d20 > need}
    return borne


def _concentration_bonuses(listing: Spellcasting, monster: Monster) -> dict[int, int]:
    """The list's bonus, by each of its spell levels. Empty if it is unknown."""
    spells = listing.list
    bonus = spells.concentration
    score = monster.abilities.get(spells.ability)
    if bonus is None and spells.caster_level and score and score.modifier is not None:
        bonus = spells.caster_level + score.modifier
    if bonus is None or not monster.ruleset.has_defensive_casting:
        return {}
    levels = sorted(level for level in map(concentration_level, listing.castings) if level is not None)
    return dict.fromkeys(levels, bonus)
