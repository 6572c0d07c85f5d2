"""The `[[effect]]` entry and the page on the charts, as the rest of sheetgen sees them."""

from typing import Any

from sheetgen.blocks import Card
from sheetgen.systems.cinematic.model import Effect
from sheetgen.systems.cinematic.rules import CHARTS_PAGE
from sheetgen.systems.context import HouseRules
from sheetgen.systems.contract import CardViews, EntryKind


def charts_page(house_rules: HouseRules) -> Card:
    """The rules page on using the two charts. The first call imports the code for it."""
    from sheetgen.systems.cinematic.blocks.rules_page import rules_page

    return rules_page(house_rules)


def _load_effect_views() -> CardViews[Any, Any]:
    from sheetgen.systems.cinematic.views import EFFECT_VIEWS

    return EFFECT_VIEWS


EFFECT = EntryKind(
    "effect",
    Effect,
    _load_effect_views,
    rules_page=CHARTS_PAGE,
    title="effect chart",
    about="A trap, a breath or a blast, settled with one roll on a chart.",
)
