"""The charts of one creature or character, against foes that are not known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.exact_chart import ExactChart, exact_chart
from sheetgen.dice.meter import optional_work
from sheetgen.numbers import counted
from sheetgen.problems import Finding, KeyPath, quoted
from sheetgen.systems.context import Charts, HouseRules
from sheetgen.systems.pathfinder_2e.analysis.means import outcome_mean
from sheetgen.systems.pathfinder_2e.checks import Check, Degree, check, multiple_attack_penalty
from sheetgen.systems.pathfinder_2e.combatant import Character, Monster, SaveEffect, Strike
from sheetgen.systems.pathfinder_2e.damage import Target
from sheetgen.systems.pathfinder_2e.model import SecondRules
from sheetgen.systems.pathfinder_2e.routines import (
    MAIN_COUNT,
    STRIKE_COUNTS,
    Routine,
    best_routine,
    usual_strikes,
)

_MOST_BONUSES = 6
# A creature's Strike hits a character of its level on about this d20.
_USUAL_ROLL = 8


@dataclass(frozen=True)
class Ladder:
    """So many Strikes, in the best order against each AC."""

    rows: Mapping[int, Routine]
    """By AC, the lowest first."""
    is_main: bool

    @property
    def name(self) -> str:
        """Such as "2 Strikes"."""
        return self.rows[min(self.rows)].name

    @property
    def strikes(self) -> list[Strike]:
        """Each that any row uses."""
        return list(dict.fromkeys(strike for routine in self.rows.values() for strike in routine.strikes))

    @property
    def not_included(self) -> list[str]:
        """The names of what goes with its Strikes, and is in no row."""
        names = []
        for strike in self.strikes:
            names += [*strike.riders, *strike.left_out]
            names += ["persistent damage" for part in strike.damage if part.kind == "persistent"]
            names += ["extra damage to the off-guard" for _ in strike.off_guard_damage]
        return list(dict.fromkeys(names))

    @cached_property
    def charts(self) -> dict[int, ExactChart]:
        """Each row as one throw. Made only for a view, as it can find no problem."""
        return {ac: exact_chart(routine.damage) for ac, routine in self.rows.items()}


@dataclass(frozen=True)
class SaveMeans:
    """A save that deals damage, and its mean for each degree, from a critical success down."""

    effect: SaveEffect
    means: Mapping[Degree, int]


@dataclass(frozen=True)
class CreatureAnalysis:
    """All that the card of a creature or a character shows."""

    fighter: Monster | Character
    charts: Charts
    acs: range
    ladders: tuple[Ladder, ...]
    """For one, two and three Strikes, as far as it can make them."""
    attack_rolls: Mapping[int, tuple[Check, ...]]
    """By bonus, the highest first: the roll against each of `acs`."""
    saves: tuple[SaveMeans, ...]
    findings: tuple[Finding, ...]


def analyse_creature(fighter: Monster | Character, house_rules: HouseRules) -> CreatureAnalysis:
    """Charts its Strikes against the ACs that it is likely to meet, and sums up its saves."""
    findings = list(fighter.warnings)
    acs = _likely_acs(fighter, house_rules.table(SecondRules))
    usual = usual_strikes(fighter.strikes)
    ladders = []
    for count in STRIKE_COUNTS if usual else ():
        try:
            with optional_work():
                rows = {ac: routine for ac in acs if (routine := best_routine(usual, count, Target(ac)))}
        except TooCostlyError as error:
            key = ("ranged" if usual[0].is_ranged else "melee",)
            findings.append(
                Finding(f"it has no exact chart for {counted(count, 'Strike')} or more: {error}", key)
            )
            break
        if rows:
            ladders.append(rows)

    saves = []
    for effect, place in _saves(fighter).items():
        means = {degree: outcome_mean(effect, degree) for degree in reversed(Degree)}
        if None in means.values():
            message = f"{quoted(effect.name)} has too many dice to be worked out. Use fewer or smaller dice."
            findings.append(Finding(message, place))
        elif any(means.values()):
            saves.append(SaveMeans(effect, {degree: mean or 0 for degree, mean in means.items()}))

    main = min(MAIN_COUNT, len(ladders))
    charted = tuple(Ladder(rows, count == main) for count, rows in enumerate(ladders, 1))
    rolls = {bonus: tuple(check(bonus, ac) for ac in acs) for bonus in _bonuses(fighter.strikes, charted)}
    return CreatureAnalysis(fighter, house_rules.charts, acs, charted, rolls, tuple(saves), tuple(findings))


def _likely_acs(fighter: Monster | Character, rules: SecondRules) -> range:
    """A character's AC is about 18 at level 1 and 44 at level 20. Being off-guard lowers it."""
    level = fighter.entry.level
    if level is None:
        middle = max((strike.bonus for strike in fighter.strikes), default=0) + _USUAL_ROLL
    elif isinstance(fighter, Character):
        middle = 15 + 3 * level // 2  # Its foes are creatures, whose AC starts lower and rises faster.
    else:
        middle = 16 + 7 * max(level, 1) // 5
    lowest = max(1, middle - rules.ladder_rows // 2) if rules.ladder_from is None else rules.ladder_from
    return range(lowest, lowest + rules.ladder_rows)


def _bonuses(strikes: Sequence[Strike], ladders: Sequence[Ladder]) -> list[int]:
    """Those of the charted turn, and then as many of the others as a card has room for."""
    turns = [routine.strikes for ladder in ladders[-1:] for routine in ladder.rows.values()]
    attacks = [attack for turn in turns for attack in enumerate(turn)]
    attacks += [(count - 1, strike) for count in STRIKE_COUNTS for strike in strikes]
    bonuses = [strike.bonus - multiple_attack_penalty(before, strike.is_agile) for before, strike in attacks]
    return sorted(list(dict.fromkeys(bonuses))[:_MOST_BONUSES], reverse=True)


def _saves(fighter: Monster | Character) -> dict[SaveEffect, KeyPath]:
    if isinstance(fighter, Character):
        return {}
    saves = {effect: ability.key for ability in fighter.abilities for effect in ability.saves}
    for listing in fighter.spell_lists:
        saves |= {casting.save: listing.key for casting in listing.castings if casting.save}
    return saves
