"""Several Strikes in one turn, with the multiple attack penalty."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from sheetgen.dice.distribution import Distribution
from sheetgen.systems.pathfinder_2e.checks import Check, Degree, check, multiple_attack_penalty
from sheetgen.systems.pathfinder_2e.combatant import Strike
from sheetgen.systems.pathfinder_2e.damage import NO_DAMAGE, Target, strike_damage

STRIKE_COUNTS = (1, 2, 3)
MAIN_COUNT = 2
_MOST_TRIED_TOGETHER = 3


@dataclass(frozen=True)
class Routine:
    """Some Strikes in order, at one target."""

    strikes: tuple[Strike, ...]
    damage: Distribution

    @property
    def name(self) -> str:
        """Such as "2 Strikes"."""
        return "1 Strike" if len(self.strikes) == 1 else f"{len(self.strikes)} Strikes"


def strike_check(strike: Strike, attacks_before: int, target: Target, bonus: int = 0) -> Check:
    """The attack roll of a Strike, after so many other attacks this turn."""
    penalty = multiple_attack_penalty(attacks_before, strike.is_agile)
    return check(strike.bonus + bonus - penalty, target.present_ac)


def routine_of(strikes: Sequence[Strike], target: Target, shares_penalty: bool = False) -> Routine:
    """Those Strikes in that order. With `shares_penalty`, each is made at the full bonus."""

    def from_here(position: int, missed: frozenset[Strike]) -> Distribution:
        """`missed` has the backswing weapons whose last attack missed."""
        if position == len(strikes):
            return NO_DAMAGE
        strike = strikes[position]
        roll = strike_check(strike, 0 if shares_penalty else position, target, int(strike in missed))
        uses = strikes[:position].count(strike)
        cases = {degree: strike_damage(strike, degree, target, uses) for degree in roll.faces}
        if not (strike.has_backswing and strike in strikes[position + 1 :]):
            own = Distribution.mixture((roll.faces[degree], damage) for degree, damage in cases.items())
            return own + from_here(position + 1, missed)
        after_hit = from_here(position + 1, missed - {strike})
        after_miss = from_here(position + 1, missed | {strike})
        return Distribution.mixture(
            (roll.faces[degree], damage + (after_hit if degree >= Degree.SUCCESS else after_miss))
            for degree, damage in cases.items()
        )

    return Routine(tuple(strikes), from_here(0, frozenset()))


def usual_strikes(strikes: Sequence[Strike], is_ranged: bool | None = None) -> list[Strike]:
    """The one-action Strikes that deal damage at once: by default those in melee, or else those at range."""
    usable = []
    for strike in strikes:
        if strike.cost == "1" and any(part.kind != "persistent" for part in strike.damage):
            usable.append(strike)
    if is_ranged is None:
        is_ranged = all(strike.is_ranged for strike in usable)
    return [strike for strike in usable if strike.is_ranged == is_ranged]


def best_routine(strikes: Sequence[Strike], count: int, target: Target) -> Routine | None:
    """So many of the Strikes, in the order with the highest mean. None if they cannot be made."""
    choices = [_worth_trying(strikes, position, target) for position in range(count)]
    orders = [order for order in product(*choices) if _needs_no_reload(order)]
    routines = [routine_of(order, target) for order in orders]
    return max(routines, key=lambda routine: routine.damage.mean, default=None)


def _worth_trying(strikes: Sequence[Strike], position: int, target: Target) -> list[Strike]:
    """The best plain Strike for this place, and the best of those whose worth depends on the others."""

    def mean(strike: Strike) -> Fraction:
        roll = strike_check(strike, position, target)
        means = [roll.chance(degree) * strike_damage(strike, degree, target).mean for degree in roll.faces]
        return sum(means, Fraction(0))

    plain: list[Strike] = []
    dependent: list[Strike] = []
    for strike in sorted(strikes, key=mean, reverse=True):
        is_dependent = strike.is_forceful or strike.has_backswing or strike.must_reload
        (dependent if is_dependent else plain).append(strike)
    return plain[:1] + dependent[:_MOST_TRIED_TOGETHER]


def _needs_no_reload(order: Sequence[Strike]) -> bool:
    return all(order.count(strike) == 1 for strike in order if strike.must_reload)
