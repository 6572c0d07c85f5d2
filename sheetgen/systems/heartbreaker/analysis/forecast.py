"""Whole fights of Heartbreaker, played on the shared engine with the sheet's own rolls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from sheetgen import limits
from sheetgen.problems import quoted
from sheetgen.systems.balance import Forecasts, Tactics
from sheetgen.systems.forecast import MOST_ROUNDS, Chance, FightState, play_fights, why_too_large
from sheetgen.systems.heartbreaker.analysis.assault import Assault, strongest_assault
from sheetgen.systems.heartbreaker.analysis.fight import FightAnalysis
from sheetgen.systems.heartbreaker.check import FACES
from sheetgen.systems.heartbreaker.damage import FULL_HITS
from sheetgen.systems.heartbreaker.model import Fighter
from sheetgen.systems.uncharted import harmful_traits, speaks_of_harm, trait_names

_ASSUMED = (
    "everyone makes their strongest attack once a round",
    "the weakest has the lowest Fortitude after wounds",
    "whoever is dying is out",
    "nobody moves, heals, parries or gambles",
)
# With no hit points to run out, fights are long. One gets as many rounds as the budget allows, up to this.
_LONGEST_FIGHT = 60
# The game has no hit points, so a fighter's health only ranks it as a target: by Fortitude after wounds,
# and then by hits. It starts too high for chips to use it up.
_FRESH = 1_000_000
_POINT_OF_FORTITUDE = FULL_HITS + 1

_Assaults = Sequence[Sequence[Assault | None]]
"""For each kind of creature, one for each character."""


def forecast(fight: FightAnalysis, on_party: _Assaults) -> Forecasts:
    """The forecast, or why there is none. `on_party` has the creatures' strongest attacks."""
    turns = len(fight.party) + sum(foe.count for foe in fight.foes)
    if reason := _what_is_missing(fight) or why_too_large(turns):
        return Forecasts(why_none=reason)
    most_rounds = max(MOST_ROUNDS, min(_LONGEST_FIGHT, limits.FORECAST_TURNS // turns))
    forecasts = play_fights(_Rules(fight, on_party), turns, _ASSUMED, _left_out(fight), most_rounds)
    return replace(forecasts, other_rules=trait_names(foe.creature for foe in fight.foes))


def _what_is_missing(fight: FightAnalysis) -> str:
    if not fight.party:
        return 'A forecast needs a party. Add a "pc" entry for each character.'
    for pc in fight.party:
        if not pc.attack:
            return f'For a forecast, give {quoted(pc.name)} an "attack".'
    creatures = [foe.creature for foe in fight.foes]
    for side, fighters in (("a character", fight.party), ("a creature", creatures)):
        if not any(attack.does_damage for fighter in fighters for attack in fighter.attack):
            return f'For a forecast, give {side} an "attack" with a "dc".'
    for matchup in fight.matchups:
        if matchup.attack.does_damage and matchup.missing_keys:
            return f"For a forecast, give {quoted(matchup.target.name)} a {quoted(matchup.missing_keys[0])}."
    return ""


def _left_out(fight: FightAnalysis) -> list[str]:
    names = []
    for fighter in (*(foe.creature for foe in fight.foes), *fight.party):
        names += harmful_traits(fighter)
        for attack in fighter.attack:
            if not attack.does_damage:
                names.append(attack.name)
            elif speaks_of_harm(attack.text):
                names.append(f"the further effects of {attack.name}")
    return names


class _Odds:
    """An assault's chances as floats. Each is worked out once, when a fight first comes to those chips."""

    def __init__(self, assault: Assault) -> None:
        self.wound_cost = assault.rules.wound_penalty * _POINT_OF_FORTITUDE
        self.attacker_rolls = assault.blow.attacker_rolls
        self._assault = assault
        self.lands = cache(self._lands)
        self.bounds = cache(self._bounds)

    def _lands(self, wound_lead: int) -> float:
        return float(self._assault.lands(wound_lead))

    def _bounds(self, hits: int, wounds: int, attacker_wounds: int) -> tuple[float, float, float]:
        """The chance of dying, of that or a wound, and of any harm at all."""
        harm = self._assault.harm(hits, wounds, attacker_wounds)
        return float(harm.dying), float(harm.dying + harm.wound), float(1 - harm.unhurt)


class _State(FightState):
    """A fight, with each seat's chips."""

    hits: list[int]
    wounds: list[int]


class _Rules:
    """One encounter, as `play_fights` needs it."""

    def __init__(self, fight: FightAnalysis, on_party: _Assaults) -> None:
        self._characters = len(fight.party)
        fighters: list[Fighter] = list(fight.party)
        # Creatures of one kind share a roll for initiative, as they share a row of the tracker.
        self._groups = [(pc.initiative_bonus, [seat]) for seat, pc in enumerate(fight.party)]
        self._odds: list[list[_Odds | None]] = [[None] * self._characters for _ in fight.party]
        for foe, assaults in zip(fight.foes, on_party, strict=True):
            seats = list(range(len(fighters), len(fighters) + foe.count))
            self._groups.append((foe.creature.initiative_bonus, seats))
            fighters += [foe.creature] * foe.count
            self._odds += [[_odds_of(assault) for assault in assaults]] * foe.count
            for seat, matchups in enumerate(foe.attacks_by_character):
                self._odds[seat] += [_odds_of(strongest_assault(matchups, foe.rules))] * foe.count
        self._health = [_FRESH + (fighter.fortitude or 0) * _POINT_OF_FORTITUDE for fighter in fighters]

    def start(self, tactics: Tactics, random: Chance) -> _State:
        """Initiative is a d20 and the bonus. In a tie, the characters come first."""
        groups = sorted(self._groups, key=lambda group: -group[0] - int(FACES * random()))
        order = [seat for _, seats in groups for seat in seats]
        state = _State(self._health, self._characters, order, tactics, random)
        state.hits = [0] * len(order)
        state.wounds = [0] * len(order)
        return state

    def take_turn(self, state: _State, seat: int) -> None:
        """One attack: the roll to land it, and then the roll for damage."""
        target = state.target_of(seat)
        odds = self._odds[seat][target]
        wounds = state.wounds
        if odds is None or state.random() >= odds.lands(wounds[target] - wounds[seat]):
            return
        hits = state.hits[target]
        dying, wound, hit = odds.bounds(hits, wounds[target], wounds[seat] if odds.attacker_rolls else 0)
        roll = state.random()
        if roll < dying:
            state.hurt(target, state.health[target])
        elif roll < wound:
            wounds[target] += 1
            state.hurt(target, odds.wound_cost)
        elif roll < hit and hits < FULL_HITS:
            state.hits[target] += 1
            state.hurt(target, 1)


def _odds_of(assault: Assault | None) -> _Odds | None:
    return _Odds(assault) if assault else None
