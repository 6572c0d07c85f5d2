"""The tracker of an encounter sheet, and the chart of phases under it."""

from collections.abc import Sequence
from itertools import groupby

from sheetgen.blocks import Block, Cell, Grid, Prose, Track, Tracker, TrackerRow
from sheetgen.systems.conventions import DASH, Cells
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.analysis.matchup import Combatant
from sheetgen.systems.hero.blocks.party import character_details, figure_text
from sheetgen.systems.hero.blocks.wording import group_name, phase_cells, toughness_facts
from sheetgen.systems.hero.combat import SEGMENTS, mental_combat_value
from sheetgen.systems.hero.model import HeroRules

_POOL_LETTERS = ("S", "B", "E")
_MOST_NAMES_IN_A_ROW = 3


def tracker(fight: FightAnalysis) -> Tracker:
    """A row for each character and kind of creature, with a column for each figure that anyone has."""
    groups: list[tuple[Combatant, int]] = [(character, 1) for character in fight.party]
    groups += [(foe.creature, foe.count) for foe in fight.foes]
    cells = [_cells(fighter, fight.rules) for fighter, _ in groups]
    labels = tuple(label for label in cells[0] if any(row[label].text != DASH for row in cells))
    rows = []
    for index, (fighter, count) in enumerate(groups):
        rows.append(
            TrackerRow(
                name=group_name(fighter.name, count),
                initiative=figure_text(fighter.dexterity),
                figures=tuple(cells[index][label] for label in labels),
                pools=_pools(fighter, count),
                is_character=index < len(fight.party),
                pools_each=len(_POOL_LETTERS),
            )
        )
    notes = []
    for character in fight.party:
        if details := character_details(
            character, toughness_facts(character.defense, character.damage_reduction)
        ):
            notes.append(Prose(f"{details}.", character.name))
    pool_label = "STUN, BODY and END"
    return Tracker(labels, pool_label, "Conditions", tuple(rows), tuple(notes), "DEX", round_label="Turn")


def _cells(fighter: Combatant, rules: HeroRules) -> dict[str, Cell]:
    defense = fighter.defense
    return {
        "SPD": Cell(figure_text(fighter.speed)),
        "OCV": Cell(figure_text(fighter.ocv)),
        "DCV": Cell(figure_text(fighter.dcv), strong=True),
        "PD": _defense_cell(defense.pd, defense.rpd),
        "ED": _defense_cell(defense.ed, defense.red),
        "CON": Cell(figure_text(fighter.constitution), shade=1),
        "DMCV": Cell(figure_text(mental_combat_value(fighter.dmcv, fighter.ego, rules))),
        "EGO": Cell(figure_text(fighter.ego)),
        "MD": Cell(figure_text(defense.md or None)),
        "REC": Cell(figure_text(fighter.recovery)),
    }


def _defense_cell(total: int | None, resistant: int) -> Cell:
    return Cell(figure_text(total), f"/{resistant}r" if resistant else "", shade=1)


def _pools(fighter: Combatant, count: int) -> tuple[Track, ...]:
    """Room for each individual's STUN, BODY and END, after the full figure."""
    pools = (fighter.stun, fighter.body, fighter.endurance)
    labels = [
        letter if full is None else f"{letter} {full}"
        for letter, full in zip(_POOL_LETTERS, pools, strict=True)
    ]
    if count == 1:
        return tuple(Track(label, ()) for label in labels)
    tracks = []
    for number in range(1, count + 1):
        tracks += [Track(label, ()) for label in (f"{number}: {labels[0]}", *labels[1:])]
    return tuple(tracks)


def phase_chart(order: Sequence[Combatant]) -> tuple[Block, ...]:
    """Who acts in which segment, from the first to act down. Neighbors of one SPD share a row."""
    rows: list[Cells] = []
    for speed, fighters in groupby((each for each in order if each.speed), key=lambda each: each.speed or 0):
        names = [fighter.name for fighter in fighters]
        for start in range(0, len(names), _MOST_NAMES_IN_A_ROW):
            rows.append((", ".join(names[start : start + _MOST_NAMES_IN_A_ROW]), *phase_cells(speed)))
    if not rows:
        return ()
    return (Grid(None, (("Segment", *map(str, SEGMENTS)),), tuple(rows)),)
