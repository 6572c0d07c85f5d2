"""The rows of a monster's maneuvers on its panel: grabbing, tripping and escaping."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.blocks import RollRow
from sheetgen.numbers import signed
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.analysis.hindrances import AnyRolls
from sheetgen.systems.d20.analysis.maneuvers import GRAPPLED_PENALTY, analyse_hold, holding_penalty
from sheetgen.systems.d20.attacks import AreaEffect, Damage
from sheetgen.systems.d20.blocks.rows import mean_and_dice
from sheetgen.systems.d20.blocks.wording import comma_list
from sheetgen.systems.d20.combatant import Character, Maneuver, Monster
from sheetgen.systems.d20.short_forms import ShortRow
from sheetgen.systems.d20.vocabulary import ActionKind

_MANEUVER_RESULTS = {
    "grab": "**Grappled**",
    "grapple": "**Grappled**",
    "maintain": "Holds, and hurts, moves or pins",
    "trip": "**Prone**",
    "escape": "Breaks free, by Athletics or Acrobatics",
}


def maneuver_rows(foe: FoeAnalysis, party: Sequence[Character]) -> Iterator[tuple[RollRow, AnyRolls]]:
    """A row for each maneuver, with the rolls that fill its cells."""
    monster = foe.group.monster
    for rolls in foe.maneuvers:
        maneuver = rolls.maneuver
        roll = f"DC {maneuver.dc}" if maneuver.bonus is None else signed(maneuver.bonus)
        effect = "; ".join(filter(None, [_result(maneuver, monster), maneuver.note]))
        row = RollRow(maneuver.name.capitalize(), _when(maneuver), _sources(maneuver), effect, roll)
        yield (
            (replace(row, more=_while_holding(monster, party)) if maneuver.name == "maintain" else row),
            rolls,
        )


def is_in_a_maneuver(row: ShortRow, foe: FoeAnalysis) -> bool:
    """Whether the row is a constrict that the Grab row has. With a row of its own it might be dealt twice."""
    has_grab = any(rolls.maneuver.name == "grab" for rolls in foe.maneuvers)
    has_more_words = bool(row.rest or row.notes or row.on_save or row.reach)
    is_automatic = isinstance(row.roll, AreaEffect) and row.roll.dc is None
    return (
        has_grab
        and is_automatic
        and not has_more_words
        and row is _listed_row(foe.group.monster, "constrict")
    )


def _result(maneuver: Maneuver, monster: Monster) -> str:
    result = _MANEUVER_RESULTS.get(maneuver.name, "")
    if maneuver.against != "grapple":
        return result
    constrict = _listed_row(monster, "constrict")
    if maneuver.name == "maintain" and (damage := _damage_of_hold(monster, constrict)):
        result = f"{damage}, and may pin or move"
    elif constrict:
        result += f", and {mean_and_dice(constrict.roll.damage)} constrict{constrict.outcome}"
        if maneuver.name == "grab" and (means := _grabbing_means(monster)):
            extra = _mean(constrict.roll.damage)
            result += "; " + ", ".join(f"**{mean + extra}** with the {name}" for name, mean in means.items())
    if maneuver.name == "maintain":
        if _listed_row(monster, "rake"):
            result += "; rakes too"
        if maneuver.drain:
            result += f"; drains {maneuver.drain} as its turn ends"
    return result


def _listed_row(monster: Monster, name: str) -> ShortRow | None:
    forms = [form for form in monster.short_forms if form.place.kind is ActionKind.SPECIAL_ATTACK]
    return next((row for form in forms for row in form.rows if row.name.lower() == name), None)


def _grabbing_means(monster: Monster) -> dict[str, int]:
    """By name, the mean of each attack that grabs."""
    sources = [name for each in monster.maneuvers if each.name == "grab" for name in each.sources]
    means: dict[str, int] = {}
    for attack, _ in monster.attacks:
        if attack.name in sources and attack.damage:
            means.setdefault(attack.name, max(monster.ruleset.least_damage, _mean(attack.damage)))
    return means


def _damage_of_hold(monster: Monster, constrict: ShortRow | None) -> str:
    """Every check that keeps a grab deals the damage of the attack that began it, and of any constrict."""
    means = _grabbing_means(monster)
    if not constrict:
        return " or ".join(f"**{mean}**, by {name}" for name, mean in means.items())
    extra = _mean(constrict.roll.damage)
    sums = [f"**{mean + extra}**: {name} {mean} + constrict {extra}" for name, mean in means.items()]
    return ", or ".join(sums) + constrict.outcome if sums else ""


def _mean(damage: Sequence[Damage]) -> int:
    return sum(part.dice.printed_average for part in damage)


def _while_holding(monster: Monster, party: Sequence[Character]) -> str:
    hold = analyse_hold(monster, party)
    defenses = {"AC": hold.ac, "touch": hold.touch, "CMD": hold.cmd}
    own = [f"{label} {number}" for label, number in defenses.items() if number is not None]
    if hold.ac is not None and hold.pinning_ac not in (None, hold.ac):
        own[0] += f" ({hold.pinning_ac} if it pins)"
    if hold.reflex is not None:
        own.append(f"Ref {signed(hold.reflex)}")
    penalty = holding_penalty(monster)
    own.append(f"attacks −{penalty}")
    if penalty == GRAPPLED_PENALTY:
        own[-1] += " (same d20s on the held)"
    held = [] if hold.escape is None else [f"escape DC {hold.escape}"]
    if hold.by_spell_level:
        dcs = "/".join(map(str, hold.by_spell_level))
        held.append(f"concentration DC {dcs} at spell level 0–{len(hold.by_spell_level) - 1}")
    elif hold.concentration is not None:
        held.append(f"concentration DC {hold.concentration} + spell level")
    return f"**Holding:** {', '.join(own)}." + (f" **Held:** {'; '.join(held)}." if held else "")


def _when(maneuver: Maneuver) -> str:
    if maneuver.dc is not None:
        return "an action"
    return "on a hit" if maneuver.sources and maneuver.name != "maintain" else "standard"


def _sources(maneuver: Maneuver) -> str:
    if maneuver.name == "maintain" or not maneuver.sources:
        return ""
    return f"{'from' if maneuver.dc else 'with'} {comma_list(maneuver.sources)}"
