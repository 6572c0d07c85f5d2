"""The tables of a card: the d20 for each attack, the damage of saves, and a turn in one throw."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from sheetgen.blocks import Block, Cell, Chart, ChartRow, Grid, Note, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import MINUS, signed
from sheetgen.systems.conventions import DASH, Cells, capitalized, not_included
from sheetgen.systems.pathfinder_2e.analysis.creature import CreatureAnalysis, Ladder, SaveMeans
from sheetgen.systems.pathfinder_2e.blocks.wording import save_text
from sheetgen.systems.pathfinder_2e.checks import Check, Degree
from sheetgen.systems.pathfinder_2e.combatant import Monster

_FACE_LABELS = tuple(str(face) for face in range(1, FACES + 1))
_HOW_TO_THROW = Note("One throw, unmodified: if the d20 lands, the d12 gives the turn’s damage.")


def roll_tables(analysis: CreatureAnalysis) -> list[Block]:
    """For those who roll each attack and each save."""
    tables: list[Block] = []
    if analysis.saves and analysis.charts != "none":
        tables.append(_saves_grid(analysis.saves))
    if analysis.attack_rolls and analysis.charts != "none":
        header = ("AC", *map(str, analysis.acs))
        rows: list[Cells] = [
            (signed(bonus), *map(_needs, rolls)) for bonus, rolls in analysis.attack_rolls.items()
        ]
        tables.append(Grid(Section("d20 to hit", "and to hit critically"), (header,), tuple(rows)))
    return tables


def turn_charts(analysis: CreatureAnalysis) -> list[Block]:
    """Two and three Strikes in one throw. One Strike is as quickly rolled."""
    ladders = analysis.ladders[1:] if analysis.charts in ("both", "exact") else ()
    if not ladders:
        return []
    *charts, last = map(_ladder_chart, ladders)
    left_out = [name for ladder in ladders for name in ladder.not_included]
    if isinstance(analysis.fighter, Monster):
        left_out += analysis.fighter.not_charted
    return [*charts, replace(last, notes=(*last.notes, _HOW_TO_THROW, *not_included(left_out)))]


def _needs(roll: Check) -> Cell:
    hit, critical = roll.least(Degree.SUCCESS), roll.least(Degree.CRITICAL_SUCCESS)
    return Cell(str(hit or DASH), f"/{critical or DASH}" if hit else "", strong=True)


def _saves_grid(saves: Sequence[SaveMeans]) -> Grid:
    rows = []
    for save in saves:
        roll = save_text(save.effect).replace(" ", "\N{NO-BREAK SPACE}")
        label = f"{capitalized(save.effect.name)}, {roll}"
        rows.append((label, *(str(mean or DASH) for mean in save.means.values())))
    header = ("", "Crit", "Save", "Fail", "Crit fail")
    return Grid(Section("Saves", "mean damage"), (header,), tuple(dict.fromkeys(rows)), text_columns=(0,))


def _ladder_chart(ladder: Ladder) -> Chart:
    rows = []
    for ac, chart in ladder.charts.items():
        lead = (str(ac), f"{chart.hit_on}+" if chart.hit_on else MINUS)
        rows.append(ChartRow(lead, chart.faces or (0,) * FACES))
    orders = {ac: ", ".join(strike.name for strike in row.strikes) for ac, row in ladder.rows.items()}
    (first, _), *later = [(order, next(acs)) for order, acs in groupby(orders, orders.get)]
    changes = " ".join(f"From AC {ac}: {order}." for order, ac in later)
    notes = (Note(changes),) if changes else ()
    return Chart(Section(ladder.name, first or ""), ("AC", "d20"), _FACE_LABELS, tuple(rows), notes=notes)
