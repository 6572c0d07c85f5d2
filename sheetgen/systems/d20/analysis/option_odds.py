"""The exact odds of one option against one target. Each raises TooCostlyError if it is over the budget."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import prod

from sheetgen.dice.budget import afford
from sheetgen.dice.distribution import Distribution, summing_steps
from sheetgen.dice.meter import remembered
from sheetgen.systems.d20.analysis.option_model import Fighter, Option
from sheetgen.systems.d20.analysis.printed_damage import evasion_against
from sheetgen.systems.d20.attacks import AreaEffect, Damage, Edge
from sheetgen.systems.d20.model import D20Character
from sheetgen.systems.d20.odds import (
    NO_DAMAGE,
    Target,
    after_protection,
    chance_of,
    damage_taken,
    helpless_target,
    hit_chances,
    rolls_by_type,
    round_damage,
    target_of,
    with_own_edge,
)
from sheetgen.systems.d20.protection import Protection
from sheetgen.systems.d20.ruleset import Ruleset

_FAILED_WHEN_HELPLESS = ("str", "dex")


def damage_against(option: Option, victim: Fighter, *, is_helpless: bool = False) -> Distribution | None:
    """All that one use deals to the victim. None if the victim lacks the AC or the save to tell."""
    saves: Fraction | None = Fraction(0)
    if option.effect and option.effect.save and option.effect.dc is not None:
        saves = save_chance(victim, option.effect.save, option.effect.dc, is_helpless=is_helpless)
    target = _target(option, victim, is_helpless)
    if saves is None or (option.routine and target is None):
        return None

    edge = _edge(option, is_helpless)
    if option.routine and target and option.effect:
        attack, bonus = option.routine.attack_rolls[0]
        hit, critical = hit_chances(attack, bonus, target, option.ruleset, edge)
        landed = partial(_after_the_save, option, option.effect, victim, saves)
        multiplier = 1 if victim.protection.stops_criticals else attack.multiplier
        cases = [(1 - hit, NO_DAMAGE), (hit - critical, landed(1)), (critical, landed(multiplier))]
        once = Distribution.mixture(cases)
    elif option.routine and target:
        once = _round_damage(option.routine, target, option.ruleset, edge)
    elif option.effect:
        once = _after_the_save(option, option.effect, victim, saves, 1)
    else:
        once = NO_DAMAGE

    damage = once.times(option.times)
    resisted = _chance_resisted(option, victim)
    return Distribution.mixture([(resisted, NO_DAMAGE), (1 - resisted, damage)]) if resisted else damage


def damage_by_save(
    option: Option, effect: AreaEffect, victim: Fighter, *, is_helpless: bool = False
) -> list[tuple[Fraction, Distribution]]:
    """The chance and the damage of a failed save, of a made one, and of a spell that is resisted."""
    saves = Fraction(0)
    if effect.save and effect.dc is not None:
        saves = save_chance(victim, effect.save, effect.dc, is_helpless=is_helpless) or saves
    resisted = _chance_resisted(option, victim)
    return [
        ((1 - resisted) * (1 - saves), _after_the_save(option, effect, victim, Fraction(0), 1)),
        ((1 - resisted) * saves, _after_the_save(option, effect, victim, Fraction(1), 1)),
        (resisted, NO_DAMAGE),
    ]


def disabling_chance(option: Option, victim: Fighter, *, is_helpless: bool = False) -> Fraction:
    """The chance that one use brings its condition. It is 0 if the victim lacks the AC or the save."""
    disabling = option.disabling
    if disabling is None or _is_immune(victim, disabling.condition):
        return Fraction(0)
    saves = save_chance(victim, disabling.save, disabling.dc, is_helpless=is_helpless)
    if saves is None:
        return Fraction(0)
    escapes = saves
    if disabling.attack_names:
        target = _target(option, victim, is_helpless)
        if option.routine is None or target is None:
            return Fraction(0)
        edge = with_own_edge(option.routine, _edge(option, is_helpless))
        escapes = Fraction(1)
        for attack, bonus in option.routine.attack_rolls:
            if attack.name in disabling.attack_names:
                hit, _ = hit_chances(attack, bonus, target, option.ruleset, edge)
                escapes *= 1 - hit * (1 - saves)
    return (1 - escapes**option.times) * (1 - _chance_resisted(option, victim))


def save_chance(victim: Fighter, save: str, dc: int, *, is_helpless: bool = False) -> Fraction | None:
    """The chance that the victim makes a save, or None if it has no such save."""
    if is_helpless and save in _FAILED_WHEN_HELPLESS:
        return Fraction(0)
    bonus = victim.save_bonus(save)
    if bonus is None:
        return None
    return _chance_of_rolling(victim.ruleset.save_needed(bonus, dc))


def _is_immune(victim: Fighter, condition: str) -> bool:
    """The first letters tell, as 5e says "paralyzed" and "stunned", and Pathfinder "paralysis" and "stun"."""
    words = " ".join(victim.entry.immunities).lower().replace(",", " ").split()
    return any(word[:4] == condition[:4] for word in words)


def _chance_of_rolling(least: int) -> Fraction:
    return chance_of(max(1, min(21, least)), None)


def _chance_resisted(option: Option, victim: Fighter) -> Fraction:
    """A d20 and the caster's level must meet spell resistance."""
    resistance = victim.spell_resistance.value
    if resistance is None or option.caster_level is None:
        return Fraction(0)
    return 1 - _chance_of_rolling(resistance - option.caster_level)


def _protection(option: Option, victim: Fighter) -> Protection:
    return victim.protection.against_spells() if option.is_spell else victim.protection


def _edge(option: Option, is_helpless: bool) -> Edge:
    return "advantage" if is_helpless and option.ruleset.has_advantage else None


def _target(option: Option, victim: Fighter, is_helpless: bool) -> Target | None:
    if option.routine is None:
        return None
    target = target_of(victim, needs_touch=option.routine.has_touch)
    if target is None:
        return None
    target = replace(target, protection=_protection(option, victim))
    return helpless_target(target, victim) if is_helpless else target


# Characters often share an AC, and threats and forecasts ask for the same rounds.
_round_damage = lru_cache(maxsize=256)(round_damage)


def _after_the_save(
    option: Option, effect: AreaEffect, victim: Fighter, saves: Fraction, multiplier: int
) -> Distribution:
    """The damage of an effect that has reached the victim, who saves with that chance."""
    qualities = frozenset({"magic"} if option.is_spell else ())
    against = (qualities, _protection(option, victim), option.ruleset, multiplier)
    evasion = isinstance(victim.entry, D20Character) and evasion_against(effect, victim)
    if evasion == "improved" or (evasion and option.ruleset.evasion_halves_a_failure):
        failed = _half_taken(effect.damage, *against)
    else:
        failed = damage_taken(effect.damage, *against)

    if evasion or not saves:
        saved = NO_DAMAGE
    elif effect.half_on_save:
        saved = _half_taken(effect.damage, *against)
    else:
        saved = damage_taken(option.damage_on_a_save, *against)
    return Distribution.mixture([(1 - saves, failed), (saves, saved)])


@remembered(256)
def _half_taken(
    parts: tuple[Damage, ...],
    qualities: frozenset[str],
    protection: Protection,
    ruleset: Ruleset,
    multiplier: int,
) -> Distribution:
    """Half of the total, rounded down, and then protection. An odd point passes to the next type."""
    rolls = rolls_by_type(parts, ruleset, multiplier)
    if protection == Protection():
        return after_protection(rolls, qualities, protection, ruleset).map(lambda total: total // 2)

    # Once it is known which rolls are odd, their halves are independent again.
    afford(2 ** len(rolls) * summing_steps(roll.size for roll in rolls.values()))
    cases = []
    for chosen in product(*map(_evens_and_odds, rolls.values())):
        halves = {}
        odd = 0
        for damage_type, roll in zip(rolls, chosen, strict=True):
            halves[damage_type] = (roll + odd).map(lambda total: total // 2)
            odd = (roll.lowest + odd) % 2
        weight = prod(roll.total for roll in chosen)
        cases.append((weight, after_protection(halves, qualities, protection, ruleset)))
    return Distribution.mixture(cases)


def _evens_and_odds(roll: Distribution) -> list[Distribution]:
    """Its even outcomes and its odd ones, where it has any, with the weights that they have in it."""
    halves = []
    for remainder in (0, 1):
        if weights := {value: weight for value, weight in roll.weights.items() if value % 2 == remainder}:
            halves.append(Distribution(weights))
    return halves
