"""Dice damage: base wounds, plus each d10 at or above the armor's target, less its DR."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from sheetgen.dice.distribution import Distribution
from sheetgen.dice.pools import successes

SIDES = 10
CRITICAL_TENS = 3
UNARMORED_TARGET = 5
MOST_WOUNDS = 100


@dataclass(frozen=True)
class Pool:
    """The throw for one blow: so many d10s against a target number, with the wounds added and the DR off."""

    wounds: int
    dice: int
    target: int
    dr: int

    @property
    def added(self) -> int:
        """What is added to the count of good dice: the base wounds, less DR."""
        return self.wounds - self.dr

    @cached_property
    def damage(self) -> Distribution:
        """The wounds of one blow, before any critical effect."""
        good_faces = SIDES + 1 - self.target
        good_dice = successes(self.dice, good_faces, SIDES)
        return good_dice.map(lambda count: max(0, count + self.added))

    def drops_within(self, wound_points: int, blows: int) -> tuple[Fraction, ...]:
        """The chance of dealing at least so many wounds in one blow, in two, and so on."""
        # Capping every sum keeps the work small however large the pool is.
        blow = self.damage.map(lambda wounds: min(wounds, wound_points))
        dealt = Distribution.constant(0)
        chances = []
        for _ in range(blows):
            dealt = (dealt + blow).map(lambda wounds: min(wounds, wound_points))
            chances.append(dealt.at_least(wound_points))
        return tuple(chances)


@lru_cache(maxsize=128)
def critical_chance(dice: int) -> Fraction:
    """The chance that so many dice show enough tens for a critical."""
    return successes(dice, 1, SIDES).at_least(CRITICAL_TENS)


def shift_target(target: int, shift: int) -> int:
    """A target number moved up or down, and kept to the faces of the die."""
    return min(SIDES, max(1, target + shift))
