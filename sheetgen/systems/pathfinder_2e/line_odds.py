"""`odds attack` in this game: Strikes are read, analysed, and then shown or exported."""

from sheetgen import limits
from sheetgen.dice.budget import TooCostlyError
from sheetgen.exact_json import JsonObject
from sheetgen.problems import InputError, Problem, quoted
from sheetgen.systems.lines import LineAnswer, LineQuestion, OptionError
from sheetgen.systems.pathfinder_2e.analysis.line import LineOdds, StrikesOdds, analyse_line
from sheetgen.systems.pathfinder_2e.blocks.line import rolls_grid, routine_chart
from sheetgen.systems.pathfinder_2e.checks import Degree
from sheetgen.systems.pathfinder_2e.damage import Target
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.pathfinder_2e.reading.combatant import read_creature

_REMEDY = 'Write it like "jaws +15 (agile), Damage 2d8+6 piercing".'


def answer(question: LineQuestion) -> LineAnswer:
    """The odds of one, two and three Strikes. Raises InputError if there is none to make."""
    lines = [line for text in question.lines for line in text.splitlines() if line.strip()]
    if len(lines) > limits.ATTACKS:
        raise InputError(f"give at most {limits.ATTACKS} Strikes, not {len(lines):,}.")
    if question.frightened < 0:
        raise OptionError("frightened", f"must be 0 or more, not {question.frightened}.")
    for option, wards in (("resistances", question.resistances), ("weaknesses", question.weaknesses)):
        for ward in wards:
            if not any(map(str.isdigit, ward)):
                raise OptionError(option, f'must have an amount, as "cold 5" does, not {quoted(ward)}.')
    # One stat block holds both the Strikes and the wards that they meet.
    typed = {"melee": tuple(lines), "resistances": question.resistances, "weaknesses": question.weaknesses}
    monster = read_creature(SecondCreature.model_validate({"name": "Line", **typed}), lambda _: None)
    warnings = []
    for finding in monster.warnings:
        match finding.key:
            case (str(key), int(number), *_) if key in typed:
                message = finding.message.replace("prints as typed, with no odds", "is not counted")
                warnings.append(Problem(f"{quoted(typed[key][number])}: {message}", severity="warning"))
            case (str(key), *_) if key in typed:
                warnings.append(Problem(finding.message, severity="warning"))
    target = Target(question.ac, monster.defenses.wards, question.off_guard, question.frightened)
    try:
        odds = analyse_line(monster.strikes, target)
    except TooCostlyError as error:
        raise InputError(*warnings, str(error)) from None
    if not odds.routines:
        raise InputError(*warnings, f"there is no Strike of one action that deals damage. {_REMEDY}")
    charts = tuple(routine_chart(odds, routine) for routine in odds.routines)
    return LineAnswer(odds.routines, tuple(warnings), charts, _export(odds), (rolls_grid(odds),))


def _export(odds: LineOdds) -> JsonObject:
    strikes: list[JsonObject] = []
    for strike, checks in odds.rolls:
        strikes.append(
            {
                "name": strike.name,
                "bonus": strike.bonus,
                "hit_on": [roll.least(Degree.SUCCESS) for roll in checks],
                "critical_on": [roll.least(Degree.CRITICAL_SUCCESS) for roll in checks],
            }
        )
    return {"ac": odds.target.present_ac, "strikes": strikes, "routines": list(map(_routine, odds.routines))}


def _routine(odds: StrikesOdds) -> JsonObject:
    return {
        "name": odds.name,
        "strikes": odds.order,
        "mean": odds.mean,
        "hit_on": odds.hit_on,
        "faces": odds.faces,
        "riders": odds.riders,
        "outcomes": odds.outcomes,
        "not_included": odds.not_included,
    }
