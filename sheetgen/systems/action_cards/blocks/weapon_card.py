"""A weapon's card: its odds against every armor."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from sheetgen.blocks import Block, Card, Figures, Grid, Note, Prose, Section
from sheetgen.numbers import counted, decimal, percent
from sheetgen.systems.action_cards.analysis.weapon import StrikeOdds, WeaponAnalysis
from sheetgen.systems.action_cards.blocks.phrases import (
    EXTRA_DICE,
    FAMILY,
    HOW_TO_COUNT,
    armor_label,
    chance_cell,
    damage_text,
    throw_cell,
    weapon_remarks,
)
from sheetgen.systems.conventions import Cells

_HOW_TO_THROW = "Each d10 that meets the armor's number is 1 more wound; then DR comes off."


def weapon_card(analysis: WeaponAnalysis) -> Card:
    """A weapon's card: its damage, the throw against each armor, and then the odds."""
    odds = analysis.odds
    weapon = odds.strike.weapon
    blocks: list[Block] = [Figures((("Three tens is a critical", damage_text(odds.strike)),))]
    remarks = weapon_remarks(weapon)
    if remarks:
        blocks.append(Prose(" ".join(remarks)))
    blocks.append(Prose(EXTRA_DICE, "Extra dice:"))
    if weapon.power or weapon.boosts:
        per_boost = counted(weapon.dice_per_boost, "die", "dice")
        so_far = f"{weapon.boosts} counted; " if weapon.boosts else ""
        blocks.append(Prose(f"{so_far}each is {per_boost}.", "Boosts:"))
    if analysis.wants_charts:
        blocks.append(armor_grid(Section("Wounds", "% chance of at least"), odds))
        blocks.append(_extra_dice_grid(analysis.with_extra_dice))
        blocks.append(_shifted_target_grid(analysis.mean_by_target))
    else:
        blocks.append(Note(_HOW_TO_THROW))
    subtitle = "Power" if weapon.power else ""
    return Card(weapon.name, tuple(blocks), subtitle, (weapon.weight or "").title(), family=FAMILY)


def armor_grid(heading: Section, odds: StrikeOdds) -> Grid:
    """A row for each armor: the throw, and the chance of at least so many wounds through it."""
    rows: list[Cells] = []
    for blow, chances in zip(odds.blows, odds.chart.chances, strict=True):
        rows.append((armor_label(blow.protection), throw_cell(blow.pool), *map(chance_cell, chances)))
    header = ("Armor", "Count", *map(str, odds.chart.amounts))
    return Grid(heading, (header,), tuple(rows), notes=(Note(HOW_TO_COUNT),))


def _extra_dice_grid(columns: Sequence[StrikeOdds]) -> Grid:
    """A column for each number of dice, and a row for each armor."""
    rows = []
    for row, blow in enumerate(columns[0].blows):
        means = [decimal(column.blows[row].damage.mean) for column in columns]
        rows.append((armor_label(blow.protection), *means))
    criticals = [percent(column.critical, 1, sign="") for column in columns]
    rows.append(("Critical %", *criticals))
    dice = [str(column.strike.dice) for column in columns]
    return Grid(Section("With extra dice", "mean wounds"), (("Dice", *dice),), tuple(rows))


def _shifted_target_grid(mean_by_target: Mapping[int, Fraction]) -> Grid:
    header = ["d10"]
    means = ["Mean"]
    for target, mean in mean_by_target.items():
        header.append(f"{target}+")
        means.append(decimal(mean))
    return Grid(Section("Shifted target", "mean wounds before DR"), (tuple(header),), (tuple(means),))
