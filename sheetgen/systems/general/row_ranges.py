"""The totals that a roll table's row stands for, such as "2-4", "12+" or "1, 3"."""

from dataclasses import dataclass

from sheetgen.dice.notation import tidy
from sheetgen.numbers import plain
from sheetgen.regexes import regex

_NUMBER = r"(-?[0-9]{1,9})"  # "12", "-1"
_BETWEEN = regex(rf"{_NUMBER}(?: ?(?:-|to|\.\.) ?{_NUMBER})?")  # "7", "2-4", "10 to 11"
_OR_MORE = regex(rf"{_NUMBER} ?(?:\+|or more|or higher)|>= ?{_NUMBER}")  # "12+", ">= 12"
_OR_LESS = regex(rf"{_NUMBER} ?(?:-|or less|or lower)|(?:<=|≤) ?{_NUMBER}")  # "3 or less", "≤3"


@dataclass(frozen=True)
class RowRange:
    """The totals from `low` to `high`, both included. None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def __str__(self) -> str:
        if self.low is None:
            return f"≤{plain(self.high or 0)}"
        if self.high is None:
            return f"{plain(self.low)}+"
        if self.low == self.high:
            return plain(self.low)
        if self.low < 0:
            # A dash would be hard to tell from the minus signs.
            return f"{plain(self.low)} to {plain(self.high)}"
        return f"{plain(self.low)}–{plain(self.high)}"


def read_row_ranges(key: str, zero: int | None = None) -> tuple[RowRange, ...]:
    """The totals that a row's key names, or nothing if any part of it cannot be read.

    `zero` is the total that "0" and "00" stand for, where it is not the usual one.
    """
    row_ranges: list[RowRange] = []
    for part in tidy(key).lower().split(","):
        more = _read_span(part.strip(), zero)
        if not more:
            return ()
        row_ranges += more
    return tuple(row_ranges)


def _read_span(text: str, zero: int | None) -> list[RowRange]:
    if found := _BETWEEN.fullmatch(text):
        low = _read_total(found[1], zero)
        high = _read_total(found[2] or found[1], zero)
        if low <= high:
            return [RowRange(low, high)]
        if zero and int(found[1]) == 0 and high > 0:
            # "0-4" on a d10 is the face marked 0, and then 1 to 4.
            return [RowRange(1, high), RowRange(zero, zero)]
    elif found := _OR_MORE.fullmatch(text):
        return [RowRange(_read_total(found[1] or found[2], zero), None)]
    elif found := _OR_LESS.fullmatch(text):
        return [RowRange(None, _read_total(found[1] or found[2], None))]
    return []


def _read_total(digits: str, zero: int | None) -> int:
    if zero is not None and int(digits) == 0:
        return zero
    # Percentile tables print 100 as 00.
    if digits == "00":
        return 100
    if digits == "000":
        return 1000
    return int(digits)
