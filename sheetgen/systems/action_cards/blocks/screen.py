"""Action Cards' topics for a screen: the parts of its rules page, and what the dice add to a blow."""

from sheetgen.blocks import Block, Grid, Note, Section
from sheetgen.numbers import decimal, percent
from sheetgen.systems.action_cards.analysis.screen import TARGETS, ScreenAnalysis
from sheetgen.systems.action_cards.blocks.rules_page import rules_topics


def screen_topics(analysis: ScreenAnalysis) -> dict[str, list[Block]]:
    """The blocks of each topic."""
    topics = rules_topics(analysis.page)
    header = ("Dice", *(f"{target}+" for target in TARGETS))
    rows = tuple((str(dice), *map(decimal, means)) for dice, means in analysis.mean_by_dice.items())
    note = Note("What the dice add to the base wounds, before DR.")
    topics["round"].append(Grid(Section("Mean of the dice", "target across"), (header,), rows, notes=(note,)))
    topics["criticals"].append(_critical_grid(analysis))
    return topics


def _critical_grid(analysis: ScreenAnalysis) -> Grid:
    header = ("Dice", *map(str, analysis.critical_by_dice))
    chances = [percent(chance, 1, sign="") for chance in analysis.critical_by_dice.values()]
    return Grid(Section("Chance of a critical"), (header,), (("%", *chances),))
