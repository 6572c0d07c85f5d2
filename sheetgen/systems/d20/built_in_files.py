"""Where the d20 games' built-in spells and rules are."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.screens import TOPIC_KINDS

_FOLDER = Path(__file__).parent


def pathfinder_files(kind: str, house_rules: HouseRules) -> Sequence[Path]:
    """Pathfinder's files of that kind of entry."""
    return _files(kind, "pathfinder")


def fifth_files(kind: str, house_rules: HouseRules) -> Sequence[Path]:
    """The files of the edition in force. The 2024 digest has only the spells that differ from 2014's."""
    edition = house_rules.table(FifthRules).edition
    if kind == "spell":
        edition = house_rules.spell_edition or edition
    if edition == 2014:
        return _files(kind, "5e")
    if kind == "spell":
        return _files(kind, "5e") + _files(kind, "5e-2024")
    return _files(kind, "5e-2024")


@cache
def _files(kind: str, game: str) -> tuple[Path, ...]:
    if kind == "spell":
        return tuple(sorted(_FOLDER.glob(f"digest/{game}/*.toml")))
    if kind in TOPIC_KINDS:
        return tuple(_FOLDER.glob(f"reference/{game}.toml"))
    return ()


BUILT_IN_FILES = {"pathfinder": pathfinder_files, "5e": fifth_files}
"""By the name of the game."""
