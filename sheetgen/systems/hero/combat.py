"""Who acts when, what hits, and what a defense stops."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from sheetgen.dice.pools import add_up
from sheetgen.numbers import nearest
from sheetgen.systems.hero.model import Characteristics, Defense, HeroRules, Reduction
from sheetgen.systems.hero.power import Power

TURNS = 3
"""How many turns of a fight are analysed."""

SEGMENTS = range(1, 13)
PHASES = {
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(SEGMENTS[1:]),
    12: tuple(SEGMENTS),
}
"""The segments in which each SPD acts."""

EGO_LEVELS = (0, 10, 20, 30)
"""How far above the target's EGO each level of a mental effect begins."""

BASE_ROLL = 11
"""The highest 3d6 that hits when OCV and DCV are equal."""

LOWEST_ROLL = 3
HIGHEST_ROLL = 18

_3D6 = add_up(3, 6)


def ocv_of(attacker: Characteristics, power: Power, rules: HeroRules) -> int | None:
    """The OCV or OMCV that the power is used at, if it is known."""
    if power.ocv is not None:
        return power.ocv
    if power.attacks_the_mind:
        return mental_combat_value(attacker.omcv, attacker.ego, rules)
    return attacker.ocv


def dcv_of(target: Characteristics, power: Power, rules: HeroRules) -> int | None:
    """The DCV or DMCV that the power must hit, if it is known."""
    if power.attacks_the_mind:
        return mental_combat_value(target.dmcv, target.ego, rules)
    return target.dcv


def mental_combat_value(typed: int | None, ego: int | None, rules: HeroRules) -> int | None:
    """An OMCV or DMCV as typed, or else in 5th edition a third of EGO."""
    if typed is None and rules.edition == 5 and ego is not None:
        return nearest(Fraction(ego, 3))
    return typed


def halved(dcv: int) -> int:
    """The DCV of someone who is stunned, prone or recovering. It rounds in their favor."""
    return ceil(dcv / 2)


def roll_needed(ocv: int, dcv: int, rules: HeroRules) -> int:
    """The highest 3d6 that hits."""
    roll = BASE_ROLL + ocv - dcv
    if rules.automatic_rolls:
        return min(max(roll, LOWEST_ROLL), HIGHEST_ROLL - 1)
    return roll


def hit_chance(ocv: int, dcv: int, rules: HeroRules) -> Fraction:
    """The chance that one attack hits."""
    return 1 - _3D6.at_least(roll_needed(ocv, dcv, rules) + 1)


def attacks_by_turn(attacker: Characteristics, power: Power) -> tuple[int, ...]:
    """How often the power is used in each of the first turns: in every phase, while END and charges last."""
    full_end = attacker.endurance or 0
    is_limited_by_end = attacker.endurance is not None and power.endurance > 0
    end = full_end
    counts: list[int] = []
    for _ in range(TURNS):
        uses = attacker.speed or 1
        if power.charges is not None:
            uses = min(uses, power.charges - sum(counts))
        if is_limited_by_end:
            uses = min(uses, end // power.endurance)
            end = min(full_end, end - uses * power.endurance + (attacker.recovery or 0))
        counts.append(uses)
    return tuple(counts)


@dataclass(frozen=True)
class Guard:
    """What comes off one attack's STUN and BODY, and then the percentage that comes off the rest."""

    stun: int = 0
    body: int = 0
    reduction: int = 0

    def stun_past(self, stun: int) -> int:
        """The STUN that gets through. It is negative where the defense has points to spare."""
        return self._reduced(stun - self.stun)

    def body_past(self, body: int) -> int:
        """The BODY that gets through. It is negative where the defense has points to spare."""
        return self._reduced(body - self.body)

    def least_to_deal(self, stun: int) -> int:
        """The lowest roll that gets this much STUN through."""
        return self.stun + ceil(Fraction(100 * stun - 49, 100 - self.reduction))

    def damage_taken(self, stun: int, body: int) -> tuple[int, int]:
        """The (STUN, BODY) that the target loses to a roll. It loses at least as much STUN as BODY."""
        body_taken = max(0, self.body_past(body))
        return max(body_taken, self.stun_past(stun)), body_taken

    def _reduced(self, amount: int) -> int:
        """What damage reduction leaves, to the nearest point. A half goes in the target's favor."""
        return (amount * (100 - self.reduction) + 49) // 100


def guard_against(power: Power, defense: Defense, reduction: Reduction, rules: HeroRules) -> Guard:
    """What this defense and damage reduction take off each hit of the power."""
    total, resistant, percentage = {
        "physical": (defense.pd or 0, defense.rpd, reduction.physical),
        "energy": (defense.ed or 0, defense.red, reduction.energy),
        "mental": (defense.md, 0, reduction.mental),
        "none": (0, 0, 0),
    }[power.against]
    if power.armor_piercing and not defense.hardened:
        total = ceil(total / 2)
        resistant = ceil(resistant / 2)
    if not power.is_killing:
        return Guard(stun=total, body=total, reduction=percentage)
    if rules.needs_resistant_against_killing_stun and not resistant:
        total = 0
    if not reduction.resistant:
        percentage = 0
    return Guard(stun=total, body=resistant, reduction=percentage)
