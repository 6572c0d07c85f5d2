"""Every game system. To add one, add its folder to the line below."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from sheetgen.source.fields import Choice
from sheetgen.systems.contract import System

_FOLDERS = ("d20", "pathfinder_2e", "hero", "heartbreaker", "action_cards")


def _load_systems() -> dict[str, System[Any, Any]]:
    systems = {}
    for folder in _FOLDERS:
        for system in import_module(f"sheetgen.systems.{folder}.system").SYSTEMS:
            systems[system.name] = system
    return systems


SYSTEMS = _load_systems()
DEFAULT_SYSTEM = "5e"
"""The game that a command assumes where nothing names one."""
SYSTEM_NAMES = tuple(SYSTEMS)
SYSTEM_CHOICE = Choice({typed: system.name for system in SYSTEMS.values() for typed in system.spellings})


def system_of(name: str | None) -> System[Any, Any]:
    """The named system. With none, a creature has Pathfinder's keys, and its card leaves out the charts."""
    return SYSTEMS[name or "pathfinder"]


def read_system(typed: object, allowed: Sequence[str] = ()) -> str:
    """A system's own name, from any of its spellings. ValueError unless it is among any `allowed`."""
    names = tuple(allowed) or SYSTEM_NAMES
    name = SYSTEM_CHOICE.read(typed, names)
    if name not in names:
        raise ValueError(f"must be {' or '.join(names)}.")
    return name
