"""The analysis of an encounter as JSON. Every key here is public, and stays."""

from collections.abc import Sequence

from sheetgen.exact_json import JsonObject
from sheetgen.systems.pathfinder_2e.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.pathfinder_2e.analysis.fight_charts import RoundRow
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import (
    Defender,
    Maneuver,
    Means,
    SaveRolls,
    StrikeRolls,
)
from sheetgen.systems.pathfinder_2e.checks import D20, Check, Degree
from sheetgen.systems.pathfinder_2e.combatant import Casting
from sheetgen.systems.pathfinder_2e.export_creature import export_casting, export_variant
from sheetgen.systems.pathfinder_2e.routines import MAIN_COUNT
from sheetgen.systems.text_entries import Condition

_NEVER = D20.stop


def export_fight(analysis: FightAnalysis) -> JsonObject:
    """The tables of an encounter sheet, with all their rows."""
    return {
        "foes": list(map(_foe, analysis.foes)),
        "conditions": [rule.name.lower() for rule in analysis.rules if isinstance(rule, Condition)],
    }


def _foe(foe: FoeAnalysis) -> JsonObject:
    monster = foe.group.monster
    own_saves = zip(foe.characters, foe.own_saves, strict=True)
    table: JsonObject = {
        "name": monster.entry.name,
        "count": foe.group.count,
        **export_variant(monster),
        "attacks": [_attack(rolls, foe) for rolls in foe.attacks],
        "saves": [_save(rolls, foe) for rolls in foe.saves],
        "maneuvers": [_maneuver(maneuver, foe.characters) for maneuver in foe.maneuvers],
        "own_saves": {
            character.name: {str(save): _faces(roll) for save, roll in rolls.items()}
            for character, rolls in own_saves
            if rolls
        },
        "spells": [
            export_casting(casting, each.dc) for each in monster.spell_lists for casting in each.castings
        ],
        "not_charted": list(monster.not_charted),
    }
    if foe.charts:
        table |= _chart(foe.charts[0])
    if len(foe.charts) > 1:
        table["second_chart"] = _chart(foe.charts[1])
    return table


def _attack(rolls: StrikeRolls, foe: FoeAnalysis) -> JsonObject:
    def needs(degree: Degree, is_off_guard: bool = False) -> JsonObject:
        checks = {each.name: rolls.checks(each, is_off_guard) for each in foe.characters}
        return {name: [_least(roll, degree) for roll in own] if own else None for name, own in checks.items()}

    against: list[JsonObject] = [
        {
            "character": defender.name,
            "state": defender.state,
            "off_guard": is_off_guard,
            "degrees": list(map(_faces, rolls.checks(defender, is_off_guard) or ())) or None,
            "damage": _by_degree(rolls.means(defender, is_off_guard)),
        }
        for defender in foe.defenders
        for is_off_guard in (False, True)
    ]
    return {
        "name": rolls.strike.name,
        "bonus": rolls.strike.bonus,
        "needs": needs(Degree.SUCCESS),
        "critical_needs": needs(Degree.CRITICAL_SUCCESS),
        "spell": rolls.casting is not None,
        "damage": rolls.means()[Degree.SUCCESS] or None,
        "critical_damage": rolls.means()[Degree.CRITICAL_SUCCESS] or None,
        "against": against,
    }


def _save(rolls: SaveRolls, foe: FoeAnalysis) -> JsonObject:
    against = [
        {
            "character": defender.name,
            "state": defender.state,
            "degrees": _faces(rolls.check(defender)),
            "damage": _by_degree(rolls.means(defender)),
        }
        for defender in foe.defenders
    ]
    return {
        "name": rolls.effect.name,
        "dc": rolls.effect.dc,
        "save": rolls.effect.save,
        "needs": {each.name: _least(rolls.check(each)) for each in foe.characters},
        "spell": isinstance(rolls.source, Casting),
        "damage": rolls.means()[Degree.FAILURE] or None,
        "against": against,
    }


def _maneuver(maneuver: Maneuver, party: Sequence[Defender]) -> JsonObject:
    return {
        "name": maneuver.name,
        "bonus": maneuver.bonus,
        "escape_dc": maneuver.escape_dc,
        "needs": {each.name: _least(maneuver.check(each)) for each in party},
        "critical_needs": {
            each.name: _least(maneuver.check(each), Degree.CRITICAL_SUCCESS) for each in party
        },
    }


def _chart(rows: Sequence[RoundRow]) -> JsonObject:
    main = next((row for row in rows if row.count == MAIN_COUNT), rows[0])
    return {"routine": main.name, "rows": [table for row in rows if (table := _row(row))]}


def _row(row: RoundRow) -> JsonObject | None:
    if row.routine is None or row.chart is None:
        return None
    return {
        "routine": row.name,
        "strikes": [strike.name for strike in row.routine.strikes],
        "characters": [row.defender.name] if row.defender.name else [],
        "state": row.defender.state,
        "off_guard": row.is_off_guard,
        "frightened": row.frightened,
        "ac": row.ac,
        "mean": row.routine.damage.mean,
        "hit_on": row.chart.hit_on,
        "faces": row.chart.faces,
    }


def _least(roll: Check | None, degree: Degree = Degree.SUCCESS) -> int | None:
    return None if roll is None else roll.least(degree) or _NEVER


def _faces(roll: Check | None) -> JsonObject | None:
    return None if roll is None else {degree.name.lower(): roll.faces[degree] for degree in Degree}


def _by_degree(means: Means) -> JsonObject:
    return {degree.name.lower(): mean for degree, mean in means.items()}
