"""The widths of the columns that all the bands of a sheet share, chosen so that the rows take few lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

from sheetgen.blocks import Cell, RollRow
from sheetgen.render.fight import ruled
from sheetgen.render.fight.ruled import PADDING
from sheetgen.render.fonts import REGULAR, text_width

NEEDS_SCALE = 1.08
"""The size of the numbers under the characters."""

_NARROWEST_NEED = 2.4
_WIDEST_NEED = 6.5
_WIDEST_ROLL = 7
_WIDEST_LABEL = 15
_NARROWEST_EFFECT = 12
_MOST_AIR = 2
_CASE_INDENT = 0.9
_NEED_AIR = 0.5
# Shares of the line: what the characters' columns take for their names' sake, and the most that they take.
_USUAL_NEEDS_SHARE = 0.42
_MOST_NEEDS_SHARE = 0.55
_MOST_ROLL_SHARE = 0.2
_FOLDED_NAME_SHARE = 0.4
# Bold words, and the room that is lost where a line breaks.
_EMPHASIS_ALLOWANCE = 1.03
_WRAP_ALLOWANCE = 1.1
# In lines: what it costs, for each column, that a row does not keep to the columns.
_JOINING_COST = 0.7

NAME, USES, REACH, EFFECT = range(4)


class WordWidths(NamedTuple):
    """A width for each of the columns of words."""

    name: float
    uses: float
    reach: float
    effect: float


class RowShape(NamedTuple):
    """How a row lies in the columns of words."""

    cost: float
    """About how many lines it takes."""
    effect_starts: int
    """The column in which the effect's cell starts. The words of those that it covers go before its own."""
    rooms: WordWidths
    """Of each cell, which also takes the empty ones after it."""


@dataclass(frozen=True)
class BandColumns:
    """A column that is empty in every row has no width."""

    words: WordWidths
    roll: float
    need: float
    characters: int
    """How many are in one table."""

    def shape_of(self, row: RollRow) -> RowShape:
        """The way in which the row takes the fewest lines."""
        return _shape(self.words, _measure(row))


def band_columns(rows: Sequence[RollRow], count: int, name_width: float, line_width: float) -> BandColumns:
    """The columns for the rows, against so many characters whose names are at most that wide."""
    rolls = [line.roll for row in rows for line in row.lines]
    roll = min(_WIDEST_ROLL, _MOST_ROLL_SHARE * line_width, ruled.widest(rolls, REGULAR))
    if roll:
        roll += 2 * PADDING
    measured = [_measure(row) for row in rows]
    numbers = [max(map(_need_width, _all_needs(row)), default=0) for row in rows]
    trials = []
    for need in _need_widths(rows, count, name_width, line_width):
        tables = ceil(count / max(1, int(_MOST_NEEDS_SHARE * line_width / need)))
        characters = ceil(count / tables) if count else 0
        words = _word_columns(rows, measured, line_width - roll - characters * need)
        lines = sum(
            max(_shape(words, widths).cost, len(row.lines) * (1 + (own > need)))
            for row, widths, own in zip(rows, measured, numbers, strict=True)
        )
        trials.append((lines + (tables - 1) * len(rows), BandColumns(words, roll, need, characters)))
    return min(trials, key=lambda trial: trial[0])[1]


def _all_needs(row: RollRow) -> list[Cell]:
    return [need for line in row.lines for need in line.needs]


def _need_width(need: Cell) -> float:
    # Limits such as "≤2 ≤10 ≤25" need a wider gap between columns than the spaces within them.
    gap = 0.6 if " ≤" in need.text else 0
    return gap + NEEDS_SCALE * ruled.width_with_detail(need) + PADDING


def _need_widths(rows: Sequence[RollRow], count: int, name_width: float, line_width: float) -> list[float]:
    """For each character's column: with air, with none, and with any long detail under its number."""
    needs = [need for row in rows for need in _all_needs(row)]
    whole = max(map(_need_width, needs), default=0)
    halves = [_need_width(half) for need in needs for half in (Cell(need.text), Cell("", need.detail))]
    usual = _USUAL_NEEDS_SHARE * line_width / max(1, count)
    least = max(_NARROWEST_NEED, min(name_width + PADDING, usual))
    widths = (max(whole, min(whole + _NEED_AIR, usual)), whole, max(halves, default=0))
    if any(row.further for row in rows):
        # A stacked cell that wrapped would be out of line with its rolls.
        return [max(least, whole + _NEED_AIR / 2)]
    return list(dict.fromkeys(min(_WIDEST_NEED, max(least, width)) for width in widths))


def _word_columns(rows: Sequence[RollRow], measured: Sequence[WordWidths], room: float) -> WordWidths:
    """Each column in turn is given the width that suits it best, twice over."""
    least = [
        max(ruled.widest_word(row.name for row in rows) or 1, *map(_case_width, rows), 0),
        ruled.widest_word((row.uses for row in rows), REGULAR),
        ruled.widest_word((row.reach for row in rows), REGULAR),
    ]
    widths = [width + PADDING if width else 0 for width in least]
    if room - sum(widths) < _NARROWEST_EFFECT:
        return WordWidths(_FOLDED_NAME_SHARE * room, 0, 0, (1 - _FOLDED_NAME_SHARE) * room)

    def cost(trial: Sequence[float]) -> float:
        words = WordWidths(trial[NAME], trial[USES], trial[REACH], room - sum(trial))
        if words.effect < _NARROWEST_EFFECT:
            return inf
        return sum(
            max(_shape(words, own).cost, len(row.lines)) for row, own in zip(rows, measured, strict=True)
        )

    choices = []
    for column, narrowest in enumerate(widths):
        fitting = {ceil(2 * (row[column] + PADDING)) / 2 for row in measured if row[column]}
        choices.append([narrowest, *sorted(width for width in fitting if narrowest < width <= _WIDEST_LABEL)])
    for column in (NAME, REACH, USES) * 2:
        trials = [[*widths[:column], width, *widths[column + 1 :]] for width in choices[column]]
        widths = min(trials, key=cost)

    spare = room - sum(widths) - max((row.effect + PADDING for row in measured), default=0)
    air = min(_MOST_AIR, max(0, spare / 4))
    name, uses, reach = (width + air if width else 0 for width in widths)
    return WordWidths(name, uses, reach, room - name - uses - reach)


def _case_width(row: RollRow) -> float:
    return _CASE_INDENT + text_width(row.case) if row.case else 0


def _measure(row: RollRow) -> WordWidths:
    effect = _EMPHASIS_ALLOWANCE * text_width(row.effect.replace("*", ""), REGULAR)
    name = text_width(row.name) or _case_width(row)
    return WordWidths(name, text_width(row.uses, REGULAR), text_width(row.reach, REGULAR), effect)


def _shape(columns: WordWidths, row: WordWidths) -> RowShape:
    """A row keeps to the columns, unless it is much shorter if its effect starts in an earlier one."""
    if (row.uses and not columns.uses) or (row.reach and not columns.reach):
        return _shape_from(columns, row, USES)
    aligned = _shape_from(columns, row, EFFECT)
    if aligned.cost < 2:
        return aligned
    return min(aligned, _shape_from(columns, row, REACH), _shape_from(columns, row, USES))


def _shape_from(columns: WordWidths, row: WordWidths, effect_starts: int) -> RowShape:
    rooms = [columns.name, 0, 0, sum(columns[effect_starts:])]
    last = NAME
    for column in range(USES, effect_starts):
        if row[column]:
            last = column
        rooms[last] += columns[column]
    lengths = [*row[:EFFECT], sum(width + PADDING for width in row[effect_starts:EFFECT]) + row.effect]
    lines = [
        ceil(_WRAP_ALLOWANCE * length / (room - PADDING))
        for length, room in zip(lengths, rooms, strict=True)
        if length > room - PADDING > 0
    ]
    # Of two shapes with as many lines, the better has fewer cells that wrap.
    cost = max(lines, default=1) + len(lines) / 100 + _JOINING_COST * (EFFECT - effect_starts)
    return RowShape(cost, effect_starts, WordWidths(*rooms))
