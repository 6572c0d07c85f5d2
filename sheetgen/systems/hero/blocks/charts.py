"""The rows and notes of charts that cards and encounter sheets share."""

from collections.abc import Sequence

from sheetgen.blocks import ChartRow, Note
from sheetgen.dice.exact_chart import FACES
from sheetgen.systems.cinematic.blocks import method_notes
from sheetgen.systems.conventions import DASH, least_text
from sheetgen.systems.hero.analysis.charts import TurnChart
from sheetgen.systems.hero.damage import JointChart
from sheetgen.systems.hero.model import HeroCreature

SURE_HIT_LABEL = "hit"
"""Names the rung that is read after a hit was rolled on 3d6."""


def turn_notes(creature: HeroCreature, turns: Sequence[TurnChart]) -> list[Note]:
    """Under cinematic charts: whether the creature runs out of END, and what the house's method counts."""
    notes = []
    if any(turn.is_short_of_end for turn in turns):
        notes.append(Note(f"It has only {creature.endurance} END."))
    return [*notes, *method_notes(turns[0].method, turns[0].stun.die)]


def rung_rows(label: str, chart: JointChart) -> list[ChartRow]:
    """One rung of a ladder: its STUN row, and under it a row marked B if any face has BODY."""
    if chart.hit_on is None:
        return [ChartRow((label, DASH), (0,) * FACES)]
    d20 = least_text(chart.hit_on)
    rows = [ChartRow((label, d20), chart.stun)]
    if any(chart.body):
        rows.append(ChartRow(("", "B"), chart.body))
    return rows
