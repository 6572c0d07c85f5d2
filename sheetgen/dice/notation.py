"""Reads dice notation, such as 2d6+3 or 4d6kh3, into an expression."""

import unicodedata
from functools import lru_cache

from sheetgen import limits
from sheetgen.dice.budget import DiceError
from sheetgen.dice.explosion import explodes
from sheetgen.dice.expression import Dice, Expression, Number, Scaled, Sum
from sheetgen.dice.modifiers import read_modifiers
from sheetgen.dice.tokens import LARGEST_NUMBER, Tokens
from sheetgen.problems import quoted
from sheetgen.regexes import regex

_LONGEST_TEXT = 10_000
_THREATS = range(2, 21)
_MULTIPLIERS = range(1, 11)
_PERCENTILE_SIDES = 100
_FUDGE_SIDES = 3

_DASHES = "‐‑‒–—−"
_LOOKALIKES = str.maketrans(dict.fromkeys(_DASHES, "-") | {"×": "x", "✕": "x", "≥": ">=", "÷": "/"})
# Unicode's category of invisible marks, such as the soft hyphen and the space of no width.
_INVISIBLE = "Cf"

# The "/x3" of "1d8+6/19-20/x3", or the "/19-20" of "1d8+6/19-20"
_CRITICAL = regex(r"/ ?(?:x ?(?P<multiplier>[0-9]{1,3})|(?P<threat>[0-9]{1,2})(?: ?- ?20))$")
# The "(2d6/2)" of "((2d6/2)+1)"
_INNERMOST_PARENTHESES = regex(r"\([^()]*\)")
# The slash of "2d6/2", but not that of "(2d6/2)"
_SLASH_OUTSIDE_PARENTHESES = regex(r"/(?![^(]*\))")


def tidy(text: str) -> str:
    """The text with the books' dashes, multiplication signs and odd spaces made plain."""
    if not text.isascii():
        visible = "".join(char for char in text if unicodedata.category(char) != _INVISIBLE)
        text = visible.translate(_LOOKALIKES)
    return " ".join(text.split())


@lru_cache(maxsize=2048)
def parse(text: str, *, exploding: bool = False) -> Expression:
    """Reads dice, or raises DiceError. `exploding` allows "!", which `explosion.roll` can work out."""
    try:
        return _Parser(text, exploding).read()
    except DiceError as error:
        raise DiceError(f"cannot use the dice {quoted(text)}: {error}") from None


def parse_or_none(text: str) -> Expression | None:
    """As `parse`, but None for text that is not dice."""
    try:
        return parse(text)
    except DiceError:
        return None


def parse_damage(text: str) -> tuple[Expression, int | None, int | None]:
    """Reads dice with an optional critical, such as 1d8+6/19-20/x3, or raises DiceError.

    Gives the dice, the lowest roll that threatens, and the multiplier. What is not written is None.
    """
    dice, threat, multiplier = _split_off_critical(text)
    if _SLASH_OUTSIDE_PARENTHESES.search(_INNERMOST_PARENTHESES.sub("", dice[:_LONGEST_TEXT])):
        raise DiceError(
            f"cannot use the damage {quoted(text)}: after a slash comes the critical, such as /19-20 or /x3. "
            "To divide, use parentheses: (2d6/2)."
        )
    bad_threat = threat is not None and threat not in _THREATS
    bad_multiplier = multiplier is not None and multiplier not in _MULTIPLIERS
    if bad_threat or bad_multiplier:
        raise DiceError(
            f"cannot use the damage {quoted(text)}: a threat starts at 2 to 20; a multiplier is x1 to x10."
        )
    return parse(dice), threat, multiplier


def _split_off_critical(text: str) -> tuple[str, int | None, int | None]:
    """The text of the dice, and the threat and the multiplier that follow it in either order."""
    dice = tidy(text).lower().replace("/20/x", "/x")
    threat = None
    multiplier = None
    while len(dice) <= _LONGEST_TEXT and (critical := _CRITICAL.search(dice)):
        if critical["multiplier"] and multiplier is None:
            multiplier = int(critical["multiplier"])
        elif critical["threat"] and threat is None:
            threat = int(critical["threat"])
        else:
            break
        dice = dice[: critical.start()].rstrip()
    return dice, threat, multiplier


class _Parser:
    """Reads one text by recursive descent, with a method for each line of this grammar.

    sum     = product { ("+" | "-") product }
    product = factor { ("*" | "x" | "/") factor }
    factor  = ["+" | "-"] ( "(" sum ")" | [number] "d" dice | number )
    dice    = sides modifiers
    sides   = number | "%" | "f"
    """

    def __init__(self, text: str, exploding: bool) -> None:
        if len(text) > _LONGEST_TEXT:
            raise DiceError(f"they are longer than the limit of {_LONGEST_TEXT:,} characters.")
        self._tokens = Tokens(tidy(text))
        self._allows_explosions = exploding

    def read(self) -> Expression:
        """The expression that the whole text makes."""
        expression = self._sum(depth=0)
        if self._tokens:
            raise self._tokens.unexpected("+, -, * or /")
        if expression.dice_count > limits.DICE:
            raise DiceError(f"{expression.dice_count:,} dice are over the limit of {limits.DICE}.")
        return expression

    def _sum(self, depth: int) -> Expression:
        terms = [self._product(depth)]
        while sign := self._tokens.take("+", "-"):
            term = self._product(depth)
            if sign == "-":
                term = _scale(term, factor=-1)
            terms.append(term)
        if len(terms) == 1:
            return terms[0]
        return Sum(tuple(terms))

    def _product(self, depth: int) -> Expression:
        product = self._factor(depth)
        while operator := self._tokens.take("*", "x", "/"):
            factor = self._factor(depth)
            depth += 1  # Each factor wraps all that came before it.
            product = _divide(product, factor) if operator == "/" else _multiply(product, factor)
        return product

    def _factor(self, depth: int) -> Expression:
        if depth > limits.NESTING:
            raise DiceError(f"they are nested deeper than the limit of {limits.NESTING}.")
        sign = self._tokens.take("+", "-")
        if self._tokens.take("("):
            factor = self._sum(depth + 1)
            if not self._tokens.take(")"):
                raise self._tokens.unexpected('")"')
        else:
            factor = self._dice_or_number()
        if sign == "-":
            return _scale(factor, factor=-1)
        return factor

    def _dice_or_number(self) -> Expression:
        if self._tokens.take("d"):
            return self._dice(count=1)
        number = self._tokens.required_number("a number or dice")
        if self._tokens.take("d"):
            return self._dice(count=number)
        return Number(number)

    def _dice(self, count: int) -> Expression:
        """Reads what follows the "d"."""
        sides, fudge = self._sides()
        if count > limits.DICE:
            raise DiceError(f"{count:,} dice are over the limit of {limits.DICE}.")
        if not 1 <= sides <= limits.SIDES:
            raise DiceError(f"a die has from 1 side up to the limit of {limits.SIDES:,} sides.")
        dice = Dice(count, sides, fudge=fudge)
        return read_modifiers(self._tokens, dice, allows_explosions=self._allows_explosions)

    def _sides(self) -> tuple[int, bool]:
        """The number of sides, and whether they are those of a Fudge die."""
        if self._tokens.take("%"):
            return _PERCENTILE_SIDES, False
        if self._tokens.take("f"):
            return _FUDGE_SIDES, True
        return self._tokens.required_number("the number of sides"), False


def _multiply(left: Expression, right: Expression) -> Expression:
    """The product of two expressions, either of which may be the one with dice."""
    if left.dice_count:
        return _scale(left, factor=_plain_number(right))
    return _scale(right, factor=_plain_number(left))


def _divide(dividend: Expression, divisor: Expression) -> Expression:
    number = _plain_number(divisor)
    if number == 0:
        raise DiceError("they divide by zero.")
    return _scale(dividend, divisor=number)


def _plain_number(expression: Expression) -> int:
    """The value of a factor or divisor, or DiceError if it has dice."""
    if expression.dice_count:
        raise DiceError("dice can be multiplied or divided only by a plain number.")
    return expression.lowest


def _scale(inner: Expression, *, factor: int = 1, divisor: int = 1) -> Expression:
    """The expression multiplied and divided, within the limits. With no dice, it is worked out at once."""
    if explodes(inner):
        raise DiceError("exploding dice can only be added, not subtracted, multiplied or divided.")
    scaled = Scaled(inner, factor, divisor)
    if max(map(abs, scaled.bounds)) > LARGEST_NUMBER:
        raise DiceError(f"their total is over the limit of {LARGEST_NUMBER:,}.")
    if inner.dice_count:
        return scaled
    return Number(scaled.lowest)
