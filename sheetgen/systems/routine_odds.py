"""The odds of one routine of an attack line, as `sheetgen.attack_odds` gives them in every game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class RoutineOdds:
    """The exact odds of one round of attacks on one target, with misses and criticals counted."""

    name: str
    """Its attacks, such as "bite, 2 × claws"."""
    mean: Fraction
    """The mean damage of the round."""
    hit_on: int | None
    """The least unmodified d20 on which the round deals damage, or None if it never can."""
    faces: tuple[int, ...]
    """The round's damage for each face of a d12, once the d20 has hit. Empty if `hit_on` is None."""
    riders: Mapping[str, int | None]
    """For each effect that comes with a hit, such as "grab", the least d20 that brings it."""
    outcomes: Mapping[int, Fraction] = field(repr=False)
    """The chance of each total of damage, the lowest first."""
    not_included: tuple[str, ...]
    """Names of what the damage does not count, such as "poison"."""
