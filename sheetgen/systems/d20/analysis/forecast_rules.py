"""A Pathfinder or 5e fight as a state, and the turn that changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetgen.systems.balance import Tactics
from sheetgen.systems.d20.analysis.forecast_moves import (
    AimedOption,
    Hold,
    Move,
    legendary_moves,
    turn_moves,
)
from sheetgen.systems.d20.analysis.option_model import Fighter, Option, Options
from sheetgen.systems.forecast import Chance, FightState
from sheetgen.systems.threats import Cost


@dataclass(eq=False)
class FighterKind:
    """A character, or all the monsters of one stat block. It keeps the moves that have been worked out."""

    fighter: Fighter
    options: Options
    count: int = 1
    flat_damage: int | None = None
    """A character's `damage_per_round`, which always lands, and takes the place of its options."""
    _blows: dict[tuple[int, "FighterKind", bool], AimedOption] = field(default_factory=dict)
    _moves: dict[tuple["FighterKind", bool, bool], list[Move]] = field(default_factory=dict)

    def blow(self, option: Option, victim: "FighterKind", is_helpless: bool) -> AimedOption:
        """One of its own options against that victim."""
        key = (id(option), victim, is_helpless)  # An option is slow to hash.
        if key not in self._blows:
            self._blows[key] = AimedOption(option, victim.fighter, is_helpless)
        return self._blows[key]

    def moves(self, victim: "FighterKind", is_helpless: bool, is_legendary: bool) -> list[Move]:
        """What it may do to that victim, best first."""
        moves = self._moves.get((victim, is_helpless, is_legendary))
        if moves is None:
            if is_legendary:
                blows = [self.blow(each.option, victim, is_helpless) for each in self.options.legendary]
                moves = legendary_moves(self.options.legendary, blows)
            else:
                moves = turn_moves([self.blow(option, victim, is_helpless) for option in self.options.turn])
            self._moves[victim, is_helpless, is_legendary] = moves
        return moves


class D20State(FightState):
    """Health is hit points. The rest starts empty, and tells only of what has changed."""

    def __init__(
        self, health: Sequence[int], characters: int, order: Sequence[int], tactics: Tactics, random: Chance
    ) -> None:
        super().__init__(health, characters, order, tactics, random)
        self.spent: dict[tuple[int, str], int] = {}
        """How many uses each seat has spent of each pool."""
        self.recharging: dict[int, dict[str, tuple[Cost, int]]] = {}
        """For a seat, its pools that may come back, and how many turns each has waited."""
        self.held: dict[int, tuple[Hold, int]] = {}
        """For a seat that loses its turns: by what, and how many more at most."""
        self.legendary_taken: dict[int, list[Move]] = {}
        """For a seat, its legendary actions since its last turn."""

    def is_helpless(self, seat: int) -> bool:
        """Whether attacks on that seat have the benefits of a helpless target."""
        return seat in self.held and self.held[seat][0].is_helpless


class D20Fight:
    """One encounter's rules, for `play_fights`."""

    def __init__(self, party: Sequence[FighterKind], foes: Sequence[FighterKind]) -> None:
        self._characters = len(party)
        self._kinds: list[FighterKind] = []
        self._initiatives: list[tuple[int, range]] = []
        for kind in (*party, *foes):
            seats = range(len(self._kinds), len(self._kinds) + kind.count)
            self._initiatives.append((kind.fighter.initiative.value or 0, seats))
            self._kinds += [kind] * kind.count
        self._health = [kind.fighter.hit_points.value or 0 for kind in self._kinds]
        self._legendary = [seat for seat, kind in enumerate(self._kinds) if kind.options.legendary]

    def start(self, tactics: Tactics, random: Chance) -> D20State:
        """Each kind rolls initiative once. A tie goes to the higher bonus, and then by lot."""
        rolls = [
            (int(20 * random()) + bonus, bonus, random(), seats.start, seats)
            for bonus, seats in self._initiatives
        ]
        rolls.sort(reverse=True)
        order = [seat for roll in rolls for seat in roll[-1]]
        return D20State(self._health, self._characters, order, tactics, random)

    def take_turn(self, state: D20State, seat: int) -> None:
        """Its charges may come back, it acts unless it is held, and legendary creatures answer."""
        if seat in state.recharging:
            _recharge(state, seat)

        flat_damage = self._kinds[seat].flat_damage
        if seat in state.held:
            _lose_turn(state, seat)
        elif flat_damage is not None:
            _suffer(state, state.target_of(seat), flat_damage, None)
        else:
            self._act(state, seat, None)

        for other in self._legendary:
            if other == seat:
                state.legendary_taken.pop(seat, None)
            elif state.health[other] and other not in state.held and not state.is_over:
                self._act(state, other, state.legendary_taken.setdefault(other, []))

    def _act(self, state: D20State, seat: int, legendary_taken: list[Move] | None) -> None:
        """Makes the best move that it can pay for: a legendary one, if given those taken so far."""
        kind = self._kinds[seat]
        target = state.target_of(seat)
        is_helpless = target in state.held and state.is_helpless(target)
        for move in kind.moves(self._kinds[target], is_helpless, legendary_taken is not None):
            if legendary_taken is not None and not _has_actions_for(move, kind, legendary_taken):
                continue
            blow = move.blow
            cost = blow.option.cost
            if cost.uses is not None and not _spend(state, seat, cost):
                continue
            if legendary_taken is not None:
                legendary_taken.append(move)
            if blow.option.is_area:
                self._strike_area(state, kind, blow.option, target)
            else:
                damage, disables = blow.outcomes.draw(state.random)
                if damage or disables:
                    _suffer(state, target, damage, blow.hold if disables else None)
            return

    def _strike_area(self, state: D20State, kind: FighterKind, option: Option, target: int) -> None:
        dice = state.random()
        for victim in state.caught_with(target):
            blow = kind.blow(option, self._kinds[victim], state.is_helpless(victim))
            damage, disables = blow.in_an_area(state.random, dice)
            _suffer(state, victim, damage, blow.hold if disables else None)


def _has_actions_for(move: Move, kind: FighterKind, taken: Sequence[Move]) -> bool:
    actions = move.actions
    for earlier in taken:
        if move.is_once_a_round and earlier.blow.option is move.blow.option:
            return False
        actions += earlier.actions
    return actions <= kind.fighter.legendary_uses


def _spend(state: D20State, seat: int, cost: Cost) -> bool:
    """Spends one use, if there is one left."""
    spent = state.spent.get((seat, cost.pool), 0)
    if spent >= (cost.uses or 0):
        return False
    state.spent[seat, cost.pool] = spent + 1
    if cost.recharge:
        state.recharging.setdefault(seat, {})[cost.pool] = (cost, 0)
    return True


def _recharge(state: D20State, seat: int) -> None:
    waiting = state.recharging[seat]
    for pool, (cost, turns) in list(waiting.items()):
        if state.random() < float(cost.chance_back(turns + 1)):
            del waiting[pool]
            del state.spent[seat, pool]
        else:
            waiting[pool] = (cost, turns + 1)


def _lose_turn(state: D20State, seat: int) -> None:
    hold, turns = state.held.pop(seat)
    if turns > 1 and state.random() >= hold.escape_chance:
        state.held[seat] = (hold, turns - 1)


def _suffer(state: D20State, seat: int, damage: int, hold: Hold | None) -> None:
    """Of two conditions, the one with more turns to run is kept."""
    state.hurt(seat, damage)
    if damage and seat in state.held and state.held[seat][0].ends_on_damage:
        del state.held[seat]
    if hold and (seat not in state.held or state.held[seat][1] < hold.turns):
        state.held[seat] = (hold, hold.turns)
