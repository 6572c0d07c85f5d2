"""The means that print beside dice: against no wards, and rounded down. None if over the budget."""

from collections.abc import Callable, Sequence
from math import floor

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.distribution import Distribution
from sheetgen.dice.meter import optional_work
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.combatant import Damage, SaveEffect, Strike
from sheetgen.systems.pathfinder_2e.damage import Target, outcome_damage, strike_damage


def strike_mean(strike: Strike, degree: Degree = Degree.SUCCESS) -> int | None:
    """Of a hit, or of a critical hit."""
    return _mean(lambda: strike_damage(strike, degree, Target()))


def outcome_mean(effect: SaveEffect, degree: Degree) -> int | None:
    """Of one degree of a save."""
    return _mean(lambda: outcome_damage(effect, degree, Target()))


def damage_mean(parts: Sequence[Damage]) -> int | None:
    """Of all that is not persistent, taken in full."""
    return outcome_mean(SaveEffect("", "ref", 0, tuple(parts)), Degree.FAILURE)


def _mean(damage: Callable[[], Distribution]) -> int | None:
    try:
        with optional_work():
            return floor(damage().mean)
    except TooCostlyError:
        return None
