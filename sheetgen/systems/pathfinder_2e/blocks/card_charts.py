"""The tables of a card: the d20 for each attack, the damage of saves, and a turn in one throw."""

from dataclasses import replace

from sheetgen.blocks import Block, Chart, ChartRow, Grid, Note, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import signed
from sheetgen.systems.conventions import DASH, capitalized, least_text, not_included
from sheetgen.systems.pathfinder_2e.analysis.creature import CreatureAnalysis, Ladder
from sheetgen.systems.pathfinder_2e.blocks.wording import save_text
from sheetgen.systems.pathfinder_2e.checks import D20, Check, Degree
from sheetgen.systems.pathfinder_2e.combatant import Monster

_FACE_LABELS = tuple(str(face) for face in range(1, FACES + 1))
_HOW_TO_THROW = Note("Throw d20 and d12, unmodified, for the turn.")


def saves_table(analysis: CreatureAnalysis) -> list[Block]:
    """The mean damage of each save's four outcomes."""
    if analysis.charts == "none":
        return []
    rows = []
    for save in analysis.saves:
        roll = save_text(save.effect).replace(" ", "\N{NO-BREAK SPACE}")
        label = f"{capitalized(save.effect.name)}, {roll}"
        rows.append((label, *(str(mean or DASH) for mean in save.means.values())))
    if not rows:
        return []
    header = ("Mean damage", "Crit save", "Save", "Fail", "Crit fail")
    return [Grid(None, (header,), tuple(dict.fromkeys(rows)), text_columns=(0,))]


def attacks_table(analysis: CreatureAnalysis) -> list[Block]:
    """The d20 that each bonus needs against each AC."""
    if not analysis.attack_rolls or analysis.charts == "none":
        return []
    rows = []
    for bonus, rolls in analysis.attack_rolls.items():
        rows.append(ChartRow((signed(bonus),), tuple(map(_needs, rolls))))
    heading = Section("d20 to hit/crit", "one number: crits on a 20")
    return [Chart(heading, ("AC",), tuple(map(str, analysis.acs)), tuple(rows), has_pairs=True)]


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


def _needs(roll: Check) -> str:
    """Such as "7/17". Most hit critically only on a 20, which goes unsaid."""
    hit, critical = roll.least(Degree.SUCCESS), roll.least(Degree.CRITICAL_SUCCESS)
    if hit is None:
        return DASH
    return str(hit) if critical == D20[-1] else f"{hit}/{critical or DASH}"


def _ladder_chart(ladder: Ladder) -> Chart:
    rows = []
    for ac, chart in ladder.charts.items():
        lead = (str(ac), least_text(chart.hit_on))
        rows.append(ChartRow(lead, chart.faces or (0,) * FACES))
    acs_by_order: dict[str, list[str]] = {}
    for ac, routine in ladder.rows.items():
        acs_by_order.setdefault(", ".join(strike.name for strike in routine.strikes), []).append(str(ac))
    usual, *others = sorted(acs_by_order, key=lambda order: -len(acs_by_order[order]))
    exceptions = " ".join(f"At AC {', '.join(acs_by_order[order])}: {order}." for order in others)
    notes = (Note(exceptions),) if others else ()
    return Chart(Section(ladder.name, usual), ("AC", "d20"), _FACE_LABELS, tuple(rows), notes=notes)
