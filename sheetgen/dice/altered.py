"""Dice whose faces are not equally likely, as some are rolled again or count as others: 2d6r1, 1d10min3."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from operator import neg

from sheetgen.dice import pools
from sheetgen.dice.budget import STEPS_PER_OUTCOME, DistributionSize
from sheetgen.dice.distribution import Distribution, summing_steps
from sheetgen.dice.expression import Dice, Expression, Sum
from sheetgen.dice.meter import uncounted


@dataclass(frozen=True)
class FaceRules:
    """What happens to each die before any are kept or counted: first a reroll, and then the limits."""

    rerolled: frozenset[int] = frozenset()
    repeats: bool = False
    """Whether a die is rerolled until it shows another face, and not just once."""
    least: int | None = None
    """A lower face counts as this."""
    most: int | None = None
    """A higher face counts as this."""

    def die(self, sides: int) -> Distribution:
        """What one die shows under these rules. Some face must be left that is not rerolled."""
        weights = {}
        for face in range(1, sides + 1):
            stands = int(face not in self.rerolled)
            if self.repeats or not self.rerolled:
                weights[face] = stands
            else:
                # Of all the pairs of rolls, those that start with this face, and those that end with it.
                weights[face] = stands * sides + len(self.rerolled)
        return Distribution(weights).map(self._within_limits)

    def notation(self, sides: int) -> str:
        """Such as "ro<=2min2", in the spellings that mean one thing only."""
        word = "rr" if self.repeats else "ro"
        faces = sorted(self.rerolled)
        if len(faces) > 1 and faces[-1] == len(faces):
            text = f"{word}<={faces[-1]}"
        elif len(faces) > 1 and faces[0] == sides - len(faces) + 1:
            text = f"{word}>={faces[0]}"
        else:
            text = "".join(f"{word}{face}" for face in faces)
        if self.least is not None:
            text += f"min{self.least}"
        if self.most is not None:
            text += f"max{self.most}"
        return text

    def _within_limits(self, face: int) -> int:
        if self.least is not None:
            face = max(face, self.least)
        if self.most is not None:
            face = min(face, self.most)
        return face


@dataclass(frozen=True)
class AlteredDice(Expression):
    """Numbered dice that do not explode, with rules for their faces."""

    dice: Dice
    rules: FaceRules

    @property
    def bounds(self) -> tuple[int, int]:
        """The totals when every die shows the least that it can, and the most."""
        return self._kept_count * self._die.lowest, self._kept_count * self._die.highest

    @property
    def dice_count(self) -> int:
        """The dice that are first thrown."""
        return self.dice.count

    @property
    def mean(self) -> Fraction:
        """The exact average, by formula if all the dice are kept."""
        if self.dice.keep is None:
            return self.dice.count * self._die.mean
        return super().mean

    @property
    def size(self) -> DistributionSize:
        """An outcome for every total between the bounds."""
        span = self.highest - self.lowest + 1
        return DistributionSize(span, span, self.dice.count * self._die.size.bits)

    @property
    def steps(self) -> float:
        """The estimated cost of adding the dice, or of `pools.highest_of`."""
        count, keep = self.dice.count, self.dice.keep
        if keep is None:
            return summing_steps([self._die.size] * count)
        size = self.size
        steps_for_a_term = 4 * STEPS_PER_OUTCOME + size.words**2
        return self._die.size.outcomes * keep * (keep * size.span / 6 + size.span + keep) * steps_for_a_term

    def roll_out(self) -> Distribution:
        """The distribution of the total."""
        count, keep = self.dice.count, self.dice.keep
        if keep is None:
            return self._die.times(count)
        if self.dice.keep_lowest:
            return pools.highest_of(self._die.map(neg), count, keep).map(neg)
        return pools.highest_of(self._die, count, keep)

    def with_dice_doubled(self) -> Expression:
        """Twice as many dice; or, where only some are kept, the same roll made twice."""
        if self.dice.keep is None:
            return replace(self, dice=replace(self.dice, count=2 * self.dice.count))
        return Sum((self, self))

    def __str__(self) -> str:
        handful = str(Dice(self.dice.count, self.dice.sides))
        return handful + self.rules.notation(self.dice.sides) + str(self.dice).removeprefix(handful)

    @property
    def _kept_count(self) -> int:
        return self.dice.keep or self.dice.count

    @cached_property
    @uncounted()
    def _die(self) -> Distribution:
        """What one kept die adds to the total: its face, or 1 for reaching the target."""
        die = self.rules.die(self.dice.sides)
        target = self.dice.target
        if target is None:
            return die
        return die.map(lambda face: int(face >= target))
