"""Mean damage, and the chance of dropping a character, by the full rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

from sheetgen import limits
from sheetgen.dice.budget import DistributionSize, TooCostlyError, afford
from sheetgen.dice.distribution import Distribution
from sheetgen.dice.meter import Meter, optional_work
from sheetgen.dice.meter import count as count_steps
from sheetgen.problems import Finding, quoted
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.analysis.means import stronger_routines
from sheetgen.systems.d20.attacks import AreaEffect, deals_no_damage
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.odds import NO_DAMAGE, damage_taken, round_damage, target_of
from sheetgen.systems.d20.vocabulary import LINE_KINDS, ActionKind
from sheetgen.systems.threats import ROUNDS, distinct_names

"""The rounds by the end of which the chance of a drop is given."""

# About how many sums of full size one character's chances take.
_SUMS_PER_CHARACTER = 6
# Most outputs never read those chances. So a fight has a limit of its own for them, and the run pays a share.
_MOST_STEPS_FOR_DROPS = 4 * limits.COMPUTATION_STEPS
_SHARE_COUNTED = 0.1


@dataclass(frozen=True)
class MonsterGroup:
    """One kind of monster in a fight, how many of it there are, and the house rules for its charts."""

    monster: Monster
    count: int
    house_rules: HouseRules

    @property
    def title(self) -> str:
        """Such as "Ogre", or "Goblin ×4"."""
        if self.count == 1:
            return self.monster.name
        return f"{self.monster.name} ×{self.count}"


@dataclass(frozen=True)
class Danger:
    """What some monsters do to one character, if they attack that character every round."""

    rounds: tuple[tuple[Distribution, int], ...]
    """The damage of one of each kind in a round, and how many there are of that kind."""
    hit_points: int | None

    @property
    def mean(self) -> Fraction:
        """Damage in a round."""
        return sum((damage.mean * count for damage, count in self.rounds), Fraction(0))

    @cached_property
    def drops(self) -> tuple[Fraction, ...] | None:
        """The chance of dropping from full, for each of ROUNDS. None with no hit points typed.

        It is worked out only when it is read, as a lean sheet does without it.
        """
        if self.hit_points is None:
            return None
        return _drop_chances(self.rounds, self.hit_points)


@dataclass(frozen=True)
class DangerCase:
    """The danger from one monster, from all of one kind, or from all together."""

    label: str
    attackers: tuple[MonsterGroup, ...]
    dangers: tuple[Danger | None, ...]
    """One for each character. None for one who lacks the AC to tell."""
    left_out: tuple[str, ...]
    """Names of whatever else could hurt a character. With any, the figures are a least."""


def analyse_danger(
    groups: Sequence[MonsterGroup], party: Sequence[Character]
) -> tuple[tuple[DangerCase, ...], list[Finding]]:
    """Every case that is within the budget, and a finding for each that is not."""
    if not party:
        return (), []
    cases = []
    findings = []
    drops = Meter(_MOST_STEPS_FOR_DROPS, is_optional=True)
    missing = {group.monster.name: _left_out(group.monster) for group in groups}
    for label, attackers in _sets_of_attackers(groups, missing):
        try:
            with optional_work():
                dangers = tuple(_danger(attackers, character, drops) for character in party)
        except TooCostlyError as error:
            findings.append(Finding(f"the danger from {quoted(label)} is left out: {error}"))
            continue
        left_out = []
        for group in attackers:
            left_out += missing[group.monster.name]
        cases.append(DangerCase(label, attackers, dangers, tuple(left_out)))
    return tuple(cases), findings


def _sets_of_attackers(
    groups: Sequence[MonsterGroup], missing: Mapping[str, Sequence[str]]
) -> list[tuple[str, tuple[MonsterGroup, ...]]]:
    """The label and the attackers of each case. `missing` has what each monster's round leaves out."""
    sets: list[tuple[str, tuple[MonsterGroup, ...]]] = []
    armed = []
    for group in groups:
        monster = group.monster
        if monster.routines or monster.effects or missing[monster.name]:
            armed.append(group)
            sets.append((monster.name, (replace(group, count=1),)))
            if group.count > 1:
                sets.append((group.title, (group,)))
    if len(armed) > 1:
        sets.append(("All together", tuple(armed)))
    return sets


def _swarm_damage(monster: Monster) -> AreaEffect | None:
    """What it does each round in place of a routine: damage with no roll to hit and no save."""
    if monster.main_routine:
        return None
    for effect, _ in monster.effects:
        if effect.dc is None and effect.damage:
            return effect
    return None


def _left_out(monster: Monster) -> list[str]:
    """Names whatever could hurt a character, other than the monster's usual round."""
    main = monster.main_routine
    swarm = _swarm_damage(monster)
    beside: Sequence[str] = ()
    counted = set()
    if main:
        beside = main.not_included
        counted = {attack.name for attack in main.attacks}
    elif swarm:
        beside = swarm.left_out

    names = [name for name in beside if not deals_no_damage(name)]
    for effect, _ in monster.effects:
        if effect.damage and effect != swarm:
            names.append(effect.name)
    for attack, place in monster.attacks:
        is_extra = attack.conditional or place.kind in (ActionKind.BONUS_ACTION, ActionKind.REACTION)
        if attack.damage and is_extra and attack.name not in counted:
            names.append(attack.name)
    for routine in stronger_routines(monster):
        # A line's routine may be called just "Ranged", which would say little.
        names.append(routine.routine.summary if routine.place.kind in LINE_KINDS else routine.name)
    names += monster.other_harm
    return list(distinct_names(names))


def _usual_round(monster: Monster, character: Character) -> Distribution | None:
    """One monster's damage to the character in a round, or None if the character lacks the AC to tell."""
    if main := monster.main_routine:
        target = target_of(character, needs_touch=main.has_touch)
        if target is None:
            return None
        return round_damage(main, target, monster.ruleset)
    if swarm := _swarm_damage(monster):
        return damage_taken(swarm.damage, frozenset(), character.protection, monster.ruleset)
    return NO_DAMAGE


def _danger(attackers: Sequence[MonsterGroup], character: Character, drops: Meter) -> Danger | None:
    """Raises TooCostlyError if its chances would be over the budget."""
    rounds = []
    for group in attackers:
        damage = _usual_round(group.monster, character)
        if damage is None:
            return None
        rounds.append((damage, group.count))
    if character.hit_points.value is not None:
        _afford_drop_chances(rounds, character.hit_points.value, drops)
    return Danger(tuple(rounds), character.hit_points.value)


def _afford_drop_chances(rounds: Sequence[tuple[Distribution, int]], hit_points: int, drops: Meter) -> None:
    highest = sum(damage.highest * count for damage, count in rounds)
    bits = sum(damage.size.bits * count for damage, count in rounds)
    span = min(hit_points, len(ROUNDS) * highest) + 1
    largest = DistributionSize(span, span, bits)
    steps = int(_SUMS_PER_CHARACTER * largest.adding_steps(largest))
    afford(steps)
    drops.require(steps)
    drops.add(steps)
    count_steps(_SHARE_COUNTED * steps)


def _drop_chances(rounds: Sequence[tuple[Distribution, int]], hit_points: int) -> tuple[Fraction, ...]:
    """The chance of losing so many hit points by each of ROUNDS, from each (damage, number of attackers)."""
    # Damage past the character's hit points changes nothing, so totals are capped there.
    cap = partial(min, hit_points)
    one_round = NO_DAMAGE
    for damage, count in rounds:
        # The damage of 1, 2, 4... attackers is added for each binary digit of their count.
        doubled = damage.map(cap)
        for digit in range(count.bit_length()):
            if digit > 0:
                doubled = (doubled + doubled).map(cap)
            if count & (1 << digit):
                one_round = (one_round + doubled).map(cap)

    so_far = NO_DAMAGE
    drops = []
    for _ in ROUNDS:
        so_far = (so_far + one_round).map(cap)
        drops.append(so_far.at_least(hit_points))
    return tuple(drops)
