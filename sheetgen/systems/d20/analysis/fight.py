"""The odds of an encounter: each kind of monster against the party, and the danger to each character."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding, quoted
from sheetgen.systems.context import missing_number
from sheetgen.systems.d20.analysis.cinematic import (
    ChartedEffect,
    CinematicChart,
    analyse_cinematic,
    analyse_effects,
)
from sheetgen.systems.d20.analysis.danger import DangerCase, MonsterGroup, analyse_danger
from sheetgen.systems.d20.analysis.hindrances import AnyRolls, HinderedRolls, analyse_hindrances
from sheetgen.systems.d20.analysis.ladder import Ladder, analyse_ladder
from sheetgen.systems.d20.analysis.maneuvers import ManeuverRolls, analyse_maneuvers
from sheetgen.systems.d20.analysis.matchup import Matchup, analyse_matchup
from sheetgen.systems.d20.analysis.own_checks import dispel_needs, spell_save_needs
from sheetgen.systems.d20.analysis.second_attack import second_attack
from sheetgen.systems.d20.analysis.single_rolls import (
    AttackRolls,
    SaveRolls,
    analyse_attacks,
    analyse_rows,
    analyse_saves,
)
from sheetgen.systems.d20.attacks import AreaEffect, Attack, NamedRoutine
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.odds import target_of
from sheetgen.systems.d20.rules_in_play import RulesInPlay
from sheetgen.systems.d20.spells.casting import Casting


@dataclass(frozen=True)
class FoeAnalysis:
    """One kind of monster against the party. Its main routine has one kind of chart, or none."""

    group: MonsterGroup
    attacks: tuple[AttackRolls, ...]
    saves: tuple[SaveRolls, ...]
    row_rolls: Mapping[Attack | AreaEffect, AttackRolls | SaveRolls]
    """The rolls of each row of its short forms, which have saves that `saves` lacks, such as an aura's."""
    maneuvers: tuple[ManeuverRolls, ...]
    effects: tuple[ChartedEffect, ...]
    findings: tuple[Finding, ...]
    spell_saves: Mapping[int, Mapping[str, int]]
    """For each of the party's spell DCs, the d20 that the monster needs for each save."""
    dispels: Sequence[tuple[Casting, Mapping[int, int]]]
    """Each of its spells, with any d20s by which it ends another, by level."""
    matchup: Matchup | None = None
    second_matchup: Matchup | None = None
    """For a group that makes one attack each, another attack that is worth a chart."""
    ladder: Ladder | None = None
    """The exact chart of its card, which serves where the matchup has no rows."""
    cinematic: CinematicChart | None = None
    protected_names: tuple[str, ...] = ()
    """The characters whose DR or resistance the cinematic chart would have to count, and does not."""
    hindered: tuple[tuple[AnyRolls, tuple[HinderedRolls, ...]], ...] = ()
    """Each of its rolls, and what the conditions of this fight make of it."""

    @property
    def charted_routine(self) -> NamedRoutine | None:
        """Its main routine, if that has a chart."""
        if self.ladder or self.cinematic or (self.matchup and self.matchup.rows):
            return self.group.monster.main_routine
        return None


@dataclass(frozen=True)
class FightAnalysis:
    """All that an encounter sheet shows."""

    party: tuple[Character, ...]
    foes: tuple[FoeAnalysis, ...]
    danger: tuple[DangerCase, ...]
    findings: tuple[Finding, ...]
    rules: RulesInPlay = field(default_factory=RulesInPlay)


def analyse_fight(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> FightAnalysis:
    """Works out every table of the sheet. What is over the budget is left out, with a finding."""
    helpless_by = _helpless_conditions(groups)
    foes = tuple(_analyse_foe(group, party, helpless_by) for group in groups)
    foes = tuple(_with_hindrances(foe, groups, party) for foe in foes)
    danger, danger_findings = analyse_danger(groups, party)

    findings = []
    for character in party:
        for finding in (*_missing_defenses(character, groups), *character.warnings):
            findings.append(replace(finding, about=("pc", character.name)))
    findings += danger_findings
    for foe in foes:
        for finding in foe.findings:
            findings.append(replace(finding, about=("creature", foe.group.monster.name)))
    return FightAnalysis(tuple(party), foes, danger, tuple(findings))


def _with_hindrances(
    foe: FoeAnalysis, groups: Sequence[MonsterGroup], party: Sequence[Character]
) -> FoeAnalysis:
    others = [group for group in groups if group is not foe.group or group.count > 1]
    by_others = {name for group in others for name in group.monster.conditions}
    rolls: list[AnyRolls] = [*foe.row_rolls.values(), *foe.maneuvers]
    rolls += [each for each in foe.attacks if each.casting]
    rolls += [each for each in foe.saves if each.casting]
    harmed = {ability for group in groups for _, ability in group.monster.ability_harm}
    monster = foe.group.monster
    hindered = tuple((each, analyse_hindrances(each, monster, party, by_others, harmed)) for each in rolls)
    return replace(foe, hindered=hindered)


def _helpless_conditions(groups: Sequence[MonsterGroup]) -> list[str]:
    """The conditions by which any of the monsters can make a character helpless."""
    conditions: list[str] = []
    for group in groups:
        caused = group.monster.conditions
        conditions += [name for name in group.monster.ruleset.helpless_conditions if name in caused]
    return list(dict.fromkeys(conditions))


def _analyse_foe(group: MonsterGroup, party: Sequence[Character], helpless_by: Sequence[str]) -> FoeAnalysis:
    monster = group.monster
    house_rules = group.house_rules
    foe = FoeAnalysis(
        group,
        attacks=analyse_attacks(monster, party),
        saves=analyse_saves(monster, party),
        row_rolls=analyse_rows(monster, party),
        maneuvers=analyse_maneuvers(monster, party),
        effects=analyse_effects(monster, house_rules),
        findings=monster.warnings,
        spell_saves=spell_save_needs(monster, party),
        dispels=[(casting, dispel_needs(casting, party)) for casting in monster.castings],
    )
    main = monster.main_routine
    if main is None or house_rules.charts == "none":
        return foe

    if not house_rules.shows("exact"):
        protected = [
            character.name for character in party if character.protection.names_against_routine(main)
        ]
        cinematic = analyse_cinematic(main, monster.ruleset, house_rules)
        return replace(foe, cinematic=cinematic, protected_names=tuple(protected))

    try:
        with optional_work():
            matchup = analyse_matchup(main, group.count, party, monster.ruleset, helpless_by)
            foe = replace(foe, matchup=matchup)
            if not matchup.rows:
                foe = replace(foe, ladder=analyse_ladder(main, monster, house_rules))
            elif group.count > 1 and (second := second_attack(monster)):
                matchup = analyse_matchup(second, group.count, party, monster.ruleset, helpless_by)
                foe = replace(foe, second_matchup=matchup if matchup.rows else None)
    except TooCostlyError as error:
        foe = replace(foe, findings=(*foe.findings, Finding(f"its chart is left off the sheet: {error}")))
    return foe


def _missing_defenses(character: Character, groups: Sequence[MonsterGroup]) -> list[Finding]:
    """A finding for each number that the sheet needs against these monsters, and the character lacks."""
    findings = []
    if character.armor.ac is None:
        findings.append(missing_number("ac", "ac = 15", "attacks against this character"))
    elif target_of(character, needs_touch=_has_touch_attack(groups)) is None:
        message = '"ac" gives no touch AC, so the sheet cannot give touch attacks against this character.'
        findings.append(Finding(f'{message} Write it like "18, touch 12".', ("ac",)))
    if character.hit_points.value is None:
        findings.append(missing_number("hp", "hp = 30", "the chance of dropping this character"))
    for save in _saves_called_for(groups):
        if character.save_bonus(save) is None:
            findings.append(
                missing_number(f"saves.{save}", f"saves = {{ {save} = 3 }}", "the roll needed to save")
            )
    if character.cmd.number.value is None and _has_grabber(groups):
        findings.append(missing_number("cmd", "cmd = 18", "the roll needed to grab or trip this character"))
    for number, state in enumerate(character.states):
        needs_touch = _has_touch_attack(groups)
        if target_of(character, needs_touch=needs_touch) and not target_of(
            state.character, needs_touch=needs_touch
        ):
            message = (
                f'the "ac" of the state {quoted(state.name)} lacks a number that this fight needs, so the '
                'sheet cannot give every attack in that state. Write all of it, like "18, touch 12".'
            )
            findings.append(Finding(message, ("state", number, "ac")))
    return findings


def _has_grabber(groups: Sequence[MonsterGroup]) -> bool:
    """Whether a hit can bring a roll against CMD."""
    maneuvers = [maneuver for group in groups for maneuver in group.monster.maneuvers]
    return any(maneuver.sources and maneuver.bonus is not None for maneuver in maneuvers)


def _has_touch_attack(groups: Sequence[MonsterGroup]) -> bool:
    for group in groups:
        for attack, _ in group.monster.attacks:
            if attack.touch:
                return True
    return False


def _saves_called_for(groups: Sequence[MonsterGroup]) -> list[str]:
    saves = []
    for group in groups:
        for effect, _ in group.monster.effects:
            if effect.dc and effect.save and effect.save not in saves:
                saves.append(effect.save)
    return saves
