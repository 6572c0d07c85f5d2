"""What cards and sheets print alike: an attack's ranges, a fighter's chips and its danger."""

from fractions import Fraction

from sheetgen.blocks import Box, Cell
from sheetgen.numbers import percent, signed
from sheetgen.systems.heartbreaker.check import FACES
from sheetgen.systems.heartbreaker.model import Attack
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.heartbreaker.wording import unusual_ranges

FAMILY = "heartbreaker"

_CHANCE_PER_SHADE = Fraction(1, 7)
_DARKEST_SHADE = 4


def dodge_ranges(attack: Attack) -> list[str]:
    """The unusual ranges of the roll to dodge an attack, which are the attack's own with sides changed."""
    return unusual_ranges(threat=attack.error, error=attack.threat)


def hit_boxes(count: int, *, attacker_rolls: bool) -> tuple[Box, ...]:
    """Boxes for hits, each showing the range that the hits so far have widened."""
    boxes = []
    for hits in range(1, count + 1):
        if attacker_rolls:
            boxes.append(Box(f"{FACES - hits}+"))
        else:
            boxes.append(Box(f"≤{1 + hits}"))
    return tuple(boxes)


def wound_boxes(count: int, rules: HeartbreakerRules, *, attacker_rolls: bool) -> tuple[Box, ...]:
    """Boxes for wounds, each showing what the wounds so far do to the roll."""
    step = rules.wound_penalty if attacker_rolls else -rules.wound_penalty
    return tuple(Box(signed(wounds * step), "shaded") for wounds in range(1, count + 1))


def danger_cell(chance: Fraction, sign: str = "%") -> Cell:
    """A chance of dying, the darker the likelier."""
    shade = min(_DARKEST_SHADE, chance // _CHANCE_PER_SHADE)
    return Cell(percent(chance, sign=sign), shade=shade)
