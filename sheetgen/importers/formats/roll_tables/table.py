"""A roll table as it is found, and its dice and totals."""

from dataclasses import dataclass

from sheetgen.dice.budget import DiceError
from sheetgen.regexes import regex
from sheetgen.systems.general.digit_dice import DigitDice, read_roll

DICE = r"(?:[1-9][0-9]?)?[dD](?:[0-9]{1,4}|%)(?: ?[-+] ?(?:[0-9]?[dD])?[0-9]{1,3})?"
"""Such as "d20", "2d6", "d%" or "d12 + d8"."""
TOTALS = r"([0-9]{1,4})(?: ?(?:[-–—−]|to) ?([0-9]{1,4})|(\+| or (?:more|higher))|( or (?:less|lower)))?"
"""Such as "7", "2–4", "96-00", "12+" or "3 or less"."""
_TOTALS = regex(TOTALS)
_MOST_TOTALS = 10_000


@dataclass(frozen=True)
class FoundTable:
    """A table, which takes the lines from `start` up to `end`."""

    roll: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[str, ...]], ...]
    """Each has its totals as typed, and its cells."""
    start: int
    end: int
    title: str = ""


def totals_of(roll: str) -> list[list[int]]:
    """The totals of each thing that the roll may mean, as "d66" means two. Empty if it is no roll."""
    try:
        meanings = read_roll(roll)
    except DiceError:
        return []
    totals = []
    for dice in meanings:
        if isinstance(dice, DigitDice):
            totals.append(list(dice.totals))
        elif dice.highest - dice.lowest < _MOST_TOTALS:
            totals.append(list(range(dice.lowest, dice.highest + 1)))
    return totals


def range_of(key: str, totals: list[int]) -> range:
    """The totals that a row's key names, among those of its dice. "00" and "0" are the highest."""
    found = _TOTALS.fullmatch(key)
    if not found:
        return range(0)
    low, high = (int(number) for number in (found[1], found[2] or found[1]))
    if totals[0] > 0:
        low, high = low or totals[-1], high or totals[-1]
    if found[3]:
        high = max(low, totals[-1])
    if found[4]:
        low = totals[0]
    return range(low, high + 1)
