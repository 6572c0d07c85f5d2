"""An ability in the few words of a row, with every other word of it as typed. `reading.short` makes them."""

from dataclasses import dataclass, field

from sheetgen.systems.d20.attacks import ActionPlace, AreaEffect, Attack
from sheetgen.systems.spans import Span


@dataclass(frozen=True)
class ShortRow:
    """One roll of an ability. Its texts may use emphasis, but for `name`, `when` and `reach`."""

    name: str
    roll: Attack | AreaEffect
    times: int = 1
    """How often the ability makes it."""
    when: str = ""
    """What brings it on, or limits it: "on a hit", or "every 1d4 rounds"."""
    uses: int = 0
    """How many uses of its own there are to tick."""
    reach: str = ""
    """Such as "5 ft., or 20/60 ft." or "60-ft. cone"."""
    usual_reach: str = ""
    """What the rules give where the stat block does not, such as "20-ft. increment". Only sheets print it."""
    outcome: str = ""
    """What follows its damage, with any comma or space that joins it on: ", and **prone**"."""
    notes: tuple[str, ...] = ()
    """Short clauses, such as "two hands 1d8+1" or "new save as victim's turn ends"."""
    on_save: str = ""
    """What a save does besides any halving, with what joins it on: " and isn't pushed"."""
    rest: str = ""
    """The sentences that the row does not carry."""


@dataclass(frozen=True)
class ShortForm:
    """A trait, an action, a line or an attack table. One with no rows is all `rest`."""

    place: ActionPlace
    name: str
    """Without what `limits` and `cost` carry. A line has its heading."""
    rows: tuple[ShortRow, ...] = ()
    rest: str = ""
    """The words that belong under none of its rows."""
    limits: tuple[str, ...] = ()
    """From the brackets of its name: "recharge 5–6", "3/day" or "Bat Form Only"."""
    uses: int = 0
    """How many uses there are to tick. What recharges has one."""
    cost: int = 1
    """How many legendary or mythic actions it takes."""
    is_multiattack: bool = False
    is_spell_list: bool = False
    """Whether one of the creature's spell lists carries all of it."""
    carried: tuple[Span, ...] = field(default=(), compare=False)
    """The text that is not printed as typed, as something shorter stands for it."""
