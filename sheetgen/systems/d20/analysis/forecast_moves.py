"""A fighter's options against one victim, as tables to draw from, in the order in which it prefers them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from sheetgen.dice.distribution import Distribution
from sheetgen.systems.d20.analysis.option_model import Fighter, LegendaryOption, Option
from sheetgen.systems.d20.analysis.option_odds import (
    damage_against,
    damage_by_save,
    disabling_chance,
    save_chance,
)
from sheetgen.systems.d20.odds import NO_DAMAGE
from sheetgen.systems.forecast import Chance, DrawTable
from sheetgen.systems.threats import AT_WILL

Outcome = tuple[int, bool]
"""The damage, and whether the condition comes with it."""


@dataclass(frozen=True)
class Hold:
    """A condition that takes turns away, as it works on one victim."""

    turns: int
    escape_chance: float
    """At the end of each lost turn."""
    ends_on_damage: bool
    is_helpless: bool


class AimedOption:
    """One option against one victim. Its tables are laid out only if it is used."""

    def __init__(self, option: Option, victim: Fighter, is_helpless: bool) -> None:
        self.option = option
        self._victim = victim
        self._is_helpless = is_helpless
        self.damage = damage_against(option, victim, is_helpless=is_helpless) or NO_DAMAGE
        self.disables = disabling_chance(option, victim, is_helpless=is_helpless)

    @cached_property
    def hold(self) -> Hold | None:
        """The condition that it can bring."""
        disabling = self.option.disabling
        if disabling is None:
            return None
        escapes = save_chance(self._victim, disabling.save, disabling.dc) if disabling.saves_again else None
        is_helpless = disabling.condition in self.option.ruleset.helpless_conditions
        return Hold(disabling.rounds, float(escapes or 0), disabling.ends_on_damage, is_helpless)

    @cached_property
    def outcomes(self) -> DrawTable[Outcome]:
        """Damage and condition together, as both hang on the same hit or the same save."""
        if not self.disables:
            return DrawTable({(amount, False): weight for amount, weight in self.damage.weights.items()})
        chances: dict[Outcome, Fraction] = defaultdict(Fraction)
        for chance, damage, disables in self._cases:
            for amount, share in damage.outcomes().items():
                chances[amount, disables] += chance * share
        return DrawTable(chances)

    def in_an_area(self, random: Chance, dice: float) -> Outcome:
        """The victim saves by itself, but `dice` stands for the one roll of damage that all share."""
        damage, disables = self._case_table.draw(random)
        return damage.at(dice), disables

    @cached_property
    def _case_table(self) -> DrawTable[tuple[DrawTable[int], bool]]:
        return DrawTable(
            {(DrawTable(damage.weights), disables): chance for chance, damage, disables in self._cases}
        )

    @cached_property
    def _cases(self) -> list[tuple[Fraction, Distribution, bool]]:
        """The chance, the damage and the condition of each way in which it can go."""
        option = self.option
        if option.effect and not option.routine and option.times == 1:
            ways = damage_by_save(option, option.effect, self._victim, is_helpless=self._is_helpless)
        else:
            hurts = self.damage.at_least(1)
            ways = [(1 - hurts, NO_DAMAGE)]
            if hurts:
                wounds = {amount: weight for amount, weight in self.damage.weights.items() if amount}
                ways.insert(0, (hurts, Distribution(wounds)))

        # The condition goes with the first way, a failed save or a wound, as far as its chance allows.
        cases = []
        left = self.disables
        for chance, damage in ways:
            disabling = min(left, chance)
            left -= disabling
            cases += [(disabling, damage, True), (chance - disabling, damage, False)]
        return [case for case in cases if case[0]]


@dataclass(frozen=True)
class Move:
    """A blow that a fighter may choose. A legendary one costs `actions`."""

    blow: AimedOption
    actions: int = 0
    is_once_a_round: bool = False


def turn_moves(blows: Sequence[AimedOption]) -> list[Move]:
    """Highest mean damage first. Nothing after the first that is at will would ever be chosen."""
    moves = []
    for blow in sorted(blows, key=_worth, reverse=True):
        if blow.damage.highest or blow.disables:
            moves.append(Move(blow))
            if blow.option.cost == AT_WILL:
                break
    return moves


def legendary_moves(options: Sequence[LegendaryOption], blows: Sequence[AimedOption]) -> list[Move]:
    """Highest mean damage for each legendary action first. `blows` has one for each option."""
    moves = [
        Move(blow, max(1, option.actions), option.is_once_a_round)
        for option, blow in zip(options, blows, strict=True)
        if blow.damage.highest or blow.disables
    ]
    return sorted(moves, key=lambda move: _worth(move.blow, move.actions), reverse=True)


def _worth(blow: AimedOption, actions: int = 1) -> tuple[Fraction, Fraction]:
    return blow.damage.mean / actions, blow.disables
