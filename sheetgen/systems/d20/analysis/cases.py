"""The cases of a routine against one character: plain, helped, helpless, in each state, and in groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sheetgen.systems.d20.analysis.rounds import Throw
from sheetgen.systems.d20.attacks import Edge, NamedRoutine
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.odds import Target, helpless_target, target_of
from sheetgen.systems.d20.vocabulary import HELPLESS
from sheetgen.systems.scope import gang_sizes

Situation = Literal["advantage", "disadvantage", "flanking", "flat-footed", "other AC"] | None


@dataclass(frozen=True)
class Case:
    """One row of a character's."""

    throw: Throw
    ac: int
    """What the routine rolls against, which may be touch AC. A bonus to hit is taken off it."""
    counted: tuple[str, ...]
    """What sets the character apart from anyone else with that AC, such as DR."""
    situation: Situation = None
    state: str | None = None
    """The name of one of the character's states, or HELPLESS."""
    is_lean: bool = False
    """Whether a lean sheet prints it."""


@dataclass(frozen=True)
class CharacterCases:
    """All the rows of one character, in the order in which they are printed."""

    name: str
    cases: tuple[Case, ...]


def counted_against(routine: NamedRoutine, target: Target) -> tuple[str, ...]:
    """Names whatever the routine's odds against the target depend on, other than one AC."""
    counted = target.protection.names_against_routine(routine)
    if routine.is_partly_touch:
        counted += (f"touch AC {target.touch_ac}",)
    return counted


def analyse_cases(
    routine: NamedRoutine, count: int, character: Character, helpless_by: Sequence[str]
) -> CharacterCases:
    """The rows of `count` monsters against a character. It has none if it lacks the AC to go by."""
    own = _Stance.of(routine, character)
    if own is None:
        return CharacterCases(character.name, ())
    sizes = gang_sizes(count)
    # Between them, these add up to any number of attackers.
    lean_sizes = (1, 2) if routine.routine.rolls > 1 else (2, 3)
    # The row that stands for a state of AC alone: one monster, or else a pair.
    least = lean_sizes[0]

    cases = []
    for situation in own.situations():
        cases.append(own.case(1, situation, is_lean=least == 1))
    if own.counted:
        cases += own.other_acs({case.ac for case in cases if not case.throw.target.is_off_guard})
    cases += [own.case(size, is_lean=size in lean_sizes) for size in sizes]
    # A pair of routines with an edge is two throws on the rows above.
    if count > 2 or least == 2:
        for situation in own.helps():
            cases += [own.case(size, situation, is_lean=least == 2 and size in lean_sizes) for size in sizes]
    if helpless_by:
        cases += [own.helpless(size, is_lean=size in lean_sizes) for size in (1, *sizes)]

    for state in character.states:
        stance = _Stance.of(routine, state.character, state.name)
        if stance is not None:
            cases += _state_cases(stance, own, sizes, lean_sizes)
    cases.sort(key=lambda case: case.throw.attackers > 1)
    return CharacterCases(character.name, tuple(cases))


def _state_cases(
    stance: "_Stance", own: "_Stance", sizes: Sequence[int], lean_sizes: Sequence[int]
) -> list[Case]:
    """The rows of a character's state. `own` is the character as usual."""
    least = lean_sizes[0]
    has_other_protection = stance.protection_names != own.protection_names
    differs = has_other_protection or (stance.ac, stance.counted) != (own.ac, own.counted)
    cases = []
    for situation in stance.situations():
        is_lean = differs
        if situation:
            is_lean = has_other_protection and situation in own.helps()
        cases.append(stance.case(1, situation, is_lean=is_lean and least == 1))
    # A state of AC alone, such as a shield spell, is too brief to be worth a second row.
    state_sizes = lean_sizes if has_other_protection else (least,)
    return cases + [stance.case(size, is_lean=differs and size in state_sizes) for size in sizes]


@dataclass(frozen=True)
class _Stance:
    """A character as the target of one routine, in one of its states or in none."""

    routine: NamedRoutine
    character: Character
    target: Target
    state: str | None

    @classmethod
    def of(cls, routine: NamedRoutine, character: Character, state: str | None = None) -> "_Stance | None":
        target = target_of(character, needs_touch=routine.has_touch)
        return cls(routine, character, target, state) if target else None

    @property
    def ac(self) -> int:
        return self._ac_of(self.target)

    @property
    def counted(self) -> tuple[str, ...]:
        return counted_against(self.routine, self.target)

    @property
    def protection_names(self) -> tuple[str, ...]:
        return self.target.protection.names_against_routine(self.routine)

    @property
    def flat_footed_shift(self) -> int:
        """What it loses when flat-footed, as a negative number. No stat block gives that for touch AC."""
        flat_footed = self.character.armor.flat_footed
        if flat_footed is None or self.routine.has_touch:
            return 0
        return flat_footed - self.target.ac

    @property
    def fears_sneak_attack(self) -> bool:
        """Whether the routine has a Pathfinder sneak attack, and the character is not immune to it."""
        if self.character.ruleset.has_advantage or not self.routine.advantage_damage:
            return False
        return not self.character.is_immune_to_sneak_attack

    def helps(self) -> list[Situation]:
        """What makes the routine hit more often, and can go for a whole group."""
        ruleset = self.character.ruleset
        if ruleset.has_advantage and self.routine.advantage != "advantage":
            return ["advantage"]
        if ruleset.flanking_bonus and not any(attack.ranged for attack in self.routine.attacks):
            return ["flanking"]
        return []

    def situations(self) -> list[Situation]:
        situations: list[Situation] = [None, *self.helps()]
        if self.character.ruleset.has_advantage and self.routine.advantage != "disadvantage":
            situations.append("disadvantage")
        knows_flat_footed = self.character.armor.flat_footed is not None and not self.routine.has_touch
        differs = self.flat_footed_shift or self.fears_sneak_attack
        if self.character.ruleset.has_touch_ac and knows_flat_footed and differs:
            situations.append("flat-footed")
        return situations

    def case(self, attackers: int, situation: Situation = None, *, is_lean: bool) -> Case:
        target = self.target
        edge: Edge = None
        if situation == "advantage" or situation == "disadvantage":
            edge = situation
        elif situation == "flanking":
            target = target.shifted(-self.character.ruleset.flanking_bonus)
        elif situation == "flat-footed":
            target = target.shifted(self.flat_footed_shift)
        if situation in ("flanking", "flat-footed"):
            target = replace(target, is_off_guard=self.fears_sneak_attack)
        throw = Throw(target, edge, attackers)
        return Case(throw, self._ac_of(target), self.counted, situation, self.state, is_lean)

    def other_acs(self, known: set[int]) -> Iterator[Case]:
        """The rows near its AC, for one who cannot use the rows that are for anyone."""
        for shift in sorted({*self.character.ruleset.protected_ac_shifts, self.flat_footed_shift}):
            if self.ac + shift not in known:
                yield Case(Throw(self.target.shifted(shift)), self.ac + shift, self.counted, "other AC")

    def helpless(self, attackers: int, *, is_lean: bool) -> Case:
        ruleset = self.character.ruleset
        target = replace(helpless_target(self.target, self.character), is_off_guard=self.fears_sneak_attack)
        throw = Throw(target, "advantage" if ruleset.has_advantage else None, attackers)
        counted = target.protection.names_against_routine(self.routine)
        if ruleset.helpless_ac_penalty and self.character.armor.flat_footed is None:
            counted += (f"flat-footed AC taken as {self.target.ac}",)
        if not all(attack.ranged for attack in self.routine.attacks):
            target = replace(target.shifted(-target.melee_bonus), melee_bonus=0)
        return Case(throw, self._ac_of(target), counted, None, HELPLESS, is_lean)

    def _ac_of(self, target: Target) -> int:
        return target.touch_ac if self.routine.is_all_touch else target.ac
