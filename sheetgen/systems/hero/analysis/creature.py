"""A creature alone, against the house rules' reference defense: what its card shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.meter import optional_work
from sheetgen.problems import Finding
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.hero.analysis.charts import HitOdds, Rung, TurnChart, ego_chances, turn_chart
from sheetgen.systems.hero.analysis.findings import needs_ocv, too_costly
from sheetgen.systems.hero.combat import PHASES, Guard, guard_against, hit_chance, ocv_of, roll_needed
from sheetgen.systems.hero.damage import hit_damage
from sheetgen.systems.hero.model import HeroCreature, HeroRules
from sheetgen.systems.hero.power import Power

_USUAL_EGOS = (8, 10, 13, 15, 18, 20, 25, 30)
# The rolls to hit start this much lower than a ladder, to reach a stunned target.
_REACH_TO_HALF_DCV = 3
_LEAST_DOUBT = Fraction(1, 100)


@dataclass(frozen=True)
class PowerAnalysis:
    """One attack's charts. A chart is None where the user wants none, or it could not be made."""

    power: Power
    ocv: int | None
    guard: Guard
    """What the reference defense takes off each hit."""
    turn: TurnChart | None
    rolled: HitOdds | None
    """One hit, before any defense."""
    hit: HitOdds | None
    """One hit, past the reference defense. A mental effect's counts none."""
    ladder: tuple[Rung, ...] | None
    chances_by_ego: dict[int, tuple[Fraction, ...]] | None
    """A mental effect has this in place of a ladder: its chance to reach each level, once it hits."""
    findings: tuple[Finding, ...]

    @property
    def chances_by_total(self) -> dict[int, Fraction]:
        """For a mental effect, the chance of reaching each multiple of ten that is in doubt."""
        if self.hit is None or not self.power.is_mental_effect:
            return {}
        totals = range(10, self.power.dice.highest + 1, 10)
        chances = {total: self.hit.damage.stun_over(total - 1) for total in totals}
        return {total: odds for total, odds in chances.items() if _LEAST_DOUBT <= odds <= 1 - _LEAST_DOUBT}


@dataclass(frozen=True)
class RollsToHit:
    """The highest 3d6 that hits each of several DCVs, at one OCV or OMCV."""

    ocv: int
    is_mental: bool
    by_dcv: dict[int, int]


@dataclass(frozen=True)
class CreatureAnalysis:
    """A creature with the charts of all its attacks."""

    creature: HeroCreature
    house_rules: HouseRules
    phases: tuple[int, ...]
    """The segments in which it acts. Empty without a SPD."""
    attacks: tuple[PowerAnalysis, ...]
    rolls_to_hit: tuple[RollsToHit, ...]
    """For each OCV and OMCV that it attacks with. All have the same DCVs."""
    findings: tuple[Finding, ...]

    @property
    def edition(self) -> int:
        """5 or 6."""
        return self.house_rules.table(HeroRules).edition


def analyse_creature(resolved: ResolvedEntry[HeroCreature]) -> CreatureAnalysis:
    """Works out the charts that the user wants, for each of a creature's attacks."""
    creature = resolved.entry
    attacks = []
    findings: list[Finding] = []
    for attack in creature.attack:
        analysis = _analyse_power(creature, attack.to_power(), resolved.house_rules)
        attacks.append(analysis)
        findings += analysis.findings
    return CreatureAnalysis(
        creature=creature,
        house_rules=resolved.house_rules,
        phases=PHASES[creature.speed] if creature.speed else (),
        attacks=tuple(attacks),
        rolls_to_hit=_rolls_to_hit(attacks, resolved.house_rules.table(HeroRules)),
        findings=tuple(findings),
    )


def _analyse_power(creature: HeroCreature, power: Power, house_rules: HouseRules) -> PowerAnalysis:
    rules = house_rules.table(HeroRules)
    guard = guard_against(power, rules.reference_defense, rules.reference_damage_reduction, rules)
    ocv = ocv_of(creature, power, rules)
    turn = None
    if house_rules.shows("cinematic"):
        turn = turn_chart(creature, power, guard, house_rules)

    rolled = _rolled(power, rules)
    hit = None
    ladder = None
    chances_by_ego = None
    findings = []
    if house_rules.shows("exact"):
        if rolled is None:
            findings.append(too_costly(power))
        elif power.is_mental_effect:
            # Mental defense adds to the number to reach, so one table with no defense serves every target.
            hit = rolled
            chances_by_ego = {ego: ego_chances(rolled.damage, ego) for ego in _USUAL_EGOS}
        else:
            hit = HitOdds(rolled.damage.after(guard))
            if ocv is None:
                findings.append(needs_ocv(power))
            else:
                ladder = tuple(
                    Rung(dcv, hit.damage, hit_chance(ocv, dcv, rules)) for dcv in _dcvs(ocv, rules)
                )
    return PowerAnalysis(power, ocv, guard, turn, rolled, hit, ladder, chances_by_ego, tuple(findings))


def _rolled(power: Power, rules: HeroRules) -> HitOdds | None:
    try:
        with optional_work():
            return HitOdds(hit_damage(power, rules))
    except TooCostlyError:
        return None


def _dcvs(ocv: int, rules: HeroRules) -> range:
    """The DCVs that a card has for an OCV."""
    lowest = rules.ladder_from
    if lowest is None:
        lowest = max(0, ocv - rules.ladder_rows // 2)
    return range(lowest, lowest + rules.ladder_rows)


def _rolls_to_hit(attacks: Sequence[PowerAnalysis], rules: HeroRules) -> tuple[RollsToHit, ...]:
    values = dict.fromkeys(
        (attack.ocv, attack.power.attacks_the_mind) for attack in attacks if attack.ocv is not None
    )
    if not values:
        return ()
    first_ocv, _ = next(iter(values))
    dcvs = _dcvs(first_ocv, rules)
    if rules.ladder_from is None:
        dcvs = range(max(0, dcvs.start - _REACH_TO_HALF_DCV), dcvs.stop)
    return tuple(
        RollsToHit(ocv, is_mental, {dcv: roll_needed(ocv, dcv, rules) for dcv in dcvs})
        for ocv, is_mental in values
    )
