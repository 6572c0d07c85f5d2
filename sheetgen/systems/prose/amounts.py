"""Numbers and dice, as they are typed in prose."""

from sheetgen.dice.budget import DiceError
from sheetgen.dice.expression import Expression
from sheetgen.dice.notation import parse

_IN_ORDER = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
NUMBER_WORDS = {word: number for number, word in enumerate(_IN_ORDER, 1)}


class UnreadError(ValueError):
    """Text that cannot be turned into numbers. The message is the cause, as a clause."""


def read_amount(text: str) -> Expression:
    """The dice for a text such as "2d6 + 3". Raises UnreadError if they are over a limit."""
    try:
        return parse(text)
    except DiceError as error:
        raise UnreadError(str(error).rstrip(".")) from None
