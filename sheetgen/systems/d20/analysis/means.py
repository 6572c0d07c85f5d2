"""The mean damage of each routine against one middling target, by which to compare or check them."""

from dataclasses import dataclass
from fractions import Fraction

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.systems.d20.analysis.creature import every_routine
from sheetgen.systems.d20.attacks import NamedRoutine
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.odds import Target, round_damage

MIDDLING_AC = 15


@dataclass(frozen=True)
class RoutineMean:
    """A routine, and its mean against `MIDDLING_AC`. None if that is over the budget."""

    routine: NamedRoutine
    mean: Fraction | None


def analyse_means(monster: Monster) -> tuple[RoutineMean, ...]:
    """Every routine of the monster, the main one first, and then each attack that is in none."""
    routines = every_routine(monster)
    target = Target(MIDDLING_AC, MIDDLING_AC)
    means = []
    for routine in routines:
        try:
            with optional_work():
                mean = round_damage(routine, target, monster.ruleset, rows=len(routines)).mean
        except TooCostlyError:
            mean = None
        means.append(RoutineMean(routine, mean))
    return tuple(means)


def stronger_routines(monster: Monster) -> list[NamedRoutine]:
    """The routines that deal more than the main one, as a flurry of blows does beside a single strike."""
    if monster.main_routine is None:
        return []
    main, *others = analyse_means(monster)
    stronger = []
    for other in others:
        if main.mean is None or other.mean is None or other.mean > main.mean:
            stronger.append(other.routine)
    return stronger
