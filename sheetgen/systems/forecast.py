"""Seeded whole fights, for any game: a state, and one transition function that plays a turn.

A fighter is a *seat*, which is its index in the state's lists. The characters come first. A game gives a
`FightRules`, and draws all its chances from `state.random`, whose sequence Python keeps the same in every
version. Each forecast has a generator of its own, so threads share nothing.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Generic, Protocol, TypeVar

from sheetgen import limits
from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import count, optional_work
from sheetgen.systems.balance import Forecast, Forecasts, Tactics, Unit

TACTICS: tuple[Tactics, ...] = ("spread", "focus")
MOST_ROUNDS = 20
LEAST_FIGHTS = 2_000
_MOST_FIGHTS = 5_000
# A small fight is quick, so it is played more often: until its first rounds have about this many turns.
_TURNS_IN_FIRST_ROUNDS = 16_000
# For each kind of tactics. The longest fight that is allowed is then played one lot of times.
_MOST_TURNS_PLAYED = 600_000
_FIGHTS_A_LOT = 500
_TRIAL_FIGHTS = 10
_SEED = 20
_STEPS_A_TURN = 100

Chance = Callable[[], float]
"""Gives the next number from 0 up to, and not including, 1."""

OutcomeT = TypeVar("OutcomeT")


class DrawTable(Generic[OutcomeT]):
    """Outcomes with exact weights, such as a `Distribution`'s, laid out so that one number picks one."""

    __slots__ = ("_bounds", "_outcomes")

    def __init__(self, weights: Mapping[OutcomeT, int | Fraction]) -> None:
        total = sum(weights.values())
        self._outcomes = list(weights)
        self._bounds = [float(so_far / total) for so_far in accumulate(weights.values())]

    def draw(self, random: Chance) -> OutcomeT:
        """One outcome, by its weight."""
        return self._outcomes[bisect_right(self._bounds, random())]

    def at(self, share: float) -> OutcomeT:
        """The outcome that a number from `random` stands for. Tables can share one roll in this way."""
        return self._outcomes[bisect_right(self._bounds, share)]


class FightState:
    """One fight as it stands. A game that keeps more, such as uses left, adds it in a subclass."""

    def __init__(
        self, health: Sequence[int], characters: int, order: Sequence[int], tactics: Tactics, random: Chance
    ) -> None:
        self.health = list(health)
        """What each seat has left. It starts above 0, and a fighter with 0 is out."""
        self.characters = characters
        self.party = list(range(characters))
        """The seats of the characters who stand."""
        self.monsters = list(range(characters, len(health)))
        """The seats of the monsters who stand."""
        self.order = order
        """The seats in the order of a round's turns. A seat may be there several times."""
        self.round = 0
        """From 1, once the fight has begun."""
        self.is_over = False
        self.tactics = tactics
        self.random = random

    def target_of(self, seat: int) -> int:
        """Whom that fighter attacks: the foe with the least health, unless monsters spread their attacks."""
        if seat < self.characters:
            return min(self.monsters, key=self.health.__getitem__)
        if self.tactics == "focus":
            return min(self.party, key=self.health.__getitem__)
        return self.party[int(self.random() * len(self.party))]

    def caught_with(self, target: int) -> list[int]:
        """Whom an area catches: half of the target's standing side, rounded up, and the target first."""
        is_character = target < self.characters
        others = [seat for seat in (self.party if is_character else self.monsters) if seat != target]
        more = len(others) // 2
        if self.tactics == "focus" or not is_character:
            return [target, *sorted(others, key=self.health.__getitem__)[:more]]
        return [target, *(others.pop(int(self.random() * len(others))) for _ in range(more))]

    def hurt(self, seat: int, amount: int) -> None:
        """Takes health from a fighter who stands, and puts it out if none is left."""
        left = self.health[seat] - amount
        if left > 0:
            self.health[seat] = left
            return
        self.health[seat] = 0
        side = self.party if seat < self.characters else self.monsters
        side.remove(seat)
        if not side:
            self.is_over = True


StateT = TypeVar("StateT", bound=FightState)


class FightRules(Protocol[StateT]):
    """One encounter under one game's rules."""

    def start(self, tactics: Tactics, random: Chance) -> StateT:
        """A new fight, with initiative rolled."""

    def take_turn(self, state: StateT, seat: int) -> None:
        """The transition: changes the state by the turn of one fighter who stands."""


def why_too_large(turns_a_round: int, most_rounds: int = MOST_ROUNDS, noun: str = "turns in a round") -> str:
    """A sentence if such a fight is over the budget, or else nothing. Ask before working out any table."""
    most_turns = limits.FORECAST_TURNS // most_rounds
    if turns_a_round <= most_turns:
        return ""
    return (
        f"This fight is too large to forecast: it has {turns_a_round:,} {noun}, and the limit is "
        f"{most_turns}. Use fewer creatures, or split it into waves."
    )


def play_fights(
    rules: FightRules[StateT],
    turns_a_round: int,
    assumed: Sequence[str] = (),
    left_out: Sequence[str] = (),
    most_rounds: int = MOST_ROUNDS,
    unit: Unit = "round",
) -> Forecasts:
    """A forecast for each kind of tactics. Both sides must have a fighter."""
    if reason := why_too_large(turns_a_round, most_rounds):
        return Forecasts(why_none=reason)
    thousands = _TURNS_IN_FIRST_ROUNDS // turns_a_round // 1000
    fights = max(LEAST_FIGHTS, min(_MOST_FIGHTS, 1000 * thousands))
    try:
        with optional_work():
            fights = _fewer_if_long(rules, fights, most_rounds, turns_a_round)
            each = tuple(_forecast(rules, tactics, fights, most_rounds, turns_a_round) for tactics in TACTICS)
    except TooCostlyError as error:
        return Forecasts(why_none=f"This fight has no forecast: {error}")
    if any(forecast.unfinished for forecast in each):
        assumed = (*assumed, f"a fight that is not over in {most_rounds} {unit}s stops there, and is not won")
    return Forecasts(each, tuple(assumed), tuple(dict.fromkeys(left_out)), unit=unit)


def _fewer_if_long(rules: FightRules[StateT], fights: int, most_rounds: int, turns_a_round: int) -> int:
    """A fight that is both large and long is played less often. A few trials tell how long it is."""
    if fights * most_rounds * turns_a_round <= _MOST_TURNS_PLAYED:
        return fights
    trials = [_forecast(rules, tactics, _TRIAL_FIGHTS, most_rounds, turns_a_round) for tactics in TACTICS]
    turns = turns_a_round * max(trial.mean_rounds for trial in trials)
    lots = int(_MOST_TURNS_PLAYED / turns / _FIGHTS_A_LOT)
    return min(fights, max(1, lots) * _FIGHTS_A_LOT)


def _forecast(
    rules: FightRules[StateT], tactics: Tactics, fights: int, most_rounds: int, turns_a_round: int
) -> Forecast:
    random = Random(_SEED).random
    wins = unfinished = with_a_drop = rounds = 0
    drops: list[int] = []
    for _ in range(fights):
        state = rules.start(tactics, random)
        _play(state, rules.take_turn, most_rounds)
        count(_STEPS_A_TURN * turns_a_round * state.round)
        rounds += state.round
        wins += not state.monsters
        unfinished += not state.is_over
        drops = drops or [0] * state.characters
        if len(state.party) < state.characters:
            with_a_drop += 1
            for seat in range(state.characters):
                drops[seat] += not state.health[seat]
    return Forecast(
        tactics,
        fights,
        party_wins=wins / fights,
        anyone_drops=with_a_drop / fights,
        mean_rounds=rounds / fights,
        drops=tuple(times / fights for times in drops),
        unfinished=unfinished / fights,
    )


def _play(state: StateT, take_turn: Callable[[StateT, int], None], most_rounds: int) -> None:
    health = state.health
    while state.round < most_rounds:
        state.round += 1
        for seat in state.order:
            if health[seat]:
                take_turn(state, seat)
                if state.is_over:
                    return
