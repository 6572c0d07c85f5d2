"""Heartbreaker's analyses as JSON. docs/json.md lists the keys."""

from sheetgen.exact_json import JsonObject
from sheetgen.numbers import decimal
from sheetgen.systems.heartbreaker.analysis.creature import CheckOdds, CreatureAnalysis, DamageRoll, Toughness
from sheetgen.systems.heartbreaker.analysis.fight import FightAnalysis, Matchup
from sheetgen.systems.heartbreaker.check import Check
from sheetgen.systems.uncharted import not_charted

# The fields of Odds, Harm, Fate, Gambles and Chips are keys of the JSON, by way of `_asdict`.


def export_creature(analysis: CreatureAnalysis) -> JsonObject:
    """A creature's own checks and, if it has Fortitude, its damage rolls and death saves."""
    checks = []
    for own_check in analysis.own_checks:
        for against_dc in own_check.by_dc:
            checks.append({"name": own_check.name, **_check_odds(against_dc)})
    exported: JsonObject = {"checks": checks}
    if analysis.toughness:
        exported |= _toughness(analysis.toughness)
    texts = [(attack.name, attack.text) for attack in analysis.creature.attack]
    exported["not_charted"] = not_charted(analysis.creature, texts)
    return exported


def export_fight(analysis: FightAnalysis) -> JsonObject:
    """Every attack against every target."""
    return {"matchups": [_matchup(matchup) for matchup in analysis.matchups]}


def _toughness(toughness: Toughness) -> JsonObject:
    return {
        "damage_saves": [_damage_roll(roll) for roll in toughness.damage_saves],
        "damage_checks": [_damage_roll(roll) for roll in toughness.damage_checks],
        "grid_dc": toughness.defender.rules.typical_dc,
        "chips": [chips._asdict() | harm._asdict() for chips, harm in toughness.harm_by_chips.items()],
        "death_saves": [chips._asdict() | fate._asdict() for chips, fate in toughness.fate_by_chips.items()],
    }


def _damage_roll(roll: DamageRoll) -> JsonObject:
    mean = roll.blows_until_dying
    return {
        **_check(roll.check),
        **roll.harm._asdict(),
        "blows_until_dying": None if mean is None else decimal(mean, 3),
        "best_gamble": roll.best_gambles._asdict(),
    }


def _matchup(matchup: Matchup) -> JsonObject:
    exported: JsonObject = {
        "attacker": matchup.attacker.name,
        "attack": matchup.attack.name,
        "target": matchup.target.name,
        "check": None,
        "blow": None,
        "drop": [],
        "at_least": bool(matchup.left_out),
        "not_included": matchup.left_out,
    }
    if matchup.player_roll:
        exported["check"] = _check_odds(matchup.player_roll)
    if matchup.blow:
        exported["blow"] = _check(matchup.blow.check) | matchup.blow.harm._asdict()
        exported["drop"] = list(matchup.blow.dying_within)
    return exported


def _check_odds(rolled: CheckOdds) -> JsonObject:
    return _check(rolled.check) | rolled.odds._asdict()


def _check(check: Check) -> JsonObject:
    return {"bonus": check.bonus, "dc": check.dc, "threat": check.threat, "error": check.error}
