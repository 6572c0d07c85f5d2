"""The exact damage of one Strike or one save, for each degree of success."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod

from sheetgen.dice.distribution import Distribution, total_of
from sheetgen.dice.expression import Dice, Expression, Number, Sum
from sheetgen.dice.meter import remembered, spend
from sheetgen.systems.pathfinder_2e.checks import OFF_GUARD_PENALTY, Check, Degree, check
from sheetgen.systems.pathfinder_2e.combatant import Damage, Outcome, SaveEffect, Strike, Wards
from sheetgen.systems.pathfinder_2e.wards import can_change, damage_taken

NO_DAMAGE = Distribution.constant(0)
# What `damage_taken` costs, in the steps of the budget
_STEPS_A_CASE = 2_000
_STEPS_A_TYPE_AND_WARD = 100
# The one type that stands for all those which no ward applies to
_UNWARDED = ""

_ByType = dict[str, Distribution]


@dataclass(frozen=True)
class Target:
    """Whom a Strike or an effect is aimed at, under the rules in force."""

    ac: int = 0
    """Before any condition."""
    wards: Wards = field(default_factory=Wards)
    is_off_guard: bool = False
    frightened: int = 0
    """Its status penalty to AC and saves, which being sickened gives too."""
    has_errata: bool = False

    @property
    def present_ac(self) -> int:
        """Its AC under its conditions."""
        return self.ac - self.frightened - (OFF_GUARD_PENALTY if self.is_off_guard else 0)


def strike_damage(strike: Strike, degree: Degree, target: Target, uses_before: int = 0) -> Distribution:
    """The damage of one degree. `uses_before` counts this turn's earlier attacks with a forceful weapon."""
    uses = min(uses_before, 2) if strike.is_forceful else 0
    return _strike_damage(strike, degree, replace(target, ac=0, frightened=0), uses)


@remembered(2048)
def _strike_damage(strike: Strike, degree: Degree, target: Target, forceful_uses: int) -> Distribution:
    splash = [part for part in strike.damage if part.kind == "splash"]
    parts = [part for part in strike.damage if part.kind == "plain"]
    if degree is Degree.CRITICAL_FAILURE:
        return NO_DAMAGE
    if degree is Degree.FAILURE or not parts:
        return _after_wards(_by_type(splash, target.wards), strike.counts_as, target)
    weapon = parts[0]
    undoubled = splash
    if degree is Degree.CRITICAL_SUCCESS and strike.fatal:
        parts[0] = replace(weapon, dice=with_dice_of(weapon.dice, strike.fatal))
        undoubled.append(Damage(Dice(1, strike.fatal), weapon.type))
    if degree is Degree.CRITICAL_SUCCESS and strike.deadly:
        undoubled.append(Damage(strike.deadly, weapon.type))
    parts.append(Damage(Number(forceful_uses * weapon.dice.dice_count), weapon.type))
    if target.is_off_guard:
        parts += strike.off_guard_damage
    by_type = _by_type(parts, target.wards)
    by_type[weapon.type] = by_type[weapon.type].map(lambda amount: max(1, amount))
    if degree is Degree.CRITICAL_SUCCESS and "critical hits" not in target.wards.immunities:
        by_type = _doubled(by_type)
    return _after_wards(_joined(by_type, _by_type(undoubled, target.wards)), strike.counts_as, target)


def with_dice_of(dice: Expression, sides: int) -> Expression:
    """A weapon's damage with its dice of another size, as on a fatal hit."""
    if isinstance(dice, Sum):
        return Sum((with_dice_of(dice.terms[0], sides), *dice.terms[1:]))
    return replace(dice, sides=sides) if isinstance(dice, Dice) else dice


def save_check(
    effect: SaveEffect, modifier: int, target: Target, level: int | None = None, has_evasion: bool = False
) -> Check:
    """A target's save. `has_evasion` makes a success critical, as Evasion, Juggernaut and Resolve do."""
    limit = effect.incapacitates_up_to
    is_too_strong = limit is not None and level is not None and level > limit
    degrees = check(modifier - target.frightened, effect.dc, int(is_too_strong)).degrees
    if has_evasion:
        degrees = tuple(Degree.CRITICAL_SUCCESS if each is Degree.SUCCESS else each for each in degrees)
    return Check(degrees)


def outcome_damage(effect: SaveEffect, degree: Degree, target: Target) -> Distribution:
    """The damage of one degree of a save. Persistent damage is not in it."""
    outcome = effect.outcomes.get(degree, Outcome())
    by_type = {}
    if outcome.share != "none":
        by_type = _by_type([part for part in effect.damage if part.kind != "persistent"], target.wards)
    if outcome.share == "double":
        by_type = _doubled(by_type)
    own = _by_type([part for part in outcome.own_damage if part.kind != "persistent"], target.wards)
    if outcome.share == "half":
        halved = _after_wards(by_type, effect.counts_as, target, is_halved=True)
        return halved + _after_wards(own, effect.counts_as, target)
    return _after_wards(_joined(by_type, own), effect.counts_as, target)


def save_damage(effect: SaveEffect, save: Check, target: Target) -> Distribution:
    """The damage of an effect, over all the ways in which the save can fall."""
    cases = [(faces, outcome_damage(effect, degree, target)) for degree, faces in save.faces.items()]
    return Distribution.mixture(cases)


def _by_type(parts: Sequence[Damage], wards: Wards) -> _ByType:
    """Precision damage joins the first part's type, unless a ward names it."""
    named = {*wards.immunities, *(ward.against for ward in (*wards.weaknesses, *wards.resistances))}
    by_type: _ByType = {}
    for part in parts:
        is_joined = part.type == "precision" and "precision" not in named
        by_type = _joined(by_type, {parts[0].type if is_joined else part.type: part.dice.distribution()})
    return {type_: rolled.map(lambda amount: max(0, amount)) for type_, rolled in by_type.items()}


def _joined(first: _ByType, second: _ByType) -> _ByType:
    joined = dict(first)
    for type_, rolled in second.items():
        joined[type_] = joined[type_] + rolled if type_ in joined else rolled
    return joined


def _doubled(by_type: _ByType) -> _ByType:
    return {type_: rolled.map(lambda amount: 2 * amount) for type_, rolled in by_type.items()}


def _after_wards(
    by_type: _ByType, counts_as: frozenset[str], target: Target, is_halved: bool = False
) -> Distribution:
    """Goes through every roll of the types that a ward applies to, with the other types as one."""
    groups: _ByType = {}
    for position, (type_, rolled) in enumerate(by_type.items()):
        is_warded = can_change(type_, counts_as, target.wards, position == 0)
        groups = _joined(groups, {type_ if is_warded else _UNWARDED: rolled})
    if groups.keys() <= {_UNWARDED} and not target.wards.hardness:
        total = total_of(groups.values())
        return total.map(_half) if is_halved else total
    pairs = len(groups) * (len(target.wards.weaknesses) + len(target.wards.resistances))
    steps_a_case = max(_STEPS_A_CASE, _STEPS_A_TYPE_AND_WARD * pairs)
    spend(steps_a_case * prod(len(rolled.weights) for rolled in groups.values()))
    weights: Counter[int] = Counter()
    for rolls in product(*(rolled.weights.items() for rolled in groups.values())):
        amounts = [amount for amount, _ in rolls]
        if is_halved:
            amounts = _halves(amounts)
        by_name = dict(zip(groups, amounts, strict=True))
        taken = damage_taken(by_name, counts_as, target.wards, target.has_errata)
        weights[taken] += prod(weight for _, weight in rolls)
    return Distribution(weights)


def _half(amount: int) -> int:
    """Rounded down, but 1 stays 1."""
    return max(amount // 2, min(amount, 1))


def _halves(amounts: list[int]) -> list[int]:
    """Half of each type. What rounding each would lose beyond half of the whole goes to the first."""
    halves = [amount // 2 for amount in amounts]
    if halves:
        halves[0] += _half(sum(amounts)) - sum(halves)
    return halves
