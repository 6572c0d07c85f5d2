"""What a Pathfinder monster's blows deal with Power Attack or Vital Strike."""

from math import floor

from sheetgen.systems.d20.analysis.casting import defensive_needs
from sheetgen.systems.d20.attacks import Attack
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.strike_feats import POWER_ATTACK, VITAL_STRIKES, PowerAttack, VitalStrike

_BASE_ATTACK_A_STEP = 4


def power_attack_penalty(feat: PowerAttack) -> int:
    """What it takes off each melee attack and combat maneuver."""
    return 1 + feat.base_attack // _BASE_ATTACK_A_STEP


def power_attack_means(feat: PowerAttack) -> dict[Attack, int]:
    """The mean of a hit with each melee attack."""
    penalty = power_attack_penalty(feat)
    return {
        attack: sum(part.dice.printed_average for part in attack.damage) + penalty * force.value
        for attack, force in feat.forces.items()
    }


def vital_strike_means(feat: VitalStrike, least_damage: int) -> dict[Attack, int]:
    """The mean of a hit with each attack. Only the weapon's dice are rolled again."""
    means = {}
    for attack, dice_mean in feat.dice_means.items():
        weapon, *others = attack.damage
        mean = floor(weapon.dice.mean + (VITAL_STRIKES[feat.name] - 1) * dice_mean)
        means[attack] = max(least_damage, mean) + sum(part.dice.printed_average for part in others)
    return means


def feats_worked_out(monster: Monster) -> frozenset[str]:
    """The feats whose finished numbers are in its panel, so that their rules need no note."""
    names = set()
    if monster.power_attack:
        names.add(POWER_ATTACK)
    if monster.vital_strike:
        names.update(VITAL_STRIKES)
    if any(each.has_combat_casting and defensive_needs(each, monster) for each in monster.spellcasting):
        names.add("Combat Casting")
    return frozenset(names)
