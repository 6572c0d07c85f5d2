"""Foundry's roll formulas, such as "2d6 + @mod", as plain dice and a number."""

import ast
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.importers.record import as_text
from sheetgen.regexes import regex

Lookup = Callable[[str], object]
"""Gives the value of a path such as "abilities.str.mod", or None."""

_LONGEST = 300
_LARGEST = 1_000_000
_REFERENCE = regex(r"@((?:[\w.]|-(?=[a-z]))*\w)")  # "@abilities.str.mod" or "@scale.monk.martial-arts"
_FLAVOR = regex(r"\[[^\[\]]*\]|#.*")  # The "[fire]" and "#Days" of "1d6[fire] #Days"
_LONE_DIE = regex(r"(?<![\w)])d(?=\d)", re.I)  # The "d" of "2 + d6"
_DICE = regex(r"(?<=[\d)])d(?=\d)", re.I)  # The "d" of "2d6" or "floor(5 / 2)d6"
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
COMPARISONS: dict[str, Callable[[Fraction | int, Fraction | int], bool]] = {
    "eq": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}
_ROUNDINGS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
}


class FormulaError(Exception):
    """A formula or a macro cannot be worked out. Its message is the text that was not understood."""


@dataclass(frozen=True)
class DiceSum:
    """A sum of dice and a number."""

    dice: tuple[tuple[int, int], ...] = ()
    """The count and the sides of each term. A negative count is taken away."""
    constant: Fraction = Fraction(0)

    def __add__(self, other: "DiceSum") -> "DiceSum":
        return DiceSum(self.dice + other.dice, self.constant + other.constant)

    def __neg__(self) -> "DiceSum":
        return DiceSum(tuple((-count, sides) for count, sides in self.dice), -self.constant)

    def __str__(self) -> str:
        terms = [f"{count}d{sides}" for count, sides in self.dice]
        if math.floor(self.constant) or not terms:
            terms.append(str(math.floor(self.constant)))
        return " + ".join(terms).replace("+ -", "- ")

    @property
    def average(self) -> int:
        """The mean, rounded down as the books print it."""
        return math.floor(self.constant + sum(Fraction(count * (sides + 1), 2) for count, sides in self.dice))


def read_roll(formula: str, lookup: Lookup) -> DiceSum:
    """Works a formula out as far as its dice. Raises FormulaError."""
    try:
        if len(formula) > _LONGEST:
            raise ValueError
        text = _REFERENCE.sub(lambda found: f"({as_text(lookup(found[1]))})", _FLAVOR.sub("", formula))
        if len(text) > _LONGEST or "**" in text:
            raise ValueError
        # A power binds as tightly as the "d" of dice does, and so stands for it.
        text = _DICE.sub("**", _LONE_DIE.sub("1d", text))
        # Python's parser gives only the tree. Nothing in the formula is run.
        return _evaluate(ast.parse(text.strip() or "0", mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError, OverflowError, RecursionError, MemoryError):
        raise FormulaError(formula) from None


def read_number(formula: str, lookup: Lookup) -> int:
    """The value of a formula with no dice, rounded down. Raises FormulaError."""
    roll = read_roll(formula, lookup)
    if roll.dice:
        raise FormulaError(formula)
    return roll.average


def _evaluate(node: ast.expr) -> DiceSum:
    match node:
        case ast.Constant(value=int() | float() as value) if value <= _LARGEST:
            return DiceSum(constant=Fraction(str(value)))
        case ast.UnaryOp(op=ast.UAdd()):
            return _evaluate(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.BinOp(op=ast.Add()):
            return _evaluate(node.left) + _evaluate(node.right)
        case ast.BinOp(op=ast.Sub()):
            return _evaluate(node.left) + -_evaluate(node.right)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return DiceSum(constant=_OPERATORS[type(node.op)](_plain(node.left), _plain(node.right)))
        case ast.BinOp(op=ast.Pow()):
            return DiceSum(((int(_plain(node.left)), int(_plain(node.right))),))
        case ast.Call(func=ast.Name(id="ternary"), args=[condition, if_true, if_false]):
            return _evaluate(if_true if _plain(condition) else if_false)
        case ast.Call(func=ast.Name(id=name), args=[left, right]) if name in COMPARISONS:
            return DiceSum(constant=Fraction(COMPARISONS[name](_plain(left), _plain(right))))
        case ast.Call(func=ast.Name(id="min" | "max" as name)):
            choose = min if name == "min" else max
            return DiceSum(constant=choose(map(_plain, node.args)))
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in _ROUNDINGS:
            return DiceSum(constant=Fraction(_ROUNDINGS[name](_plain(argument))))
    raise ValueError


def _plain(node: ast.expr) -> Fraction:
    roll = _evaluate(node)
    if roll.dice:
        raise ValueError
    return roll.constant
