"""The odds that a screen has besides those of the rules page, for making up a weapon or armor on the spot."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.systems.action_cards.analysis.rules_page import RulesAnalysis, analyse_rules
from sheetgen.systems.action_cards.pool import CRITICAL_TENS, Pool, critical_chance
from sheetgen.systems.context import HouseRules

TARGETS = range(4, 10)
_DICE = range(3, 9)
_CRITICAL_DICE = range(CRITICAL_TENS, 11)


@dataclass(frozen=True)
class ScreenAnalysis:
    """The rules page's figures, and what the dice add to a blow."""

    page: RulesAnalysis
    mean_by_dice: Mapping[int, tuple[Fraction, ...]]
    """For so many dice, the mean wounds that they add against each of `TARGETS`."""
    critical_by_dice: Mapping[int, Fraction]


def analyse_screen(house_rules: HouseRules) -> ScreenAnalysis:
    """Works out the numbers that the standard screen prints."""
    means = {dice: tuple(Pool(0, dice, target, dr=0).damage.mean for target in TARGETS) for dice in _DICE}
    criticals = {dice: critical_chance(dice) for dice in _CRITICAL_DICE}
    return ScreenAnalysis(analyse_rules(house_rules), means, criticals)
