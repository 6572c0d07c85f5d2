"""Dice that are read as the digits of one number, as a d66 is: one d6 for the tens, and one for the ones."""

from dataclasses import dataclass

from sheetgen import limits
from sheetgen.dice.expression import Dice, Expression, Scaled, Sum
from sheetgen.dice.notation import parse, tidy
from sheetgen.regexes import regex

# "d66", "1d666" or "d48"
_AS_ONE_DIE = regex(r"1? ?d ?([3468]{2,4})")
# "d6,d6", "1d6 and 1d8", "d6/d6" or "d6d6"
_AS_SEVERAL_DICE = regex(r"1?d[2-9](?: ?(?:[,;:/&|]|and|then)? ?1?d[2-9]){1,3}")
# The "8" of "1d8"
_SIDES = regex(r"(?<=d)[2-9]")


@dataclass(frozen=True)
class DigitDice(Sum):
    """The sum of each die times its place, which prints as "d66"."""

    digits: str

    @property
    def totals(self) -> list[int]:
        """All that they can give, from the lowest: 11 to 16, 21 to 26 and so on."""
        return list(self.distribution().weights)

    def __str__(self) -> str:
        return f"d{self.digits}"


def read_roll(text: str) -> tuple[Expression, ...]:
    """What a table's `roll` may mean, or DiceError. "d66" is two digits, or else a die of 66 sides."""
    spelling = tidy(text).lower()
    if _AS_SEVERAL_DICE.fullmatch(spelling):
        return (_digit_dice("".join(_SIDES.findall(spelling))),)
    found = _AS_ONE_DIE.fullmatch(spelling)
    if not found:
        return (parse(text, exploding=True),)
    if int(found[1]) > limits.SIDES:
        return (_digit_dice(found[1]),)
    return _digit_dice(found[1]), parse(text)


def _digit_dice(digits: str) -> DigitDice:
    terms = []
    for place, sides in enumerate(reversed(digits)):
        terms.append(Scaled(Dice(1, int(sides)), 10**place))
    return DigitDice(tuple(terms), digits)
