"""The forecast of a fight: who takes part, what a turn does, and what is assumed and left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import listed
from sheetgen.systems.balance import Forecasts, Tactics
from sheetgen.systems.forecast import Chance, DrawTable, FightState, play_fights, why_too_large
from sheetgen.systems.pathfinder_2e.analysis.fight import MonsterGroup
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import Defender
from sheetgen.systems.pathfinder_2e.analysis.turns import Repertoire, repertoire_of, strikes_only
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster
from sheetgen.systems.threats import AT_WILL, Cost, distinct_names

_ALWAYS_ASSUMED = (
    "nobody moves or heals",
    "all three actions go to one target",
    "characters attack the monster with the fewest hit points",
)
# Trained, with an attribute of +2. To leave out a breath for want of a save would mislead far more.
_PLAIN_SAVE_OVER_LEVEL = 4


@dataclass(eq=False)
class _FighterKind:
    """A character, or all the monsters of one stat block."""

    defender: Defender
    repertoire: Repertoire
    count: int = 1
    flat_damage: int | None = None
    moves: dict["_FighterKind", list["_Move"]] = field(default_factory=dict)
    """Against each foe, one for each of its turns."""


class _Move(NamedTuple):
    cost: Cost
    is_area: bool
    by_save: DrawTable[int] | None
    by_attacks: DrawTable[int]
    save_mean: float
    attack_mean: float


class _State(FightState):
    def __init__(
        self, health: Sequence[int], characters: int, order: Sequence[int], tactics: Tactics, random: Chance
    ) -> None:
        super().__init__(health, characters, order, tactics, random)
        self.spent: dict[tuple[int, str], int] = {}
        """How many uses each seat has spent of each pool."""
        self.back_in: dict[tuple[int, str], int] = {}
        """For a pool that recharges, the round in which it is ready again."""


class _Fight:
    """One encounter's rules, for `play_fights`. Making it works out all the odds."""

    def __init__(self, characters: Sequence[_FighterKind], monsters: Sequence[_FighterKind]) -> None:
        for side, foes in ((characters, monsters), (monsters, characters)):
            for kind in side:
                kind.moves = {foe: _moves(kind, foe) for foe in foes}
        self._characters = len(characters)
        self._seats = [kind for kind in (*characters, *monsters) for _ in range(kind.count)]
        self._health = [kind.defender.defenses.hp or 0 for kind in self._seats]
        # Monsters come first, as they win a tie.
        self._initiatives = []
        for kind in (*monsters, *characters):
            seats = [seat for seat, each in enumerate(self._seats) if each is kind]
            self._initiatives.append((kind.defender.defenses.perception or 0, seats))
        self._ranked: dict[tuple[int, int, int], list[tuple[int, _Move]]] = {}

    def start(self, tactics: Tactics, random: Chance) -> _State:
        """Each character and each kind of monster rolls Perception."""
        rolled = [(-bonus - int(20 * random()), seats) for bonus, seats in self._initiatives]
        rolled.sort(key=lambda roll: roll[0])
        order = [seat for _, seats in rolled for seat in seats]
        return _State(self._health, self._characters, order, tactics, random)

    def take_turn(self, state: _State, seat: int) -> None:
        """The move with the highest mean damage, over all whom it catches, among those that are left."""
        target = state.target_of(seat)
        for index, move in self._best_first(seat, target, (len(state.party) + 1) // 2):
            if move.cost.uses is not None and not _spend(state, seat, move.cost):
                continue
            for victim in state.caught_with(target) if move.is_area else (target,):
                if by_save := self._seats[seat].moves[self._seats[victim]][index].by_save:
                    state.hurt(victim, by_save.draw(state.random))
            if state.health[target]:
                state.hurt(target, move.by_attacks.draw(state.random))
            return

    def _best_first(self, seat: int, target: int, caught: int) -> list[tuple[int, _Move]]:
        ranked = self._ranked.get((seat, target, caught))
        if ranked is None:

            def mean(move: _Move) -> float:
                return move.attack_mean + move.save_mean * (caught if move.is_area else 1)

            moves = enumerate(self._seats[seat].moves[self._seats[target]])
            ranked = sorted(moves, key=lambda each: (-mean(each[1]), each[1].cost.uses is not None))
            self._ranked[seat, target, caught] = ranked
        return ranked


def _spend(state: _State, seat: int, cost: Cost) -> bool:
    """Takes one use, if there is one. The wait for a recharge is rolled at once."""
    pool = (seat, cost.pool)
    if not cost.recharge:
        state.spent[pool] = state.spent.get(pool, 0) + 1
        return state.spent[pool] <= (cost.uses or 0)
    if state.round < state.back_in.get(pool, 0):
        return False
    turns = (turn for turn, chance in enumerate(cost.recharge, 1) if state.random() < float(chance))
    state.back_in[pool] = state.round + next(turns, len(cost.recharge))
    return True


def _moves(kind: _FighterKind, foe: _FighterKind) -> list[_Move]:
    if kind.flat_damage is not None:
        return [_Move(AT_WILL, False, None, DrawTable({kind.flat_damage: 1}), 0, kind.flat_damage)]
    moves = []
    for turn in kind.repertoire.turns:
        harm = kind.repertoire.harm(turn, foe.defender)
        assert harm is not None, "every number was checked or filled in"
        by_save = DrawTable(harm.by_save.weights) if turn.save else None
        is_area = bool(turn.save and turn.save.effect.area)
        means = float(harm.by_save.mean), float(harm.by_attacks.mean)
        moves.append(_Move(turn.cost, is_area, by_save, DrawTable(harm.by_attacks.weights), *means))
    return moves


def forecast_fight(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> Forecasts:
    """A forecast for each kind of tactics, or the reason why there can be none."""
    has_errata = groups[0].has_errata
    characters = []
    for character in party:
        entry, flat = character.entry, character.entry.damage_per_round
        defender = Defender(entry.name, character.defenses, entry.level, has_errata=has_errata)
        characters.append(
            _FighterKind(defender, strikes_only(character.strikes if flat is None else ()), 1, flat)
        )
    monsters = []
    for group in groups:
        monster = group.monster
        defender = Defender(monster.entry.name, monster.defenses, has_errata=group.has_errata)
        monsters.append(_FighterKind(defender, repertoire_of(monster), group.count))
    everyone = [*monsters, *characters]
    turns = sum(kind.count for kind in everyone)
    if reason := _what_is_missing(characters, monsters) or why_too_large(turns):
        return Forecasts(why_none=reason)

    saves = [turn.save.effect for kind in monsters for turn in kind.repertoire.turns if turn.save]
    assumed = list(_ALWAYS_ASSUMED)
    if any(effect.area for effect in saves):
        assumed.append("an area catches half of those who stand")
    if any(kind.flat_damage is not None for kind in characters):
        assumed.append("characters' damage a round always lands")
    if slow := [kind for kind in everyone if kind.defender.defenses.perception is None]:
        assumed.append(f'"perception" is +0 for {_names(slow)}')
    assumed += _fill_gaps(characters, monsters)
    left_out = [name for kind in everyone for name in kind.repertoire.left_out]
    left_out += [f"all that {kind.defender.name} does" for kind in monsters if not kind.repertoire.turns]
    if any(group.monster.conditions for group in groups):
        left_out.append("conditions")
    try:
        with optional_work():
            forecasts = play_fights(_Fight(characters, monsters), turns, assumed, distinct_names(left_out))
    except TooCostlyError as error:
        return Forecasts(why_none=f"This fight has too many dice to forecast: {error}")
    rules: list[str] = []
    for group, kind in zip(groups, monsters, strict=True):
        rules += _other_rules(group.monster, kind.repertoire)
    return replace(forecasts, other_rules=distinct_names(rules))


def _other_rules(monster: Monster, repertoire: Repertoire) -> Iterator[str]:
    """What bears on the fight in some other way than by damage, and is in no turn."""
    counted = {turn.name for turn in repertoire.turns}
    yield from (rule.name for rule in monster.fight_rules if rule.name not in counted)
    castings = [casting for listing in monster.spell_lists for casting in listing.castings]
    if any(casting.spell and not casting.damage and casting.title not in counted for casting in castings):
        yield "spells that deal no damage"


def _what_is_missing(characters: Sequence[_FighterKind], monsters: Sequence[_FighterKind]) -> str:
    everyone = [*characters, *monsters]
    idle = [kind for kind in characters if kind.flat_damage is None and not kind.repertoire.turns]
    lacking = {
        '"hp"': [kind for kind in everyone if (kind.defender.defenses.hp or 0) <= 0],
        '"ac"': [kind for kind in everyone if kind.defender.defenses.ac is None],
        '"damage_per_round" or a Strike': idle,
        "a Strike": [] if any(kind.repertoire.turns for kind in monsters) else list(monsters),
    }
    wanted = []
    for key, kinds in lacking.items():
        if kinds:
            is_all = kinds == list(characters) and len(kinds) > 1
            wanted.append(f"{key} to {'each character' if is_all else _names(kinds)}")
    return f"For a forecast, add {', and '.join(wanted)}." if wanted else ""


def _fill_gaps(characters: Sequence[_FighterKind], monsters: Sequence[_FighterKind]) -> list[str]:
    """Gives characters plain numbers for the levels and saves that they need and lack, and tells of them."""
    effects = [turn.save.effect for kind in monsters for turn in kind.repertoire.turns if turn.save]
    needs_level = any(effect.incapacitates_up_to is not None for effect in effects)
    no_level, no_save = [], []
    for kind in characters:
        defender = kind.defender
        level = defender.level or 1
        saves = {effect.save: level + _PLAIN_SAVE_OVER_LEVEL for effect in effects}
        saves.update(defender.defenses.saves)
        lacks_save = len(saves) > len(defender.defenses.saves)
        if lacks_save:
            no_save.append(kind)
        if defender.level is None and (needs_level or lacks_save):
            no_level.append(kind)
        kind.defender = replace(defender, level=level, defenses=replace(defender.defenses, saves=saves))
    clauses = {'"level" is 1': no_level, f"a missing save is level + {_PLAIN_SAVE_OVER_LEVEL}": no_save}
    return [f"{clause} for {_names(kinds)}" for clause, kinds in clauses.items() if kinds]


def _names(kinds: Sequence[_FighterKind]) -> str:
    return listed([kind.defender.name for kind in kinds])
