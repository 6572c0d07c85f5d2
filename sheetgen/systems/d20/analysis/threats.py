"""Exact threats: one monster turns on one character for three rounds, with the best that it has left."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import prod

from sheetgen.dice.budget import DistributionSize, TooCostlyError, afford
from sheetgen.dice.distribution import Distribution
from sheetgen.problems import Finding, quoted
from sheetgen.systems.balance import Threat
from sheetgen.systems.d20.analysis.danger import ROUNDS, MonsterGroup
from sheetgen.systems.d20.analysis.names import distinct_names
from sheetgen.systems.d20.analysis.options import Cost, Option, damage_against, options_of
from sheetgen.systems.d20.combatant import Character, Monster
from sheetgen.systems.d20.odds import NO_DAMAGE

_NOTHING = "nothing that hurts"
# About how many sums of full size one threat takes.
_SUMS_PER_THREAT = 6


@dataclass(frozen=True)
class _Choice:
    """An option, and its damage to one character."""

    option: Option
    damage: Distribution


@dataclass
class _Choices:
    """What a monster can do to one character, and the names of what cannot be worked out."""

    known: list[_Choice] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Use:
    """A use that has been spent, and has not come back."""

    cost: Cost
    round: int


_Spent = frozenset[_Use]


def analyse_threats(
    groups: Sequence[MonsterGroup],
    party: Sequence[Character],
    report: Callable[[Finding], None] = lambda finding: None,
) -> tuple[Threat, ...]:
    """A threat for each kind of monster that can hurt, against each character who has the numbers for it.

    What is over the budget is left out, and `report` gets a finding.
    """
    party = [character for character in party if character.hit_points.value is not None]
    threats: list[Threat] = []
    for group in groups:
        threats += _threats_of(group.monster, party, report)
    return tuple(threats)


def _threats_of(
    monster: Monster, party: Sequence[Character], report: Callable[[Finding], None]
) -> list[Threat]:
    options = options_of(monster)
    hurting = [option for option in options.turn if option.deals_damage]
    left_out = [name for option in hurting for name in option.left_out] + list(options.left_out)
    if any(option.is_upcast for option in hurting):
        left_out.append("higher slots")
    if any(each.option.deals_damage for each in options.legendary):
        left_out.append("legendary actions")

    as_listed = [option for option in hurting if not option.is_upcast]
    choices, too_costly = _choices(as_listed, party)
    threats = []
    for character, each in zip(party, choices, strict=True):
        # A monster whose only harm cannot be counted still has a threat, so that the harm is named.
        if not each.known and (as_listed or not left_out):
            continue
        hit_points = character.hit_points.value or 0
        try:
            afford(len(party) * _playing_steps(each.known, hit_points))
            plan, drops = _play(each.known, hit_points)
        except TooCostlyError as error:
            too_costly.append(f"its threats to some or all of the party are left out: {error}")
            continue
        names = distinct_names([*each.unknown, *left_out])
        threats.append(Threat(monster.name, character.name, plan, drops, names))
    if too_costly:
        report(Finding(too_costly[0], about=("creature", monster.name)))
    return threats


def _choices(options: Iterable[Option], party: Sequence[Character]) -> tuple[list[_Choices], list[str]]:
    """The choices against each character, and a message for each option that is over the budget."""
    choices = [_Choices() for _ in party]
    too_costly = []
    # All of a monster's options share one budget. Each costs about as much as one sum of its own size.
    steps = 0.0
    for option in options:
        damages: list[Distribution | None] = []
        try:
            for character in party:
                afford(steps)
                damage = damage_against(option, character)
                steps += damage.size.adding_steps(damage.size) if damage else 0
                damages.append(damage)
        except TooCostlyError as error:
            too_costly.append(f"its threats leave out {quoted(option.name)}: {error}")
            damages = [None] * len(party)
        for each, damage in zip(choices, damages, strict=True):
            if damage is None:
                each.unknown.append(option.name)
            else:
                each.known.append(_Choice(option, damage))
    return choices, too_costly


def _playing_steps(choices: Sequence[_Choice], hit_points: int) -> float:
    """An estimate of the cost of `_play`."""
    highest = max((choice.damage.highest for choice in choices), default=0)
    bits = max((choice.damage.size.bits for choice in choices), default=0)
    span = min(hit_points, len(ROUNDS) * highest) + 1
    largest = DistributionSize(span, span, bits)
    return _SUMS_PER_THREAT * largest.adding_steps(largest)


def _play(choices: Iterable[_Choice], hit_points: int) -> tuple[tuple[str, ...], tuple[Fraction, ...]]:
    """What is done in each round, and the chance of a drop by its end, over every way that recharges fall."""
    best_first = sorted(
        (choice for choice in choices if choice.damage.mean),
        key=lambda choice: (-choice.damage.mean, choice.option.cost.uses is not None),
    )
    # Damage past the character's hit points changes nothing, so totals are capped there.
    cap = partial(min, hit_points)
    cases: dict[_Spent, tuple[Fraction, Distribution]] = {frozenset(): (Fraction(1), NO_DAMAGE)}
    used_before: set[Cost] = set()
    plan = []
    drops = []
    for this_round in ROUNDS:
        ways = defaultdict(list)
        done: list[Option | None] = []
        for before, (chance, so_far) in cases.items():
            for spent, share in _recharges(before, this_round):
                choice = next((each for each in best_first if _is_left(each.option.cost, spent)), None)
                done.append(choice.option if choice else None)
                total = (so_far + choice.damage.map(cap)).map(cap) if choice else so_far
                ways[_after(choice, spent, this_round)].append((chance * share, total))
        cases = {
            spent: (sum((chance for chance, _ in each), Fraction(0)), Distribution.mixture(each))
            for spent, each in ways.items()
        }
        plan.append(_describe(done, used_before))
        used_before.update(option.cost for option in done if option)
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


def _after(choice: _Choice | None, spent: _Spent, this_round: int) -> _Spent:
    if choice is None or choice.option.cost.uses is None:
        return spent
    return spent | {_Use(choice.option.cost, this_round)}


def _describe(done: Iterable[Option | None], used_before: set[Cost]) -> str:
    """Such as "Fire Breath", or "Multiattack, or Fire Breath if it recharges"."""
    usual = []
    recharged = []
    for option in done:
        if option and option.cost.recharge and option.cost in used_before:
            recharged.append(option.name)
        else:
            usual.append(option.name if option else _NOTHING)
    if len({*usual, *recharged}) == 1:
        return [*usual, *recharged][0]
    texts = [" or ".join(distinct_names(usual))] if usual else []
    if recharged:
        texts.append(f"{' or '.join(distinct_names(recharged))} if it recharges")
    return ", or ".join(texts)
