"""The rules at the foot of the front, in columns of about one height."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from sheetgen.blocks import Prose
from sheetgen.render.fonts import REGULAR, text_width

_GUTTER = 1.1
_MOST_COLUMNS = 3
_NARROWEST_COLUMN = 15
# How much narrower or wider than its even share a column may be, to make the heights even.
_LEAST_WIDTH = 0.72
_MOST_WIDTH = 1.4
# The room that is lost where lines break, and the space between two rules, in lines.
_WRAP_ALLOWANCE = 1.07
_SPACE_BETWEEN = 0.25


class FootColumn(NamedTuple):
    """A column's rules, and its width."""

    rules: Sequence[Prose]
    width: float


def foot_columns(rules: Sequence[Prose], line_width: float) -> list[FootColumn]:
    """The rules keep their order, and each is whole. Columns are equally wide unless that costs a line."""
    count = max(1, min(_MOST_COLUMNS, len(rules), int(line_width / _NARROWEST_COLUMN)))
    even_width = (line_width - (count - 1) * _GUTTER) / count
    runs = _runs(rules, count, even_width)
    even = [FootColumn(run, even_width) for run in runs]

    lengths = [sum(map(_length, run)) + 1 for run in runs]
    shares = [min(_MOST_WIDTH, max(_LEAST_WIDTH, count * length / sum(lengths))) for length in lengths]
    uneven = [
        FootColumn(run, even_width * count * share / sum(shares))
        for run, share in zip(runs, shares, strict=True)
    ]
    return min(even, uneven, key=lambda columns: max(_height(*column) for column in columns))


def parted(rules: Sequence[Prose], share: float) -> tuple[Sequence[Prose], Sequence[Prose]]:
    """As many of the rules as make up that share of their text, but at least one; and the rest."""
    lengths = list(accumulate(map(_length, rules)))
    count = max(1, sum(length <= share * lengths[-1] for length in lengths))
    return rules[:count], rules[count:]


def _runs(rules: Sequence[Prose], count: int, width: float) -> list[Sequence[Prose]]:
    """The rules in so many runs, of which the tallest is as short as can be."""
    heights = [_height([rule], width) for rule in rules]

    @cache
    def best_ends(start: int, runs: int) -> tuple[list[float], tuple[int, ...]]:
        """For the rules from `start` on: the runs' heights from the tallest down, and where each run ends."""
        if runs == 1:
            return [sum(heights[start:])], (len(rules),)
        trials = []
        for end in range(len(rules) - runs + 1, start, -1):
            others, ends = best_ends(end, runs - 1)
            trials.append((sorted([sum(heights[start:end]), *others], reverse=True), (end, *ends)))
        return min(trials, key=lambda trial: trial[0])

    _, ends = best_ends(0, count)
    return [rules[start:end] for start, end in zip((0, *ends), ends, strict=False)]


def _length(rule: Prose) -> float:
    return text_width(rule.lead) + text_width(" " + rule.text.replace("*", ""), REGULAR)


def _height(rules: Sequence[Prose], width: float) -> float:
    """In lines."""
    return sum(ceil(_WRAP_ALLOWANCE * _length(rule) / width) + _SPACE_BETWEEN for rule in rules)
