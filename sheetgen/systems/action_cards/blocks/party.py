"""The table of the characters' defenses, with their weapons."""

from collections.abc import Sequence

from sheetgen.blocks import Block, Facts, Grid, Section
from sheetgen.systems.action_cards.blocks.phrases import armor_label, weapon_words
from sheetgen.systems.action_cards.equipment import Combatant
from sheetgen.systems.action_cards.model import Weapon
from sheetgen.systems.conventions import Cells


def party_blocks(party: Sequence[Combatant]) -> list[Block]:
    """The characters' defenses and weapons."""
    rows = []
    weapons = []
    for pc in party:
        rows.append(_defenses_row(pc))
        if pc.strikes:
            in_brief = [_weapon_in_brief(strike.weapon) for strike in pc.strikes]
            weapons.append((pc.entry.name, "; ".join(in_brief)))
    header = ("", "Armor", "d10", "DR", "Wounds", "Stun at")
    blocks: list[Block] = [Grid(Section("The party"), (header,), tuple(rows))]
    if weapons:
        blocks.append(Facts(tuple(weapons)))
    return blocks


def _defenses_row(pc: Combatant) -> Cells:
    return (
        pc.entry.name,
        armor_label(pc.protection),
        f"{pc.protection.target}+",
        str(pc.protection.dr),
        str(pc.wound_points.total),
        f"{pc.wound_points.stunning_blow}+",
    )


def _weapon_in_brief(weapon: Weapon) -> str:
    if words := weapon_words(weapon):
        return f"{weapon.name} ({words})"
    return weapon.name
