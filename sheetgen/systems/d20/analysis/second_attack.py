"""Which other attack of a monster that makes one a round is worth a chart for its group."""

from fractions import Fraction

from sheetgen.systems.d20.analysis.means import analyse_means
from sheetgen.systems.d20.attacks import NamedRoutine
from sheetgen.systems.d20.combatant import Monster

_CLEARLY_STRONGER = Fraction(5, 4)


def second_attack(monster: Monster) -> NamedRoutine | None:
    """The strongest single attack that has a rider which the main one lacks, or deals clearly more."""
    if monster.main_routine is None or monster.main_routine.routine.rolls > 1:
        return None
    main, *others = analyse_means(monster)
    worthy = []
    for other in others:
        routine = other.routine
        if not main.mean or not other.mean or routine.routine.rolls > 1 or routine.attacks[0].conditional:
            continue
        has_new_rider = not set(routine.riders) <= set(main.routine.riders)
        if has_new_rider or other.mean >= _CLEARLY_STRONGER * main.mean:
            worthy.append((other.mean, routine))
    return max(worthy, key=lambda each: each[0])[1] if worthy else None
