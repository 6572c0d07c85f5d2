"""The tracker of an Action Cards fight: the order of turns, and everyone's armor and wound track."""

from sheetgen.blocks import Cell, Prose, Track, Tracker, TrackerRow
from sheetgen.numbers import ordinal
from sheetgen.systems.action_cards.analysis.fight import FightAnalysis
from sheetgen.systems.action_cards.blocks.phrases import weapon_words
from sheetgen.systems.action_cards.blocks.stat_block import (
    DEFENSE_LABELS,
    defenses,
    name_with_class,
    wound_boxes,
)
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.model import ActionCardsPc
from sheetgen.systems.conventions import group_title, individual_labels


def tracker(analysis: FightAnalysis) -> Tracker:
    """A row for each character, then for each kind of creature."""
    in_order = analysis.turn_order
    fighters = [(pc, 1) for pc in analysis.party] + [(foe.combatant, foe.count) for foe in analysis.foes]
    rows = [_row(combatant, count, in_order.index(combatant) + 1) for combatant, count in fighters]
    notes = [Prose(f"{', '.join(combatant.entry.name for combatant in in_order)}.", "Order")]
    for pc in analysis.party:
        if text := _equipment_text(pc):
            notes.append(Prose(text, pc.entry.name))
    return Tracker(DEFENSE_LABELS, "Wound points left", "Conditions", tuple(rows), tuple(notes))


def _row(combatant: Combatant, count: int, place: int) -> TrackerRow:
    boxes = wound_boxes(combatant.wound_points)
    return TrackerRow(
        name=group_title(combatant.entry.name, count),
        initiative=ordinal(place),
        figures=tuple(Cell(value, strong=True) for _, value in defenses(combatant)),
        pools=tuple(Track(label, boxes) for label in individual_labels(count)),
        is_character=isinstance(combatant.entry, ActionCardsPc),
    )


def _equipment_text(pc: Combatant) -> str:
    """A character's weapons and armor. Their words are here once, and their numbers in every panel."""
    sentences = []
    for strike in pc.strikes:
        sentences += [f"{name_with_class(strike.weapon)} {strike.dice}d10.", weapon_words(strike.weapon)]
    if pc.armor:
        sentences += [f"{name_with_class(pc.armor)}.", pc.armor.notes]
    return " ".join(filter(None, sentences))
