"""The sums that Foundry keeps as formulas, such as "1d8 + @mod" or "max(1, @abilities.cha.mod)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

_LONGEST = 200
_LARGEST = 9_999
_REFERENCE = re.compile(r"@([a-z][\w.-]*\w)", re.I)  # "@abilities.dex.mod"
_DICE = re.compile(r"(?:^|\+) *([0-9]{0,3})d([1-9][0-9]{0,2}) *(?=[+-]|$)")  # "+ 2d6"
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class Sum:
    """Dice, each as a count and its sides, and a bonus."""

    dice: list[tuple[int, int]]
    bonus: int


def work_out(formula: str, look_up: Callable[[str], str | None]) -> Sum | None:
    """The formula's dice and bonus, or None if any part is not understood. An empty one is 0."""
    if len(formula) > _LONGEST:
        return None
    text = _REFERENCE.sub(lambda found: look_up(found[1]) or "?", formula).strip()
    dice = [(int(count or 1), int(sides)) for count, sides in _DICE.findall(text)]
    rest = _DICE.sub("", text).strip() or "0"
    if len(rest) > _LONGEST or (dice and rest.count("(") and _DICE.search(text.partition("(")[2])):
        return None
    try:
        bonus = math.floor(_evaluate(ast.parse(rest, mode="eval").body))
    except (SyntaxError, ValueError, TypeError, ArithmeticError):
        return None
    return Sum(dice, bonus) if abs(bonus) <= _LARGEST else None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=ast.UAdd()):
            return _evaluate(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_evaluate, node.args))
    raise ValueError
