"""The times that follow from the house rules alone, for the rules page."""

from dataclasses import dataclass

from sheetgen.systems.action_cards.analysis.healing import HealingTimes, healing_times
from sheetgen.systems.action_cards.model import Healing
from sheetgen.systems.action_cards.rules import ActionCardsRules
from sheetgen.systems.action_cards.wound_levels import WoundLevels
from sheetgen.systems.context import HouseRules


@dataclass(frozen=True)
class RulesAnalysis:
    """The house rules, and how long wounds take to heal."""

    rules: ActionCardsRules
    healing_times: HealingTimes


def analyse_rules(house_rules: HouseRules) -> RulesAnalysis:
    """Works out the numbers that the rules page prints."""
    rules = house_rules.table(ActionCardsRules)
    # A schedule with no keys of its own has the campaign's levels.
    levels = WoundLevels.of(Healing(name="Healing"), rules)
    return RulesAnalysis(rules, healing_times(levels))
