"""What the sentences of a Multiattack say, as typed values."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class TokenRange(NamedTuple):
    """The positions of a first token, and of the one after the last."""

    start: int
    stop: int


@dataclass(frozen=True)
class Remark:
    """Words that are not counted, but may change the round: "If both hit, the foe takes 2d6 damage"."""

    stretch: TokenRange
    names: tuple[str, ...] = ()
    """The actions that it mentions."""
    adds_attacks: bool = False
    extras: tuple[str, ...] = ()
    """Names for its dice, and for advantage or disadvantage."""
    says_more: bool = False
    """It may change the round even if the actions that it mentions are harmless."""
    is_plain_attack: bool = False
    """It speaks of an attack or of a number of uses, and has no condition."""


@dataclass(frozen=True)
class Actions:
    """Some of the creature's actions. With no names at all, it means any attack of its `kinds`."""

    names: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    """Words that stand where a name belongs, but are no action's name."""
    kinds: tuple[str, ...] = ()
    """Of "melee", "ranged", "weapon" and "spell"."""
    joiner: Literal["or", "and"] = "or"

    @property
    def is_generic(self) -> bool:
        """Whether it names nothing."""
        return not (self.names or self.unknown)


@dataclass(frozen=True)
class CountedAction:
    """One count and what it counts: "two with its claws", or "uses Roar"."""

    stretch: TokenRange
    actions: Actions
    count: int = 1
    """Of each action if they are joined by "and", or else of any mix of them."""
    is_use: bool = False
    """It is used or cast, so it may be a trait or a spell that is not among the actions."""
    is_variable: bool = False
    """`count` is only the least."""
    is_conditional: bool = False
    in_form: bool = False
    """It belongs to one form of a shapechanger."""
    targets: Literal["same", "another", "several"] = "same"
    copies: Literal["", "each", "mix"] = ""
    """It is "one of each", or "any combination" of the choices before it."""
    asides: tuple[Remark, ...] = ()
    may_join: tuple["CountedAction", ...] = ()
    """It is read as a choice of its own, but the words may mean that these go with it."""

    @property
    def total(self) -> int:
        """How many attacks it makes."""
        if self.actions.joiner == "and":
            return self.count * len(self.actions.names + self.actions.unknown)
        return self.count


Relation = Literal["", "also", "instead"]
Choices = tuple[tuple[CountedAction, ...], ...]
"""The creature picks one choice, and does all of its parts."""


@dataclass(frozen=True)
class RoutineOffer:
    """Such as "It makes two claw attacks or one bite attack"."""

    stretch: TokenRange
    choices: Choices
    relation: Relation = ""
    """How it goes with the offers before it, if it says."""


@dataclass(frozen=True)
class Swap:
    """A trade of attacks: up to `times` over, `size` of `old` become one of `new`."""

    stretch: TokenRange
    old: Actions
    size: int | None
    """None is all of them."""
    times: int
    new: Choices


@dataclass(frozen=True)
class CountLimit:
    """Such as "Only one of which can be a bite"."""

    stretch: TokenRange
    actions: Actions
    count: int
    bound: Literal["most", "least", "most of each"] = "most"


@dataclass(frozen=True)
class Apart:
    """Such as "It can't make both attacks against the same target"."""

    stretch: TokenRange
    actions: Actions


@dataclass(frozen=True)
class Unread:
    """A sentence that was not understood, and that may belong to the basic routine."""

    stretch: TokenRange
    restricts: bool


Statement = RoutineOffer | Swap | CountLimit | Apart | Remark | Unread
