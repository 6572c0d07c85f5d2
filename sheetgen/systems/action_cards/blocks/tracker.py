"""The tracker of an Action Cards fight: the order of turns, and everyone's armor and wound track."""

from sheetgen.blocks import Cell, Prose, Track, Tracker, TrackerRow
from sheetgen.numbers import ordinal
from sheetgen.systems.action_cards.analysis.fight import FightAnalysis
from sheetgen.systems.action_cards.blocks.phrases import weapon_words
from sheetgen.systems.action_cards.blocks.stat_block import DEFENSE_LABELS, armor_name, defenses, wound_boxes
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.model import ActionCardsPc
from sheetgen.systems.conventions import group_title, individual_labels, named_prose


def tracker(analysis: FightAnalysis) -> Tracker:
    """A row for each character, then for each kind of creature."""
    in_order = [turn.combatant for turn in analysis.turn_order]
    fighters = [(pc, 1) for pc in analysis.party] + [(foe.combatant, foe.count) for foe in analysis.foes]
    rows = [_row(combatant, count, in_order.index(combatant) + 1) for combatant, count in fighters]
    notes = [_order_note(analysis)]
    for pc in analysis.party:
        notes += _equipment_notes(pc)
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


def _order_note(analysis: FightAnalysis) -> Prose:
    """'Tobit, Deckhand (light); Maren (medium).'"""
    names_by_class: dict[str, list[str]] = {}
    for turn in analysis.turn_order:
        names_by_class.setdefault(turn.weight, []).append(turn.combatant.entry.name)
    classes = [f"{', '.join(names)} ({weight})" for weight, names in names_by_class.items()]
    return Prose(f"{'; '.join(classes)}.", "Order")


def _equipment_notes(pc: Combatant) -> list[Prose]:
    """A character's armor and the words of their weapons, once, as the numbers are in every panel."""
    notes = []
    if pc.armor:
        notes.append(Prose(f"{armor_name(pc.armor)}. {pc.armor.notes}".strip(), pc.entry.name))
    for strike in pc.strikes:
        if words := weapon_words(strike.weapon):
            notes.append(named_prose(f"{pc.entry.name}’s {strike.weapon.name}", words))
    return notes
