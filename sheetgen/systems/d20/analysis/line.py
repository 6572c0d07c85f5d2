"""The odds of the routines in one attack line, against one target."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetgen.problems import Problem
from sheetgen.systems.d20.analysis.ladder import round_odds
from sheetgen.systems.d20.attacks import ActionPlace, Edge, NamedRoutine, Routine
from sheetgen.systems.d20.odds import Target
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.vocabulary import ActionKind
from sheetgen.systems.routine_odds import RoutineOdds as AnyRoutineOdds

# A line that belongs to no creature is at no key.
_LONE_LINE = ActionPlace(ActionKind.MELEE, 0, ())


@dataclass(frozen=True)
class RoundChart(AnyRoutineOdds):
    """A round's odds, with what its chart needs besides."""

    routine: NamedRoutine = field(repr=False, compare=False)
    """The attacks as they were read. Its type is internal to sheetgen, and may change."""
    assumed: tuple[str, ...] = field(default=(), repr=False)
    """What was taken for granted about a weapon of unknown type, such as "lash taken as not slashing"."""


@dataclass(frozen=True)
class LineOdds:
    """The odds of an attack line against one target."""

    routines: tuple[RoundChart, ...]
    """One for each choice that the line offers with "or". There is at least one."""
    warnings: tuple[Problem, ...]
    """The parts of the line that could not be read, and so are not counted."""
    ac: int
    touch_ac: int


def analyse_line(
    routines: Sequence[Routine], target: Target, ruleset: Ruleset, edge: Edge
) -> tuple[RoundChart, ...]:
    """The odds of each routine, which is named by its attacks. Raises TooCostlyError."""
    results = []
    for routine in routines:
        named = NamedRoutine(routine.summary, routine, _LONE_LINE)
        odds = round_odds(named, target, ruleset, rows=len(routines), edge=edge)
        results.append(
            RoundChart(
                name=named.name,
                mean=odds.mean,
                hit_on=odds.hit_on,
                faces=odds.faces,
                riders=odds.riders,
                outcomes=odds.damage.outcomes(),
                not_included=tuple(named.not_included),
                routine=named,
                assumed=tuple(filter(None, map(target.protection.assumption_about, named.attacks))),
            )
        )
    return tuple(results)
