"""The Hero System's analyses as JSON. The keys and their order are public."""

from sheetgen.exact_json import JsonObject
from sheetgen.systems.cinematic.export import export_chart
from sheetgen.systems.hero.analysis.charts import Rung, TurnChart
from sheetgen.systems.hero.analysis.creature import CreatureAnalysis, PowerAnalysis
from sheetgen.systems.hero.analysis.fight import FightAnalysis
from sheetgen.systems.hero.analysis.foe import Danger, FoeAnalysis, MainAttack, PowerOdds
from sheetgen.systems.hero.analysis.matchup import PowerChances
from sheetgen.systems.hero.model import HeroCreature
from sheetgen.systems.hero.power import Power
from sheetgen.systems.uncharted import not_charted


def export_creature(analysis: CreatureAnalysis) -> JsonObject:
    """A creature's phases, and the charts of each of its attacks."""
    return {
        "edition": analysis.edition,
        "phases": list(analysis.phases) or None,
        "attacks": [_export_power(attack) for attack in analysis.attacks],
        "not_charted": _not_charted(analysis.creature),
    }


def _not_charted(creature: HeroCreature) -> list[str]:
    texts = [(attack.name, attack.to_power().free_text) for attack in creature.attack]
    return not_charted(creature, texts)


def _export_power(attack: PowerAnalysis) -> JsonObject:
    power = attack.power
    exported: JsonObject = {
        "name": power.name,
        "type": power.type,
        "against": power.against,
        "ocv": attack.ocv,
        "not_included": list(power.plus),
    }
    if attack.turn is not None:
        exported["cinematic"] = _export_turn(attack.turn)
    if attack.ladder is not None:
        exported["exact"] = [{"dcv": rung.dcv, **_export_rung(rung)} for rung in attack.ladder]
    if attack.chances_by_ego is not None:
        exported["effect_levels"] = [
            {"ego": ego, "chances": list(chances)} for ego, chances in attack.chances_by_ego.items()
        ]
    return exported


def _export_turn(turn: TurnChart) -> JsonObject:
    stun = export_chart(turn.stun)
    stun["faces"] = list(turn.stun_faces)
    return {"attacks": turn.uses, "stun": stun, "body": export_chart(turn.body), "end": turn.end}


def _export_rung(rung: Rung) -> JsonObject:
    return {
        "hit_on": rung.chart.hit_on,
        "stun": list(rung.chart.stun),
        "body": list(rung.chart.body),
        "mean_stun": rung.mean_stun,
        "mean_body": rung.mean_body,
    }


def export_fight(analysis: FightAnalysis) -> JsonObject:
    """Each kind of creature's odds against the party, and the danger to each character."""
    danger = []
    for foe in analysis.foes:
        if foe.main is not None:
            danger += [_export_danger(foe, foe.main, row) for row in foe.danger]
    return {"creatures": [_export_foe(foe) for foe in analysis.foes], "danger": danger}


def _export_foe(foe: FoeAnalysis) -> JsonObject:
    exported: JsonObject = {
        "name": foe.creature.name,
        "count": foe.count,
        "attacks": [_export_power_odds(odds) for odds in foe.odds if odds.against],
        "not_charted": _not_charted(foe.creature),
    }
    if foe.ladders is not None:
        rows = []
        for target in foe.ladders:
            for rung in target.rungs:
                place: JsonObject = {"pc": target.character, "dcv": rung.dcv, "attackers": rung.attackers}
                rows.append(place | _export_rung(rung))
        exported["ladder"] = rows
    if foe.turns is not None:
        exported["cinematic"] = [
            {"pc": target.character, **_export_turn(target.turn)} for target in foe.turns
        ]
    return exported


def _export_power_odds(odds: PowerOdds) -> JsonObject:
    against = []
    for target in odds.against:
        row: JsonObject = {"pc": target.character, **_export_odds(odds.power, target)}
        row["states"] = [{"state": state.state, **_export_odds(odds.power, state)} for state in target.states]
        against.append(row)
    return {"name": odds.power.name, "against": against}


def _export_odds(power: Power, odds: PowerChances) -> JsonObject:
    exported: JsonObject = {"roll": odds.roll}
    if power.is_mental_effect:
        exported["chances"] = None if odds.ego_chances is None else list(odds.ego_chances)
    else:
        exported["mean_stun"] = None if odds.hit is None else odds.hit.damage.mean_stun
        exported["mean_body"] = None if odds.hit is None else odds.hit.damage.mean_body
        exported["stuns"] = odds.stun_chance
    return exported


def _export_danger(foe: FoeAnalysis, main: MainAttack, danger: Danger) -> JsonObject:
    return {
        "creature": foe.creature.name,
        "attack": main.power.name,
        "attackers": danger.attackers,
        "pc": danger.character,
        "attacks_by_turn": list(main.uses_by_turn),
        "mean_stun": danger.mean_stun,
        "mean_body": danger.mean_body,
        "drop_chances": list(danger.drop_chances),
        "at_least": bool(foe.left_out),
        "not_included": foe.left_out,
    }
