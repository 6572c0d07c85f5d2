"""Exact distributions of whole numbers, on integer weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm

from sheetgen.dice.budget import CONSTANT_SIZE, STEPS_PER_OUTCOME, DistributionSize
from sheetgen.dice.meter import count, foresee, spend

# What making a distribution costs, however small it is.
_STEPS_A_CALL = 500


class Distribution:
    """An immutable map from outcome to weight. An outcome's probability is its weight over `total`.

    `weights` runs from the `lowest` outcome to the `highest`, and leaves out those of no weight.
    """

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights: Mapping[int, int] = {
            value: weights[value] for value in sorted(weights) if weights[value]
        }
        self.total = sum(self.weights.values())
        self.lowest = next(iter(self.weights))
        self.highest = max(self.weights)

    @classmethod
    def constant(cls, value: int) -> "Distribution":
        """The distribution that always gives `value`."""
        return cls({value: 1})

    @classmethod
    def mixture(cls, cases: Iterable[tuple[int | Fraction, "Distribution"]]) -> "Distribution":
        """One of several distributions, chosen by relative weight, such as a miss, a hit or a critical."""
        # A share is what one unit of a case's own weights counts for in the mixture.
        shares = [(Fraction(weight, case.total), case) for weight, case in cases if weight]
        common_denominator = lcm(*(share.denominator for share, _ in shares))
        count(sum(case._passing_steps for _, case in shares))
        weights: dict[int, int] = defaultdict(int)
        for share, case in shares:
            scale = share.numerator * (common_denominator // share.denominator)
            for value, weight in case.weights.items():
                weights[value] += weight * scale
        return cls(weights)

    @cached_property
    def size(self) -> DistributionSize:
        """How big this is, for estimates of cost."""
        return DistributionSize(len(self.weights), self.highest - self.lowest + 1, self.total.bit_length())

    @cached_property
    def mean(self) -> Fraction:
        """The exact average."""
        return Fraction(sum(value * weight for value, weight in self.weights.items()), self.total)

    def outcomes(self) -> dict[int, Fraction]:
        """The probability of each outcome, from the lowest up."""
        return {value: Fraction(weight, self.total) for value, weight in self.weights.items()}

    def chance(self, test: Callable[[int], bool]) -> Fraction:
        """The probability of an outcome that passes the test."""
        return Fraction(sum(weight for value, weight in self.weights.items() if test(value)), self.total)

    def at_least(self, least: int) -> Fraction:
        """The probability of `least` or more."""
        return self.chance(lambda value: value >= least)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        """The distribution of `change(outcome)`, such as half the damage."""
        count(self._passing_steps)
        weights: dict[int, int] = defaultdict(int)
        for value, weight in self.weights.items():
            weights[change(value)] += weight
        return Distribution(weights)

    def times(self, copies: int) -> "Distribution":
        """The sum of so many independent copies."""
        return total_of([self] * copies)

    def __add__(self, other: "Distribution | int") -> "Distribution":
        """The sum with a number or an independent distribution, or TooCostlyError before any work."""
        if isinstance(other, int):
            count(self._passing_steps)
            return Distribution({value + other: weight for value, weight in self.weights.items()})
        pairwise_steps = self.size.pairwise_steps(other.size)
        packed_steps = self.size.packed_steps(other.size)
        spend(min(pairwise_steps, packed_steps))
        count(self._passing_steps + other._passing_steps)
        if pairwise_steps < packed_steps:
            return self._add_pairwise(other)
        return self._add_packed(other)

    def __eq__(self, other: object) -> bool:
        """Whether the probabilities are the same, on whatever scale of weights."""
        return isinstance(other, Distribution) and self.outcomes() == other.outcomes()

    def __hash__(self) -> int:
        return hash((self.lowest, self.highest, self.mean))

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"

    @property
    def _passing_steps(self) -> int:
        """The cost of making another distribution in one pass over this one."""
        return _STEPS_A_CALL + 2 * STEPS_PER_OUTCOME * len(self.weights)

    def _add_pairwise(self, other: "Distribution") -> "Distribution":
        """Adds every outcome to every other, which is the quicker way when they are few or far apart."""
        weights: dict[int, int] = defaultdict(int)
        for value, weight in self.weights.items():
            for other_value, other_weight in other.weights.items():
                weights[value + other_value] += weight * other_weight
        return Distribution(weights)

    def _add_packed(self, other: "Distribution") -> "Distribution":
        """Adds by one multiplication of long integers (Kronecker substitution).

        Each distribution is written as a number whose digits are its weights. A digit is so wide that
        nothing carries, so the digits of the product are the weights of the sum.
        """
        digit_bytes = (self.total * other.total).bit_length() // 8 + 1
        span = (self.size + other.size).span
        product = self._pack(digit_bytes) * other._pack(digit_bytes)
        digits = product.to_bytes(span * digit_bytes, "little")
        weights = {}
        value = self.lowest + other.lowest
        for start in range(0, len(digits), digit_bytes):
            weights[value] = int.from_bytes(digits[start : start + digit_bytes], "little")
            value += 1
        return Distribution(weights)

    def _pack(self, digit_bytes: int) -> int:
        """The number whose digits are the weights, with the lowest outcome's in the lowest place."""
        values = range(self.lowest, self.highest + 1)
        digits = [self.weights.get(value, 0).to_bytes(digit_bytes, "little") for value in values]
        return int.from_bytes(b"".join(digits), "little")


def summing_steps(sizes: Iterable[DistributionSize]) -> float:
    """The estimated cost of `total_of` on distributions of these sizes."""
    steps = 0.0
    size_so_far = CONSTANT_SIZE
    for size in sizes:
        steps += size_so_far.adding_steps(size)
        size_so_far += size
    return steps


def total_of(parts: Iterable[Distribution]) -> Distribution:
    """The sum of independent distributions, or TooCostlyError before any work."""
    parts = list(parts)
    if not parts:
        return Distribution.constant(0)
    foresee(summing_steps(part.size for part in parts))
    total = parts[0]
    for part in parts[1:]:
        total += part
    return total
