"""Heartbreaker's parts of an encounter sheet."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Cell, Grid, Note, Prose, Section, Track
from sheetgen.numbers import percent, plain, signed
from sheetgen.systems.contract import FightParts, FoeParts
from sheetgen.systems.conventions import Cells, creature_badge, group_mark, stat_blocks, tracker_labels
from sheetgen.systems.heartbreaker.analysis.fight import CHIP_COUNTS, FightAnalysis, FoeAnalysis, PartyDanger
from sheetgen.systems.heartbreaker.blocks.matchups import matchup_grids
from sheetgen.systems.heartbreaker.blocks.party import party_blocks
from sheetgen.systems.heartbreaker.blocks.rules_page import death_save_text, extra_dice_text
from sheetgen.systems.heartbreaker.blocks.stat_block import (
    attack_blocks,
    danger_cell,
    hit_boxes,
    vitals,
    wound_boxes,
)
from sheetgen.systems.heartbreaker.model import HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import mean_blows

_HIT_BOXES = 6
_WOUND_BOXES = 5


def fight_parts(analysis: FightAnalysis) -> FightParts:
    """The pieces of the sheet, for the composer to put in order."""
    guide = _how_to_read(analysis.rules)
    if analysis.wants_charts and analysis.danger:
        # It is read with the guide's words on chips and dying, and the `danger` slot comes before them.
        guide.append(_danger_grid(analysis.danger))
    return FightParts(
        foes=tuple(_foe_parts(foe, analysis) for foe in analysis.foes),
        initiative=tuple((name, signed(bonus)) for name, bonus in analysis.turn_order),
        party=_party(analysis.party, analysis.rules),
        guide=tuple(guide),
    )


def _foe_parts(foe: FoeAnalysis, analysis: FightAnalysis) -> FoeParts:
    creature = foe.creature
    rules = analysis.rules
    return FoeParts(
        title=creature.name,
        subtitle=creature.kind,
        badge=creature_badge(creature, group_mark(foe.count)),
        vitals=vitals(creature, rules),
        abilities=attack_blocks(creature, rules) + stat_blocks(creature),
        charts=matchup_grids(foe, rules) if analysis.wants_charts else (),
        trackers=_trackers(tracker_labels(foe.count), rules, attacker_rolls=rules.damage_check),
    )


def _trackers(labels: Sequence[str], rules: HeartbreakerRules, *, attacker_rolls: bool) -> tuple[Block, ...]:
    """A heading, and a row of chip boxes for each label."""
    hits = hit_boxes(_HIT_BOXES, attacker_rolls=attacker_rolls)
    wounds = wound_boxes(_WOUND_BOXES, rules, attacker_rolls=attacker_rolls)
    widened = "threat" if attacker_rolls else "error"
    tracks = [Track(label, hits + wounds) for label in labels]
    return (Section("Chips", f"white: hits, as the {widened} range · shaded: wounds"), *tracks)


def _party(party: Sequence[HeartbreakerPc], rules: HeartbreakerRules) -> tuple[Block, ...]:
    """The characters' defenses, attacks and chips."""
    if not party:
        return ()
    blocks = party_blocks(party, rules)
    blocks += _trackers([pc.name for pc in party], rules, attacker_rolls=False)
    return tuple(blocks)


def _how_to_read(rules: HeartbreakerRules) -> list[Block]:
    return [
        Section("Reading the tables", "bonuses are already counted"),
        Prose(f"Throw a d20. {extra_dice_text(rules)} Find what the dice come to in the row.", "Dice."),
        Prose(_chips_text(rules), "Chips."),
        Prose(death_save_text(rules), "Dying."),
        Note("is within 1, 2 or 3 landed blows, from no chips, with those that the blows add.", "Dying %"),
    ]


def _chips_text(rules: HeartbreakerRules) -> str:
    text = f"A wound is **{plain(-rules.wound_penalty)}** "
    if rules.heroic:
        text += "on Damage Saves and death saves only."
    else:
        text += "on every roll of its owner. A creature's wounds add to the roll to dodge or hit it."
    text += " In a Damage Save, armor is the threat range and each hit widens the error range by 1."
    if rules.damage_check:
        text += (
            " In a Damage Check the target's armor is the error range, its hits widen the threat range, "
            "and its wounds add."
        )
    return text


def _danger_grid(danger: PartyDanger) -> Grid:
    rows: list[Cells] = []
    for character in danger.characters:
        dying = [danger_cell(chance, sign="") for chance in character.dying]
        stabilize = [percent(chance, sign="") for chance in character.stabilize]
        rows.append((character.name, mean_blows(character.blows_until_dying), *dying, *stabilize))
    counts = tuple(map(str, CHIP_COUNTS))
    span = len(counts)
    header = (
        ("", "Blows", Cell("Next blow: dying %", span=span), Cell("Then stabilizes %", span=span)),
        ("", "to dying", *counts, *counts),
    )
    heading = Section("As chips pile up", f"against the hardest blow, DC {danger.dc}")
    note = Note("Across: a character with that many hits and as many wounds.")
    return Grid(heading, header, tuple(rows), notes=(note,))
