"""Where the built-in spells and rules are."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sheetgen.systems.context import HouseRules
from sheetgen.systems.screens import TOPIC_KINDS


def built_in_files(kind: str, house_rules: HouseRules) -> Sequence[Path]:
    """The files of that kind of entry, which no house rule changes."""
    if kind == "spell":
        return _files("digest/*.toml")
    return _files("reference/*.toml") if kind in TOPIC_KINDS else ()


@cache
def _files(pattern: str) -> tuple[Path, ...]:
    return tuple(sorted(Path(__file__).parent.glob(pattern)))
