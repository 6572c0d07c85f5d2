"""Challenge ratings and levels, and ranges of them. It is quick to import."""

import re
from fractions import Fraction
from functools import lru_cache

from sheetgen.dice.notation import tidy
from sheetgen.problems import quoted
from sheetgen.regexes import regex

# "5", "CR 1/4", "0.25" or "3 (700 XP)"
_RATING = regex(
    r"(?:cr ?)?(?P<number>[0-9]{1,3} ?/ ?[1-9][0-9]?|[0-9]{0,3}[.,][0-9]{1,20}|[0-9]{1,3})"
    r"(?![0-9]|[./][0-9])(?P<note>.*)",
    re.IGNORECASE,
)
_FRACTION_SIGNS = str.maketrans({"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "⅙": " 1/6", "⅛": " 1/8", "⁄": "/"})
_FRACTIONAL_RATINGS = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 4), Fraction(1, 6), Fraction(1, 8))
_ROUNDING_TOLERANCE = Fraction(1, 100)
_LOWEST_RATING, _HIGHEST_RATING = Fraction(-1), Fraction(1000)
# "Creature " or "Level ", before a level
_LEVEL_WORD = regex(r"^(?:creature|level|lvl)\.? ?", re.IGNORECASE)
# "3-7", "-1-2", "-1--1", "10-", "-5" or "3"
_RANGE = regex(r"(?P<low>-1(?=-)|[^-]*)(?P<dash>-?)(?P<high>.*)", re.DOTALL)
# The "+" of "10+", the en dash of "3–7", or the minus of "−1"
_RANGE_MARK = regex(r"\+$|[–−]")


@lru_cache(maxsize=256)
def split_rating(text: str) -> tuple[Fraction | None, str]:
    """A challenge rating's number, and the note after it. With no number, None and the whole text."""
    found = _RATING.fullmatch(tidy(text.translate(_FRACTION_SIGNS)))
    if not found:
        return None, text
    number = found["number"].replace(" ", "").replace(",", ".")
    rating = Fraction(number)
    if "." in number:
        rating = _undo_rounding(rating)
    return rating, found["note"]


def bare_level(text: str) -> str:
    """Such as "-1", for "Creature –1"."""
    return _LEVEL_WORD.sub("", tidy(text))


def rating_number(text: str) -> Fraction | None:
    """The number of a challenge rating or a level, if it has one."""
    return _LOWEST_RATING if text == str(_LOWEST_RATING) else split_rating(text)[0]


def _undo_rounding(rating: Fraction) -> Fraction:
    """The fraction that a decimal stands for: 0.13 is 1/8, and 0.33 is 1/3."""
    for fraction in _FRACTIONAL_RATINGS:
        if abs(fraction - rating) <= _ROUNDING_TOLERANCE:
            return fraction
    return rating


def read_rating_range(text: str) -> tuple[Fraction, Fraction]:
    """The lowest and highest rating of "3", "1/4-2", "10+", "-1-2" or "-5" (up to 5). Else ValueError."""
    found = _RANGE.match(_RANGE_MARK.sub("-", text.replace(" ", "")))
    assert found  # Every part may be empty.
    low, dash, high = found.groups()
    lowest = _bare_rating(low) if low else _LOWEST_RATING
    if high:
        highest = _bare_rating(high)
    elif dash:
        highest = _HIGHEST_RATING
    else:
        highest = lowest
    if lowest is None or highest is None or lowest > highest or not (low or high):
        raise ValueError(f"must be a CR, a level or a range such as 3-7, 1/4-2 or 10+, not {quoted(text)}.")
    return lowest, highest


def _bare_rating(text: str) -> Fraction | None:
    rating, note = split_rating(text)
    return None if note and rating is not None else rating_number(text)
