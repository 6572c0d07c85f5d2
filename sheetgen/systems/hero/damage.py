"""The joint odds of STUN and BODY."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.dice.budget import STEPS_PER_OUTCOME
from sheetgen.dice.distribution import Distribution, total_of
from sheetgen.dice.exact_chart import d20_threshold, slice_into_faces
from sheetgen.dice.meter import count, remembered, spend
from sheetgen.systems.hero.combat import Guard
from sheetgen.systems.hero.dice import HeroDice
from sheetgen.systems.hero.model import HeroRules
from sheetgen.systems.hero.power import Power

Pair = tuple[int, int]
"""(STUN, BODY)."""

NO_DAMAGE = (0, 0)

# The (STUN, BODY) of each face.
_NORMAL_DIE = ((1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 2))
_NORMAL_HALF_DIE = ((1, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 1))
# By edition: d6−1, at least 1; and d3.
_STUN_MULTIPLIERS = {5: (1, 1, 2, 3, 4, 5), 6: (1, 2, 3)}
# A pair is defended, mixed with the misses and sliced for every row of a ladder.
_PASSES_OVER_A_PAIR = 200
_STEPS_TO_CHANGE_A_PAIR = 300


@dataclass(frozen=True)
class JointChart:
    """An exact chart with both STUN and BODY under each face."""

    hit_on: int | None
    """The lowest d20 that lands. It is None, with no faces, if nothing can get through."""
    stun: tuple[int, ...] = ()
    body: tuple[int, ...] = ()


class StunAndBody:
    """An immutable map from (STUN, BODY) to weight, in rising order."""

    def __init__(self, weighted: Iterable[tuple[Pair, int]]) -> None:
        weights: dict[Pair, int] = defaultdict(int)
        for pair, weight in weighted:
            weights[pair] += weight
        self.weights: Mapping[Pair, int] = {pair: weights[pair] for pair in sorted(weights) if weights[pair]}
        self.total = sum(weights.values())

    @property
    def mean_stun(self) -> Fraction:
        """The mean STUN."""
        return Fraction(sum(stun * weight for (stun, _), weight in self.weights.items()), self.total)

    @property
    def mean_body(self) -> Fraction:
        """The mean BODY."""
        return Fraction(sum(body * weight for (_, body), weight in self.weights.items()), self.total)

    def stun_over(self, limit: int) -> Fraction:
        """The chance of more STUN than the limit."""
        return Fraction(sum(weight for (stun, _), weight in self.weights.items() if stun > limit), self.total)

    def map(self, change: Callable[[int, int], Pair]) -> "StunAndBody":
        """The damage with every (STUN, BODY) changed."""
        count(_STEPS_TO_CHANGE_A_PAIR * len(self.weights))
        return StunAndBody((change(*pair), weight) for pair, weight in self.weights.items())

    def after(self, guard: Guard) -> "StunAndBody":
        """What the target takes, past its defenses."""
        return self.map(guard.damage_taken)

    def with_misses(self, hit_chance: Fraction) -> "StunAndBody":
        """The damage of an attack that deals this on a hit, and nothing on a miss."""
        hits = hit_chance.numerator
        misses = hit_chance.denominator - hits
        weighted = [(pair, weight * hits) for pair, weight in self.weights.items()]
        weighted.append((NO_DAMAGE, self.total * misses))
        return StunAndBody(weighted)

    def chart(self) -> JointChart:
        """The exact chart, whose d20 says whether any STUN is dealt."""
        hit_on = d20_threshold(self.stun_over(0))
        if hit_on is None:
            return JointChart(None)
        return self.chart_from(hit_on)

    def chart_from(self, hit_on: int) -> JointChart:
        """The exact chart, for a given lowest d20 that lands."""
        stuns = []
        bodies = []
        for (stun, body), weight in self.weights.items():
            stuns.append((stun, weight))
            bodies.append((body, weight))
        return JointChart(hit_on, slice_into_faces(stuns, hit_on), slice_into_faces(bodies, hit_on))


def total_damage(parts: Sequence[StunAndBody]) -> StunAndBody:
    """The sum of independent damages. Raises TooCostlyError if that is over the budget."""
    # Each pair is added as one number, with BODY as its last digit in a base that no sum of BODY reaches.
    base = 1
    for part in parts:
        base += max(body for _, body in part.weights)
    total = total_of(_pack(part, base) for part in parts)
    return StunAndBody((divmod(packed, base), weight) for packed, weight in total.weights.items())


def _pack(damage: StunAndBody, base: int) -> Distribution:
    return Distribution({stun * base + body: weight for (stun, body), weight in damage.weights.items()})


def stun_multipliers(power: Power, rules: HeroRules) -> list[int]:
    """A killing attack's equally likely multipliers, from the lowest."""
    return [max(1, face + power.stun_multiplier_bonus) for face in _STUN_MULTIPLIERS[rules.edition]]


def hit_damage(power: Power, rules: HeroRules) -> StunAndBody:
    """One hit, before defenses. A mental effect's total stands as its STUN.

    Raises TooCostlyError if the power has too many dice.
    """
    if not power.is_killing:
        return _normal_damage(power.dice, counts_body=power.deals_body)
    multipliers = stun_multipliers(power, rules)
    weighted = []
    # The total that would be a normal attack's STUN is a killing attack's BODY.
    for (body, _), weight in _normal_damage(power.dice, counts_body=False).weights.items():
        for multiplier in multipliers:
            weighted.append(((body * multiplier, body), weight))
    return StunAndBody(weighted)


def hit_bounds(power: Power, rules: HeroRules) -> tuple[Pair, Pair]:
    """The lowest and the highest hit, before defenses. This is cheap for any number of dice."""
    dice = power.dice
    if power.is_killing:
        multipliers = stun_multipliers(power, rules)
        return (dice.lowest * multipliers[0], dice.lowest), (dice.highest * multipliers[-1], dice.highest)
    highest_body = 0
    if power.deals_body:
        highest_body = 2 * dice.whole + dice.half_dice
    return (dice.lowest, 0), (dice.highest, highest_body)


@remembered(64)
def _normal_damage(dice: HeroDice, *, counts_body: bool) -> StunAndBody:
    """The dice's total as STUN, with the BODY that their faces count for, or else with none."""
    whole_die = StunAndBody((face, 1) for face in _NORMAL_DIE)
    half_die = StunAndBody((face, 1) for face in _NORMAL_HALF_DIE)
    if counts_body:
        likely_pairs = 3 * dice.count**2 // 2
    else:
        likely_pairs = 5 * dice.count
        whole_die = whole_die.map(stun_only)
        half_die = half_die.map(stun_only)
    spend(_PASSES_OVER_A_PAIR * STEPS_PER_OUTCOME * likely_pairs)
    total = total_damage([whole_die] * dice.whole + [half_die] * dice.half_dice)
    return total.map(lambda stun, body: (max(1, stun + dice.pips), body))


def stun_only(stun: int, body: int) -> Pair:
    """The pair without its BODY, for `Damage.map`."""
    return stun, 0
