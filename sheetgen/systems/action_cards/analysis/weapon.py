"""A weapon's odds against each armor, alone or in a creature's hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from sheetgen.dice.distribution import Distribution
from sheetgen.problems import Finding
from sheetgen.systems.action_cards.equipment import Protection, Strike, every_protection
from sheetgen.systems.action_cards.model import Weapon
from sheetgen.systems.action_cards.pool import SIDES, Pool, critical_chance
from sheetgen.systems.action_cards.rules import ActionCardsRules
from sheetgen.systems.context import ResolvedEntry

_MOST_AMOUNTS = 7
_RARE = Fraction(1, 200)
_EXTRA_DICE = range(5)
_SHIFTED_TARGETS = range(3, SIDES + 1)


@dataclass(frozen=True)
class BlowOdds:
    """One landed blow of a weapon, on one armor."""

    weapon: Weapon
    protection: Protection
    pool: Pool

    @classmethod
    def of(cls, strike: Strike, protection: Protection) -> "BlowOdds":
        """The blow of a strike on a target with this protection."""
        return cls(strike.weapon, protection, strike.pool_against(protection))

    @property
    def damage(self) -> Distribution:
        """The wounds that it deals."""
        return self.pool.damage

    @property
    def critical(self) -> Fraction:
        """The chance that it is a critical."""
        return critical_chance(self.pool.dice)


@dataclass(frozen=True)
class WoundChart:
    """The chance of dealing at least each of a few amounts of wounds."""

    amounts: tuple[int, ...]
    chances: tuple[tuple[Fraction, ...], ...]
    """A row for each blow, with a chance for each amount."""


@dataclass(frozen=True)
class StrikeOdds:
    """A weapon in use, with a blow on each of some armors."""

    strike: Strike
    critical: Fraction
    blows: tuple[BlowOdds, ...]

    @classmethod
    def of(cls, strike: Strike, protections: Sequence[Protection]) -> "StrikeOdds":
        """Works out the odds of a strike against each protection."""
        blows = tuple(BlowOdds.of(strike, protection) for protection in protections)
        return cls(strike, critical_chance(strike.dice), blows)

    @cached_property
    def chart(self) -> WoundChart:
        """The blows' chances, at the amounts that best tell the armors apart."""
        amounts = _chart_amounts(self.blows)
        rows = []
        for blow in self.blows:
            rows.append(tuple(blow.damage.at_least(wounds) for wounds in amounts))
        return WoundChart(tuple(amounts), tuple(rows))


@dataclass(frozen=True)
class WeaponAnalysis:
    """All that the rules say about one weapon."""

    odds: StrikeOdds
    """Against no armor, and then each of the project's."""
    wants_charts: bool
    findings: tuple[Finding, ...] = ()

    @cached_property
    def with_extra_dice(self) -> tuple[StrikeOdds, ...]:
        """The same odds with no extra die, with one, and so on."""
        protections = [blow.protection for blow in self.odds.blows]
        strikes = [replace(self.odds.strike, extra_dice=extra) for extra in _EXTRA_DICE]
        return tuple(StrikeOdds.of(strike, protections) for strike in strikes)

    @cached_property
    def mean_by_target(self) -> Mapping[int, Fraction]:
        """The mean wounds before DR, at each target number that the GM may shift to."""
        strike = self.odds.strike
        means = {}
        for target in _SHIFTED_TARGETS:
            means[target] = Pool(strike.weapon.base_wounds, strike.dice, target, dr=0).damage.mean
        return means


def analyse_weapon(resolved: ResolvedEntry[Weapon]) -> WeaponAnalysis:
    """Works out a weapon's odds against every armor in the project."""
    strike = Strike(resolved.entry, resolved.house_rules.table(ActionCardsRules))
    odds = StrikeOdds.of(strike, every_protection(resolved))
    return WeaponAnalysis(odds, wants_charts=resolved.house_rules.charts != "none")


def _chart_amounts(blows: Sequence[BlowOdds]) -> range:
    """Evenly spaced numbers of wounds, over the span in which some blow is neither sure nor hopeless."""
    likely = []
    for blow in blows:
        likely += _likely_wounds(blow.damage)
    high = max(1, max(likely))
    low = min(high, min(likely) + 1)
    # One amount too many is better met by dropping the least than by skipping every other.
    if high - low == _MOST_AMOUNTS:
        low += 1
    step = (high - low) // _MOST_AMOUNTS + 1
    return range(low, high + 1, step)


def _likely_wounds(damage: Distribution) -> list[int]:
    """The numbers of wounds that are left when the rare ends are cut off."""
    rare_weight = _RARE * damage.total
    likely = []
    weight_below = 0
    for wounds, weight in damage.weights.items():
        at_most = weight_below + weight
        at_least = damage.total - weight_below
        if at_most >= rare_weight and at_least >= rare_weight:
            likely.append(wounds)
        weight_below = at_most
    return likely
