"""The ways to spend three actions on one target. Threats and the forecast choose among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.dice.distribution import Distribution
from sheetgen.systems.forecast import MOST_ROUNDS
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import Defender, SaveRolls
from sheetgen.systems.pathfinder_2e.combatant import (
    Ability,
    Casting,
    Damage,
    Monster,
    SaveEffect,
    SpellList,
    Strike,
)
from sheetgen.systems.pathfinder_2e.damage import NO_DAMAGE, Target, save_damage, strike_damage
from sheetgen.systems.pathfinder_2e.routines import best_routine, routine_of, strike_check, usual_strikes
from sheetgen.systems.threats import AT_WILL, Cost

_ACTIONS = 3
# What may take more or fewer actions is given the most, as its numbers may be for those.
_ACTIONS_OF = {"1": 1, "2": 2, "3": 3, "1-2": 2, "1-3": 3, "2-3": 3}


@dataclass(frozen=True, eq=False)
class Turn:
    """An ability or a spell, if any, and then Strikes with the actions that are left."""

    name: str
    cost: Cost = AT_WILL
    actions: int = 0
    """Those of its `attacks` or its `save`."""
    attacks: tuple[Strike, ...] = ()
    shares_penalty: bool = False
    save: SaveRolls | None = None


@dataclass(frozen=True)
class TurnHarm:
    """What one turn does to one defender."""

    by_save: Distribution
    by_attacks: Distribution


@dataclass(frozen=True)
class Repertoire:
    """All that a fighter can do to hurt."""

    strikes: tuple[Strike, ...]
    turns: tuple[Turn, ...]
    left_out: tuple[str, ...]
    """The names of what else may hurt."""

    def harm(self, turn: Turn, defender: Defender) -> TurnHarm | None:
        """None if the defender lacks a number that it takes."""
        target = defender.target()
        by_save = NO_DAMAGE
        if turn.save:
            if (roll := turn.save.check(defender)) is None:
                return None
            by_save = save_damage(turn.save.effect, roll, target)
        if defender.defenses.ac is None:
            return TurnHarm(by_save, NO_DAMAGE) if turn.save else None
        spare = _ACTIONS - turn.actions
        if not turn.attacks:
            return TurnHarm(by_save, self._best_strikes(spare, target))
        damage = routine_of(turn.attacks, target, turn.shares_penalty).damage
        for before in range(len(turn.attacks), len(turn.attacks) + spare):
            later = [_one_strike(strike, before, target) for strike in self.strikes if not strike.must_reload]
            damage += max(later, key=lambda each: each.mean, default=NO_DAMAGE)
        return TurnHarm(by_save, damage)

    def _best_strikes(self, actions: int, target: Target) -> Distribution:
        """As many as can be made, which is fewer with a weapon to reload."""
        for count in range(actions, 0, -1):
            if routine := best_routine(self.strikes, count, target):
                return routine.damage
        return NO_DAMAGE


def _one_strike(strike: Strike, attacks_before: int, target: Target) -> Distribution:
    faces = strike_check(strike, attacks_before, target).faces
    return Distribution.mixture((faces[degree], strike_damage(strike, degree, target)) for degree in faces)


def strikes_only(strikes: Sequence[Strike]) -> Repertoire:
    """Of a fighter who does nothing else."""
    usual = tuple(usual_strikes(strikes))
    turns = [Turn("Strikes")] if usual else []
    left_out = []
    for strike in strikes:
        if strike.cost != "1" and strike.cost in _ACTIONS_OF and strike.damage:
            turns.append(Turn(strike.name, AT_WILL, _ACTIONS_OF[strike.cost], (strike,)))
        left_out += [*strike.left_out, *_persistent(strike.damage)]
    return Repertoire(usual, tuple(turns), tuple(left_out))


def repertoire_of(monster: Monster) -> Repertoire:
    """Its Strikes, and each ability and spell whose damage needs nothing to happen first."""
    plain = strikes_only(monster.strikes)
    turns = list(plain.turns)
    left_out = [*plain.left_out, *monster.not_charted]
    for ability in monster.abilities:
        usable = list(_ability_turns(ability))
        turns += usable
        hurts = any(map(_can_hurt, ability.saves))
        lacks_its_save = hurts and not any(turn.save for turn in usable)
        if ability.is_follow_up or (ability.strikes and not usable) or lacks_its_save:
            left_out.append(ability.name)
    if any(ability.cost == "reaction" for ability in monster.abilities):
        left_out.append("reactions")
    for spell_list in monster.spell_lists:
        for casting in spell_list.castings:
            if turn := _spell_turn(casting, spell_list):
                turns.append(turn)
            elif casting.damage or casting.spell is None:
                left_out.append(casting.title)
    for turn in turns:
        if turn.save:
            effect = turn.save.effect
            left_out += [*effect.left_out, *_persistent(_parts(effect))]
        left_out += [name for strike in turn.attacks for name in _persistent(strike.damage)]
    return Repertoire(plain.strikes, tuple(turns), tuple(left_out))


def _parts(effect: SaveEffect) -> list[Damage]:
    return [*effect.damage, *(part for outcome in effect.outcomes.values() for part in outcome.own_damage)]


def _can_hurt(effect: SaveEffect) -> bool:
    """Vitality damage hurts only the undead."""
    return any(part.type != "vitality" for part in _parts(effect))


def _persistent(parts: Sequence[Damage]) -> list[str]:
    return ["persistent damage"] if any(part.kind == "persistent" for part in parts) else []


def _ability_turns(ability: Ability) -> Iterator[Turn]:
    actions = _ACTIONS_OF.get(ability.cost)
    if actions is None or ability.is_follow_up or ability.waits:
        return
    cost = _ability_cost(ability)
    if ability.strikes:
        yield Turn(ability.name, cost, actions, ability.strikes, ability.shares_penalty)
        return
    for effect in ability.saves:
        if effect.outcomes and _can_hurt(effect):
            yield Turn(ability.name, cost, actions, save=SaveRolls(effect, ability))


def _ability_cost(ability: Ability) -> Cost:
    """A wait of 1 round costs it one whole turn."""
    if ability.recharge is None or ability.uses is not None:
        return AT_WILL if ability.uses is None else Cost(ability.name, ability.uses)
    wait = ability.recharge.distribution().map(lambda rounds: max(0, rounds))
    chances = []
    for waited in range(min(wait.highest, MOST_ROUNDS) + 1):
        chances.append(wait.outcomes().get(waited, Fraction(0)) / wait.at_least(waited))
    return Cost(ability.name, 1, tuple(chances))


def _spell_turn(casting: Casting, spell_list: SpellList) -> Turn | None:
    if casting.spell is None:
        return None
    actions = _ACTIONS_OF.get(casting.spell.casting_time.replace(" to ", "-") or "2")
    cost = _spell_cost(casting, spell_list)
    if actions is None:
        return None
    if casting.attack and casting.attack.damage:
        return Turn(casting.title, cost, actions, (casting.attack,))
    if casting.save and casting.save.outcomes and _can_hurt(casting.save):
        return Turn(casting.title, cost, actions, save=SaveRolls(casting.save, casting))
    return None


def _spell_cost(casting: Casting, spell_list: SpellList) -> Cost:
    if isinstance(casting.uses, int):
        return Cost(f"{spell_list.title} {casting.rank} {casting.name}", casting.uses)
    if casting.uses == "slot":
        return Cost(f"{spell_list.title} {casting.rank}", dict(spell_list.slots).get(casting.rank or 0, 1))
    if casting.uses == "focus":
        return Cost("focus", max(1, spell_list.focus_points))
    return AT_WILL
