"""The odds of an encounter: each kind of monster against the party."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sheetgen.problems import Finding
from sheetgen.systems.context import HouseRules, missing_number
from sheetgen.systems.pathfinder_2e.analysis.fight_charts import RoundRow, round_charts
from sheetgen.systems.pathfinder_2e.analysis.fight_rolls import (
    NOBODY,
    Defender,
    Maneuver,
    SaveRolls,
    StrikeRolls,
    defenders_of,
    maneuvers_of,
    own_saves,
    save_rolls,
    strike_rolls,
)
from sheetgen.systems.pathfinder_2e.checks import Check
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster, Save
from sheetgen.systems.pathfinder_2e.model import SecondRules
from sheetgen.systems.text_entries import Condition, NoteEntry

# Each takes its value off AC and all saves.
_LIKE_FRIGHTENED = ("frightened", "sickened")


@dataclass(frozen=True)
class MonsterGroup:
    """One kind of monster in a fight, how many of it there are, and its house rules."""

    monster: Monster
    count: int
    house_rules: HouseRules

    @property
    def has_errata(self) -> bool:
        """Whether the newer rule for weaknesses and resistances is in force."""
        return self.house_rules.table(SecondRules).has_errata


@dataclass(frozen=True)
class FoeAnalysis:
    """One kind of monster against the party."""

    group: MonsterGroup
    defenders: tuple[Defender, ...]
    attacks: tuple[StrikeRolls, ...]
    saves: tuple[SaveRolls, ...]
    maneuvers: tuple[Maneuver, ...]
    own_saves: tuple[Mapping[Save, Check], ...]
    """Against each character's `spell_dc`."""
    charts: tuple[tuple[RoundRow, ...], ...]

    @property
    def characters(self) -> list[Defender]:
        """The party, in none of their states."""
        return [defender for defender in self.defenders if defender.state is None]

    @property
    def states(self) -> list[tuple[Defender, Defender]]:
        """Each character in each of its states, beside the same character as usual."""
        usual = {character.name: character for character in self.characters}
        return [(defender, usual[defender.name]) for defender in self.defenders if defender.state]


@dataclass(frozen=True)
class FightAnalysis:
    """All that an encounter sheet shows."""

    party: tuple[Character, ...]
    foes: tuple[FoeAnalysis, ...]
    findings: tuple[Finding, ...]
    rules: tuple[Condition | NoteEntry, ...] = ()
    """What the sheet explains at its foot."""

    @property
    def groups(self) -> tuple[MonsterGroup, ...]:
        """The monsters."""
        return tuple(foe.group for foe in self.foes)

    @property
    def hindrances(self) -> list[str]:
        """The conditions that these monsters can cause, and that lower both AC and saves."""
        caused = {name for group in self.groups for name in group.monster.conditions}
        return [name for name in _LIKE_FRIGHTENED if name in caused]


def analyse_fight(groups: Sequence[MonsterGroup], party: Sequence[Character]) -> FightAnalysis:
    """Lists every roll of the sheet. What is over the budget is left out, with a finding."""
    foes = tuple(_analyse_foe(group, party) for group in groups)
    findings = []
    for character in party:
        for finding in (*_missing_numbers(character, foes), *character.warnings):
            findings.append(replace(finding, about=("pc", character.entry.name)))
    for foe in foes:
        monster = foe.group.monster
        for finding in (*monster.warnings, *_over_budget(foe)):
            findings.append(replace(finding, about=("creature", monster.entry.name)))
    return FightAnalysis(tuple(party), foes, tuple(findings))


def _analyse_foe(group: MonsterGroup, party: Sequence[Character]) -> FoeAnalysis:
    monster = group.monster
    defenders = defenders_of(party, group.has_errata)
    return FoeAnalysis(
        group,
        defenders,
        strike_rolls(monster),
        save_rolls(monster),
        maneuvers_of(monster),
        tuple(own_saves(monster, character) for character in party),
        () if group.house_rules.charts == "none" else round_charts(monster, defenders),
    )


def _over_budget(foe: FoeAnalysis) -> Iterator[Finding]:
    """Tries each roll and each routine once for each set of wards, which is what its cost depends on."""
    defenders = {defender.defenses.wards: defender for defender in (NOBODY, *foe.defenders)}.values()
    named: list[tuple[str, StrikeRolls | SaveRolls]] = [(each.strike.name, each) for each in foe.attacks]
    named += [(each.effect.name, each) for each in foe.saves]
    names = [name for name, rolls in named for each in defenders if None in rolls.means(each).values()]
    for chart in foe.charts:
        rows = {(row.name, row.defender.defenses.wards): row for row in chart if not row.frightened}
        names += [row.name for row in rows.values() if row.routine is None]
    if names:
        yield Finding(
            f"the damage of {', '.join(dict.fromkeys(names))} is too costly to work out exactly, so the "
            "sheet leaves it out. Use fewer or smaller dice."
        )


def _missing_numbers(character: Character, foes: Sequence[FoeAnalysis]) -> Iterator[Finding]:
    """A finding for each number that the sheet needs against these monsters, and the character lacks."""
    defenses = character.defenses
    effects = [rolls.effect for foe in foes for rolls in foe.saves]
    called_for = [effect.save for effect in effects]
    called_for += [maneuver.save for foe in foes for maneuver in foe.maneuvers]
    if defenses.ac is None:
        yield missing_number("ac", "ac = 18", "attacks against this character")
    if defenses.hp is None:
        yield missing_number("hp", "hp = 30", "the chance of dropping this character")
    for save in dict.fromkeys(called_for):
        if save not in defenses.saves:
            yield missing_number(f"saves.{save}", f"saves = {{ {save} = 7 }}", "the rolls that depend on it")
    if character.entry.level is None and any(each.incapacitates_up_to is not None for each in effects):
        yield missing_number("level", "level = 3", "the save against an incapacitation effect")
