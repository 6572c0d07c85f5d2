"""The odds that a screen has besides those of the rules page, for making up a DC or a blow on the spot."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.systems.context import HouseRules
from sheetgen.systems.heartbreaker.analysis.rules_page import GAMBLE_BONUSES, RulesAnalysis, analyse_rules
from sheetgen.systems.heartbreaker.damage import blows_until_dying
from sheetgen.systems.heartbreaker.rolls import Defender

DEATH_SAVE_HITS = (0, 1, 2, 3, 5, 8)
_DEATH_SAVE_BONUSES = (-2, 0, 2, 4, 6, 8, 10)


@dataclass(frozen=True)
class ScreenAnalysis:
    """The tables by DC have a figure for each of `GAMBLE_BONUSES`."""

    page: RulesAnalysis
    success_by_dc: Mapping[int, tuple[Fraction, ...]]
    blows_by_dc: Mapping[int, tuple[Fraction | None, ...]]
    """The mean number of landed blows until a fresh target with no armor is dying."""
    stabilize_by_bonus: Mapping[int, tuple[Fraction, ...]]
    """At each Fortitude bonus, the chance of ever stabilizing with each of `DEATH_SAVE_HITS`."""


def analyse_screen(house_rules: HouseRules) -> ScreenAnalysis:
    """Works out the odds that the standard screen prints."""
    page = analyse_rules(house_rules)
    rules = page.rules
    success_by_dc = {}
    blows_by_dc = {}
    for dc in rules.dcs:
        success_by_dc[dc] = tuple(rules.check(bonus, dc).odds().any_success for bonus in GAMBLE_BONUSES)
        saves = [Defender(bonus, armor=1, rules=rules).damage_save(dc) for bonus in GAMBLE_BONUSES]
        blows_by_dc[dc] = tuple(map(blows_until_dying, saves))
    stabilize_by_bonus = {}
    for bonus in _DEATH_SAVE_BONUSES:
        defender = Defender(fortitude=bonus, armor=1, rules=rules)
        stabilize_by_bonus[bonus] = tuple(defender.fate(hits).stabilize for hits in DEATH_SAVE_HITS)
    return ScreenAnalysis(page, success_by_dc, blows_by_dc, stabilize_by_bonus)
