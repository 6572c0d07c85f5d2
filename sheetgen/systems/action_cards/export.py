"""The analyses of Action Cards as JSON. docs/json.md lists the keys."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.action_cards.analysis.creature import CreatureAnalysis
from sheetgen.systems.action_cards.analysis.fight import FightAnalysis, Matchup
from sheetgen.systems.action_cards.analysis.healing import HealingAnalysis, HoursByCare, LevelTimes
from sheetgen.systems.action_cards.analysis.weapon import BlowOdds, WeaponAnalysis
from sheetgen.systems.uncharted import not_charted


def export_creature(analysis: CreatureAnalysis) -> JsonObject:
    """A creature's wound points, and a blow of each weapon on each armor."""
    points = analysis.combatant.wound_points
    effects = [(strike.weapon.name, strike.weapon.effect) for strike in analysis.combatant.strikes]
    blows: list[JsonObject] = []
    for strike in analysis.strikes:
        blows += map(_blow, strike.blows)
    return {
        "wound_points": points.total,
        "cost": points.cost,
        "stunning_blow": points.stunning_blow,
        "weakened_at": points.weakened_at,
        "blows": blows,
        "not_charted": not_charted(analysis.creature, effects),
    }


def export_weapon(analysis: WeaponAnalysis) -> JsonObject:
    """A blow on each armor."""
    return {"blows": [_blow(blow) for blow in analysis.odds.blows]}


def export_healing(analysis: HealingAnalysis) -> JsonObject:
    """The times of every level and, if the schedule starts from one, of the way back."""
    exported: JsonObject = {
        "levels": [_level(level) for level in analysis.times.levels],
        "ability_hours": _hours(analysis.times.ability),
    }
    if analysis.recovery:
        stages = analysis.recovery.stages
        exported["schedule"] = [{"name": stage.name, "hours": _hours(stage.hours)} for stage in stages]
    return exported


def export_fight(analysis: FightAnalysis) -> JsonObject:
    """Every weapon against every target."""
    return {"matchups": [_matchup(matchup) for matchup in analysis.matchups]}


def _blow(blow: BlowOdds) -> JsonObject:
    return {
        "weapon": blow.weapon.name,
        "armor": blow.protection.name,
        "wounds": blow.pool.wounds,
        "dice": blow.pool.dice,
        "target": blow.pool.target,
        "dr": blow.pool.dr,
        "mean": blow.damage.mean,
        "outcomes": blow.damage.outcomes(),
        "critical": blow.critical,
    }


def _matchup(matchup: Matchup) -> JsonObject:
    return {
        "attacker": matchup.attacker.entry.name,
        "defender": matchup.target.entry.name,
        **_blow(matchup.blow),
        "stun": matchup.stuns,
        "drop": list(matchup.drops_within),
        # Critical cards and the dice for a good pull come on top of every blow.
        "at_least": True,
        "not_included": matchup.left_out,
    }


def _level(level: LevelTimes) -> JsonObject:
    return {"name": level.name, "hours": _hours(level.one_level), "total_hours": _hours(level.to_full_health)}


def _hours(hours: HoursByCare) -> JsonObject:
    return {"rest": hours["rest"], "treated": hours["treated"], "active": hours["active"]}
