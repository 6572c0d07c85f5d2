"""The two d20 games, as the registry sees them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sheetgen.problems import Finding
from sheetgen.systems.context import VariantLayer
from sheetgen.systems.contract import Preset, System, SystemViews
from sheetgen.systems.d20.built_in_files import fifth_files, pathfinder_files
from sheetgen.systems.d20.criticals import FIFTH_CRITICALS, PATHFINDER_CRITICALS
from sheetgen.systems.d20.model import D20Character, D20Creature, FifthRules, PathfinderRules
from sheetgen.systems.d20.party_columns import FIFTH_COLUMNS, PATHFINDER_COLUMNS
from sheetgen.systems.d20.screen_plans import FIFTH_SCREEN, PATHFINDER_SCREEN
from sheetgen.systems.d20.spells.kind import SPELL
from sheetgen.systems.lines import LineAnswer, LineQuestion, LineReader

_LINE_OPTIONS = frozenset(("dr", "touch_ac", "resistances", "advantage", "disadvantage", "criticals"))


def _load_pathfinder_views() -> SystemViews[D20Creature, D20Character]:
    from sheetgen.systems.d20.views import PATHFINDER_VIEWS

    return PATHFINDER_VIEWS


def _load_fifth_views() -> SystemViews[D20Creature, D20Character]:
    from sheetgen.systems.d20.views import FIFTH_VIEWS

    return FIFTH_VIEWS


def _vary(
    entry: D20Creature, layers: Sequence[VariantLayer[D20Creature]]
) -> tuple[D20Creature, list[tuple[int, Finding]]]:
    from sheetgen.systems.d20.variants.steps import vary

    return vary(entry, layers)


def _answer(system: str, question: LineQuestion) -> LineAnswer:
    from sheetgen.systems.d20.line_odds import answer

    return answer(system, question)


def _is_fifth_wording(line: str) -> bool:
    from sheetgen.systems.d20.reading.line import guess_ruleset

    return guess_ruleset(line).name == "5e"


def _with_or_without_brand(*editions: str) -> tuple[str, ...]:
    spellings = []
    for brand in ("", "D&D", "dnd"):
        for edition in editions:
            spellings.append(f"{brand}{edition}")
    return tuple(spellings)


_PATHFINDER = System(
    name="pathfinder",
    title="Pathfinder",
    spellings=(
        "pf",
        "pf1",
        "pf1e",
        "pathfinder 1",
        "pathfinder 1e",
        "pfrpg",
        *_with_or_without_brand("3.5", "3.5e"),
    ),
    accent="#7a1f1a",
    tint="#f6ebe6",
    creature=D20Creature,
    pc=D20Character,
    rules=PathfinderRules,
    starter=Path(__file__).with_name("starter-pathfinder.toml"),
    load_views=_load_pathfinder_views,
    has_effect_charts=True,
    critical_wording=PATHFINDER_CRITICALS,
    built_in=pathfinder_files,
    kinds=(SPELL,),
    screen=PATHFINDER_SCREEN,
    party_columns=PATHFINDER_COLUMNS,
    presets=(
        Preset("advanced", "Tougher, by one CR.", {"template": "advanced"}),
        Preset("giant", "Bigger, by one CR.", {"template": "giant"}),
        Preset("young", "Weaker, by one CR.", {"template": "young"}),
    ),
    vary=_vary,
    line_reader=LineReader(_LINE_OPTIONS, partial(_answer, "pathfinder")),
)
_FIFTH = System(
    name="5e",
    title="Fifth edition",
    spellings=_with_or_without_brand("5", "5e", "5.5e", "5e 2014", "5e 2024", "5th edition", "fifth edition"),
    accent="#823a0e",
    tint="#f8eee1",
    creature=D20Creature,
    pc=D20Character,
    rules=FifthRules,
    starter=Path(__file__).with_name("starter-5e.toml"),
    load_views=_load_fifth_views,
    has_effect_charts=True,
    critical_wording=FIFTH_CRITICALS,
    built_in=fifth_files,
    edition=lambda house_rules: house_rules.table(FifthRules).edition,
    kinds=(SPELL,),
    screen=FIFTH_SCREEN,
    party_columns=FIFTH_COLUMNS,
    presets=(
        Preset(
            "tougher",
            "+1 to hit, AC and DCs, +2 damage, and half as many hit points again.",
            {"adjust": {"hit": 1, "damage": 2, "ac": 1, "dc": 1, "hp": "150%"}},
        ),
        Preset(
            "weaker",
            "−1 to hit, AC and DCs, −2 damage, and three quarters of the hit points.",
            {"adjust": {"hit": -1, "damage": -2, "ac": -1, "dc": -1, "hp": "75%"}},
        ),
        Preset(
            "much tougher",
            "+2 to hit, AC and DCs, +4 damage, and twice the hit points.",
            {"adjust": {"hit": 2, "damage": 4, "ac": 2, "dc": 2, "hp": "200%"}},
        ),
        Preset(
            "much weaker",
            "−2 to hit, AC and DCs, −4 damage, and half the hit points.",
            {"adjust": {"hit": -2, "damage": -4, "ac": -2, "dc": -2, "hp": "50%"}},
        ),
    ),
    vary=_vary,
    line_reader=LineReader(_LINE_OPTIONS, partial(_answer, "5e"), _is_fifth_wording),
)
SYSTEMS = (_PATHFINDER, _FIFTH)
