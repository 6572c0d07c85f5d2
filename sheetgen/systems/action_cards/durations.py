"""Lengths of time, as exact hours: read from "1 week 3 days", printed as "10 d"."""

from fractions import Fraction
from math import ceil

from sheetgen.problems import quoted
from sheetgen.regexes import regex

_MINUTE = Fraction(1, 60)
_HOUR = Fraction(1)
_DAY = 24 * _HOUR
_WEEK = 7 * _DAY
_UNITS = {
    "m": _MINUTE,
    "min": _MINUTE,
    "minute": _MINUTE,
    "h": _HOUR,
    "hr": _HOUR,
    "hour": _HOUR,
    "d": _DAY,
    "day": _DAY,
    "w": _WEEK,
    "wk": _WEEK,
    "week": _WEEK,
}
# "1.5 days", "12h", or "1 week," and " 3 days and" in a longer time
_NUMBER_AND_UNIT = regex(r" ?([0-9]{1,6}(?:\.[0-9]{1,6})?) ?([a-z]{1,7}),?(?: and)?")
_LONGEST_TEXT = 80
_MOST_WEEKS = 520


def read_hours(text: str) -> Fraction:
    """The hours in a time such as "1 day 12 hours". Raises ValueError, in words that follow a key's name."""
    hours = _add_up_parts(" ".join(text.lower().split()))
    if hours is None:
        raise ValueError(
            f'must be a time in minutes, hours, days or weeks, such as "1 day 12 hours", not {quoted(text)}.'
        )
    if not _MINUTE <= hours <= _MOST_WEEKS * _WEEK:
        raise ValueError(f"must be from 1 minute to {_MOST_WEEKS} weeks, not {quoted(text)}.")
    return hours


def _add_up_parts(words: str) -> Fraction | None:
    """The hours in the text, or None unless it is all numbers with known units."""
    if not words or len(words) > _LONGEST_TEXT:
        return None
    left_over = _NUMBER_AND_UNIT.sub("", words)
    if left_over:
        return None
    hours = Fraction(0)
    for number, unit_name in _NUMBER_AND_UNIT.findall(words):
        unit = _UNITS.get(unit_name.removesuffix("s"))
        if unit is None:
            return None
        hours += Fraction(number) * unit
    return hours


def duration_text(hours: Fraction) -> str:
    """A time as it is printed: "2 d 12 h". A part of a minute counts as a whole one."""
    whole_hours, minutes = divmod(ceil(hours * 60), 60)
    days, whole_hours = divmod(whole_hours, 24)
    parts = []
    for number, unit in ((days, "d"), (whole_hours, "h"), (minutes, "min")):
        if number:
            parts.append(f"{number} {unit}")
    if not parts:
        return "at once"
    return " ".join(parts)
