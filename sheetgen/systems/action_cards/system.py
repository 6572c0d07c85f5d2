"""Action Cards, as the registry sees it."""

from pathlib import Path
from typing import Any

from sheetgen.systems.action_cards.criticals import CRITICAL_WORDING
from sheetgen.systems.action_cards.model import ActionCardsCreature, ActionCardsPc, Armor, Healing, Weapon
from sheetgen.systems.action_cards.rules import ActionCardsRules
from sheetgen.systems.contract import CardViews, EntryKind, System, SystemViews
from sheetgen.systems.party_columns import Column
from sheetgen.systems.screens import HOUSE_RULES, PARTY, ScreenPlan


def _load_views() -> SystemViews[ActionCardsCreature, ActionCardsPc]:
    from sheetgen.systems.action_cards.views import VIEWS

    return VIEWS


def _load_weapon_views() -> CardViews[Weapon, Any]:
    from sheetgen.systems.action_cards.views import WEAPON_VIEWS

    return WEAPON_VIEWS


def _load_healing_views() -> CardViews[Healing, Any]:
    from sheetgen.systems.action_cards.views import HEALING_VIEWS

    return HEALING_VIEWS


SYSTEM = System(
    name="action-cards",
    title="Action Cards",
    spellings=(),
    accent="#215a38",
    tint="#e7f1ea",
    creature=ActionCardsCreature,
    pc=ActionCardsPc,
    rules=ActionCardsRules,
    starter=Path(__file__).with_name("starter.toml"),
    load_views=_load_views,
    kinds=(
        EntryKind(
            "weapon",
            Weapon,
            _load_weapon_views,
            rules_page="action-cards",
            about="A weapon, and what it does against each armor.",
        ),
        EntryKind("armor", Armor, about="It has no card of its own, but is on the card of every weapon."),
        EntryKind(
            "healing",
            Healing,
            _load_healing_views,
            rules_page="action-cards",
            title="healing schedule",
            about="How long wounds take to heal.",
        ),
    ),
    critical_wording=CRITICAL_WORDING,
    party_columns=(
        Column("Wound points", ("wound_points",)),
        Column("Weapons", ("weapons",), width=22, example="names, with commas between", is_list=True),
        Column("Armor", ("armor",), width=14),
        Column("Bonus dice", ("bonus_dice",)),
        Column("Initiative", ("initiative",)),
    ),
    screen=ScreenPlan(
        topics={
            "round": "A round",
            "wounds": "Wound points",
            "criticals": "Critical",
            "healing": "Healing",
            "dying": "Death",
        },
        panels=(("round", "wounds", "criticals"), (PARTY, HOUSE_RULES, "healing", "dying")),
    ),
)
SYSTEMS = (SYSTEM,)
