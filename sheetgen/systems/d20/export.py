"""The d20 analyses as JSON. Every key here is public, and stays."""

from collections.abc import Sequence

from sheetgen.exact_json import JsonObject
from sheetgen.systems.cinematic.export import export_chart
from sheetgen.systems.d20.analysis.cinematic import ChartedEffect, CinematicChart
from sheetgen.systems.d20.analysis.creature import ChartedRoutine, CreatureAnalysis
from sheetgen.systems.d20.analysis.danger import DangerCase
from sheetgen.systems.d20.analysis.fight import FightAnalysis, FoeAnalysis
from sheetgen.systems.d20.analysis.ladder import Ladder, RoundOdds
from sheetgen.systems.d20.analysis.line import LineOdds, RoundChart
from sheetgen.systems.d20.analysis.maneuvers import ManeuverRolls
from sheetgen.systems.d20.analysis.matchup import Matchup, MatchupRow
from sheetgen.systems.d20.analysis.single_rolls import AttackRolls, SaveRolls, plain_mean
from sheetgen.systems.d20.analysis.spell import SpellAnalysis
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.ruleset import Ruleset
from sheetgen.systems.d20.spells.casting import Casting


def export_creature(analysis: CreatureAnalysis) -> JsonObject:
    """The charts of a creature's card."""
    return {
        "routines": list(map(_routine, analysis.routines)),
        "effects": list(map(_effect, analysis.effects)),
        "spells": list(map(_casting, analysis.monster.castings)),
        "not_charted": list(analysis.monster.not_charted),
        **_variant(analysis.monster),
    }


def export_spell(analysis: SpellAnalysis) -> JsonObject:
    """A spell's own keys, as they were read."""
    return analysis.spell.model_dump(include=analysis.spell.own_keys())


def export_fight(analysis: FightAnalysis) -> JsonObject:
    """The tables of an encounter sheet."""
    names = [character.name for character in analysis.party]
    danger = []
    for case in analysis.danger:
        danger += _danger(case, names)
    return {
        "foes": [_foe(foe, names) for foe in analysis.foes],
        "danger": danger,
        "conditions": [rule.name.lower() for rule in analysis.rules.conditions],
    }


def export_line(odds: LineOdds) -> JsonObject:
    """What `odds attack --json` prints."""
    return {"routines": list(map(_line_routine, odds.routines))}


def _variant(monster: Monster) -> JsonObject:
    """Only a creature that `template` or `adjust` has changed has this key."""
    variation = monster.variation
    if not variation.applied:
        return {}
    variant: JsonObject = {
        "applied": list(variation.applied),
        "unchanged": list(variation.unchanged),
        "cr": monster.entry.cr or None,
        "cr_is_old": variation.has_old_cr,
        "ac": monster.armor.ac,
        "hp": monster.hit_points.value,
    }
    return {"variant": variant}


def _routine(charted: ChartedRoutine) -> JsonObject:
    table: JsonObject = {"name": charted.routine.name, "not_included": charted.routine.not_included}
    if charted.cinematic:
        table["cinematic"] = _cinematic(charted.cinematic)
    if charted.ladder:
        table["exact"] = _ladder(charted.ladder)
    return table


def _effect(charted: ChartedEffect) -> JsonObject:
    effect = charted.effect
    return {
        "name": effect.name,
        "dc": effect.dc,
        "save": effect.save or None,
        "half_on_save": effect.half_on_save,
        "not_included": effect.left_out,
        **export_chart(charted.chart),
    }


def _cinematic(cinematic: CinematicChart) -> JsonObject:
    return {"bonus": cinematic.bonus, **export_chart(cinematic.chart)}


def _ladder(ladder: Ladder) -> list[JsonObject]:
    return [{"ac": ac, **_round(odds)} for ac, odds in ladder.rows.items()]


def _round(odds: RoundOdds | RoundChart) -> JsonObject:
    return {"mean": odds.mean, "hit_on": odds.hit_on, "faces": odds.faces, "riders": odds.riders}


def _foe(foe: FoeAnalysis, names: Sequence[str]) -> JsonObject:
    ruleset = foe.group.monster.ruleset
    table: JsonObject = {
        "name": foe.group.monster.name,
        "count": foe.group.count,
        "attacks": [_attack_rolls(rolls, names, ruleset) for rolls in foe.attacks],
        "saves": [_save_rolls(rolls, names, ruleset) for rolls in foe.saves],
        "spells": list(map(_casting, foe.group.monster.castings)),
        "not_charted": list(foe.group.monster.not_charted),
        "maneuvers": [_maneuver_rolls(rolls, names) for rolls in foe.maneuvers],
        **_variant(foe.group.monster),
    }
    if foe.ladder:
        table["rows"] = [{**row, "state": None} for row in _ladder(foe.ladder)]
    elif foe.matchup:
        table["rows"] = _matchup_rows(foe.matchup)
    if second := foe.second_matchup:
        table["second_chart"] = {"routine": second.routine.name, "rows": _matchup_rows(second)}
    if foe.cinematic:
        table["cinematic"] = _cinematic(foe.cinematic)
    if foe.charted_routine:
        table["routine"] = foe.charted_routine.name
    return table


def _attack_rolls(rolls: AttackRolls, names: Sequence[str], ruleset: Ruleset) -> JsonObject:
    return {
        "name": rolls.attack.name,
        "needs": dict(zip(names, rolls.needs, strict=True)),
        "spell": rolls.casting is not None,
        "damage": plain_mean(rolls.attack.damage, ruleset),
    }


def _save_rolls(rolls: SaveRolls, names: Sequence[str], ruleset: Ruleset) -> JsonObject:
    return {
        "name": rolls.effect.name,
        "dc": rolls.effect.dc,
        "needs": dict(zip(names, rolls.needs, strict=True)),
        "spell": rolls.casting is not None,
        "damage": plain_mean(rolls.effect.damage, ruleset),
    }


def _maneuver_rolls(rolls: ManeuverRolls, names: Sequence[str]) -> JsonObject:
    return {
        "name": rolls.maneuver.name,
        "bonus": rolls.maneuver.bonus,
        "bonus_is_estimate": rolls.maneuver.is_estimate,
        "dc": rolls.maneuver.dc,
        "needs": dict(zip(names, rolls.needs, strict=True)),
    }


def _casting(casting: Casting) -> JsonObject:
    group = casting.group
    return {
        "name": casting.name,
        "known": casting.spell is not None,
        "group": group.label,
        "slots": group.shared_uses,
        "uses": casting.uses,
        "dc": casting.dc,
        "dc_is_estimate": casting.dc_is_estimate,
        "dice": [{"dice": str(part.dice), "type": part.type} for part in casting.damage],
        "missiles": casting.missiles,
        "summary": casting.spell.line if casting.spell else None,
    }


def _matchup_rows(matchup: Matchup) -> list[JsonObject]:
    return [_matchup_row(row, matchup.odds(row.throw)) for row in matchup.rows]


def _matchup_row(row: MatchupRow, odds: RoundOdds) -> JsonObject:
    return {
        "characters": list(row.names),
        "ac": row.ac,
        "counted": row.counted,
        "attackers": row.throw.attackers,
        "edge": row.throw.edge,
        **_round(odds),
        "state": row.state,
    }


def _danger(case: DangerCase, names: Sequence[str]) -> list[JsonObject]:
    attackers = {group.monster.name: group.count for group in case.attackers}
    rows: list[JsonObject] = []
    for name, danger in zip(names, case.dangers, strict=True):
        if danger:
            rows.append(
                {
                    "character": name,
                    "attackers": attackers,
                    "mean": danger.mean,
                    "drops": danger.drops,
                    "at_least": bool(case.left_out),
                }
            )
    return rows


def _line_routine(odds: RoundChart) -> JsonObject:
    return {"name": odds.name, **_round(odds), "outcomes": odds.outcomes, "not_included": odds.not_included}
