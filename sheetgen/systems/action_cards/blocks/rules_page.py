"""How to run Action Cards damage and healing, on one side, with the house rules filled in."""

from itertools import chain

from sheetgen.blocks import Block, Card, Grid, Prose, Section
from sheetgen.systems.action_cards.analysis.healing import HealingTimes
from sheetgen.systems.action_cards.analysis.rules_page import RulesAnalysis
from sheetgen.systems.action_cards.blocks.healing_card import (
    ALL_CARES,
    ability_blocks,
    emergency_grid,
    level_grids,
)
from sheetgen.systems.action_cards.blocks.phrases import EXTRA_DICE, FAMILY, STUNNED
from sheetgen.systems.action_cards.criticals import CRITICAL_WORDING
from sheetgen.systems.action_cards.model import POWER_DICE, POWER_WOUNDS
from sheetgen.systems.action_cards.rules import ActionCardsRules
from sheetgen.systems.action_cards.wound_points import MOST_WOUND_POINTS, STANDARD_WOUND_POINTS, WoundPoints


def rules_page(analysis: RulesAnalysis) -> Card:
    """The whole page."""
    blocks = chain.from_iterable(rules_topics(analysis).values())
    return Card("Action Cards", tuple(blocks), "Dice damage, criticals and healing", family=FAMILY)


def rules_topics(analysis: RulesAnalysis) -> dict[str, list[Block]]:
    """The parts of the page, by the topic that each opens on a screen."""
    return {
        "round": _round(analysis.rules),
        "wounds": _wound_points(),
        "criticals": _criticals(),
        "healing": _healing(analysis.healing_times),
        "dying": _death(analysis.healing_times),
    }


def _round(rules: ActionCardsRules) -> list[Block]:
    return [
        Section("A round"),
        Prose(
            "Light weapons act first, then medium, then heavy. Mooks are last in their class, and the GM "
            "settles other ties by abilities. The order holds for the whole fight.",
            "Initiative.",
        ),
        Prose(
            "Pull cards for attack and defense. A tie goes to whoever has an Edge, or else to the defender. "
            "Mooks get no defense pull.",
            "Hitting.",
        ),
        Prose(
            "Throw the weapon's d10s. Each that meets the armor's target number adds 1 to the weapon's "
            "base wounds. Then take off the armor's DR, down to 0. "
            f"No armor is **{rules.unarmored_target}+, DR {rules.unarmored_dr}**.",
            "Damage.",
        ),
        Prose(
            f"{EXTRA_DICE} They stack. The GM may add or take dice, and shift the target from 1 to 10.",
            "Extra dice.",
        ),
        Prose(
            f"{POWER_WOUNDS} wounds + {POWER_DICE} dice. Each boost is 2 more dice, or 1 if the power has "
            "an unusual effect, such as ignoring armor.",
            "Powers.",
        ),
    ]


def _wound_points() -> list[Block]:
    header = ["At full health"]
    costs = ["Character points"]
    stunning_blows = ["Stunning blow"]
    weakened = ["−1 when down to"]
    for total in range(STANDARD_WOUND_POINTS, MOST_WOUND_POINTS + 1, 2):
        points = WoundPoints(total)
        header.append(str(total))
        costs.append(str(points.cost))
        stunning_blows.append(f"{points.stunning_blow}+")
        weakened.append(str(points.weakened_at))
    rows = (tuple(costs), tuple(stunning_blows), tuple(weakened))
    return [
        Grid(Section("Wound points"), (tuple(header),), rows),
        Prose(
            f"- **More than half in one blow:** a Physical pull. On a failure: {STUNNED}\n"
            "- **A third or less left:** −1 to all actions.\n"
            "- **None left:** a Physical test, or pass out. Whoever stays up can act or move, and keeps "
            "testing, harder each time."
        ),
    ]


def _criticals() -> list[Block]:
    heading = Section("Critical", "three or more tens")
    return [
        Grid(heading, (("Draw one", "Effect"),), tuple(CRITICAL_WORDING.items()), text_columns=(1,)),
        Prose("The GM may rule that any critical takes a mook out."),
    ]


def _healing(times: HealingTimes) -> list[Block]:
    return [
        Section("Healing", "when playing with wound levels"),
        *level_grids(times, ALL_CARES),
        Prose("One treatment lowers the level at once; first aid takes a check.", "Emergency care."),
        emergency_grid(times),
        *ability_blocks(times),
    ]


def _death(times: HealingTimes) -> list[Block]:
    worst_level = times.levels[-1].name
    return [
        Section("Death"),
        Prose(
            f"At {worst_level}, a character can move or act, with Physical checks to stay conscious: "
            "the bolder the deed, the harder the check."
        ),
        Prose(
            "One more wound knocks the character out, barring a fine story and finer pulls, and starts "
            "**death checks**. The GM calls for one every round, or for one now and one at each new wound. "
            "A failure is death. An ally's action **stabilizes** the character and ends the checks. "
            "The GM simply decides for anyone who is not a player's character."
        ),
        Prose(
            "Be kinder where the plot forced the danger. Take a limb, gear, an ally, an ability or the goal "
            "itself; leave a scar; charge points to buy the death off; or let bad luck follow the survivor, "
            "as a drama point for the GM each session.",
            "In place of death.",
        ),
    ]
