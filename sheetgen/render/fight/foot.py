"""The rules at the foot of the front, in columns of about one height."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from sheetgen.blocks import Prose
from sheetgen.render.fonts import REGULAR, text_width

GUTTER = 1.4

_MOST_COLUMNS = 3
_NARROWEST_COLUMN = 15
# The room that is lost where lines break, and the space between two rules, in lines.
_WRAP_ALLOWANCE = 1.07
_SPACE_BETWEEN = 0.25


def foot_columns(rules: Sequence[Prose], line_width: float) -> list[Sequence[Prose]]:
    """The rules of each column. They keep their order, and each is whole."""
    count = max(1, min(_MOST_COLUMNS, len(rules), int(line_width / _NARROWEST_COLUMN)))
    width = column_width(line_width, count)
    heights = [_height(rule, width) for rule in rules]

    @cache
    def best_ends(start: int, columns: int) -> tuple[float, tuple[int, ...]]:
        """For the rules from `start` on: the height of the tallest column, and where each column ends."""
        if columns == 1:
            return sum(heights[start:]), (len(rules),)
        trials = []
        for end in range(len(rules) - columns + 1, start, -1):
            tallest, ends = best_ends(end, columns - 1)
            trials.append((max(tallest, sum(heights[start:end])), (end, *ends)))
        return min(trials, key=lambda trial: trial[0])

    _, ends = best_ends(0, count)
    return [rules[start:end] for start, end in zip((0, *ends), ends, strict=False)]


def column_width(line_width: float, count: int) -> float:
    """Of each of so many columns."""
    return (line_width - (count - 1) * GUTTER) / count


def _height(rule: Prose, width: float) -> float:
    length = text_width(rule.lead) + text_width(" " + rule.text.replace("*", ""), REGULAR)
    return ceil(_WRAP_ALLOWANCE * length / width) + _SPACE_BETWEEN
