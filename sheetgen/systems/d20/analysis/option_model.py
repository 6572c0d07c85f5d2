"""One way to spend a turn, as a value. `options.py` lists them, and `option_odds.py` has their odds."""

from dataclasses import dataclass
from typing import Any

from sheetgen.systems.d20.attacks import AreaEffect, Damage, NamedRoutine
from sheetgen.systems.d20.combatant import Combatant
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.terms import Disabling
from sheetgen.systems.threats import AT_WILL, Cost

Fighter = Combatant[Any]
"""A monster or a character."""


@dataclass(frozen=True)
class Option:
    """Attacks, or an effect with no roll to hit. With both, the effect is the save that follows a hit."""

    name: str
    ruleset: Ruleset
    cost: Cost = AT_WILL
    routine: NamedRoutine | None = None
    effect: AreaEffect | None = None
    damage_on_a_save: tuple[Damage, ...] = ()
    """What a save leaves, where that is neither half nor nothing."""
    times: int = 1
    """How many missiles or bursts there are, each rolled by itself."""
    is_area: bool = False
    disabling: Disabling | None = None
    is_spell: bool = False
    is_upcast: bool = False
    """Whether it is a spell from a higher slot than the one that it is listed under."""
    caster_level: int | None = None
    """Only for a spell that must overcome spell resistance."""
    left_out: tuple[str, ...] = ()
    """Names of damage that goes with it, and is not counted."""

    @property
    def deals_damage(self) -> bool:
        """Whether it can cost hit points, and does not only disable."""
        return bool(self.routine and self.routine.routine.deals_damage) or bool(
            self.effect and self.effect.damage
        )


@dataclass(frozen=True)
class LegendaryOption:
    """An option that is taken on another's turn, for so many of the round's legendary `actions`."""

    option: Option
    actions: int = 1
    is_once_a_round: bool = False
    action_name: str = ""
    """That of the legendary action, which may borrow an option of another name."""


@dataclass(frozen=True)
class Options:
    """All that a fighter can do to hurt or to disable. Routines come first, and upcast spells last."""

    turn: tuple[Option, ...]
    legendary: tuple[LegendaryOption, ...] = ()
    left_out: tuple[str, ...] = ()
    """Names of what else may hurt, besides each option's own `left_out`."""

    @property
    def every(self) -> list[Option]:
        """Those of its turn, and then the legendary ones."""
        return [*self.turn, *(each.option for each in self.legendary)]
