"""A creature's card: what play needs first, then the odds of its main weapon."""

from collections.abc import Sequence
from math import ceil

from sheetgen.blocks import Block, Card, Figures, Grid, Note, Prose, Section, Track
from sheetgen.numbers import percent
from sheetgen.systems.action_cards.analysis.creature import CreatureAnalysis
from sheetgen.systems.action_cards.analysis.weapon import StrikeOdds
from sheetgen.systems.action_cards.blocks.phrases import (
    FAMILY,
    HOW_TO_COUNT,
    armor_label,
    chance_cell,
    damage_text,
    throw_cell,
    weapon_words,
)
from sheetgen.systems.action_cards.blocks.stat_block import defenses, details, wound_boxes
from sheetgen.systems.action_cards.equipment import Strike
from sheetgen.systems.action_cards.wound_points import WoundPoints
from sheetgen.systems.conventions import Cells, creature_card, named_prose

_BOXES_ACROSS = 11
# With more weapons and armors, the odds would cost a second card.
_MOST_THROWS_WITH_ODDS = 30
_TRACK_KEY = Note(
    "Shaded: −1 to all actions. At 0: a Physical test, or out. "
    "A stunning blow: a Physical pull, or down and Stunned."
)


def card(analysis: CreatureAnalysis) -> Card:
    """A creature's card: its weapons, its words, its wound track, and the throws against every armor."""
    creature = analysis.creature
    combatant = analysis.combatant
    points = combatant.wound_points
    blocks: list[Block] = [Figures((("Wounds", str(points.total)), *defenses(combatant)))]
    blocks += map(_strike_prose, combatant.strikes)
    facts = []
    if creature.mook:
        facts.append(("Mook", "no defense pull; acts last in its class"))
    if points.cost:
        facts.append(("Extra wounds cost", f"{points.cost} points"))
    blocks += details(creature, combatant, *facts)
    blocks += [*_wound_tracks(points), _TRACK_KEY]
    if analysis.wants_charts and analysis.strikes:
        blocks.append(_throws_grid(analysis.strikes))
        if sum(len(odds.blows) for odds in analysis.strikes) <= _MOST_THROWS_WITH_ODDS:
            blocks.append(_odds_grid(analysis.strikes[0]))
    return creature_card(creature, FAMILY, blocks, "Mook" if creature.mook else "")


def _strike_prose(strike: Strike) -> Prose:
    weapon = strike.weapon
    damage = f"**{damage_text(strike)}**"
    if weapon.weight:
        damage += f", {weapon.weight}"
    return named_prose(weapon.name, f"{damage}.", weapon_words(weapon))


def _wound_tracks(points: WoundPoints) -> list[Track]:
    """The wound track, in rows of even length that fit across a card."""
    boxes = wound_boxes(points)
    row_count = ceil(len(boxes) / _BOXES_ACROSS)
    across = ceil(len(boxes) / row_count)
    return [Track("", boxes[first : first + across]) for first in range(0, len(boxes), across)]


def _throws_grid(strikes: Sequence[StrikeOdds]) -> Grid:
    """A row for each armor, and a column for each weapon."""
    rows: list[Cells] = []
    for blows in zip(*(odds.blows for odds in strikes), strict=True):
        rows.append((armor_label(blows[0].protection), *(throw_cell(blow.pool) for blow in blows)))
    header = ("Against", *(odds.strike.weapon.name for odds in strikes))
    return Grid(None, (header,), tuple(rows), notes=(Note(HOW_TO_COUNT),))


def _odds_grid(odds: StrikeOdds) -> Grid:
    rows: list[Cells] = []
    for blow, chances in zip(odds.blows, odds.chart.chances, strict=True):
        rows.append((armor_label(blow.protection), *map(chance_cell, chances)))
    heading = Section(odds.strike.weapon.name, f"% of at least; critical {percent(odds.critical, 1)}")
    return Grid(heading, (("Wounds", *map(str, odds.chart.amounts)),), tuple(rows))
