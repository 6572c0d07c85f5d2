"""The four degrees of success."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

D20 = range(1, 21)
_CRITICAL_MARGIN = 10
_ATTACK_PENALTY, _AGILE_PENALTY = 5, 4
OFF_GUARD_PENALTY = 2


class Degree(IntEnum):
    """How a check turns out, from the worst for whoever rolls it."""

    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    def shifted(self, steps: int) -> "Degree":
        """So many steps better, or worse, as far as there are degrees."""
        return Degree(min(max(self + steps, Degree.CRITICAL_FAILURE), Degree.CRITICAL_SUCCESS))


@dataclass(frozen=True)
class Check:
    """The degree for each face of the d20, from 1 up. No face is worse than a lower one."""

    degrees: tuple[Degree, ...]

    @property
    def faces(self) -> Counter[Degree]:
        """How many faces give each degree."""
        return Counter(self.degrees)

    def chance(self, degree: Degree) -> Fraction:
        """The chance of just this degree."""
        return Fraction(self.degrees.count(degree), len(D20))

    def least(self, degree: Degree) -> int | None:
        """The lowest d20 that gives this degree or a better one. None if not even a 20 does."""
        return next((face for face, result in zip(D20, self.degrees, strict=True) if result >= degree), None)

    def rolls(self, degree: Degree) -> range:
        """The faces that give just this degree, which may be none."""
        first = self.least(degree) or D20.stop
        return range(first, first + self.degrees.count(degree))


@lru_cache(maxsize=4096)
def check(modifier: int, dc: int, steps: int = 0) -> Check:
    """A d20 and the modifier against a DC. `steps` improves every result, as against incapacitation."""
    return Check(tuple(_degree(face, modifier, dc).shifted(steps) for face in D20))


def _degree(face: int, modifier: int, dc: int) -> Degree:
    margin = face + modifier - dc
    if margin >= _CRITICAL_MARGIN:
        degree = Degree.CRITICAL_SUCCESS
    elif margin >= 0:
        degree = Degree.SUCCESS
    elif margin > -_CRITICAL_MARGIN:
        degree = Degree.FAILURE
    else:
        degree = Degree.CRITICAL_FAILURE
    if face == D20[-1]:
        return degree.shifted(1)
    if face == D20[0]:
        return degree.shifted(-1)
    return degree


def multiple_attack_penalty(attacks_before: int, is_agile: bool) -> int:
    """What comes off an attack, by how many were made before it this turn."""
    return min(attacks_before, 2) * (_AGILE_PENALTY if is_agile else _ATTACK_PENALTY)
