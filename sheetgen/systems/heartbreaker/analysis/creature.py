"""One creature's odds against the DCs that the house rules list."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sheetgen.problems import Finding
from sheetgen.systems.context import ResolvedEntry
from sheetgen.systems.heartbreaker.check import Check, Gambles, OutcomeChances, best_gambles
from sheetgen.systems.heartbreaker.damage import Blow, Harm, blows_until_dying
from sheetgen.systems.heartbreaker.death import Fate
from sheetgen.systems.heartbreaker.model import HeartbreakerCreature
from sheetgen.systems.heartbreaker.rolls import Defender
from sheetgen.systems.heartbreaker.rules import HeartbreakerRules

# The numbers of chips that odds are worked out for.
HIT_COUNTS = (0, 2, 4, 6, 8, 10)
WOUND_COUNTS = (0, 1, 2, 3, 4)
DEATH_SAVE_WOUND_COUNTS = (0, 2)


class Chips(NamedTuple):
    """The hits and wounds that a fighter holds."""

    hits: int
    wounds: int


@dataclass(frozen=True)
class CheckOdds:
    """A check, and the chance of each of its outcomes."""

    check: Check

    @property
    def odds(self) -> OutcomeChances:
        """Worked out only when asked for, as a lean sheet prints none."""
        return self.check.odds()


@dataclass(frozen=True)
class OwnCheck:
    """One of a creature's attack checks, or its defense, against each listed DC."""

    name: str
    by_dc: tuple[CheckOdds, ...]


@dataclass(frozen=True)
class DamageRoll:
    """A Damage Save or Damage Check, against a creature with no chips."""

    blow: Blow
    most_gamble: int

    @property
    def check(self) -> Check:
        """The roll itself."""
        return self.blow.check

    @property
    def harm(self) -> Harm:
        """The chance of each thing that may become of the creature."""
        return self.blow.harm()

    @property
    def blows_until_dying(self) -> Fraction | None:
        """The mean number of such blows that it takes, or None if it never falls."""
        return blows_until_dying(self.blow)

    @property
    def best_gambles(self) -> Gambles:
        """How far the roller should gamble."""
        return best_gambles(self.check, self.most_gamble)


@dataclass(frozen=True)
class Toughness:
    """What landed blows do to a creature, and how its death saves end."""

    defender: Defender
    damage_saves: tuple[DamageRoll, ...]
    """One for each listed DC."""
    damage_checks: tuple[DamageRoll, ...]
    """One in place of each of those saves."""
    typical_blow: Blow
    """The roll that the house rules use, at their typical DC."""
    harm_by_chips: Mapping[Chips, Harm]
    """What the typical blow does."""
    fate_by_chips: Mapping[Chips, Fate]

    @property
    def rolls_in_use(self) -> tuple[DamageRoll, ...]:
        """The saves or the checks, whichever the house rules choose."""
        if self.defender.rules.damage_check:
            return self.damage_checks
        return self.damage_saves


@dataclass(frozen=True)
class CreatureAnalysis:
    """All that the rules say about one creature."""

    creature: HeartbreakerCreature
    rules: HeartbreakerRules
    wants_charts: bool
    own_checks: tuple[OwnCheck, ...]
    toughness: Toughness | None
    """None if it has no Fortitude."""
    findings: tuple[Finding, ...] = ()


def analyse_creature(resolved: ResolvedEntry[HeartbreakerCreature]) -> CreatureAnalysis:
    """Works out a creature's odds."""
    creature = resolved.entry
    rules = resolved.house_rules.table(HeartbreakerRules)
    defender = Defender.of(creature, rules)
    return CreatureAnalysis(
        creature=creature,
        rules=rules,
        wants_charts=resolved.house_rules.charts != "none",
        own_checks=_own_checks(creature, rules),
        toughness=_toughness(defender) if defender else None,
    )


def _own_checks(creature: HeartbreakerCreature, rules: HeartbreakerRules) -> tuple[OwnCheck, ...]:
    def against_listed_dcs(bonus: int, threat: int = 1, error: int = 1) -> tuple[CheckOdds, ...]:
        return tuple(CheckOdds(rules.check(bonus, dc, threat, error)) for dc in rules.dcs)

    checks = []
    for attack in creature.attack:
        if attack.bonus is not None:
            by_dc = against_listed_dcs(attack.bonus, attack.threat, attack.error)
            checks.append(OwnCheck(attack.name, by_dc))
    if creature.reflex is not None:
        checks.append(OwnCheck("Defense", against_listed_dcs(creature.reflex)))
    return tuple(checks)


def _toughness(defender: Defender) -> Toughness:
    rules = defender.rules
    saves = []
    checks = []
    for dc in rules.dcs:
        saves.append(DamageRoll(defender.blow_at(dc, attacker_rolls=False), rules.gamble))
        checks.append(DamageRoll(defender.blow_at(dc, attacker_rolls=True), rules.gamble))

    typical_blow = defender.blow_at(rules.typical_dc, attacker_rolls=rules.damage_check)
    harm_by_chips = {}
    fate_by_chips = {}
    for wounds in WOUND_COUNTS:
        for hits in HIT_COUNTS:
            harm_by_chips[Chips(hits, wounds)] = typical_blow.harm(hits, wounds)
            if wounds in DEATH_SAVE_WOUND_COUNTS:
                fate_by_chips[Chips(hits, wounds)] = defender.fate(hits, wounds)
    return Toughness(defender, tuple(saves), tuple(checks), typical_blow, harm_by_chips, fate_by_chips)
