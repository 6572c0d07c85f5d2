"""The rules page for Pathfinder and for 5e."""

from sheetgen.blocks import Block, Card, Grid, Prose, Section
from sheetgen.numbers import percent
from sheetgen.systems.cinematic.rules import CinematicRules
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.attacks import Edge
from sheetgen.systems.d20.blocks.games import GameWording
from sheetgen.systems.d20.blocks.wording import roll_text
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.odds import chance_of
from sheetgen.systems.d20.ruleset import Ruleset

_ROUNDINGS = {"nearest": "to the nearest", "down": "down", "up": "up"}
_SAMPLE_ROLLS = range(2, 21, 3)
# A screen's columns are narrow.
_FEWER_ROLLS = range(5, 18, 3)
_HOW_TO_THROW_EXACT = (
    "Throw a bare d20 and a d12. If the d20 reaches the number in the target's row, the d12's column is "
    "the round's damage."
)


def rules_page(ruleset: Ruleset, wording: GameWording, house_rules: HouseRules) -> Card:
    """The rules that the charts follow, how to read a chart when things change, and the house rules."""
    blocks: list[Block] = [Section("The rules behind the numbers")]
    for lead, text in wording.rules.items():
        blocks.append(Prose(text, lead))
    blocks.append(_situations(wording))
    blocks.append(_chances(ruleset))
    blocks += _house_rules(ruleset, house_rules)
    return Card(wording.title, tuple(blocks), "Rules at the table", family=ruleset.name)


def rules_topics(ruleset: Ruleset, wording: GameWording, house_rules: HouseRules) -> dict[str, list[Block]]:
    """What a screen needs of the page besides the built-in reference, by the topic that it opens."""
    charts: list[Block] = []
    if house_rules.shows("exact"):
        charts += [Prose(_HOW_TO_THROW_EXACT, "Exact chart."), _situations(wording)]
    charts += [_chances(ruleset, _FEWER_ROLLS), *_house_rules(ruleset, house_rules)]
    rules = house_rules.table(ruleset.house_rules)
    if isinstance(rules, FifthRules):
        charts.append(Prose(f"Spells and conditions follow the **{rules.edition}** rules."))
    return {
        "combat": [Prose(wording.rules[lead], lead) for lead in wording.rules_for_screen],
        "charts": charts,
    }


def _situations(wording: GameWording) -> Grid:
    return Grid(
        Section("When the fight shifts", "on an exact chart"),
        (("If", "Read"),),
        tuple(wording.situations.items()),
        label_columns=0,
        text_columns=(0, 1),
    )


def _chances(ruleset: Ruleset, rolls: range = _SAMPLE_ROLLS) -> Grid:
    edges: dict[str, Edge] = {"One d20": None}
    if ruleset.has_advantage:
        edges["Advantage"] = "advantage"
        edges["Disadvantage"] = "disadvantage"
    rows = []
    for label, edge in edges.items():
        chances = [percent(chance_of(least, edge)) for least in rolls]
        rows.append((label, *chances))
    header = ("Needs", *map(roll_text, rolls))
    return Grid(Section("Chance of a roll"), (header,), tuple(rows))


def _house_rules(ruleset: Ruleset, house_rules: HouseRules) -> list[Block]:
    rules = house_rules.table(ruleset.house_rules)
    start = "by the monster's CR"
    if rules.ladder_from is not None:
        start = f"from AC {rules.ladder_from}"
    ladder = f"A card's exact chart has **{rules.ladder_rows} rows**, {start}."
    if ruleset.has_touch_ac:
        ladder += f" Touch attacks made beside others count touch AC {rules.touch_ac}."
    rounding = _ROUNDINGS[house_rules.table(CinematicRules).method(confirmed=True).midpoint]
    return [
        Section("At this table"),
        Prose(ladder),
        Prose(f"On a cinematic chart, face 11 is rounded **{rounding}**."),
        Prose("A chart leaves out whatever is named under it. Play that as the stat block says."),
    ]
