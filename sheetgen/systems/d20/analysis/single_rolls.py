"""Each attack and each save by itself: the d20 that it needs against each character."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.systems.d20.analysis.printed_damage import (
    Taken,
    evasion_against,
    taken_from_attack,
    taken_from_effect,
)
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.model import Evasion
from sheetgen.systems.d20.odds import damage_taken, target_of
from sheetgen.systems.d20.protection import Protection
from sheetgen.systems.d20.ruleset import Ruleset, roll_needed
from sheetgen.systems.d20.spells.casting import Casting

_MAGIC = frozenset({"magic"})


@dataclass(frozen=True)
class StateNeed:
    """The d20 that is needed while a character is in one of its states."""

    state: str
    needs: tuple[int, ...] | None
    """One for each of an attack's bonuses, or just one for any other roll. None if a number is lacking."""


StateNeeds = tuple[tuple[StateNeed, ...], ...]
"""For each character, those of its states in which another d20 is needed."""
Needs = tuple[int, ...] | None


@dataclass(frozen=True)
class AttackRolls:
    """One attack against the party. `needs` and `protections` have an item for each character."""

    attack: Attack
    needs: tuple[tuple[int, ...] | None, ...]
    """The least d20 that hits, for each of the attack's bonuses. None if the character lacks the AC."""
    protections: tuple[tuple[str, ...], ...]
    """Names of whatever changes the damage to the character."""
    casting: Casting | None = None
    """The spell that it is of."""
    in_states: StateNeeds = ()
    taken: tuple[Taken, ...] = ()


@dataclass(frozen=True)
class SaveRolls:
    """One effect against the party. `needs` and `protections` have an item for each character."""

    effect: AreaEffect
    needs: tuple[int | None, ...]
    """The least d20 that saves. None if the effect allows no save, or the character lacks it."""
    protections: tuple[tuple[str, ...], ...]
    """Names of whatever changes the damage to the character."""
    casting: Casting | None = None
    """The spell that it is of."""
    in_states: StateNeeds = ()
    evasions: tuple[Evasion, ...] = ()
    """Each character's evasion, or False if it has none that works on this effect."""
    taken: tuple[Taken, ...] = ()


def state_needs(party: Sequence[Character], needs_of: Callable[[Character], Needs]) -> StateNeeds:
    """For each character, the states in which `needs_of` gives something else than without them."""
    result = []
    for character in party:
        in_states = [StateNeed(state.name, needs_of(state.character)) for state in character.states]
        result.append(tuple(each for each in in_states if each.needs != needs_of(character)))
    return tuple(result)


def plain_mean(damage: tuple[Damage, ...], ruleset: Ruleset) -> Fraction | None:
    """The mean of a plain hit or a failed save, for a target with no protection.

    None for no damage, and for dice that are too many to work out.
    """
    if not damage:
        return None
    try:
        with optional_work():
            return damage_taken(damage, frozenset(), Protection(), ruleset).mean
    except TooCostlyError:
        return None


def analyse_attacks(monster: Monster, party: Sequence[Character]) -> tuple[AttackRolls, ...]:
    """The rolls of each of the monster's attacks, and then of its spells."""
    attacks = [attack_rolls(attack, party) for attack, _ in monster.attacks]
    for casting in monster.distinct_castings:
        if casting.attack:
            attacks.append(attack_rolls(casting.attack, party, casting))
    return tuple(attacks)


def analyse_saves(monster: Monster, party: Sequence[Character]) -> tuple[SaveRolls, ...]:
    """The rolls of each of the monster's effects, of its other saves, and then of its spells."""
    saves = [save_rolls(effect, party) for effect, _ in monster.effects]
    for effect in monster.other_saves:
        rolls = save_rolls(effect, party)
        # A save that no character has would be a row of question marks.
        if any(rolls.needs):
            saves.append(rolls)
    for casting in monster.distinct_castings:
        if casting.effect:
            saves.append(save_rolls(casting.effect, party, casting))
    return tuple(saves)


def analyse_rows(
    monster: Monster, party: Sequence[Character]
) -> dict[Attack | AreaEffect, AttackRolls | SaveRolls]:
    """The rolls of each row of the monster's short forms."""
    rolls: dict[Attack | AreaEffect, AttackRolls | SaveRolls] = {}
    for form in monster.short_forms:
        for row in form.rows:
            if isinstance(row.roll, Attack):
                rolls[row.roll] = attack_rolls(row.roll, party)
            else:
                rolls[row.roll] = save_rolls(row.roll, party)
    return rolls


def _protection(character: Character, casting: Casting | None) -> Protection:
    if casting:
        return character.protection.against_spells()
    return character.protection


def attack_rolls(attack: Attack, party: Sequence[Character], casting: Casting | None = None) -> AttackRolls:
    """One attack against the party."""
    needs_of = partial(_needs_to_hit, attack)
    protections = [_protection(character, casting).names_against_attack(attack) for character in party]
    needs = tuple(map(needs_of, party))
    taken = taken_from_attack(attack, party, is_spell=casting is not None)
    return AttackRolls(attack, needs, tuple(protections), casting, state_needs(party, needs_of), taken)


def _needs_to_hit(attack: Attack, character: Character) -> Needs:
    target = target_of(character, needs_touch=attack.touch)
    if target is None or not attack.bonuses:
        return None
    return tuple(roll_needed(bonus, target.ac_against(attack)) for bonus in attack.bonuses)


def save_rolls(effect: AreaEffect, party: Sequence[Character], casting: Casting | None = None) -> SaveRolls:
    """One effect against the party."""
    qualities = _MAGIC if casting else frozenset()
    needs_of = partial(_needs_to_save, effect)
    needs: list[int | None] = []
    protections = []
    evasions: list[Evasion] = []
    for character in party:
        needed = needs_of(character)
        needs.append(needed[0] if needed else None)
        protections.append(_protection(character, casting).names_against(effect.damage, qualities))
        evasions.append(evasion_against(effect, character))
    taken = taken_from_effect(effect, party, casting)
    in_states = state_needs(party, needs_of)
    return SaveRolls(effect, tuple(needs), tuple(protections), casting, in_states, tuple(evasions), taken)


def _needs_to_save(effect: AreaEffect, character: Character) -> Needs:
    bonus = character.save_bonus(effect.save)
    if effect.dc is None or bonus is None:
        return None
    return (character.ruleset.save_needed(bonus, effect.dc),)
