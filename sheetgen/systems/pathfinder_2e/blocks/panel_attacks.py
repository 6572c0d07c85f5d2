"""The rows of a panel that the GM rolls: Strikes, spell attacks, maneuvers and the monster's own saves."""

from collections.abc import Iterator
from math import floor

from sheetgen.blocks import Cell, Prose, RollLine, RollRow
from sheetgen.numbers import signed
from sheetgen.systems.conventions import DASH, capitalized
from sheetgen.systems.pathfinder_2e.analysis.fight import FoeAnalysis
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import (
    ATTACKS_BEFORE,
    NOBODY,
    Defender,
    Maneuver,
    Means,
    StrikeRolls,
)
from sheetgen.systems.pathfinder_2e.blocks.needs import ATTACK_NAMES, check_cell, in_words, strike_cells
from sheetgen.systems.pathfinder_2e.blocks.panel_words import joined, spell_words
from sheetgen.systems.pathfinder_2e.blocks.wording import bonus_text, hit_text
from sheetgen.systems.pathfinder_2e.checks import Degree, multiple_attack_penalty
from sheetgen.systems.pathfinder_2e.symbols import with_cost

_USUAL_FEET = 5
# In letters. Longer words go under the row, where the line is wider.
_LONGEST_IN_A_ROW = 100
# The rest of each is among the rules at the foot.
_MANEUVER_RESULTS = {
    "grab": "**grabbed**, crit **restrained**",
    "knockdown": "**prone**, crit also **3** (1d6) bludgeoning",
    "push": "pushed **{feet} ft.**, crit {further} ft.",
    "pull": "pulled **{feet} ft.**, crit {further} ft.",
}
_KEY_TO_SAVES = "(d20 to pass/crit, ≤\u00a0crit fail)"


def attack_rows(foe: FoeAnalysis) -> Iterator[RollRow]:
    """Strikes, and the maneuvers that follow them; then spell attacks."""
    yield from (_strike_row(rolls, foe) for rolls in foe.attacks if not rolls.casting)
    yield from (_maneuver_row(maneuver, foe) for maneuver in foe.maneuvers)
    yield from (_strike_row(rolls, foe) for rolls in foe.attacks if rolls.casting)


def _strike_row(rolls: StrikeRolls, foe: FoeAnalysis) -> RollRow:
    strike = rolls.strike
    if rolls.casting:
        words = spell_words(rolls.casting, foe.group.count)
        name, facts, rest = words.name, joined(" · ", words.uses, words.reach), words.rest
        if len(rest) <= _LONGEST_IN_A_ROW:
            facts, rest = joined(" · ", facts, rest), ""
    else:
        name = with_cost(capitalized(strike.name), strike.cost)
        is_said = any(word in trait for trait in strike.traits for word in ("range", "thrown"))
        traits = joined(", ", "ranged" if strike.is_ranged and not is_said else "", *strike.traits)
        facts, rest = traits and f"*{traits}*", strike.rest
    damage = joined("; ", hit_text(strike), *_other_damage(rolls))
    effect = joined("\n\n", damage, joined(" · ", facts, _taken(rolls, foe)), *_strike_states(rolls, foe))
    if not foe.characters:
        return RollRow(name, effect=effect.replace("\n\n", " · "), roll=bonus_text(strike), more=rest)
    columns = [_cells(rolls, character) for character in foe.characters]
    first, *further = (
        RollLine(f"{label} {signed(strike.bonus - multiple_attack_penalty(before, strike.is_agile))}", needs)
        for label, before, needs in zip(ATTACK_NAMES, ATTACKS_BEFORE, zip(*columns, strict=True), strict=True)
    )
    return RollRow(name, effect=effect, roll=first.roll, needs=first.needs, more=rest, further=tuple(further))


def _cells(rolls: StrikeRolls, defender: Defender) -> list[Cell]:
    return strike_cells(rolls.checks(defender), rolls.checks(defender, is_off_guard=True))


def _figures(means: Means) -> str:
    """Such as "**15**, crit 34"."""
    miss, hit, critical = (
        DASH if (mean := means[degree]) is None else str(floor(mean))
        for degree in (Degree.FAILURE, Degree.SUCCESS, Degree.CRITICAL_SUCCESS)
    )
    return joined(", ", f"**{hit}**", f"crit\u00a0{critical}", f"miss\u00a0{miss}" if miss != "0" else "")


def _other_damage(rolls: StrikeRolls) -> Iterator[str]:
    """What splash, an off-guard target and a forceful weapon make of it."""
    strike = rolls.strike
    if splash := rolls.means()[Degree.FAILURE]:
        yield f"{floor(splash)} on a miss that is not critical"
    if strike.off_guard_damage:
        yield f"off-guard {_figures(rolls.means(is_off_guard=True))}"
    if strike.is_forceful:
        yield f"2nd use {_figures(rolls.means(uses_before=1))}"
        yield f"3rd use {_figures(rolls.means(uses_before=2))}"
    if any(part.kind == "persistent" for part in strike.damage) and not rolls.casting:
        yield "a crit doubles the persistent damage"


def _takes(rolls: StrikeRolls, defender: Defender) -> str:
    text = _figures(rolls.means(defender))
    if rolls.strike.off_guard_damage:
        text += f" (off-guard {_figures(rolls.means(defender, is_off_guard=True))})"
    return text


def _taken(rolls: StrikeRolls, foe: FoeAnalysis) -> str:
    """Such as "Ayla takes **10**, crit 29", for each character whose wards change the damage."""
    usual = _takes(rolls, NOBODY)
    return "; ".join(
        f"{each.name} takes {text}" for each in foe.characters if (text := _takes(rolls, each)) != usual
    )


def _strike_states(rolls: StrikeRolls, foe: FoeAnalysis) -> Iterator[str]:
    for state, usual in foe.states:
        cells, takes = _cells(rolls, state), _takes(rolls, state)
        needs = ", ".join(map(in_words, cells))
        changes = joined(
            "; ",
            needs if cells != _cells(rolls, usual) else "",
            f"takes {takes}" if takes != _takes(rolls, usual) else "",
        )
        if changes:
            yield f"*{state.title}:* {changes}"


def _maneuver_row(maneuver: Maneuver, foe: FoeAnalysis) -> RollRow:
    feet = maneuver.feet or _USUAL_FEET
    result = _MANEUVER_RESULTS[maneuver.name].format(feet=feet, further=2 * feet)
    after = " or ".join(dict.fromkeys(maneuver.after))
    escape = f"Escape DC {maneuver.escape_dc}" if maneuver.escape_dc else ""
    more = (
        ["No Athletics is typed. Under the legacy rule, it succeeds with no roll."]
        if maneuver.bonus is None
        else []
    )
    for state, usual in foe.states:
        if maneuver.check(state) != maneuver.check(usual):
            more.append(f"*{state.title}:* {in_words(check_cell(maneuver.check(state)))}.")
    return RollRow(
        with_cost(capitalized(maneuver.label), "free" if maneuver.is_free else "1"),
        effect=joined("; ", f"After a hit with {after}: {result}", escape),
        roll=f"{DASH if maneuver.bonus is None else signed(maneuver.bonus)} v. {maneuver.save.title()}",
        needs=tuple(check_cell(maneuver.check(character)) for character in foe.characters),
        more=joined(" ", *more),
    )


def own_save_lines(foe: FoeAnalysis) -> list[Prose]:
    """Its saves against each spell DC in the party."""
    names: dict[str, list[str]] = {}
    for character, rolls in zip(foe.characters, foe.own_saves, strict=True):
        if rolls:
            text = ", ".join(
                f"{save.title()}\u00a0{in_words(check_cell(roll))}" for save, roll in rolls.items()
            )
            names.setdefault(text, []).append(character.name)
    lines = [Prose(text, f"Its saves v. {', '.join(own)}") for text, own in names.items()]
    if lines:
        lines[0] = Prose(f"{_KEY_TO_SAVES} {lines[0].text}", lines[0].lead)
    return lines
