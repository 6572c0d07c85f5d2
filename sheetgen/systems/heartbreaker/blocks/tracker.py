"""The tracker of a Heartbreaker fight: everyone's saves, death save and chips."""

from sheetgen.blocks import CHECK_BOX, Cell, Prose, Track, Tracker, TrackerRow
from sheetgen.numbers import signed
from sheetgen.systems.conventions import DASH, group_title, individual_labels
from sheetgen.systems.heartbreaker.analysis.fight import FightAnalysis
from sheetgen.systems.heartbreaker.blocks.party import attacks_in_brief, bonus_text
from sheetgen.systems.heartbreaker.blocks.stat_block import hit_boxes, wound_boxes
from sheetgen.systems.heartbreaker.model import Fighter, HeartbreakerPc
from sheetgen.systems.heartbreaker.rolls import Defender
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import armor_text, dice_limits

_HIT_BOXES = 6
_WOUND_BOXES = 5


def tracker(analysis: FightAnalysis) -> Tracker:
    """A row for each character, then for each kind of creature."""
    rows = [_row(pc, 1, analysis.rules) for pc in analysis.party]
    rows += [_row(foe.creature, foe.count, foe.rules) for foe in analysis.foes]
    notes = [Prose(f"{attacks_in_brief(pc, analysis.rules)}.", pc.name) for pc in analysis.party if pc.attack]
    has_failures = any(row.status for row in rows)
    return Tracker(
        labels=("Armor", "Fort", "Ref", "Will", "Death save"),
        pool_label="\u2003Hits (white) · wounds (shaded)",
        status_label="Conditions · deaths" if has_failures else "Conditions",
        rows=tuple(rows),
        notes=tuple(notes),
    )


def _row(fighter: Fighter, count: int, rules: HeartbreakerRules) -> TrackerRow:
    is_character = isinstance(fighter, HeartbreakerPc)
    attacker_rolls = rules.damage_check and not is_character
    boxes = hit_boxes(_HIT_BOXES, attacker_rolls=attacker_rolls)
    boxes += wound_boxes(_WOUND_BOXES, rules, attacker_rolls=attacker_rolls)
    saves = [Cell(bonus_text(bonus)) for bonus in (fighter.fortitude, fighter.reflex, fighter.will)]
    defender = Defender.of(fighter, rules)
    death_save = dice_limits(defender.death_save.check) if defender else DASH
    failures = ""
    if is_character and rules.failures_to_die > 1:
        failures = CHECK_BOX * rules.failures_to_die
    return TrackerRow(
        name=group_title(fighter.name, count),
        initiative=signed(fighter.initiative_bonus),
        figures=(Cell(armor_text(fighter.armor), strong=True), *saves, Cell(death_save)),
        pools=tuple(Track(label, boxes) for label in individual_labels(count)),
        status=failures,
        is_character=is_character,
    )
