"""Damage for a GM who does not roll it: each part's mean rounded down, as a book prints it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.expression import Number
from sheetgen.systems.d20.attacks import AreaEffect, Attack, Damage
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.model import Evasion
from sheetgen.systems.d20.odds import damage_taken
from sheetgen.systems.d20.protection import Protection, qualities_of
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.spells.casting import Casting

_Parts = tuple[Damage, ...]


@dataclass(frozen=True)
class RollDamage:
    """What one roll deals. An attack has a second figure of each kind if it can be made with two hands."""

    plain: tuple[int, ...]
    """On a hit, or on a failed save."""
    critical: tuple[int, ...] = ()
    on_a_save: int | None = None
    """None if a save leaves no damage to anyone."""


@dataclass(frozen=True)
class Taken:
    """What a character takes, whose protection changes a row's figures."""

    name: str
    state: str
    figures: RollDamage


def attack_figures(attack: Attack, ruleset: Ruleset, protection: Protection | None = None) -> RollDamage:
    """A hit and a critical. There is no critical where it adds nothing, or is over the budget."""
    protection = protection or Protection()
    grips = [attack.damage]
    if attack.two_handed:
        grips.append((attack.two_handed, *attack.damage[1:]))

    def totals(multiplier: int) -> tuple[int, ...]:
        means = [_means(parts, ruleset, multiplier, ruleset.least_damage) for parts in grips]
        return tuple(_left(parts, qualities_of(attack), protection, ruleset) for parts in means)

    plain = totals(1)
    try:
        critical = plain if protection.stops_criticals else totals(attack.multiplier)
    except TooCostlyError:
        critical = plain
    return RollDamage(plain, () if critical == plain else critical)


def taken_from_attack(attack: Attack, party: Sequence[Character], *, is_spell: bool) -> tuple[Taken, ...]:
    """For each character and state whose protection changes a hit or a critical."""
    if not attack.damage:
        return ()
    return _changed(party, is_spell, lambda who, protection: attack_figures(attack, who.ruleset, protection))


def taken_from_effect(
    effect: AreaEffect, party: Sequence[Character], casting: Casting | None
) -> tuple[Taken, ...]:
    """For each character and state whose protection changes the damage. Its evasion is then counted too."""
    if not effect.damage or (casting and casting.spell and casting.spell.affects):
        return ()
    qualities = frozenset({"magic"} if casting else ())

    def figures(character: Character, protection: Protection) -> RollDamage:
        ruleset = character.ruleset
        failed = _means(effect.damage, ruleset)
        saved: _Parts | None = None
        if effect.half_on_save:
            saved = _halved(failed)
        elif casting and casting.spell and casting.spell.save_result == "partial":
            saved = _means(casting.save_damage or effect.damage, ruleset)
        if evasion := evasion_against(effect, character):
            saved = ()
            if evasion == "improved" or ruleset.evasion_halves_a_failure:
                failed = _halved(failed)
        on_a_save = None if saved is None else _left(saved, qualities, protection, ruleset)
        return RollDamage((_left(failed, qualities, protection, ruleset),), on_a_save=on_a_save)

    return _changed(party, casting is not None, figures)


def evasion_against(effect: AreaEffect, character: Character) -> Evasion:
    """The character's evasion, or False if it has none that works on this effect."""
    can_be_evaded = effect.half_on_save and effect.save == character.ruleset.evaded_save
    return character.entry.evasion if can_be_evaded else False


def _changed(
    party: Sequence[Character], is_spell: bool, figures_of: Callable[[Character, Protection], RollDamage]
) -> tuple[Taken, ...]:
    def protected(character: Character) -> RollDamage:
        protection = character.protection
        return figures_of(character, protection.against_spells() if is_spell else protection)

    taken = []
    for character in party:
        if not character.states and character.protection == Protection():
            continue
        usual = protected(character)
        if usual != figures_of(character, Protection()):
            taken.append(Taken(character.name, "", usual))
        for state in character.states:
            if (figures := protected(state.character)) != usual:
                taken.append(Taken(character.name, state.name, figures))
    return tuple(taken)


def _means(parts: _Parts, ruleset: Ruleset, multiplier: int = 1, least: int = 0) -> _Parts:
    """Each part as a plain number. The least damage is the whole hit's, so only the first is raised to it."""
    means = []
    for part in parts:
        mean = part.dice.mean if multiplier == 1 else ruleset.roll_damage(part, multiplier).mean
        means.append(Damage(Number(max(least, floor(mean))), part.type))
        least = 0
    return tuple(means)


def _halved(means: _Parts) -> _Parts:
    """Halves that add up to half of the total: an odd point passes to the next part."""
    halves = []
    odd = 0
    for part in means:
        half, odd = divmod(part.dice.highest + odd, 2)
        halves.append(Damage(Number(half), part.type))
    return tuple(halves)


def _left(means: _Parts, qualities: frozenset[str], protection: Protection, ruleset: Ruleset) -> int:
    """What the protection leaves of plain numbers."""
    dealt = tuple(part for part in means if part.dice.highest)
    return floor(damage_taken(dealt, qualities, protection, ruleset).mean) if dealt else 0
