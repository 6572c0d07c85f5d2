"""The back of an encounter sheet: what each attack does to each character, on one throw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from sheetgen.blocks import Block, ChartRow, GroupedChart, Note, RowGroup, Section
from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import counted
from sheetgen.systems.cinematic.blocks import face_labels
from sheetgen.systems.conventions import DASH, not_included
from sheetgen.systems.hero.analysis.charts import HitOdds, ego_faces
from sheetgen.systems.hero.analysis.foe import FoeAnalysis, PowerOdds, TargetLadder, TargetTurn
from sheetgen.systems.hero.analysis.matchup import PowerChances
from sheetgen.systems.hero.blocks.charts import SURE_HIT_LABEL, rung_rows, turn_notes
from sheetgen.systems.hero.blocks.wording import dcv_name, roll_text
from sheetgen.systems.hero.combat import BASE_ROLL
from sheetgen.systems.hero.power import Power

# The lines that fit on one side, in its two columns.
_LINES_ON_A_SIDE = 104
_LINES_OVER_A_CHART = 3
# Fewer normal dice than this are as quick to roll as to look up.
_FEWEST_DICE = 3
# These add up to any other number of attackers.
_GANGS = {2: "two", 3: "three"}

_HITS_GUIDE = (
    "Throw 3d6 and a d12 together. If the 3d6 show the number or less, the d12’s column is what gets "
    "past defenses. Bold STUN stuns. Knockback goes by the BODY rolled."
)
_D20_GUIDE = "Where a chart has a d20, throw that in place of the 3d6: it must show the number or more."
_TURN_GUIDE = "Roll 3d6 to hit once for the whole turn. On a hit, read the die’s column, defenses counted."


class _Worth(IntEnum):
    """The order in which charts get room."""

    MAIN_ATTACK = 0
    OTHER_ATTACK = 1
    GANG = 2


@dataclass(frozen=True)
class _Candidate:
    foe_index: int
    worth: _Worth
    chart: GroupedChart

    @property
    def lines(self) -> int:
        rows = sum(len(group.rows) for group in self.chart.groups)
        return _LINES_OVER_A_CHART + rows + len(self.chart.notes)


def overleaf_charts(foes: Sequence[FoeAnalysis]) -> list[list[GroupedChart]]:
    """Each foe's charts. Its main attack always has one, and the others have one while the side has room."""
    candidates = [
        _Candidate(index, worth, chart) for index, foe in enumerate(foes) for worth, chart in _charts_of(foe)
    ]
    room = _LINES_ON_A_SIDE
    kept = set()
    for place, candidate in sorted(enumerate(candidates), key=lambda item: item[1].worth):
        is_always_kept = (
            candidate.worth == _Worth.MAIN_ATTACK or foes[candidate.foe_index].house_rules.has_all_rows
        )
        if is_always_kept or candidate.lines <= room:
            kept.add(place)
            room -= candidate.lines
    charts: list[list[GroupedChart]] = [[] for _ in foes]
    for place in sorted(kept):
        charts[candidates[place].foe_index].append(_with_dashes(candidates[place].chart))
    return charts


def _with_dashes(chart: GroupedChart) -> GroupedChart:
    """A face of 0 prints as a dash, so that what gets through stands out."""
    groups = []
    for group in chart.groups:
        rows = [replace(row, faces=tuple(face or DASH for face in row.faces)) for row in group.rows]
        groups.append(replace(group, rows=tuple(rows)))
    return replace(chart, groups=tuple(groups))


def guide(charts: Sequence[GroupedChart]) -> tuple[Block, ...]:
    """How to read the kinds of chart that are printed."""
    dice = {chart.lead_labels[-1] for chart in charts}
    guides = {"3d6": _HITS_GUIDE, "d20": _D20_GUIDE, "": _TURN_GUIDE}
    text = " ".join(words for die, words in guides.items() if die in dice)
    return (Note(text),) if text else ()


def _charts_of(foe: FoeAnalysis) -> list[tuple[_Worth, GroupedChart]]:
    main = foe.main
    charts = []
    if foe.house_rules.shows("exact"):
        for odds in foe.odds:
            if odds.rolled is not None and (odds.power.is_killing or odds.power.dice.count >= _FEWEST_DICE):
                is_main = main is None or odds.power is main.power
                worth = _Worth.MAIN_ATTACK if is_main else _Worth.OTHER_ATTACK
                charts.append((worth, _hit_chart(odds, odds.rolled)))
    if main is None:
        return charts
    several = []
    if foe.turns:
        several.append((_Worth.MAIN_ATTACK, _turn_chart(foe, main.power, foe.turns)))
    if foe.ladders and main.ocv is not None:
        if foe.house_rules.has_all_rows:
            several.append((_Worth.MAIN_ATTACK, _ladder_chart(main.power, main.ocv, foe.ladders)))
        elif any(rung.attackers > 1 for rung in foe.ladders[0].rungs):
            several.append((_Worth.GANG, _gang_chart(main.power, foe.ladders)))
    states = not_included(
        state.state
        for odds in foe.odds
        if odds.power is main.power
        for each in odds.against
        for state in each.states
    )
    return charts + [(worth, replace(chart, notes=chart.notes + states)) for worth, chart in several]


def _hit_chart(odds: PowerOdds, rolled: HitOdds) -> GroupedChart:
    """One attack on each character, and then as it is rolled, for knockback and for any other target."""
    power = odds.power
    rows_of = _level_rows if power.is_mental_effect else _damage_rows
    groups = []
    for usual in odds.against:
        if rows := [row for target in (usual, *usual.states) for row in rows_of(target)]:
            groups.append(RowGroup(usual.character, tuple(rows)))
    as_rolled = [ChartRow(("total" if power.is_mental_effect else "STUN", ""), rolled.chart.stun)]
    if power.deals_body:
        as_rolled.append(ChartRow(("BODY", ""), rolled.chart.body))
    groups.append(RowGroup("Rolled", tuple(as_rolled)))
    aside = f"{power.dice} {power.type}"
    if power.is_mental_effect:
        aside += ": the level above EGO"
    heading = Section(power.name, aside)
    return GroupedChart(heading, ("", "3d6"), face_labels(FACES), tuple(groups), not_included(power.plus))


def _damage_rows(odds: PowerChances) -> list[ChartRow]:
    if odds.hit is None:
        return []
    chart = odds.hit.chart
    stunning = tuple(face for face, stun in enumerate(chart.stun) if odds.is_stunned_by(stun))
    rows = [ChartRow((odds.state or "STUN", _roll(odds)), chart.stun, strong_faces=stunning)]
    if any(chart.body):
        rows.append(ChartRow(("BODY", ""), chart.body))
    return rows


def _level_rows(odds: PowerChances) -> list[ChartRow]:
    if odds.ego_chances is None:
        return []
    faces = tuple(DASH if level is None else str(level) for level in ego_faces(odds.ego_chances))
    return [ChartRow((odds.state or "EGO +", _roll(odds)), faces)]


def _roll(odds: PowerChances) -> str:
    return DASH if odds.roll is None else roll_text(odds.roll)


def _gang_chart(power: Power, targets: Sequence[TargetLadder]) -> GroupedChart:
    groups = []
    for target in targets:
        rows = []
        for rung in target.rungs:
            if rung.attackers in _GANGS:
                rows += rung_rows(_GANGS[rung.attackers], rung.chart)
        groups.append(RowGroup(target.character, tuple(map(_with_body_named, rows))))
    notes = (Note("For more, add throws. The STUN is of several hits, so it stuns nobody."),)
    heading = Section(power.name, "several on one target")
    return GroupedChart(heading, ("", "d20"), face_labels(FACES), tuple(groups), notes)


def _ladder_chart(power: Power, ocv: int, targets: Sequence[TargetLadder]) -> GroupedChart:
    """Under each character's own DCV, the gangs, the DCVs around it, and a sure hit."""
    dcv = dcv_name(power)
    groups = []
    for target in targets:
        rows = []
        for rung in target.rungs:
            label = f"×{rung.attackers}" if rung.attackers > 1 else f"{dcv} {rung.dcv}"
            rows += rung_rows(label, rung.chart)
        rows += rung_rows(SURE_HIT_LABEL, target.hit.chart)
        groups.append(RowGroup(target.character, tuple(map(_with_body_named, rows))))
    note = f"Other {dcv}s: roll {BASE_ROLL + ocv} − {dcv} or less on 3d6, and read “{SURE_HIT_LABEL}”."
    if any(rung.attackers > 1 for rung in targets[0].rungs):
        note += " ×2 is two attackers on one target. Their sum stuns nobody."
    notes = (Note(note), *not_included(power.plus))
    heading = Section(power.name, "one phase, misses counted")
    return GroupedChart(heading, ("", "d20"), face_labels(FACES), tuple(groups), notes)


def _with_body_named(row: ChartRow) -> ChartRow:
    """A sheet has room for the word that a card shortens to B."""
    return row if row.lead[0] else replace(row, lead=("BODY", ""))


def _turn_chart(foe: FoeAnalysis, power: Power, targets: Sequence[TargetTurn]) -> GroupedChart:
    groups = []
    for target in targets:
        rows = [ChartRow(("STUN",), target.turn.stun_faces)]
        if any(target.turn.body.faces):
            rows.append(ChartRow(("BODY",), target.turn.body.faces))
        groups.append(RowGroup(target.character, tuple(rows)))
    turn = targets[0].turn  # Its phases, END and die are the same against everyone.
    heading = Section(power.name, f"cinematic: {counted(turn.uses, 'phase')} for {turn.end} END")
    notes = (*turn_notes(foe.creature, [turn]), *not_included(power.plus))
    return GroupedChart(heading, ("",), face_labels(turn.stun.die), tuple(groups), notes)
