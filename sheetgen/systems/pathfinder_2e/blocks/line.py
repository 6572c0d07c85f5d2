"""The odds of some Strikes, as `odds attack` shows them."""

from sheetgen.blocks import Chart, ChartRow, Grid, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import decimal
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.conventions import least_text, not_included
from sheetgen.systems.pathfinder_2e.analysis.line import LineOdds, StrikesOdds
from sheetgen.systems.pathfinder_2e.blocks.wording import bonus_text
from sheetgen.systems.pathfinder_2e.checks import Degree


def rolls_grid(line: LineOdds) -> Grid:
    """The d20 that each Strike needs to hit and to hit critically, at each penalty."""
    header = ("", "", "1st hit", "crit", "2nd hit", "crit", "3rd hit", "crit")
    rows = []
    for strike, checks in line.rolls:
        needed = [
            roll.least(degree) for roll in checks for degree in (Degree.SUCCESS, Degree.CRITICAL_SUCCESS)
        ]
        rows.append((strike.name, bonus_text(strike), *map(least_text, needed)))
    target = line.target
    aside = f"against AC {target.present_ac}"
    if target.present_ac != target.ac:
        aside += f" ({target.ac} without its conditions)"
    return Grid(Section("The d20 needed", aside), (header,), tuple(rows))


def routine_chart(line: LineOdds, odds: StrikesOdds) -> Chart:
    """The one-row exact chart of a routine, with a column for each rider."""
    aside = f"{', '.join(odds.order)}: mean {decimal(odds.mean, 2)}; throw d20 and d12, unmodified"
    lead = (str(line.target.present_ac), *map(least_text, (odds.hit_on, *odds.riders.values())))
    return Chart(
        Section(odds.name, aside),
        ("AC", "d20", *odds.riders),
        face_labels(FACES),
        (ChartRow(lead, odds.faces or (0,) * FACES),),
        notes=not_included(odds.not_included),
    )
