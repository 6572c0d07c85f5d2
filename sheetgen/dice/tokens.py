"""The numbers, words and signs of dice notation, taken one at a time."""

from sheetgen.dice.budget import DiceError
from sheetgen.regexes import regex

LARGEST_NUMBER = 10**9
# A longer run of digits is refused without being converted, as that is slow and may fail.
_MOST_DIGITS = 20
# Each of "4", "d", "6", "kh", "3", "+" and "10" in "4d6kh3 + 10", with any space before it
_TOKEN = regex(r"( ?)([0-9]+|[kd][hl]|r[or]|min?|max?|[<>=]=|\S)")


class Tokens:
    """The tokens of one tidy text that are not yet read. It is true while any are left."""

    def __init__(self, text: str) -> None:
        # A stack of (space, token): the next one is last.
        self._left: list[tuple[str, str]] = _TOKEN.findall(text.lower().replace("≤", "<="))
        self._left.reverse()

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self, *wanted: str) -> str | None:
        """Takes the next token if it is one of those wanted."""
        if self._next in wanted:
            return self._left.pop()[1]
        return None

    def take_touching(self, *wanted: str) -> str | None:
        """The same, but only if there is no space before it."""
        if self._left and self._left[-1][0]:
            return None
        return self.take(*wanted)

    def number(self) -> int | None:
        """Takes the next token if it is a number."""
        token = self._next
        if not (token.isascii() and token.isdigit()):
            return None
        if len(token) > _MOST_DIGITS or int(token) > LARGEST_NUMBER:
            raise DiceError(f"a number is over the limit of {LARGEST_NUMBER:,}.")
        self._left.pop()
        return int(token)

    def required_number(self, wanted: str) -> int:
        """Takes a number, or raises DiceError to say what was `wanted` here."""
        number = self.number()
        if number is None:
            raise self.unexpected(wanted)
        return number

    def unexpected(self, wanted: str) -> DiceError:
        """The error for a next token that is not what was `wanted`."""
        found = f'found "{self._next}"' if self._left else "they end there"
        return DiceError(f"expected {wanted}, but {found}. Write dice like 2d6+3.")

    @property
    def _next(self) -> str:
        if self._left:
            return self._left[-1][1]
        return ""
