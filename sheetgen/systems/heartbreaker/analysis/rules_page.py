"""The odds that follow from the house rules alone, for the rules page."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetgen.systems.context import HouseRules
from sheetgen.systems.heartbreaker.check import Gambles, best_gambles
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules

GAMBLE_BONUSES = (0, 2, 4, 6, 8, 10)


@dataclass(frozen=True)
class RulesAnalysis:
    """When gambling pays."""

    rules: HeartbreakerRules
    gambles_by_dc: Mapping[int, tuple[Gambles, ...]]
    """At each listed DC, the best gambles for each of `GAMBLE_BONUSES`."""


def analyse_rules(house_rules: HouseRules) -> RulesAnalysis:
    """Works out the odds that the rules page prints."""
    rules = house_rules.table(HeartbreakerRules)
    gambles_by_dc = {}
    for dc in rules.dcs:
        gambles = [best_gambles(rules.check(bonus, dc), rules.gamble) for bonus in GAMBLE_BONUSES]
        gambles_by_dc[dc] = tuple(gambles)
    return RulesAnalysis(rules, gambles_by_dc)
