"""Dice merged into one roll: what an effect card and `odds effect` both work out.

`odds effect` starts without pydantic, so this module imports no model.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.expression import Expression
from sheetgen.dice.meter import optional_work
from sheetgen.dice.notation import parse_damage
from sheetgen.numbers import nearest
from sheetgen.systems.cinematic.chart import (
    ORDINARY_FACES,
    AttackBounds,
    EffectChart,
    Method,
    effect_chart,
    one_roll,
)

MAIN_LABEL = "Damage"
"""What the main effect is called, unless the user names it."""


@dataclass(frozen=True)
class GameRules:
    """What a game system changes about hits and criticals."""

    least_damage: int | None = None
    """The least that a hit deals, before any barrier."""
    confirms_criticals: bool = True
    multiplies_modifiers: bool = True
    """Whether a critical multiplies the whole damage, and not only its dice."""


GAMES = {
    "pathfinder": GameRules(least_damage=1),
    "5e": GameRules(least_damage=0, confirms_criticals=False, multiplies_modifiers=False),
}


def game_rules(system: str | None) -> GameRules:
    """The rules of the named system. Any other, or none, follows the article."""
    return GAMES.get(system or "", GameRules())


@dataclass(frozen=True)
class LikeAttacks:
    """`count` attacks that roll the same dice."""

    dice: Expression
    count: int = 1
    critical: int = 1
    """The multiplier, which is 1 without criticals."""
    barrier: int = 0
    game: GameRules = GameRules()
    name: str = ""

    @cached_property
    def blow(self) -> AttackBounds:
        """Their bounds, which are all that a chart needs."""
        highest = self.dice.highest
        if self.game.multiplies_modifiers:
            multiplied_part = highest
        else:
            multiplied_part = self.dice.with_dice_doubled().highest - highest
        critical_highest = None
        if self.critical > 1:
            critical_highest = self._damage_of(highest + (self.critical - 1) * multiplied_part)
        return AttackBounds(
            lowest=self._damage_of(self.dice.lowest),
            highest=self._damage_of(highest),
            critical_highest=critical_highest,
            dice=self.dice.dice_count,
            count=self.count,
            barrier=self.barrier,
        )

    @cached_property
    def true_mean(self) -> Fraction | None:
        """The mean of the real dice, when all hit and none is a critical. None if it is over the budget."""
        try:
            with optional_work():
                return self._mean()
        except TooCostlyError:
            return None

    def _mean(self) -> Fraction:
        lowest = self.dice.lowest
        # Where no roll is raised or stopped, the costly distribution is not needed.
        if self._damage_of(lowest) == lowest and lowest >= self.barrier:
            return self.count * (self.dice.mean - self.barrier)
        passed = self.dice.distribution().map(lambda roll: max(0, self._damage_of(roll) - self.barrier))
        return self.count * passed.mean

    def _damage_of(self, roll: int) -> int:
        if self.game.least_damage is None:
            return roll
        return max(self.game.least_damage, roll)


def read_damage(text: str, critical: int | None, fallback: int = 1) -> tuple[Expression, int]:
    """Dice and their multiplier: `critical`, or else the one typed after the dice, or else `fallback`."""
    dice, threat, typed_multiplier = parse_damage(text)
    if critical:
        return dice, critical
    if typed_multiplier:
        return dice, typed_multiplier
    if threat:  # "1d8/19-20" means ×2.
        return dice, 2
    return dice, fallback


@dataclass(frozen=True)
class EffectRow:
    """One kind of effect, such as STUN, and the attacks that deal it."""

    label: str
    attacks: tuple[LikeAttacks, ...]
    method: Method

    @cached_property
    def chart(self) -> EffectChart:
        """The chart of this effect alone."""
        return effect_chart([attack.blow for attack in self.attacks], self.method)

    @cached_property
    def true_mean(self) -> Fraction | None:
        """The mean of the real dice, or None where that is over the budget."""
        total = Fraction(0)
        for attack in self.attacks:
            if attack.true_mean is None:
                return None
            total += attack.true_mean
        return total


@dataclass(frozen=True)
class MergedRoll:
    """One throw that gives every effect of a round."""

    rows: tuple[EffectRow, ...]
    """The main effect, then any secondary ones."""
    end_per_attack: int = 0
    bonuses: tuple[int, ...] = ()
    """Each attack's bonus to hit, if they have one."""
    hit_on: int | None = None
    """The lowest d20 that hits, where that same d20 gives the damage: the article's "one roll"."""

    @property
    def die(self) -> int:
        """The size of the die that all the rows share."""
        return max(row.chart.die for row in self.rows)

    @property
    def critical_faces(self) -> int:
        """How many of the die's top faces are criticals: 0 or 2."""
        return self.die - ORDINARY_FACES

    @property
    def attacks(self) -> int:
        """How many attacks are merged."""
        return sum(attack.count for attack in self.rows[0].attacks)

    @property
    def end(self) -> int:
        """The endurance that all the attacks cost."""
        return self.attacks * self.end_per_attack

    @property
    def bonus(self) -> int | None:
        """The bonus of the one roll to hit, which is the mean of the attacks' own."""
        if not self.bonuses:
            return None
        return nearest(Fraction(sum(self.bonuses), len(self.bonuses)))

    def faces(self, row: EffectRow) -> tuple[int, ...]:
        """A row's effect under each face of the shared die."""
        return row.chart.on_die(self.die)

    def mean_of_faces(self, row: EffectRow) -> Fraction:
        """A row's mean over the shared die."""
        return Fraction(sum(self.faces(row)), self.die)

    def effects(self, row: EffectRow) -> dict[int, int]:
        """A row's effect for each number that can be thrown: the die's faces, or the d20's hits."""
        if self.hit_on is None:
            return dict(enumerate(self.faces(row), 1))
        return one_roll(row.chart, self.hit_on, self.critical_faces)

    def mean_of_effects(self, row: EffectRow) -> Fraction:
        """A row's mean over the numbers that can be thrown."""
        effects = self.effects(row)
        return Fraction(sum(effects.values()), len(effects))
