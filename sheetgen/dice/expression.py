"""A dice expression as a tree. Each node knows its bounds and its cost without being rolled out."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, log2

from sheetgen.dice import pools
from sheetgen.dice.budget import CONSTANT_SIZE, STEPS_PER_OUTCOME, DiceError, DistributionSize, afford
from sheetgen.dice.distribution import Distribution, summing_steps, total_of
from sheetgen.dice.meter import count as count_steps

NO_EXPLOSIONS_HERE = '"!" works only in "odds roll" and roll tables. Remove it.'
# A Fudge die's sides 1, 2 and 3 show -1, 0 and +1.
_FUDGE_OFFSET = -2


class Expression(ABC):
    """Dice and numbers, and the arithmetic on them. `str()` gives the notation, without spaces."""

    @property
    @abstractmethod
    def bounds(self) -> tuple[int, int]:
        """The lowest and the highest total, not counting explosions."""

    @property
    @abstractmethod
    def dice_count(self) -> int:
        """How many dice are thrown."""

    @property
    @abstractmethod
    def size(self) -> DistributionSize:
        """The estimated size of the distribution."""

    @property
    @abstractmethod
    def steps(self) -> float:
        """The estimated cost of `roll_out`."""

    @abstractmethod
    def roll_out(self) -> Distribution:
        """The distribution, with no check of the budget."""

    @abstractmethod
    def with_dice_doubled(self) -> "Expression":
        """The same with every die rolled twice and every modifier counted once, as on a 5e critical."""

    @property
    def lowest(self) -> int:
        """The lowest total."""
        return self.bounds[0]

    @property
    def highest(self) -> int:
        """The highest total, not counting explosions."""
        return self.bounds[1]

    @property
    def mean(self) -> Fraction:
        """The exact average. Where a formula gives it, a subclass spares the cost of the distribution."""
        return self.distribution().mean

    @property
    def printed_average(self) -> int:
        """The average as the books print it, rounded down."""
        return floor(self.mean)

    def distribution(self) -> Distribution:
        """The exact distribution of the total, or TooCostlyError before any work."""
        afford(self.steps + self.size.reading_steps)
        count_steps(self.steps)
        return self.roll_out()


@dataclass(frozen=True)
class Number(Expression):
    """A plain number, such as the 3 of 2d6+3."""

    value: int

    @property
    def bounds(self) -> tuple[int, int]:
        """The number, twice."""
        return self.value, self.value

    @property
    def dice_count(self) -> int:
        """No dice."""
        return 0

    @property
    def size(self) -> DistributionSize:
        """One outcome."""
        return CONSTANT_SIZE

    @property
    def steps(self) -> float:
        """No cost."""
        return 0

    def roll_out(self) -> Distribution:
        """The distribution that always gives the number."""
        return Distribution.constant(self.value)

    def with_dice_doubled(self) -> Expression:
        """The same number: a modifier is not doubled."""
        return self

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Dice(Expression):
    """A handful of like dice, such as 2d6, 4d6kh3 or 5d10>=7."""

    count: int
    sides: int
    fudge: bool = False
    """Whether they are Fudge dice (dF), whose three sides show -1, 0 and +1."""
    keep: int | None = None
    """How many of the dice count, or None for all."""
    keep_lowest: bool = False
    """Whether the lowest dice are kept, and not the highest."""
    target: int | None = None
    """If given, the total is the number of dice that show this or more."""
    explodes: bool = False
    """Whether a top face is rolled again and added. Only `explosion` can work such dice out."""

    @property
    def bounds(self) -> tuple[int, int]:
        """The totals when every die falls on its lowest side, and on its highest."""
        kept = self._kept_count
        return kept * self._score(1), kept * self._score(self.sides)

    @property
    def dice_count(self) -> int:
        """All the dice, kept or not."""
        return self.count

    @property
    def mean(self) -> Fraction:
        """The exact average, by formula for dice that are simply added."""
        if self.keep is not None or self.target is not None:
            return super().mean
        mean = Fraction(sum(self.bounds), 2)
        if self.explodes:
            rolls_per_die = Fraction(self.sides, self.sides - 1)
            return mean * rolls_per_die
        return mean

    @property
    def size(self) -> DistributionSize:
        """An outcome for every total between the bounds."""
        lowest, highest = self.bounds
        span = highest - lowest + 1
        return DistributionSize(span, span, self.count * log2(self.sides))

    @property
    def steps(self) -> float:
        """The estimated cost of whichever function of `pools` these dice need."""
        size = self.size
        if self.target is not None:
            return self.count * (STEPS_PER_OUTCOME + size.words**2)
        passes = self.count if self.keep is None else self.keep * self.sides / 2
        return passes * size.span * (STEPS_PER_OUTCOME / 4 + size.words / 4)

    def roll_out(self) -> Distribution:
        """The distribution of the total, or DiceError for dice that explode."""
        if self.explodes:
            raise DiceError(NO_EXPLOSIONS_HERE)
        if self.target is not None:
            return self._successes()
        # `pools` numbers the sides from 1, which Fudge dice do not.
        shift = self.lowest - self._kept_count
        if self.keep is None:
            return pools.add_up(self.count, self.sides) + shift
        highest_kept = pools.highest(self.count, self.keep, self.sides) + shift
        if not self.keep_lowest:
            return highest_kept
        # Keeping the lowest is the mirror image of keeping the highest.
        mirror = sum(self.bounds)
        return highest_kept.map(lambda total: mirror - total)

    def with_dice_doubled(self) -> Expression:
        """Twice as many dice; or, where only some are kept, the same roll made twice."""
        if self.keep is None:
            return replace(self, count=2 * self.count)
        return Sum((self, self))

    def __str__(self) -> str:
        sides = "F" if self.fudge else self.sides
        text = f"{self.count}d{sides}"
        if self.explodes:
            text += "!"
        if self.keep is not None:
            rule = "kl" if self.keep_lowest else "kh"
            text += f"{rule}{self.keep}"
        if self.target is not None:
            text += f">={self.target}"
        return text

    @property
    def _kept_count(self) -> int:
        if self.keep is None:
            return self.count
        return self.keep

    def _score(self, side: int) -> int:
        """What a die that falls on this side, numbered from 1, adds to the total."""
        face = side
        if self.fudge:
            face += _FUDGE_OFFSET
        if self.target is None:
            return face
        return int(face >= self.target)

    def _successes(self) -> Distribution:
        """How many of the kept dice reach the target."""
        good_faces = sum(self._score(side) for side in range(1, self.sides + 1))
        among_all = pools.successes(self.count, good_faces, self.sides)
        kept = self._kept_count
        if self.keep_lowest:
            # The dropped dice are the highest, so successes are the first to go.
            dropped = self.count - kept
            return among_all.map(lambda successes: max(0, successes - dropped))
        return among_all.map(lambda successes: min(successes, kept))


@dataclass(frozen=True)
class Scaled(Expression):
    """An expression times `factor`, then divided by `divisor` and rounded down. A factor of -1 subtracts."""

    inner: Expression
    factor: int = 1
    divisor: int = 1

    @property
    def bounds(self) -> tuple[int, int]:
        """The inner bounds, scaled. A negative factor or divisor swaps them."""
        lowest, highest = sorted(map(self._scale, self.inner.bounds))
        return lowest, highest

    @property
    def dice_count(self) -> int:
        """The dice of the inner expression."""
        return self.inner.dice_count

    @property
    def mean(self) -> Fraction:
        """The exact average, by formula unless a division rounds the totals."""
        if self.divisor == 1:
            return self.inner.mean * self.factor
        return super().mean

    @property
    def size(self) -> DistributionSize:
        """The inner outcomes, spread over the new span or merged into it."""
        inner = self.inner.size
        lowest, highest = self.bounds
        span = highest - lowest + 1
        return DistributionSize(min(inner.outcomes, span), span, inner.bits)

    @property
    def steps(self) -> float:
        """The cost of the inner expression, and of scaling each of its outcomes."""
        return self.inner.steps + 4 * STEPS_PER_OUTCOME * self.inner.size.outcomes

    def roll_out(self) -> Distribution:
        """The inner distribution, with each outcome scaled."""
        return self.inner.roll_out().map(self._scale)

    def with_dice_doubled(self) -> Expression:
        """The same scaling of the doubled dice."""
        return replace(self, inner=self.inner.with_dice_doubled())

    def __str__(self) -> str:
        text = str(self.inner)
        if isinstance(self.inner, Sum | Scaled):
            text = f"({text})"
        if self.factor == -1:
            text = f"-{text}"
        elif self.factor != 1:
            text = f"{text}*{self.factor}"
        if self.divisor != 1:
            text = f"({text}/{self.divisor})"
        return text

    def _scale(self, value: int) -> int:
        return value * self.factor // self.divisor


@dataclass(frozen=True)
class Sum(Expression):
    """Terms that are rolled apart and added, such as 1d8+2d6+3."""

    terms: tuple[Expression, ...]

    @property
    def bounds(self) -> tuple[int, int]:
        """The sums of the terms' bounds."""
        lowest = highest = 0
        for term in self.terms:
            term_lowest, term_highest = term.bounds
            lowest += term_lowest
            highest += term_highest
        return lowest, highest

    @property
    def dice_count(self) -> int:
        """The dice of all the terms."""
        return sum(term.dice_count for term in self.terms)

    @property
    def mean(self) -> Fraction:
        """The sum of the terms' averages."""
        return sum((term.mean for term in self.terms), Fraction(0))

    @property
    def size(self) -> DistributionSize:
        """The terms' sizes together."""
        return sum((term.size for term in self.terms), CONSTANT_SIZE)

    @property
    def steps(self) -> float:
        """The cost of rolling out each term, and of adding them up."""
        rolling_out = sum(term.steps for term in self.terms)
        return rolling_out + summing_steps(term.size for term in self.terms)

    def roll_out(self) -> Distribution:
        """The sum of the terms' distributions."""
        return total_of(term.roll_out() for term in self.terms)

    def with_dice_doubled(self) -> Expression:
        """The sum with the dice of every term doubled."""
        return Sum(tuple(term.with_dice_doubled() for term in self.terms))

    def __str__(self) -> str:
        return "+".join(map(str, self.terms)).replace("+-", "-")
