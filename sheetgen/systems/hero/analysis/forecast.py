"""Whole fights of the Hero System, phase by phase, on the shared engine. Its round is a turn here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import quoted
from sheetgen.systems.balance import Forecasts, Tactics
from sheetgen.systems.forecast import Chance, DrawTable, FightState, play_fights, why_too_large
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.analysis.matchup import Combatant, Matchup, damaging_matchups
from sheetgen.systems.hero.combat import PHASES, SEGMENTS, halved, hit_chance
from sheetgen.systems.hero.damage import Pair
from sheetgen.systems.hero.model import HeroRules
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm, trait_names

_MOST_TURNS = 10
_ASSUMED = (
    "the fight starts in segment 1",
    "everyone uses the strongest attack that their END and charges allow, or else recovers",
    "the weakest has the least STUN",
    "at 0 STUN or 0 BODY a fighter is out for good",
    "nobody moves, dodges or is knocked back",
)
_TOO_COSTLY = 'An attack has too many dice to forecast. Lower its "damage".'


def forecast(fight: FightAnalysis) -> Forecasts:
    """The forecast, or why there is none."""
    fighters: list[Combatant] = list(fight.party)
    for foe in fight.foes:
        fighters += [foe.creature] * foe.count
    phases = sum(fighter.speed or 0 for fighter in fighters)
    if reason := _what_is_missing(fight) or why_too_large(phases, _MOST_TURNS, "phases in a turn"):
        return Forecasts(why_none=reason)
    try:
        with optional_work():
            rules = _Rules(fight, fighters)
    except TooCostlyError:
        return Forecasts(why_none=_TOO_COSTLY)
    forecasts = play_fights(rules, phases, _ASSUMED, _left_out(fight), _MOST_TURNS, unit="turn")
    return replace(forecasts, other_rules=trait_names(foe.creature for foe in fight.foes))


def _what_is_missing(fight: FightAnalysis) -> str:
    if not fight.party:
        return 'A forecast needs a party. Add a "pc" entry for each character.'
    for character in fight.party:
        if not character.attack:
            return f'For a forecast, give {quoted(character.name)} an "attack".'
    creatures = [foe.creature for foe in fight.foes]
    for side, fighters in (("a character", fight.party), ("a creature", creatures)):
        if all(attack.to_power().is_mental_effect for fighter in fighters for attack in fighter.attack):
            return f'For a forecast, give {side} an "attack" that deals damage.'
    missing = list(_missing_keys(fight))
    if not missing:
        return ""
    first, _ = missing[0]
    keys = dict.fromkeys(quoted(key) for fighter, key in missing if fighter is first)
    return f"For a forecast, give {quoted(first.name)} {' and '.join(keys)}."


def _missing_keys(fight: FightAnalysis) -> Iterator[tuple[Combatant, str]]:
    for foe in fight.foes:
        rules = foe.house_rules.table(HeroRules)
        for character in fight.party:
            pairs: tuple[tuple[Combatant, Combatant], ...]
            pairs = ((character, foe.creature), (foe.creature, character))
            for attacker, target in pairs:
                for matchup in damaging_matchups(attacker, target, rules):
                    if attacker.speed is None:
                        yield attacker, "spd"
                    if matchup.ocv is None:
                        yield attacker, "omcv" if matchup.power.attacks_the_mind else "ocv"
                    for key in matchup.missing_keys():
                        yield target, key


def _left_out(fight: FightAnalysis) -> list[str]:
    names: list[str] = []
    fighters: list[Combatant] = [*(foe.creature for foe in fight.foes), *fight.party]
    for fighter in fighters:
        names += harmful_traits(fighter)
        for attack in fighter.attack:
            if attack.to_power().is_mental_effect:
                names.append(attack.name)
                continue
            names += attack.plus
            if speaks_of_harm(attack.text):
                names.append(f"the further effects of {attack.name}")
    return names + [state.name for character in fight.party for state in character.state]


class _Option(NamedTuple):
    """One power against one target."""

    end: int
    charges: int | None
    place: int
    """Among the attacker's damaging powers."""
    hits: float
    hits_at_half_dcv: float
    damage: DrawTable[Pair]


def _options(attacker: Combatant, target: Combatant, rules: HeroRules) -> list[_Option]:
    """The attacker's powers, the strongest against this target first."""
    matchups = damaging_matchups(attacker, target, rules)
    places = sorted(range(len(matchups)), key=lambda place: -matchups[place].mean_share)
    options = (_option(matchups[place], place) for place in places)
    return [option for option in options if option]


def _option(matchup: Matchup, place: int) -> _Option | None:
    ocv, dcv, hit = matchup.ocv, matchup.dcv, matchup.hit
    if ocv is None or dcv is None or hit is None:
        return None
    return _Option(
        # As on the charts, a fighter with no END typed never tires.
        end=0 if matchup.attacker.endurance is None else matchup.power.endurance,
        charges=matchup.power.charges,
        place=place,
        hits=float(hit_chance(ocv, dcv, matchup.rules)),
        hits_at_half_dcv=float(hit_chance(ocv, halved(dcv), matchup.rules)),
        damage=DrawTable(hit.weights),
    )


# What a fighter's guard is like. Any but the first is at half DCV, until its next phase.
_READY, _RECOVERING, _STUNNED = range(3)


class _State(FightState):
    """A fight in which health is STUN."""

    body: list[int]
    end: list[int]
    stance: list[int]
    charges_spent: dict[tuple[int, int], int]
    """By the seat, and the power's place."""
    recovered_for: int
    """The last turn before which everyone had the free recovery."""


class _Rules:
    """One encounter, as `play_fights` needs it. Raises TooCostlyError if a power has too many dice."""

    def __init__(self, fight: FightAnalysis, fighters: Sequence[Combatant]) -> None:
        self._characters = len(fight.party)
        self._stun = [fighter.stun or 1 for fighter in fighters]
        self._body = [fighter.body or 1 for fighter in fighters]
        self._end = [fighter.endurance or 0 for fighter in fighters]
        self._recovery = [fighter.recovery or 0 for fighter in fighters]
        self._constitution = [fighter.constitution or 0 for fighter in fighters]
        self._order = _order_of_phases(fighters)
        self._options: list[list[list[_Option]]] = [[[] for _ in fight.party] for _ in fight.party]
        for foe in fight.foes:
            rules = foe.house_rules.table(HeroRules)
            self._options += [[_options(foe.creature, pc, rules) for pc in fight.party]] * foe.count
            for seat, character in enumerate(fight.party):
                self._options[seat] += [_options(character, foe.creature, rules)] * foe.count

    def start(self, tactics: Tactics, random: Chance) -> _State:
        """Nothing is rolled for initiative: SPD and DEX fix the order."""
        state = _State(self._stun, self._characters, self._order, tactics, random)
        state.body = self._body.copy()
        state.end = self._end.copy()
        state.stance = [_READY] * len(self._stun)
        state.charges_spent = {}
        state.recovered_for = 1
        return state

    def take_turn(self, state: _State, seat: int) -> None:
        """One phase: shaking off being stunned, an attack, or a recovery."""
        if state.recovered_for != state.round:
            state.recovered_for = state.round
            for standing in state.party + state.monsters:
                self._recover(state, standing)
        stance = state.stance
        if stance[seat]:
            was_stunned = stance[seat] == _STUNNED
            stance[seat] = _READY
            if was_stunned:
                return
        target = state.target_of(seat)
        for end, charges, place, hits, hits_at_half_dcv, damage in self._options[seat][target]:
            if end > state.end[seat]:
                continue
            if charges:
                spent = state.charges_spent.get((seat, place), 0)
                if spent == charges:
                    continue
                state.charges_spent[seat, place] = spent + 1
            state.end[seat] -= end
            if state.random() < (hits_at_half_dcv if stance[target] else hits):
                self._take_hit(state, target, *damage.draw(state.random))
            return
        self._recover(state, seat)
        stance[seat] = _RECOVERING

    def _take_hit(self, state: _State, seat: int, stun: int, body: int) -> None:
        state.body[seat] -= body
        if stun > self._constitution[seat]:
            state.stance[seat] = _STUNNED
        state.hurt(seat, stun if state.body[seat] > 0 else state.health[seat])

    def _recover(self, state: _State, seat: int) -> None:
        recovery = self._recovery[seat]
        state.health[seat] = min(self._stun[seat], state.health[seat] + recovery)
        state.end[seat] = min(self._end[seat], state.end[seat] + recovery)


def _order_of_phases(fighters: Sequence[Combatant]) -> list[int]:
    """The seats that act in a turn: by segment, and then by DEX. In a tie, the characters come first."""
    by_dexterity = sorted(enumerate(fighters), key=lambda seated: -(seated[1].dexterity or 0))
    order = []
    for segment in SEGMENTS:
        order += [seat for seat, each in by_dexterity if each.speed and segment in PHASES[each.speed]]
    return order
