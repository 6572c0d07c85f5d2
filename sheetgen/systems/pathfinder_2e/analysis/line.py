"""The odds of some Strikes against one target, for `odds attack`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.dice.exact_chart import d20_threshold, exact_chart
from sheetgen.systems.pathfinder_2e.checks import Check, Degree
from sheetgen.systems.pathfinder_2e.combatant import Strike
from sheetgen.systems.pathfinder_2e.damage import Target
from sheetgen.systems.pathfinder_2e.routines import (
    STRIKE_COUNTS,
    Routine,
    best_routine,
    strike_check,
    usual_strikes,
)
from sheetgen.systems.routine_odds import RoutineOdds


@dataclass(frozen=True)
class StrikesOdds(RoutineOdds):
    """The odds of one, two or three Strikes."""

    order: tuple[str, ...]
    """Their names, as they are made."""


@dataclass(frozen=True)
class LineOdds:
    """Each Strike's rolls, and the best routines of them."""

    target: Target
    rolls: tuple[tuple[Strike, tuple[Check, ...]], ...]
    """Each Strike, with its check as the first, second and third attack of a turn."""
    routines: tuple[StrikesOdds, ...]


def analyse_line(strikes: Sequence[Strike], target: Target) -> LineOdds:
    """A routine may mix melee and ranged Strikes, as all were asked about. Raises TooCostlyError."""
    usable = [*usual_strikes(strikes, is_ranged=False), *usual_strikes(strikes, is_ranged=True)]
    rolls = []
    for strike in strikes:
        rolls.append((strike, tuple(strike_check(strike, count - 1, target) for count in STRIKE_COUNTS)))
    routines = [best_routine(usable, count, target) for count in STRIKE_COUNTS]
    return LineOdds(target, tuple(rolls), tuple(_odds(routine, target) for routine in routines if routine))


def _odds(routine: Routine, target: Target) -> StrikesOdds:
    chart = exact_chart(routine.damage)
    riders = dict.fromkeys(rider for strike in routine.strikes for rider in strike.riders)
    left_out = []
    for strike in routine.strikes:
        left_out += [*strike.riders, *strike.left_out]
        for part in strike.damage:
            if part.kind == "persistent":
                left_out.append(f"{part.dice} persistent {part.type}".strip())
    return StrikesOdds(
        name=routine.name,
        mean=routine.damage.mean,
        hit_on=chart.hit_on,
        faces=chart.faces,
        riders={rider: d20_threshold(_rider_chance(rider, routine, target)) for rider in riders},
        outcomes=routine.damage.outcomes(),
        not_included=tuple(dict.fromkeys(left_out)),
        order=tuple(strike.name for strike in routine.strikes),
    )


def _rider_chance(rider: str, routine: Routine, target: Target) -> Fraction:
    all_miss = Fraction(1)
    for position, strike in enumerate(routine.strikes):
        if rider in strike.riders:
            follows_a_miss = strike.has_backswing and strike in routine.strikes[:position]
            roll = strike_check(strike, position, target, int(follows_a_miss))
            all_miss *= roll.chance(Degree.FAILURE) + roll.chance(Degree.CRITICAL_FAILURE)
    return 1 - all_miss
