"""The rows of a monster's one-throw charts on an encounter sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.exact_chart import ExactChart, exact_chart
from sheetgen.dice.meter import optional_work
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import Defender
from sheetgen.systems.pathfinder_2e.combatant import Ability, Defenses, Monster, Strike
from sheetgen.systems.pathfinder_2e.routines import (
    MAIN_COUNT,
    STRIKE_COUNTS,
    Routine,
    best_routine,
    routine_of,
    usual_strikes,
)

FRIGHTENED = (1, 2)
# Off-guard and frightened
_PLAIN, _OFF_GUARD = (False, 0), (True, 0)
_FRIGHTENED_CASES = tuple((is_off_guard, value) for value in FRIGHTENED for is_off_guard in (False, True))
# Beside the best attack bonus. A Strike hits a character of the monster's level on about a 7.
_LIKELY_ACS = range(3, 13)


@dataclass(frozen=True)
class RoundRow:
    """Several Strikes at one target. It is worked out only when it is read, as a lean sheet has few rows."""

    strikes: tuple[Strike, ...]
    """Those to choose from; or for an ability, those that it makes."""
    count: int
    ability: Ability | None
    defender: Defender
    """With no name, anyone of that AC."""
    is_off_guard: bool = False
    frightened: int = 0

    @property
    def name(self) -> str:
        """Such as "2 Strikes", or the ability's."""
        if self.ability:
            return self.ability.name
        return "1 Strike" if self.count == 1 else f"{self.count} Strikes"

    @property
    def ac(self) -> int:
        """The target's, under its conditions."""
        return self.defender.target(self.is_off_guard, self.frightened).present_ac

    @property
    def is_lean(self) -> bool:
        """Whether a sheet prints it by default."""
        return self.count > 1 and not self.frightened and self.defender.state is None

    @cached_property
    def routine(self) -> Routine | None:
        """None if it is over the budget."""
        target = self.defender.target(self.is_off_guard, self.frightened)
        try:
            with optional_work():
                if self.ability:
                    return routine_of(self.strikes, target, self.ability.shares_penalty)
                return best_routine(self.strikes, self.count, target)
        except TooCostlyError:
            return None

    @cached_property
    def chart(self) -> ExactChart | None:
        """The d20 and the faces of the d12."""
        return exact_chart(self.routine.damage) if self.routine else None


def round_charts(monster: Monster, defenders: Sequence[Defender]) -> tuple[tuple[RoundRow, ...], ...]:
    """The rows for its usual Strikes; and for a monster that does more harm from afar, for those too."""
    usual = usual_strikes(monster.strikes)
    if not usual:
        return ()
    charts = [tuple(_rows(usual, monster.abilities, defenders))]
    ranged = usual_strikes(monster.strikes, is_ranged=True)
    if ranged and ranged != usual and _is_stronger(ranged, usual):
        charts.append(tuple(_rows(ranged, (), defenders)))
    return tuple(charts)


def _is_stronger(strikes: Sequence[Strike], others: Sequence[Strike]) -> bool:
    acs = _likely_defenders([*strikes, *others])
    own, other = (
        RoundRow(tuple(each), MAIN_COUNT, None, acs[len(acs) // 2]).routine for each in (strikes, others)
    )
    return own is not None and (other is None or own.damage.mean > other.damage.mean)


def _likely_defenders(strikes: Sequence[Strike]) -> list[Defender]:
    best = max(0, *(strike.bonus for strike in strikes))
    return [Defender("", Defenses(ac=best + above)) for above in _LIKELY_ACS]


def _rows(
    strikes: Sequence[Strike], abilities: Sequence[Ability], defenders: Sequence[Defender]
) -> Iterator[RoundRow]:
    most = len(strikes) if all(strike.must_reload for strike in strikes) else max(STRIKE_COUNTS)
    turns: list[tuple[tuple[Strike, ...], int, Ability | None]] = [
        (tuple(strikes), count, None) for count in STRIKE_COUNTS if count <= most
    ]
    turns += [(each.strikes, len(each.strikes), each) for each in abilities if len(each.strikes) > 1]
    known = [defender for defender in defenders if defender.defenses.ac is not None]
    for defender in known or _likely_defenders(strikes):
        cases = [_PLAIN]
        # A row by AC serves an off-guard target too, unless that adds damage.
        if known or any(strike.off_guard_damage for strike in strikes):
            cases.append(_OFF_GUARD)
        if known and defender.state is None:
            cases += _FRIGHTENED_CASES
        yield from (RoundRow(*turn, defender, *case) for turn in turns for case in cases)
