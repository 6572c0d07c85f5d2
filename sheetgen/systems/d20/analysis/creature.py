"""The charts of one creature, against a party that is not known."""

from dataclasses import dataclass, replace

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding, quoted
from sheetgen.systems.context import Charts, HouseRules
from sheetgen.systems.d20.analysis.cinematic import (
    ChartedEffect,
    CinematicChart,
    analyse_cinematic,
    analyse_effects,
)
from sheetgen.systems.d20.analysis.ladder import Ladder, analyse_ladder
from sheetgen.systems.d20.attacks import NamedRoutine, Routine
from sheetgen.systems.d20.combatant import Combatant, EntryT, Monster

_NO_SYSTEM = (
    'it has no system, so it is printed without charts. Put a line like system = "5e" at the top of the file.'
)


@dataclass(frozen=True)
class ChartedRoutine:
    """A routine, with those of its charts that are wanted and within the budget."""

    routine: NamedRoutine
    cinematic: CinematicChart | None = None
    ladder: Ladder | None = None


@dataclass(frozen=True)
class CreatureAnalysis:
    """All that a creature's card shows."""

    monster: Monster
    charts: Charts
    routines: tuple[ChartedRoutine, ...]
    """The monster's routines, the main one first; then each attack that is in none of them."""
    effects: tuple[ChartedEffect, ...]
    findings: tuple[Finding, ...]


def analyse_creature(monster: Monster, house_rules: HouseRules) -> CreatureAnalysis:
    """Charts every attack that deals damage: in a routine, or else by itself."""
    findings = list(monster.warnings)
    if monster.entry.system is None:
        house_rules = replace(house_rules, charts="none")
        errors = [finding for finding in findings if finding.severity == "error"]
        findings = [Finding(_NO_SYSTEM), *errors]
    elif any(finding.severity == "error" for finding in findings):
        # Nothing will be printed, so the refusal need not wait for the charts.
        house_rules = replace(house_rules, charts="none")

    charted = []
    for number, routine in enumerate(every_routine(monster)):
        cinematic = ladder = None
        if routine.routine.deals_damage and house_rules.shows("cinematic"):
            cinematic = analyse_cinematic(routine, monster.ruleset, house_rules)
        if routine.routine.deals_damage and _wants_ladder(routine, house_rules.charts, is_main=number == 0):
            try:
                with optional_work():
                    ladder = analyse_ladder(routine, monster, house_rules)
            except TooCostlyError as error:
                findings.append(
                    Finding(f"{quoted(routine.name)} has no exact chart: {error}", routine.place.key)
                )
        charted.append(ChartedRoutine(routine, cinematic, ladder))

    effects = analyse_effects(monster, house_rules)
    return CreatureAnalysis(monster, house_rules.charts, tuple(charted), effects, tuple(findings))


def every_routine(monster: Combatant[EntryT]) -> list[NamedRoutine]:
    """The monster's routines, and then one for each attack that deals damage and is in none of them."""
    used: set[str] = set()
    for routine in monster.routines:
        used.update(attack.name for attack in routine.attacks)
    alone: list[NamedRoutine] = []
    for attack, place in monster.attacks:
        if attack.damage and attack.name not in used:
            alone.append(NamedRoutine(attack.name, Routine(((attack, 1),)), place))
    return [*monster.routines, *alone]


def _wants_ladder(routine: NamedRoutine, charts: Charts, *, is_main: bool) -> bool:
    if charts == "both":
        # Beside the cinematic charts, a ladder for every choice of weapon would bury the card.
        is_one_plain_roll = routine.routine.rolls == 1 and not routine.attacks[0].hurts_on_a_miss
        return (is_main or routine.is_typed) and not is_one_plain_roll
    return charts == "exact"
