"""Heartbreaker's topics for a screen: the parts of its rules page, and three more tables of odds."""

from sheetgen.blocks import Block, Grid, Note, Section
from sheetgen.numbers import percent, signed
from sheetgen.systems.heartbreaker.analysis.rules_page import GAMBLE_BONUSES
from sheetgen.systems.heartbreaker.analysis.screen import DEATH_SAVE_HITS, ScreenAnalysis
from sheetgen.systems.heartbreaker.blocks.rules_page import rules_topics
from sheetgen.systems.heartbreaker.wording import mean_blows

_HEADER = ("DC", *map(signed, GAMBLE_BONUSES))


def screen_topics(analysis: ScreenAnalysis) -> dict[str, list[Block]]:
    """The blocks of each topic."""
    topics = rules_topics(analysis.page)
    chances = tuple((str(dc), *map(percent, row)) for dc, row in analysis.success_by_dc.items())
    topics["checks"].append(Grid(Section("Chance of success", "bonus across"), (_HEADER,), chances))
    blows = tuple((str(dc), *map(mean_blows, row)) for dc, row in analysis.blows_by_dc.items())
    note = Note("The mean, by Damage Saves, from no chips and with no armor.")
    topics["damage"].append(
        Grid(Section("Blows until dying", "Fortitude across"), (_HEADER,), blows, notes=(note,))
    )
    topics["dying"].append(_stabilizing_grid(analysis))
    return topics


def _stabilizing_grid(analysis: ScreenAnalysis) -> Grid:
    header = ("Save", *map(str, DEATH_SAVE_HITS))
    rows = []
    for bonus, chances in analysis.stabilize_by_bonus.items():
        rows.append((signed(bonus), *map(percent, chances)))
    note = Note("Down the side: Fortitude, less the penalty for wounds.")
    return Grid(Section("Chance of ever stabilizing", "by hits taken"), (header,), tuple(rows), notes=(note,))
