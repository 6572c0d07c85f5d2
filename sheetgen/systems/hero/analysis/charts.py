"""The charts that cards and encounter sheets share: a cinematic turn, exact charts, and levels of EGO."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from sheetgen.dice.exact_chart import FACES
from sheetgen.numbers import nearest
from sheetgen.systems.cinematic.chart import AttackBounds, EffectChart, Method, effect_chart
from sheetgen.systems.cinematic.rules import CinematicRules
from sheetgen.systems.context import HouseRules
from sheetgen.systems.hero.combat import EGO_LEVELS, Guard, attacks_by_turn
from sheetgen.systems.hero.damage import JointChart, Pair, StunAndBody, hit_bounds
from sheetgen.systems.hero.model import HeroCreature, HeroRules
from sheetgen.systems.hero.power import Power


@dataclass(frozen=True)
class TurnChart:
    """The cinematic chart of a whole turn: `uses` attacks on one die."""

    uses: int
    end: int
    """The END that the turn costs."""
    is_short_of_end: bool
    """Whether the creature would attack in more phases, or could pay for even one, if it had more END."""
    stun: EffectChart
    """For a mental effect, its total."""
    body: EffectChart
    method: Method

    @property
    def stun_faces(self) -> tuple[int, ...]:
        """The STUN under each face, which is never less than the BODY."""
        return tuple(map(max, self.stun.faces, self.body.faces))


def turn_chart(creature: HeroCreature, power: Power, guard: Guard, house_rules: HouseRules) -> TurnChart:
    """The chart of a turn in which the creature uses the power as often as it can, past this guard."""
    uses = creature.speed or 1
    if power.charges is not None:
        uses = min(uses, power.charges)
    if power.is_mental_effect:  # Mental effects do not add up.
        uses = 1
    is_short_of_end = creature.endurance is not None and uses * power.endurance > creature.endurance
    if is_short_of_end:
        uses = max(1, attacks_by_turn(creature, power)[0])
    lowest, highest = hit_bounds(power, house_rules.table(HeroRules))
    lowest_stun, lowest_body = _bound_past(guard, lowest)
    highest_stun, highest_body = _bound_past(guard, highest)
    method = house_rules.table(CinematicRules).method(confirmed=False)
    return TurnChart(
        uses=uses,
        end=uses * power.endurance,
        is_short_of_end=is_short_of_end,
        stun=effect_chart(
            [AttackBounds(lowest_stun, highest_stun, dice=power.dice.count, count=uses)], method
        ),
        body=effect_chart(
            [AttackBounds(lowest_body, highest_body, dice=power.dice.count, count=uses)], method
        ),
        method=method,
    )


def _bound_past(guard: Guard, bound: Pair) -> Pair:
    """A lowest or highest hit, past the guard. The article keeps a negative one in its arithmetic."""
    rolled_stun, rolled_body = bound
    stun = guard.stun_past(rolled_stun)
    body = guard.body_past(rolled_body)
    if body > 0:
        stun = max(stun, body)
    return stun, body


@dataclass(frozen=True)
class Rung:
    """One phase against one DCV, misses included. Few are printed, so each is worked out when it is read."""

    dcv: int
    hit: StunAndBody
    hit_chance: Fraction
    attackers: int = 1
    """For more than one, `hit` is their total with its misses, and its chance is 1."""

    @cached_property
    def chart(self) -> JointChart:
        """The exact chart."""
        return self.hit.with_misses(self.hit_chance).chart()

    @property
    def mean_stun(self) -> Fraction:
        """The mean STUN of the phase."""
        return self.hit.mean_stun * self.hit_chance

    @property
    def mean_body(self) -> Fraction:
        """The mean BODY of the phase."""
        return self.hit.mean_body * self.hit_chance


@dataclass(frozen=True)
class HitOdds:
    """One attack that is known to hit. A mental effect's total stands as its STUN."""

    damage: StunAndBody

    @cached_property
    def chart(self) -> JointChart:
        """The exact chart, which needs no d20."""
        return self.damage.chart_from(1)

    @cached_property
    def means(self) -> Pair:
        """The mean (STUN, BODY), to the nearest point."""
        return nearest(self.damage.mean_stun), nearest(self.damage.mean_body)


def ego_chances(effect: StunAndBody, ego: int) -> tuple[Fraction, ...]:
    """The chance that a mental effect which hits reaches EGO, and each level above it."""
    return tuple(effect.stun_over(ego + level - 1) for level in EGO_LEVELS)


def ego_faces(chances: Sequence[Fraction]) -> tuple[int | None, ...]:
    """For each face of a d12, the highest of the `EGO_LEVELS` reached. Each has its nearest share."""
    faces: list[int | None] = [None] * FACES
    for level, chance in zip(EGO_LEVELS, chances, strict=True):
        for face in range(FACES - nearest(FACES * chance), FACES):
            faces[face] = level
    return tuple(faces)
