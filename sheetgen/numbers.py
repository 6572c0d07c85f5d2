"""Rounding, and numbers as they are printed."""

from fractions import Fraction
from math import floor

MINUS = "−"
"""The true minus sign, which is as wide as a plus."""


def nearest(value: Fraction | int) -> int:
    """The nearest integer, with halves rounded up."""
    return floor(value + Fraction(1, 2))


def plain(value: int) -> str:
    """A whole number with a true minus sign: "3", "−3"."""
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    """A whole number that always has its sign: "+3", "+0", "−3"."""
    return f"{value:+d}".replace("-", MINUS)


def decimal(value: Fraction | int, places: int = 1) -> str:
    """A number rounded to so many decimal places: "3.5", "4.0"."""
    return _with_point(nearest(value * 10**places), places)


def _with_point(scaled: int, places: int) -> str:
    """A whole number with a point before its last `places` digits: 35 and 1 give "3.5"."""
    if places == 0:
        return plain(scaled)
    sign = MINUS if scaled < 0 else ""
    whole, part = divmod(abs(scaled), 10**places)
    return f"{sign}{whole}.{part:0{places}d}"


def percent(chance: Fraction | int, places: int = 0, sign: str = "%") -> str:
    """A probability as a percentage. It is 0 or 100 only when exactly that, and otherwise "<1%" or ">99%"."""
    if chance in (0, 1):
        return f"{100 * chance}{sign}"
    steps = 100 * 10**places
    # This is nearest(chance * steps), without the cost of reducing a fraction of thousands of digits.
    rounded = (2 * steps * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if rounded == 0:
        return f"<{_with_point(1, places)}{sign}"
    if rounded == steps:
        return f">{_with_point(steps - 1, places)}{sign}"
    return _with_point(rounded, places) + sign


def ordinal(number: int) -> str:
    """Such as "1st", "12th" or "23rd"."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 card", "12 cards". Give `plural` where adding an "s" will not do."""
    if count == 1:
        return f"1 {noun}"
    plural = plural or f"{noun}s"
    return f"{count:,} {plural}"
