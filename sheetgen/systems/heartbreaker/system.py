"""Heartbreaker, as the registry sees it."""

from pathlib import Path

from sheetgen.systems.contract import System, SystemViews
from sheetgen.systems.heartbreaker.model import HeartbreakerCreature, HeartbreakerPc
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules
from sheetgen.systems.party_columns import Column
from sheetgen.systems.screens import HOUSE_RULES, PARTY, ScreenPlan


def _load_views() -> SystemViews[HeartbreakerCreature, HeartbreakerPc]:
    from sheetgen.systems.heartbreaker.views import VIEWS

    return VIEWS


SYSTEM = System(
    name="heartbreaker",
    title="Heartbreaker",
    spellings=(),
    accent="#1c4468",
    tint="#e8eff7",
    creature=HeartbreakerCreature,
    pc=HeartbreakerPc,
    rules=HeartbreakerRules,
    starter=Path(__file__).with_name("starter.toml"),
    load_views=_load_views,
    party_columns=(
        Column("Fortitude", ("fortitude",), needed_as="Fortitude"),
        Column("Reflex", ("reflex",), needed_as="Reflex"),
        Column("Will", ("will",)),
        Column("Armor", ("armor",)),
        Column("Bonus", ("attack", 0, "bonus"), group="Main attack", starts_with={"name": "Attack"}),
        Column(
            "Damage DC",
            ("attack", 0, "dc"),
            group="Main attack",
            starts_with={"name": "Attack"},
            needed_as="an attack",
            unless=("attack",),
        ),
    ),
    screen=ScreenPlan(
        topics={
            "checks": "Checks",
            "gambling": "Gambling",
            "attacks": "Attack and defense",
            "damage": "Damage",
            "dying": "Dying",
        },
        panels=(("checks", "gambling", "attacks"), (PARTY, HOUSE_RULES, "damage", "dying")),
    ),
)
SYSTEMS = (SYSTEM,)
