"""The book's XP budget, and the nearest counts that would change a fight's rating."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from sheetgen.numbers import nearest
from sheetgen.problems import listed
from sheetgen.systems.balance import OFF_THE_TABLE, Difficulty, RatingStep, nearest_changes, party_in_words

_REACH = 4
_XP = (10, 15, 20, 30, 40, 60, 80, 120, 160)
"""Of a creature, from four levels under the party to four over."""
_RATINGS = ("trivial", "low", "moderate", "severe", "extreme", "beyond extreme")
_XP_A_CHARACTER = (10, 15, 20, 30, 40)
_USUAL_PARTY, _USUAL_LOW, _LOW_A_CHARACTER = 4, 60, 20

Kind = tuple[str, int, int]
"""A creature's name, its level, and how many of it there are."""


def creature_xp(levels_over: int) -> int:
    """Under the table it is nothing. Over it, XP goes on doubling every two levels."""
    if levels_over > _REACH:
        return 2 * creature_xp(levels_over - 2)
    return _XP[levels_over + _REACH] if levels_over >= -_REACH else 0


def budgets(characters: int) -> tuple[RatingStep, ...]:
    """The most XP of each rating. Where the Remaster's low is not over trivial, it is the legacy book's."""
    trivial, low, *rest = (xp * characters for xp in _XP_A_CHARACTER)
    remastered = _USUAL_LOW + _LOW_A_CHARACTER * (characters - _USUAL_PARTY)
    return tuple(map(RatingStep, _RATINGS, (trivial, remastered if remastered > trivial else low, *rest)))


def rate_fight(kinds: Sequence[Kind], levels: Sequence[int]) -> Difficulty:
    """The lowest budget that the XP fits in. The party's level is its mean, to the nearest whole one."""
    party_level = nearest(Fraction(sum(levels), len(levels)))
    steps = budgets(len(levels))
    xp = sum(creature_xp(level - party_level) * number for _, level, number in kinds)
    too_high = [name for name, level, _ in kinds if level > party_level + _REACH]
    too_low = [name for name, level, _ in kinds if level < party_level - _REACH]

    remarks = []
    if min(levels) < max(levels):
        remarks.append(f"The party counts as level {party_level}, which is its mean.")
    if too_high:
        remarks.append(
            f"The book's table ends {_REACH} levels over the party, and has no XP for {listed(too_high)}. "
            "Here it goes on doubling every two levels."
        )
    if too_low:
        remarks.append(f"No XP is counted for {listed(too_low)}: over {_REACH} levels under the party.")
    party = party_in_words(levels)
    if too_high or not xp:
        return Difficulty(
            OFF_THE_TABLE, xp, party, (), remarks=tuple(remarks), book="Pathfinder 2e", rated_by="level"
        )
    if len(levels) < _USUAL_PARTY - 1:
        remarks.append(
            "For so few characters the Remaster's low budget is not over trivial, so this is the legacy one."
        )

    def rating_with(each: int, added: int) -> str:
        return _RATINGS[sum(xp + each * added > step.xp for step in steps)]

    rating = rating_with(0, 0)
    changes = []
    for name, level, number in kinds:
        each = creature_xp(level - party_level)
        changes += nearest_changes(name, number, each * number == xp, partial(rating_with, each))
    changes.sort(
        key=lambda change: (
            abs(_RATINGS.index(change.rating) - _RATINGS.index(rating)),
            abs(change.count - change.present_count),
        )
    )
    return Difficulty(
        rating,
        xp,
        party,
        steps,
        changes=tuple(changes),
        remarks=tuple(remarks),
        book="Pathfinder 2e",
        rated_by="level",
        are_ceilings=True,
    )
