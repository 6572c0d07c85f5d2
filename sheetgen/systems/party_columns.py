"""What a system says about the app's grid of characters: the few numbers that a GM types for each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sheetgen.problems import KeyPath


@dataclass(frozen=True)
class Column:
    """One value of a character."""

    label: str
    path: KeyPath
    """Its key, and any keys inside that: ("saves", "dex"), or ("attack", 0, "bonus")."""
    group: str = ""
    """A heading that it shares with its neighbors."""
    width: int = 3
    """In digits."""
    example: str = ""
    """Shown in an empty cell, where it takes more than a number."""
    help: str = ""
    """What to type in it, where the help of its key in the model would not do."""
    is_list: bool = False
    other_path: KeyPath = ()
    """Where else a file may have the same value."""
    starts_with: Mapping[str, str] = field(default_factory=dict)
    """What its table must have besides, when the grid makes that table."""
    needed_as: str = ""
    """What to ask for, if a full verdict needs it: "hit points"."""
    unless: tuple[str, ...] = ()
    """Keys that do as well for the verdict."""
