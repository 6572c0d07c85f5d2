"""The terms of an ability: its limit, its occasion, and whose turns it takes. `reading.terms` gives them."""

from dataclasses import dataclass

from sheetgen.dice.expression import Expression
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect

# "Fire Breath (Su)", whose brackets are no part of its name
_BRACKETS = regex(r" ?\([^()]*\)")


@dataclass(frozen=True)
class Disabling:
    """A condition that takes away its victim's turns, and the save that avoids it."""

    condition: str
    dc: int
    save: str
    rounds: int
    """How many turns it takes at most. Dice count as their mean, rounded down."""
    saves_again: bool = False
    """Whether the victim saves again at the end of each turn that it loses."""
    ends_on_damage: bool = False
    attack_names: tuple[str, ...] = ()
    """The attacks of which each hit calls for the save. With none, it needs no hit."""


@dataclass(frozen=True)
class Limit:
    """How often something can be used in a fight. With no `uses`, it is at will."""

    pool: str = ""
    """The name under which its uses are counted."""
    uses: int | None = None
    recharge_on: int | None = None
    """The least d6 that brings it back."""
    wait: Expression | None = None
    """The rounds after which it comes back."""


NO_LIMIT = Limit()


@dataclass(frozen=True)
class ChosenEffect:
    """An effect that hurts or disables, and that its owner can choose to use."""

    effect: AreaEffect
    place: ActionPlace
    limit: Limit
    is_area: bool
    disabling: Disabling | None


@dataclass(frozen=True)
class Borrowing:
    """What a legendary action takes from its owner's turn."""

    names: frozenset[str] = frozenset()
    """Of the attacks, effects and spells that it names."""
    times: int = 1
    """How often it makes such an attack."""
    is_any_cantrip: bool = False


@dataclass(frozen=True)
class ActionTerms:
    """When an action can be taken."""

    limit: Limit = NO_LIMIT
    needs_something_first: bool = False
    """Whether it asks for a special target or occasion. It is read only for an action that has a limit."""
    is_once_a_round: bool = False
    borrowing: Borrowing = Borrowing()


@dataclass(frozen=True)
class HitDisabling:
    """A condition that can follow a hit."""

    disabling: Disabling
    name: str
    """Its ability's `bare_name`, by which an attack's riders may call for it."""
    in_text_of: ActionPlace | None
    """The action whose own attacks bring it, if any do."""


def bare_name(name: str) -> str:
    """An ability's name as it is compared: "fire breath" for "Fire Breath (Su)"."""
    return _BRACKETS.sub("", name).strip().lower()
