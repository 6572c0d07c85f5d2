"""Words and cells that more than one card or sheet prints."""

from fractions import Fraction

from sheetgen.blocks import Cell
from sheetgen.numbers import counted, percent, signed
from sheetgen.systems.action_cards.equipment import Protection, Strike
from sheetgen.systems.action_cards.model import Weapon
from sheetgen.systems.action_cards.pool import Pool
from sheetgen.systems.conventions import DASH

FAMILY = "action-cards"

EXTRA_DICE = "**+1** wide margin, **+1** Strong (not powers), **+2** Moment of Glory or Win Big."
HOW_TO_COUNT = "Count those d10s, then add. DR is already off."
STUNNED = (
    "down, and Stunned (only moves and defends, +2 to attack it) until it spends an action or a drama point."
)


def damage_text(strike: Strike) -> str:
    """What a weapon throws: '4 wounds + 5 dice'."""
    return f"{counted(strike.weapon.base_wounds, 'wound')} + {counted(strike.dice, 'die', 'dice')}"


def weapon_remarks(weapon: Weapon) -> list[str]:
    """Sentences on whatever sets a weapon apart, besides its wounds and dice."""
    remarks = []
    if weapon.ignores_armor:
        remarks.append("Ignores armor.")
    if weapon.target_shift or weapon.against:
        remarks.append(f"Target number {_target_shifts(weapon)}.")
    if weapon.effect:
        remarks.append(weapon.effect)
    return remarks


def weapon_words(weapon: Weapon) -> str:
    """Its remarks and its notes, for wherever it is named with no card of its own."""
    return " ".join([*weapon_remarks(weapon), weapon.notes]).strip()


def _target_shifts(weapon: Weapon) -> str:
    """'−1, a further +2 against Chain'."""
    shifts = []
    further = ""
    if weapon.target_shift:
        shifts.append(signed(weapon.target_shift))
        further = "a further "
    for armor_name, shift in weapon.against.items():
        shifts.append(f"{further}{signed(shift)} against {armor_name}")
    return ", ".join(shifts)


def armor_label(protection: Protection) -> str:
    """The armor's name, or 'None'."""
    return protection.name or "None"


def throw_cell(pool: Pool) -> Cell:
    """What each d10 needs, and what goes on the count of them with DR taken off: '6+ add 3'."""
    change = f"less {-pool.added}" if pool.added < 0 else f"add {pool.added}"
    return Cell(f"{pool.target}+", f" {change}", strong=True)


def chance_cell(chance: Fraction) -> Cell:
    """A percentage without its sign, which the heading gives. No chance at all is a dash."""
    if not chance:
        return Cell(DASH)
    return Cell(percent(chance, sign=""))
