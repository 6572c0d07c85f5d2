"""The Pathfinder feats that change what a blow deals. `reading.strike_feats` finds them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from sheetgen.systems.d20.attacks import Attack

POWER_ATTACK = "Power Attack"
VITAL_STRIKES = {"Greater Vital Strike": 4, "Improved Vital Strike": 3, "Vital Strike": 2}
"""How many times each rolls the weapon's dice, the best first."""


class Force(Enum):
    """How a melee attack is made. The value is the damage that Power Attack adds for each −1 to hit."""

    SECONDARY = 1
    USUAL = 2
    MIGHTY = 3
    """Two-handed, or a primary natural attack with one and a half times its Strength."""


@dataclass(frozen=True)
class PowerAttack:
    """What Power Attack goes by, for a monster whose every melee attack is of a known force."""

    base_attack: int
    forces: Mapping[Attack, Force]


@dataclass(frozen=True)
class VitalStrike:
    """The best of its Vital Strike feats, and the mean of the weapon dice of each attack."""

    name: str
    dice_means: Mapping[Attack, Fraction]
