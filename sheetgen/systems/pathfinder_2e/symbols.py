"""The symbols for what something costs."""

import re

from sheetgen.blocks import ACTION, FREE_ACTION, REACTION
from sheetgen.regexes import regex
from sheetgen.systems.pathfinder_2e.combatant import Cost

_SYMBOLS = {"": "", "1": ACTION, "2": ACTION * 2, "3": ACTION * 3, "reaction": REACTION, "free": FREE_ACTION}
_COSTS = {"one": "1", "single": "1", "two": "2", "three": "3", "free": "free"}
# "[two-actions]", "[Free Action]" or "[reaction]"
_TYPED = regex(r"\[(?:(one|single|two|three|free)[- ]actions?|reaction)\]", re.I | re.A)


def symbol(cost: Cost) -> str:
    """Such as "⬥⬥", or "⬥ to ⬥⬥⬥". Empty for what takes no action."""
    return "\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}".join(_SYMBOLS[end] for end in cost.split("-"))


def with_symbols(text: str) -> str:
    """The text, with a symbol in place of each cost that is typed in square brackets."""
    return _TYPED.sub(lambda found: _SYMBOLS[_COSTS[found[1].lower()]] if found[1] else REACTION, text)


def with_cost(name: str, cost: Cost) -> str:
    """Such as "Bog Breath ⬥⬥", on one line."""
    return f"{name}\N{NO-BREAK SPACE}{symbol(cost)}".strip()
