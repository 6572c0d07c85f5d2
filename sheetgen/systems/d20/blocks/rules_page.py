"""The rules page for Pathfinder and for 5e."""

from sheetgen.blocks import Block, Card, Grid, Note, Prose, Section
from sheetgen.numbers import percent
from sheetgen.systems.cinematic.rules import CinematicRules
from sheetgen.systems.context import HouseRules
from sheetgen.systems.conventions import least_text
from sheetgen.systems.d20.attacks import Edge
from sheetgen.systems.d20.blocks.games import MAX_CRITICALS, GameWording
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.odds import chance_of
from sheetgen.systems.d20.ruleset import FIFTH_WITH_MAX_CRITICALS, Ruleset

_SAMPLE_ROLLS = range(2, 21, 3)
# A screen's columns are narrow.
_FEWER_ROLLS = range(5, 18, 3)
_EDGES: dict[str, Edge] = {"One d20": None, "Advantage": "advantage", "Disadvantage": "disadvantage"}
_HOW_TO_THROW_EXACT = (
    "Throw a bare d20 and a d12. If the d20 reaches the number in the target's row, the d12's column is "
    "the round's damage."
)
_WITH_NO_ROW = Note(
    "roll each attack. A card's chart goes by AC, so there +2 to hit is 2 lower in AC.", "With no row for it,"
)


def rules_page(ruleset: Ruleset, wording: GameWording, house_rules: HouseRules) -> Card:
    """The rules that the charts follow, how to read a chart when things change, and the house rules."""
    blocks: list[Block] = [Section("The rules behind the numbers")]
    for lead, text in _rules(ruleset, wording, house_rules).items():
        blocks.append(Prose(text, lead))
    blocks.append(_situations(wording))
    blocks += _chances(ruleset, _SAMPLE_ROLLS)
    blocks += _house_rules(ruleset, house_rules)
    return Card(wording.title, tuple(blocks), "Rules at the table", family=ruleset.name)


def rules_topics(ruleset: Ruleset, wording: GameWording, house_rules: HouseRules) -> dict[str, list[Block]]:
    """What a screen needs of the page besides the built-in reference, by the topic that it opens."""
    charts: list[Block] = []
    if house_rules.shows("exact"):
        charts += [Prose(_HOW_TO_THROW_EXACT, "Exact chart."), _situations(wording)]
    charts += [*_chances(ruleset, _FEWER_ROLLS), *_house_rules(ruleset, house_rules)]
    rules = house_rules.table(ruleset.house_rules)
    if isinstance(rules, FifthRules):
        charts.append(Prose(f"Spells and conditions follow the **{rules.edition}** rules."))
    texts = _rules(ruleset, wording, house_rules)
    return {"combat": [Prose(texts[lead], lead) for lead in wording.rules_for_screen], "charts": charts}


def _rules(ruleset: Ruleset, wording: GameWording, house_rules: HouseRules) -> dict[str, str]:
    texts = dict(wording.rules)
    if ruleset.under(house_rules) is FIFTH_WITH_MAX_CRITICALS:
        texts["Criticals."] = MAX_CRITICALS
    return texts


def _situations(wording: GameWording) -> Grid:
    return Grid(
        Section("When the fight shifts"),
        (("If", "Use"),),
        tuple(wording.situations.items()),
        label_columns=0,
        text_columns=(0, 1),
        notes=(_WITH_NO_ROW,),
    )


def _chances(ruleset: Ruleset, rolls: range) -> list[Block]:
    """What advantage is worth. In a game without it, nobody needs a table of twentieths."""
    if not ruleset.has_advantage:
        return []
    rows = []
    for label, edge in _EDGES.items():
        rows.append((label, *(percent(chance_of(least, edge)) for least in rolls)))
    header = ("Needs", *map(least_text, rolls))
    return [Grid(Section("Chance of a roll"), (header,), tuple(rows))]


def _house_rules(ruleset: Ruleset, house_rules: HouseRules) -> list[Block]:
    """The settings of the charts that are not the usual ones, and what no chart counts."""
    rules = house_rules.table(ruleset.house_rules)
    usual = ruleset.house_rules.model_validate({})
    texts = []
    if (rules.ladder_rows, rules.ladder_from) != (usual.ladder_rows, usual.ladder_from):
        start = "by the monster's CR" if rules.ladder_from is None else f"from AC {rules.ladder_from}"
        texts.append(f"A card's exact chart has **{rules.ladder_rows} rows**, {start}.")
    if ruleset.has_touch_ac and rules.touch_ac != usual.touch_ac:
        texts.append(f"On a card, touch attacks made beside others count touch AC {rules.touch_ac}.")
    rounding = house_rules.table(CinematicRules).method(confirmed=True).midpoint
    if rounding != "nearest":
        texts.append(f"On a cinematic chart, face 11 is rounded **{rounding}**.")
    texts.append("A chart leaves out whatever is named under it. Play that as the stat block says.")
    return [Section("At this table"), *map(Prose, texts)]
