"""How hard a fight is: exact threats, and a forecast if both sides have attacks."""

from dataclasses import replace
from fractions import Fraction

from sheetgen.dice.budget import TooCostlyError
from sheetgen.systems.balance import Balance, Threat
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.analysis.foe import FoeAnalysis
from sheetgen.systems.hero.analysis.forecast import forecast
from sheetgen.systems.hero.analysis.matchup import Matchup, damaging_matchups
from sheetgen.systems.hero.combat import TURNS, attacks_by_turn
from sheetgen.systems.hero.model import HeroCharacter, HeroRules


def balance(fight: FightAnalysis) -> Balance:
    """Each creature's threat to each character, and the forecast."""
    threats = [_threat(foe, character) for foe in fight.foes for character in fight.party]
    return Balance(
        characters=tuple(character.name for character in fight.party),
        threats=tuple(threat for threat in threats if threat),
        forecasts=forecast(fight),
    )


def _threat(foe: FoeAnalysis, character: HeroCharacter) -> Threat | None:
    """The one power that does most in three turns. None if a key is missing, or it is over the budget."""
    creature = foe.creature
    matchups = damaging_matchups(creature, character, foe.house_rules.table(HeroRules))
    if creature.speed is None or not matchups:
        return None
    try:
        strongest = max(matchups, key=_harm_in_all_turns)
        uses = attacks_by_turn(creature, strongest.power)
        drops = _drop_chances(foe, strongest, uses)
    except TooCostlyError:
        return None
    if len(drops) < TURNS:
        return None
    return Threat(
        creature=creature.name,
        character=character.name,
        plan=tuple(_plan(strongest.power.name, count) for count in uses),
        drops=drops,
        left_out=_left_out(foe, strongest, has_idle_phases=min(uses) < creature.speed),
        unit="turn",
    )


def _harm_in_all_turns(matchup: Matchup) -> Fraction:
    return sum(attacks_by_turn(matchup.attacker, matchup.power)) * matchup.mean_share


def _drop_chances(foe: FoeAnalysis, matchup: Matchup, uses: tuple[int, ...]) -> tuple[Fraction, ...]:
    """The danger table's own figures for the main attack, so that they are worked out once."""
    if foe.main is not None and foe.main.power == matchup.power:
        for danger in foe.danger:
            if danger.attackers == 1 and danger.character == matchup.target.name:
                return danger.drop_chances
    dropping = matchup.dropping(uses)
    return dropping.chances if dropping else ()


def _plan(name: str, count: int) -> str:
    if count == 0:
        return "nothing"
    return name if count == 1 else f"{name} ×{count}"


def _left_out(foe: FoeAnalysis, strongest: Matchup, *, has_idle_phases: bool) -> tuple[str, ...]:
    names = foe.left_out_with(strongest.power)
    for power in foe.powers:
        if power == strongest.power or power.is_mental_effect:
            continue
        # Another attack could fill the phases that this one cannot, and one with no odds may be stronger.
        if has_idle_phases or replace(strongest, power=power).phase is None:
            names.append(power.name)
    constitution = strongest.target.constitution
    if strongest.hit is not None and constitution is not None and strongest.hit.stun_over(constitution):
        names.append("half DCV when stunned")
    return tuple(dict.fromkeys(names))
