"""What reading one line or one action gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from sheetgen.systems.d20.attacks import AreaEffect, Attack, Routine
from sheetgen.systems.d20.marks import Mark

AttackChange = Callable[[Attack], Attack]


@dataclass(frozen=True)
class ActionReading:
    """What one line or action says. Each of `unread` says what was not understood, and how to mend it."""

    routines: tuple[Routine, ...] = ()
    effects: tuple[AreaEffect, ...] = ()
    unread: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = field(default=(), compare=False)
    """The words that the grammar counted, named as left out, or could not read."""

    def with_attacks(self, change: AttackChange) -> "ActionReading":
        """The same, with the change made to every attack."""
        return replace(self, routines=change_attacks(self.routines, change))


def change_attacks(routines: Iterable[Routine], change: AttackChange) -> tuple[Routine, ...]:
    """The routines, with the change made to every attack in turn."""
    changed = []
    for routine in routines:
        attacks = tuple((change(attack), times) for attack, times in routine.attacks)
        changed.append(Routine(attacks, routine.left_out))
    return tuple(changed)


def join_readings(readings: Iterable[ActionReading]) -> ActionReading:
    """Several readings as one, with each effect and each message once."""
    routines: list[Routine] = []
    effects: list[AreaEffect] = []
    unread: list[str] = []
    marks: list[Mark] = []
    for reading in readings:
        marks += reading.marks
        routines += reading.routines
        effects += reading.effects
        unread += reading.unread
    return ActionReading(
        tuple(routines), tuple(dict.fromkeys(effects)), tuple(dict.fromkeys(unread)), tuple(marks)
    )
