"""How hard a fight is, in terms that every game shares. A game gives the parts that its rules allow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sheetgen import limits
from sheetgen.problems import Finding

OFF_THE_TABLE = "off the table"
"""The rating of a fight, or of a party, that is past the end of the book's table."""
_SIZES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Tactics = Literal["spread", "focus"]
"""Monsters pick their targets at random, or all turn on the one with the fewest hit points."""
Unit = Literal["round", "turn", "landed blow"]
"""What time is counted in. Hero has turns of twelve segments, and Action Cards has no chance to hit."""


@dataclass(frozen=True)
class RatingStep:
    """One of the ratings that a fight can have, and the XP at which the book puts it for this party."""

    rating: str
    xp: int


@dataclass(frozen=True)
class CountChange:
    """The nearest other count of one kind of monster that gives the fight another rating."""

    creature: str
    count: int
    rating: str
    is_harder: bool
    present_count: int


@dataclass(frozen=True)
class Difficulty:
    """The book's own rating."""

    rating: str
    """In lower case."""
    xp: int
    party: str
    """Whom it is for: "four of level 7"."""
    steps: tuple[RatingStep, ...]
    adjusted_xp: int | None = None
    changes: tuple[CountChange, ...] = ()
    remarks: tuple[str, ...] = ()
    """Sentences on why it may mislead, such as a crowd of weak monsters."""
    book: str = ""
    """Whose rating it is: "5e 2014"."""
    are_ceilings: bool = False
    """Whether a step's XP is the most that its rating allows, and not the least."""
    cr: Fraction | None = None
    """The whole fight's CR, in a game that gives it one."""
    with_old_cr: tuple[str, ...] = ()
    """The creatures that `adjust` has changed, and that are rated as they were before."""
    rated_by: str = "CR"
    """What a creature's XP comes from."""


@dataclass(frozen=True)
class Threat:
    """One monster turns on one character for three rounds. Its chances are exact."""

    creature: str
    character: str
    plan: tuple[str, ...]
    """What it does in each round."""
    drops: tuple[Fraction, ...]
    """The chance that the character is down by the end of each round."""
    left_out: tuple[str, ...] = ()
    """Names of what else of the monster's can hurt. With any, the chances are the least."""
    unit: Unit = "round"
    """What each item of `plan` and `drops` stands for. Any wording of them must use it."""


@dataclass(frozen=True)
class Forecast:
    """An estimate from whole, seeded fights with one kind of tactics. Shares are from 0 to 1."""

    tactics: Tactics
    fights: int
    party_wins: float
    anyone_drops: float
    mean_rounds: float
    drops: tuple[float, ...] = ()
    """For each character, the share of the fights in which it drops."""
    unfinished: float = 0.0
    """The share that was stopped at the cap on rounds. Those are not wins, and count the rounds played."""


@dataclass(frozen=True)
class Forecasts:
    """A forecast for each kind of tactics, or the reason why there is none."""

    each: tuple[Forecast, ...] = ()
    assumed: tuple[str, ...] = ()
    """Short clauses: "nobody moves or heals"."""
    left_out: tuple[str, ...] = ()
    """Short names of what may hurt or disable, and was not played."""
    why_none: str = ""
    """A sentence, which names any key that would give one."""
    unit: Unit = "round"
    """What `mean_rounds` counts."""
    never_chosen: tuple[str, ...] = ()
    """Those of `left_out` that can be counted, but whose owner always has something better."""
    other_rules: tuple[str, ...] = ()
    """Short names of what else would change the numbers and is not played, such as advantage or healing."""

    @property
    def not_counted(self) -> tuple[str, ...]:
        """All that the forecast cannot play, each once. What hurts comes first."""
        names = [name for name in self.left_out if name not in self.never_chosen]
        seen = {name.casefold() for name in names}
        for name in self.other_rules:
            if name.casefold() not in seen:
                seen.add(name.casefold())
                names.append(name)
        return tuple(names)


@dataclass(frozen=True)
class Balance:
    """All that `sheetgen balance` tells of one encounter. The verdict on its sheet is a summary of it."""

    characters: tuple[str, ...]
    difficulty: Difficulty | None = None
    why_no_difficulty: str = ""
    """A sentence, which names any key that would give one."""
    threats: tuple[Threat, ...] = ()
    forecasts: Forecasts = Forecasts()
    findings: tuple[Finding, ...] = ()
    has_several_foes: bool = False
    """Whether a threat, which is one monster's, is only a part of what the party faces."""


def party_in_words(levels: Sequence[int]) -> str:
    """Such as "four of level 7"."""
    size = _SIZES[len(levels) - 1] if len(levels) <= len(_SIZES) else str(len(levels))
    if min(levels) == max(levels):
        return f"{size} of level {levels[0]}"
    return f"{size} of levels {min(levels)}–{max(levels)}"


def nearest_changes(
    creature: str, number: int, is_alone: bool, rating_with: Callable[[int], str]
) -> list[CountChange]:
    """The nearest fewer and the nearest more of one kind that give another rating. Some monster stays.

    `rating_with` rates the fight with so many more of that kind, or fewer.
    """
    present = rating_with(0)
    changes = []
    for counts in (range(number - 1, int(is_alone) - 1, -1), range(number + 1, limits.GROUP + 1)):
        for count in counts:
            if (rating := rating_with(count - number)) != present:
                changes.append(CountChange(creature, count, rating, count > number, number))
                break
    return changes
