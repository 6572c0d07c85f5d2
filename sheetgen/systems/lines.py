"""The odds of attacks with no creature around them: `odds attack`, and `sheetgen.attack_odds`."""

from collections.abc import Callable
from dataclasses import dataclass, fields

from sheetgen.blocks import Block
from sheetgen.exact_json import JsonObject
from sheetgen.problems import InputError, Problem
from sheetgen.systems.routine_odds import RoutineOdds


@dataclass(frozen=True)
class LineQuestion:
    """Some attacks as a book prints them, and their target. Every field after `ac` is an option."""

    lines: tuple[str, ...]
    ac: int
    dr: str = "0"
    touch_ac: int | None = None
    resistances: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    criticals: str = "double"
    off_guard: bool = False
    frightened: int = 0

    @property
    def options(self) -> list[str]:
        """The names of the options that are given."""
        _, _, *options = fields(self)
        return [option.name for option in options if getattr(self, option.name) != option.default]


class OptionError(InputError):
    """An option is wrong. `cause` says why without naming it, for a caller with its own name for it."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(f"{option} {cause}")
        self.option = option
        self.cause = cause
        self.args = (option, cause)  # What pickle and copy call the class with.


@dataclass(frozen=True)
class LineAnswer:
    """The odds of each routine, and their views."""

    routines: tuple[RoutineOdds, ...]
    warnings: tuple[Problem, ...]
    """What could not be read, and so is not counted."""
    charts: tuple[Block, ...]
    """One for each routine."""
    json: JsonObject
    opening: tuple[Block, ...] = ()
    """What comes before the charts."""


@dataclass(frozen=True)
class LineReader:
    """How a game answers for an attack line."""

    options: frozenset[str]
    """Those of a `LineQuestion` that it has."""
    answer: Callable[[LineQuestion], LineAnswer]
    """Raises InputError."""
    is_own_wording: Callable[[str], bool] = lambda line: False
    """Whether a line is plainly this game's."""
