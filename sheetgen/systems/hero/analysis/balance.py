"""How hard a fight is: exact threats, and a forecast if both sides have attacks."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf

from sheetgen import limits
from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.systems.balance import Balance, Threat
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.analysis.foe import FoeAnalysis
from sheetgen.systems.hero.analysis.forecast import forecast
from sheetgen.systems.hero.analysis.matchup import Matchup, damaging_matchups
from sheetgen.systems.hero.combat import TURNS, attacks_by_turn
from sheetgen.systems.hero.model import HeroCharacter, HeroRules

# Every sheet has a threat for each creature and character, so one gets only a part of the budget.
_MOST_STEPS_WITH_BODY = limits.COMPUTATION_STEPS // 10


def balance(fight: FightAnalysis) -> Balance:
    """Each creature's threat to each character, and the forecast."""
    threats = [_threat(foe, character) for foe in fight.foes for character in fight.party]
    return Balance(
        characters=tuple(character.name for character in fight.party),
        threats=tuple(threat for threat in threats if threat),
        forecasts=forecast(fight),
    )


def _threat(foe: FoeAnalysis, character: HeroCharacter) -> Threat | None:
    """The one power that does most in three turns, of those whose odds can be worked out."""
    creature = foe.creature
    if creature.speed is None:
        return None
    matchups = damaging_matchups(creature, character, foe.house_rules.table(HeroRules))
    harms = {}
    for matchup in matchups:
        with suppress(TooCostlyError), optional_work():
            if matchup.phase is not None:
                harms[matchup.power] = sum(attacks_by_turn(creature, matchup.power)) * matchup.mean_share
    # A power with no odds may be the strongest, so it comes first, and is named as passed over.
    matchups.sort(key=lambda matchup: -harms.get(matchup.power, inf))
    for place, matchup in enumerate(matchups):
        uses = attacks_by_turn(creature, matchup.power)
        drops, counts_body = _drop_chances(matchup, uses)
        if len(drops) < TURNS:
            continue
        others = matchups[:place]
        if min(uses) < creature.speed:
            # The weaker powers could fill the phases that this one cannot.
            others += matchups[place + 1 :]
        plan = tuple(_plan(matchup.power.name, count) for count in uses)
        left_out = _left_out(foe, matchup, others)
        if not counts_body:
            left_out += ("BODY damage",)
        return Threat(creature.name, character.name, plan, drops, left_out, "turn")
    return None


def _drop_chances(matchup: Matchup, uses: Sequence[int]) -> tuple[tuple[Fraction, ...], bool]:
    """The chances by turn, if any, and whether they count BODY. Counting STUN alone is far quicker."""
    for counts_body in (True, False):
        with suppress(TooCostlyError), optional_work():
            dropping = matchup.dropping(uses, counts_body=counts_body)
            if dropping is not None and (dropping.steps <= _MOST_STEPS_WITH_BODY or not counts_body):
                return dropping.chances, counts_body
    return (), False


def _plan(name: str, count: int) -> str:
    if count == 0:
        return "nothing"
    return name if count == 1 else f"{name} ×{count}"


def _left_out(foe: FoeAnalysis, used: Matchup, others: Sequence[Matchup]) -> tuple[str, ...]:
    names = foe.left_out_with(used.power) + [other.power.name for other in others]
    constitution = used.target.constitution
    if used.hit is not None and constitution is not None and used.hit.stun_over(constitution):
        names.append("half DCV when stunned")
    return tuple(dict.fromkeys(names))
