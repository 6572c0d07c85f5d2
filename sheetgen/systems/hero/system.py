"""The Hero System, as the registry sees it."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.systems.context import HouseRules
from sheetgen.systems.contract import System, SystemViews
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules
from sheetgen.systems.party_columns import Column
from sheetgen.systems.screens import HOUSE_RULES, PARTY, TOPIC_KINDS, ScreenPlan


def _load_views() -> SystemViews[HeroCreature, HeroCharacter]:
    from sheetgen.systems.hero.views import VIEWS

    return VIEWS


def reference_files(kind: str, house_rules: HouseRules) -> Sequence[Path]:
    """The files of the built-in notes and tables, for the house's edition."""
    if kind not in TOPIC_KINDS:
        return ()
    folder = Path(__file__).with_name("reference")
    return (folder / "both.toml", folder / f"{house_rules.table(HeroRules).edition}.toml")


_SCREEN = ScreenPlan(
    topics={
        "turn": "The turn",
        "hitting": "To hit",
        "maneuvers": "Maneuvers",
        "damage": "Damage",
        "results": "Results",
        "locations": "Hit locations",
        "skills": "Skills and strength",
        "presence": "Presence attacks",
        "charts": "From a card",
    },
    panels=(
        ("turn", "hitting", "maneuvers"),
        ("damage", "results", "locations"),
        (PARTY, HOUSE_RULES, "skills", "presence", "charts"),
    ),
)

SYSTEM = System(
    name="hero",
    title="Hero System",
    spellings=("hero system", "champions"),
    accent="#4b2a7b",
    tint="#efeaf6",
    creature=HeroCreature,
    pc=HeroCharacter,
    rules=HeroRules,
    starter=Path(__file__).with_name("starter.toml"),
    load_views=_load_views,
    built_in=reference_files,
    party_columns=(
        Column("DEX", ("dex",)),
        Column("CON", ("con",), needed_as="CON"),
        Column("OCV", ("ocv",), needed_as="OCV"),
        Column("DCV", ("dcv",), needed_as="DCV"),
        Column("SPD", ("spd",), needed_as="SPD"),
        Column("STUN", ("stun",), needed_as="STUN"),
        Column("BODY", ("body",), needed_as="BODY"),
        Column("REC", ("rec",), needed_as="REC"),
        Column("PD", ("pd",), other_path=("defense", "physical"), needed_as="PD"),
        Column("ED", ("ed",), other_path=("defense", "energy"), needed_as="ED"),
        Column("rPD", ("rpd",), other_path=("defense", "resistant_physical")),
        Column("rED", ("red",), other_path=("defense", "resistant_energy")),
        Column(
            "Attack dice",
            ("attack", 0, "damage"),
            width=6,
            example="as 8d6",
            starts_with={"name": "Attack"},
            needed_as="an attack",
        ),
    ),
    screen=_SCREEN,
)
SYSTEMS = (SYSTEM,)
