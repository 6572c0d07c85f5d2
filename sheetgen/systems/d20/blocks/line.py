"""The odds of one attack line, as `odds attack` shows them."""

from sheetgen.blocks import Chart, Section
from sheetgen.numbers import decimal
from sheetgen.systems.d20.analysis.line import LineOdds, RoundChart
from sheetgen.systems.d20.blocks.ladder import ExactLayout


def line_chart(line: LineOdds, odds: RoundChart) -> Chart:
    """The one-row exact chart of one of the line's routines."""
    layout = ExactLayout.of(odds.routine, [odds])
    heading = Section(odds.name, f"mean {decimal(odds.mean, 2)}; throw d20 and d12, unmodified")
    opening = [f"Against DR: {assumption}." for assumption in odds.assumed]
    return layout.chart(heading, [layout.row(str(line.ac), odds)], layout.notes(opening, line.touch_ac))
