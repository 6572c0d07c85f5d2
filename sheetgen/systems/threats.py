"""Exact threats, for any game with hit points: three rounds, each with the best deed that is left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import prod

from sheetgen.dice.budget import DistributionSize
from sheetgen.dice.distribution import Distribution

ROUNDS = (1, 2, 3)
_NOTHING = "nothing that hurts"
# About how many sums of full size one threat takes.
_SUMS_PER_THREAT = 6


@dataclass(frozen=True)
class Cost:
    """What an option spends: nothing, one of its `uses`, or a charge that comes back."""

    pool: str = ""
    """Options with the same pool share their uses or their charge. Empty for one that is at will."""
    uses: int | None = None
    """How many the pool starts with. What recharges has one."""
    recharge: tuple[Fraction, ...] = ()
    """The chance that it comes back on each turn after its use, if it has not yet. The last repeats."""

    def chance_back(self, turns_since_use: int) -> Fraction:
        """The chance that a spent charge comes back on this turn, which is 1 for the turn after its use."""
        if not self.recharge:
            return Fraction(0)
        return self.recharge[min(turns_since_use, len(self.recharge)) - 1]


AT_WILL = Cost()


@dataclass(frozen=True)
class Deed:
    """One way to spend a round, and its damage to one character."""

    name: str
    cost: Cost
    damage: Distribution


@dataclass(frozen=True)
class _Use:
    """A use that has been spent, and has not come back."""

    cost: Cost
    round: int


_Spent = frozenset[_Use]


def playing_steps(deeds: Sequence[Deed], hit_points: int) -> float:
    """An estimate of the cost of `play_threat`."""
    highest = max((deed.damage.highest for deed in deeds), default=0)
    bits = max((deed.damage.size.bits for deed in deeds), default=0)
    span = min(hit_points, len(ROUNDS) * highest) + 1
    largest = DistributionSize(span, span, bits)
    return _SUMS_PER_THREAT * largest.adding_steps(largest)


def play_threat(deeds: Iterable[Deed], hit_points: int) -> tuple[tuple[str, ...], tuple[Fraction, ...]]:
    """What is done in each round, and the chance of a drop by its end, over every way that recharges fall."""
    best_first = sorted(
        (deed for deed in deeds if deed.damage.mean),
        key=lambda deed: (-deed.damage.mean, deed.cost.uses is not None),
    )
    # Damage past the character's hit points changes nothing, so totals are capped there.
    cap = partial(min, hit_points)
    cases: dict[_Spent, tuple[Fraction, Distribution]] = {
        frozenset(): (Fraction(1), Distribution.constant(0))
    }
    used_before: set[Cost] = set()
    plan = []
    drops = []
    for this_round in ROUNDS:
        ways = defaultdict(list)
        done: list[Deed | None] = []
        for before, (chance, so_far) in cases.items():
            for spent, share in _recharges(before, this_round):
                deed = next((each for each in best_first if _is_left(each.cost, spent)), None)
                done.append(deed)
                total = (so_far + deed.damage.map(cap)).map(cap) if deed else so_far
                ways[_after(deed, spent, this_round)].append((chance * share, total))
        cases = {
            spent: (sum((chance for chance, _ in each), Fraction(0)), Distribution.mixture(each))
            for spent, each in ways.items()
        }
        plan.append(_describe(done, used_before))
        used_before.update(deed.cost for deed in done if deed)
        drops.append(Distribution.mixture(cases.values()).at_least(hit_points))
    return tuple(plan), tuple(drops)


def _recharges(spent: _Spent, this_round: int) -> Iterator[tuple[_Spent, Fraction]]:
    """What may still be spent as the round starts, with the chance of each case."""
    chances = {use: use.cost.chance_back(this_round - use.round) for use in spent}
    in_order = sorted(spent, key=lambda use: use.round)
    for count in range(len(spent) + 1):
        for back in combinations(in_order, count):
            shares = (chance if use in back else 1 - chance for use, chance in chances.items())
            if share := prod(shares, start=Fraction(1)):
                yield spent.difference(back), share


def _is_left(cost: Cost, spent: _Spent) -> bool:
    return cost.uses is None or sum(use.cost.pool == cost.pool for use in spent) < cost.uses


def _after(deed: Deed | None, spent: _Spent, this_round: int) -> _Spent:
    if deed is None or deed.cost.uses is None:
        return spent
    return spent | {_Use(deed.cost, this_round)}


def _describe(done: Iterable[Deed | None], used_before: set[Cost]) -> str:
    """Such as "Fire Breath", or "Multiattack, or Fire Breath if it recharges"."""
    usual = []
    recharged = []
    for deed in done:
        if deed and deed.cost.recharge and deed.cost in used_before:
            recharged.append(deed.name)
        else:
            usual.append(deed.name if deed else _NOTHING)
    if len({*usual, *recharged}) == 1:
        return [*usual, *recharged][0]
    texts = [" or ".join(distinct_names(usual))] if usual else []
    if recharged:
        texts.append(f"{' or '.join(distinct_names(recharged))} if it recharges")
    return ", or ".join(texts)


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once. A line's "poison" and the trait "Poison" are one thing."""
    by_spelling: dict[str, str] = {}
    for name in names:
        by_spelling.setdefault(name.casefold(), name)
    return tuple(by_spelling.values())
