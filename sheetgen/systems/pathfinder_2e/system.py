"""Pathfinder second edition, as the registry sees it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sheetgen.problems import Finding
from sheetgen.regexes import regex
from sheetgen.systems.context import VariantLayer
from sheetgen.systems.contract import CardViews, EntryKind, Preset, System, SystemViews
from sheetgen.systems.lines import LineAnswer, LineQuestion, LineReader
from sheetgen.systems.party_columns import Column
from sheetgen.systems.pathfinder_2e.built_in_files import built_in_files
from sheetgen.systems.pathfinder_2e.criticals import CRITICAL_WORDING
from sheetgen.systems.pathfinder_2e.model import SecondCharacter, SecondCreature, SecondRules
from sheetgen.systems.pathfinder_2e.screen_plan import SCREEN
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell

# "[one-action]", "[+10/+5]", or the "+15 (agile), Damage 2" of a Strike
_OWN_WORDING = regex(
    r"\[(?:one|two|three)-actions?\]|\[[+−–-][0-9]+/[+−–-][0-9]+\]"
    r"|(?<!atk )(?<!atk: )(?<!attack )(?<!attack: )"
    r"[+−–-][0-9]+(?: ?\([a-z][^()]*\))?[,;]? (?:Damage|Effect):? \w",
    re.IGNORECASE,
)
_SAVE_HELP = "Its whole modifier to this saving throw, such as +9."


def _load_views() -> SystemViews[SecondCreature, SecondCharacter]:
    from sheetgen.systems.pathfinder_2e.views import VIEWS

    return VIEWS


def _load_spell_views() -> CardViews[Any, Any]:
    from sheetgen.systems.pathfinder_2e.views import SPELL_VIEWS

    return SPELL_VIEWS


def _vary(
    entry: SecondCreature, layers: Sequence[VariantLayer[SecondCreature]]
) -> tuple[SecondCreature, list[tuple[int, Finding]]]:
    from sheetgen.systems.pathfinder_2e.variants.steps import vary

    return vary(entry, layers)


def _answer(question: LineQuestion) -> LineAnswer:
    from sheetgen.systems.pathfinder_2e.line_odds import answer

    return answer(question)


def _spellings() -> tuple[str, ...]:
    spellings = []
    for game in ("pf", "pathfinder"):
        for edition in ("2", "2e", "2r", "2e remaster", "2nd edition", "second edition", "remaster"):
            spellings.append(f"{game} {edition}")
    return tuple(spellings)


_PARTY_COLUMNS = (
    Column("Level", ("level",), needed_as="a level"),
    Column("AC", ("ac",), needed_as="an AC"),
    Column("Hit points", ("hp",), needed_as="hit points"),
    Column(
        "Damage a round",
        ("damage_per_round",),
        example="with misses",
        width=10,
        help="Its average damage in a round, with misses counted: 20 damage that hits 3 times in 5 is 12.",
        needed_as="damage a round",
        unless=("melee", "ranged"),
    ),
    Column("Spell DC", ("spell_dc",)),
    Column("Perc.", ("perception",), help="Its Perception modifier, such as +9."),
    Column("Fort", ("saves", "fort"), group="Saves", help=_SAVE_HELP),
    Column("Ref", ("saves", "ref"), group="Saves", help=_SAVE_HELP),
    Column("Will", ("saves", "will"), group="Saves", help=_SAVE_HELP),
)

SYSTEM = System(
    name="pathfinder-2e",
    title="Pathfinder 2e",
    spellings=_spellings(),
    accent="#0b5259",
    tint="#e5f1f2",
    creature=SecondCreature,
    pc=SecondCharacter,
    rules=SecondRules,
    starter=Path(__file__).with_name("starter.toml"),
    load_views=_load_views,
    kinds=(EntryKind("spell", SecondSpell, _load_spell_views),),
    critical_wording=CRITICAL_WORDING,
    built_in=built_in_files,
    screen=SCREEN,
    party_columns=_PARTY_COLUMNS,
    vary=_vary,
    line_reader=LineReader(
        frozenset(("resistances", "weaknesses", "off_guard", "frightened")),
        _answer,
        lambda line: bool(_OWN_WORDING.search(line)),
    ),
    presets=(
        Preset("elite", "A level higher: +2 to its numbers, and more hit points.", {"template": "elite"}),
        Preset("weak", "A level lower: −2 to its numbers, and fewer hit points.", {"template": "weak"}),
    ),
)
SYSTEMS = (SYSTEM,)
