"""The books' XP: what a creature is worth, and what a party can face."""

from fractions import Fraction

_FIFTH_WHOLE_XP = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900),
    *(7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000),
    *(33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000),
)
FIFTH_XP = {Fraction(0): 10, Fraction(1, 8): 25, Fraction(1, 4): 50, Fraction(1, 2): 100} | {
    Fraction(rating): xp for rating, xp in enumerate(_FIFTH_WHOLE_XP, 1)
}
"""By CR. A creature of CR 0 that can do no harm is worth nothing."""

# Enough for the hardest fight of the highest level that a character may have.
_HIGHEST_PATHFINDER_CR = 45


def _pathfinder_xp() -> dict[Fraction, int]:
    xp = {Fraction(1, 8): 50, Fraction(1, 6): 65, Fraction(1, 4): 100, Fraction(1, 3): 135}
    xp |= {Fraction(1, 2): 200, Fraction(1): 400, Fraction(2): 600}
    for rating in range(3, _HIGHEST_PATHFINDER_CR + 1):
        xp[Fraction(rating)] = 2 * xp[Fraction(rating - 2)]
    return xp


PATHFINDER_XP = _pathfinder_xp()
"""By CR, from the lowest up."""

XP_BY_CR = {"5e": FIFTH_XP, "pathfinder": PATHFINDER_XP}
"""By the name of the ruleset."""

FLOORS_2014 = {
    1: (25, 50, 75, 100),
    2: (50, 100, 150, 200),
    3: (75, 150, 225, 400),
    4: (125, 250, 375, 500),
    5: (250, 500, 750, 1100),
    6: (300, 600, 900, 1400),
    7: (350, 750, 1100, 1700),
    8: (450, 900, 1400, 2100),
    9: (550, 1100, 1600, 2400),
    10: (600, 1200, 1900, 2800),
    11: (800, 1600, 2400, 3600),
    12: (1000, 2000, 3000, 4500),
    13: (1100, 2200, 3400, 5100),
    14: (1250, 2500, 3800, 5700),
    15: (1400, 2800, 4300, 6400),
    16: (1600, 3200, 4800, 7200),
    17: (2000, 3900, 5900, 8800),
    18: (2100, 4200, 6300, 9500),
    19: (2400, 4900, 7300, 10900),
    20: (2800, 5700, 8500, 12700),
}
"""By level, one character's share of the least XP of an easy, a medium, a hard and a deadly fight."""

BUDGETS_2024 = {
    1: (50, 75, 100),
    2: (100, 150, 200),
    3: (150, 225, 400),
    4: (250, 375, 500),
    5: (500, 750, 1100),
    6: (600, 1000, 1400),
    7: (750, 1300, 1700),
    8: (1000, 1700, 2100),
    9: (1300, 2000, 2600),
    10: (1600, 2300, 3100),
    11: (1900, 2900, 4100),
    12: (2200, 3700, 4700),
    13: (2600, 4200, 5400),
    14: (2900, 4900, 6200),
    15: (3300, 5400, 7800),
    16: (3800, 6100, 9800),
    17: (4500, 7200, 11700),
    18: (5000, 8700, 14200),
    19: (5500, 10700, 17200),
    20: (6400, 13200, 22000),
}
"""By level, one character's share of the most XP of a fight of low, moderate and high difficulty."""
