"""Each book's scale of difficulty, for one party."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.numbers import nearest
from sheetgen.systems.balance import OFF_THE_TABLE, RatingStep
from sheetgen.systems.d20.xp_tables import BUDGETS_2024, FLOORS_2014, PATHFINDER_XP

_TRIVIAL = "trivial"
_MULTIPLIERS = tuple(map(Fraction, ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5")))
# The numbers of monsters at which the multiplier goes up a step. One monster has the second multiplier.
_CROWDS = (1, 2, 3, 7, 11, 15)
_LARGE_PARTY = 6


@dataclass(frozen=True)
class Scale:
    """The ratings from the easiest up, and the XP that parts each from the next."""

    ratings: tuple[str, ...]
    bounds: tuple[int, ...]
    are_ceilings: bool = False
    """Whether a fight of exactly that XP has the easier rating."""
    multiplier_shift: int | None = None
    """How many steps the party's size moves the multiplier for many monsters. None if there is none."""

    @property
    def steps(self) -> tuple[RatingStep, ...]:
        """The ratings that the book gives a number for."""
        named = self.ratings[:-1] if self.are_ceilings else self.ratings[1:]
        return tuple(map(RatingStep, named, self.bounds))

    def counted_xp(self, xp: int, monsters: int) -> int:
        """The XP that is set against the bounds. To round it down changes no rating, as they are floors."""
        if self.multiplier_shift is None:
            return xp
        place = bisect_right(_CROWDS, max(1, monsters)) + self.multiplier_shift
        return int(xp * _MULTIPLIERS[place])

    def rank(self, xp: int, monsters: int) -> int:
        """The place in `ratings` of so many monsters, worth that much in all."""
        find = bisect_left if self.are_ceilings else bisect_right
        return find(self.bounds, self.counted_xp(xp, monsters))


def scale_2014(levels: Sequence[int]) -> Scale:
    """5e 2014: the highest threshold that the multiplied XP reaches."""
    shift = 0
    if len(levels) < 3:
        shift = 1
    elif len(levels) >= _LARGE_PARTY:
        shift = -1
    bounds = _summed(FLOORS_2014, levels)
    ratings = (_TRIVIAL, "easy", "medium", "hard", "deadly") if bounds else (OFF_THE_TABLE,)
    return Scale(ratings, bounds, multiplier_shift=shift)


def scale_2024(levels: Sequence[int]) -> Scale:
    """5e 2024: the lowest budget that the XP fits in."""
    bounds = _summed(BUDGETS_2024, levels)
    ratings = ("low", "moderate", "high", "above high") if bounds else (OFF_THE_TABLE,)
    return Scale(ratings, bounds, are_ceilings=True)


def pathfinder_scale(levels: Sequence[int]) -> Scale:
    """Pathfinder: the fight's CR against the average party level, from one under it to three over."""
    party_level = nearest(Fraction(sum(levels), len(levels)))
    if len(levels) <= 3:
        party_level -= 1
    elif len(levels) >= _LARGE_PARTY:
        party_level += 1
    # Below CR 1, a step goes down the fractions.
    average = list(PATHFINDER_XP).index(Fraction(1)) + party_level - 1
    bounds = tuple(PATHFINDER_XP.values())[average - 1 : average + 5]
    return Scale((_TRIVIAL, "easy", "average", "challenging", "hard", "epic", OFF_THE_TABLE), bounds)


def pathfinder_cr(xp: int) -> Fraction | None:
    """The highest CR whose XP a fight reaches."""
    return max((rating for rating, least in PATHFINDER_XP.items() if least <= xp), default=None)


def _summed(table: Mapping[int, tuple[int, ...]], levels: Sequence[int]) -> tuple[int, ...]:
    """Each column, added over the party. Nothing if the table lacks one of the levels."""
    if not all(level in table for level in levels):
        return ()
    return tuple(map(sum, zip(*(table[level] for level in levels), strict=True)))
