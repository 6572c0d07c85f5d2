"""The back of an encounter sheet: one-throw charts, and single rolls against frightened characters."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sheetgen.blocks import Cell, ChartRow, Grid, GroupedChart, Note, RowGroup, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.conventions import DASH, Cells, capitalized, group_title, least_text, not_included
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.pathfinder_2e.analysis.fight_charts import FRIGHTENED, RoundRow
from sheetgen.systems.pathfinder_2e.blocks.needs import ATTACK_NAMES, check_cell, strike_cells
from sheetgen.systems.pathfinder_2e.blocks.panel_words import joined
from sheetgen.systems.pathfinder_2e.blocks.wording import damage_text

HOW_TO_THROW = (
    Note(
        "Throw a d20 and a d12, adding nothing. Under the d20 number: no damage. "
        "Otherwise read the d12's column."
    ),
    Note(
        "A row is a turn's attacks at one target, with penalties, criticals and resistances counted. Results "
        "are averages; a dash is 0. Roll singly when each hit matters (Grab, poison, Shield Block, dying)."
    ),
)


def foe_charts(foe: FoeAnalysis) -> Iterator[GroupedChart]:
    """A chart of its usual Strikes, and one of its ranged Strikes if those are better."""
    for number, chart in enumerate(foe.charts):
        rows = [row for row in chart if (row.is_lean or foe.group.house_rules.has_all_rows) and row.routine]
        # A state's rows go under the routine that they are for.
        names = list(dict.fromkeys(row.name for row in rows))
        rows.sort(key=lambda row: names.index(row.name))
        groups: dict[str, list[ChartRow]] = {}
        for row in rows:
            group, case = _labels(row)
            groups.setdefault(group, []).append(_chart_row(case, row))
        if groups:
            yield GroupedChart(
                Section("Ranged", "instead") if number else None,
                ("", "d20"),
                face_labels(FACES),
                tuple(RowGroup(label, tuple(own)) for label, own in groups.items()),
                _notes(rows),
            )


def _labels(row: RoundRow) -> tuple[str, str]:
    """Its group, and its case in that."""
    defender = row.defender
    off_guard = "off-guard" if row.is_off_guard else ""
    if not defender.name:
        return row.name, joined(", ", f"AC {defender.defenses.ac}", off_guard)
    case = joined(", ", defender.state or "", f"fr. {row.frightened}" if row.frightened else "", off_guard)
    if not case:
        return defender.name, row.name
    # It is indented under the plain row, which names the routine.
    return defender.name, f"\u2003{case}"


def _chart_row(case: str, row: RoundRow) -> ChartRow:
    hit_on, faces = (row.chart.hit_on, row.chart.faces) if row.chart else (None, ())
    return ChartRow((case, least_text(hit_on)), tuple(face or DASH for face in faces or (0,) * FACES))


def _notes(rows: Sequence[RoundRow]) -> tuple[Note, ...]:
    """Which Strikes each row makes, and what else they do."""
    orders: dict[str, dict[str, None]] = {}
    left_out: list[str] = []
    for row in rows:
        strikes = row.routine.strikes if row.routine else ()
        runs = groupby(strike.name for strike in strikes)
        order = ", ".join(group_title(name, len(list(run))) for name, run in runs)
        orders.setdefault(row.name, {})[order] = None
        for strike in strikes:
            lasting = damage_text([part for part in strike.damage if part.kind == "persistent"])
            left_out += filter(None, [*strike.riders, lasting, *strike.left_out])
    sentences = [f"{name}: {'; or '.join(each)}." for name, each in orders.items()]
    if any(len(each) > 1 for each in orders.values()):
        sentences.append("Each row has the best for its target.")
    if any(row.frightened for row in rows):
        sentences.append("“fr.” is frightened or sickened.")
    if not any(row.is_off_guard for row in rows):
        sentences.append("Off-guard: read 2 AC lower.")
    return (Note(" ".join(sentences)), *not_included(left_out))


def hindered_grids(analysis: FightAnalysis) -> Iterator[Grid]:
    """Each monster's single rolls against frightened characters, if this fight can cause that."""
    if not analysis.hindrances or not analysis.party:
        return
    header = (("", *(character.entry.name for character in analysis.party)),)
    for foe in analysis.foes:
        for value in FRIGHTENED:
            if rows := _hindered_rows(foe, value):
                aside = f"target {' or '.join(analysis.hindrances)} {value}"
                yield Grid(Section(foe.group.monster.entry.name, aside), header, rows)


def _hindered_rows(foe: FoeAnalysis, value: int) -> tuple[Cells, ...]:
    """Rolls that need the same d20s share their rows."""
    names: dict[tuple[tuple[str | Cell, ...], ...], list[str]] = {}
    party = foe.characters
    for attack in foe.attacks:
        columns = [
            strike_cells(attack.checks(each, False, value), attack.checks(each, True, value))
            for each in party
        ]
        names.setdefault(tuple(zip(ATTACK_NAMES, *columns, strict=True)), []).append(attack.strike.name)
    for maneuver in foe.maneuvers:
        cells = (check_cell(maneuver.check(each, value)) for each in party)
        names.setdefault((("", *cells),), []).append(maneuver.label)
    for save in foe.saves:
        cells = (check_cell(save.check(each, value)) for each in party)
        names.setdefault(((save.effect.save.title(), *cells),), []).append(save.effect.name)
    rows: list[Cells] = []
    for lines, own in names.items():
        title = capitalized(", ".join(dict.fromkeys(own)))
        rows += [(Cell(title, strong=True, span=1 + len(party)),), *lines]
    return tuple(rows)
