"""A check: d20 + bonus against a DC, with threats, errors and four outcomes.

A *threat* is a high face, which adds a second d20. An *error* is a low face, which takes one away.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

Chain = Literal["none", "threats", "both"]
"""Which extra dice are thrown again on a natural 20."""

FACES = 20
MOST_BONUS = 100
MOST_DC = 200
MOST_GAMBLE = 5


class OutcomeChances(NamedTuple):
    """The chance of each outcome of a check, from the worst to the best."""

    critical_failure: Fraction
    failure: Fraction
    success: Fraction
    critical_success: Fraction

    @property
    def any_success(self) -> Fraction:
        """The chance of beating the DC, by any margin."""
        return self.success + self.critical_success


@dataclass(frozen=True)
class Check:
    """One roll against a DC.

    `threat` and `error` are the widths of the two ranges; more than 20 counts as 20. With `less_than_half`,
    a total of exactly half the DC is a plain failure and not a critical one.
    """

    bonus: int
    dc: int
    threat: int = 1
    error: int = 1
    chain: Chain = "none"
    less_than_half: bool = False

    @property
    def highest_totals(self) -> tuple[int, int, int]:
        """The highest total that is a critical failure, a failure and a plain success."""
        if self.less_than_half:
            return (self.dc - 1) // 2, self.dc, 2 * self.dc
        return self.dc // 2, self.dc, 2 * self.dc

    def odds(self) -> OutcomeChances:
        """The exact chance of each outcome."""
        critical_failure, any_failure, up_to_success = map(self._total_at_most, self.highest_totals)
        return OutcomeChances(
            critical_failure=critical_failure,
            failure=any_failure - critical_failure,
            success=up_to_success - any_failure,
            critical_success=1 - up_to_success,
        )

    def with_gamble(self, widening: int) -> "Check":
        """The same check with both ranges wider, as the roller may choose."""
        return replace(self, threat=self.threat + widening, error=self.error + widening)

    def _total_at_most(self, total: int) -> Fraction:
        return _dice_at_most(total - self.bonus, self.threat, self.error, self.chain)


class Gambles(NamedTuple):
    """The least widening that gives each goal its best chance. It is 0 where gambling does not pay."""

    success: int
    critical_success: int


def best_gambles(check: Check, most: int = MOST_GAMBLE) -> Gambles:
    """How far to gamble on a check, when the ranges may be widened by up to `most`."""
    widenings = range(most + 1)
    odds = [check.with_gamble(widening).odds() for widening in widenings]
    return Gambles(
        success=max(widenings, key=lambda widening: odds[widening].any_success),
        critical_success=max(widenings, key=lambda widening: odds[widening].critical_success),
    )


@lru_cache(maxsize=16_384)
def _dice_at_most(most: int, threat: int, error: int, chain: Chain) -> Fraction:
    """The chance that the d20, with any extra dice, comes to `most` or less."""
    # Whole weights out of one power of 20, deep enough for the longest chain that can matter.
    certain: int = FACES ** (abs(most) // FACES + 3)
    weight = 0
    for face in range(1, FACES + 1):
        is_threat = face > FACES - threat
        is_error = face <= error
        if is_threat and not is_error:
            weight += certain - _extra_at_least(most - face + 1, certain, chained=chain != "none")
        elif is_error and not is_threat:
            weight += _extra_at_least(face - most, certain, chained=chain == "both")
        elif face <= most:
            weight += certain
    return Fraction(weight, FACES * certain)


def _extra_at_least(least: int, certain: int, *, chained: bool) -> int:
    """The weight, out of `certain`, of an extra die of `least` or more. A chain needs so many 20s first."""
    twenties, lower_faces = divmod(max(least, 1) - 1, FACES)
    if twenties and not chained:
        return 0
    throws: int = FACES ** (twenties + 1)
    return certain // throws * (FACES - lower_faces)
