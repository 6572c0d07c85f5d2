"""One fighter's power against one target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from sheetgen.systems.hero.analysis.charts import HitOdds, ego_chances
from sheetgen.systems.hero.combat import (
    EGO_LEVELS,
    Guard,
    dcv_of,
    guard_against,
    halved,
    hit_chance,
    ocv_of,
    roll_needed,
)
from sheetgen.systems.hero.damage import StunAndBody, hit_damage, stun_only
from sheetgen.systems.hero.dropping import Dropping, Health
from sheetgen.systems.hero.model import HeroCharacter, HeroCreature, HeroRules
from sheetgen.systems.hero.power import Power

Combatant = HeroCreature | HeroCharacter


@dataclass(frozen=True)
class PowerChances:
    """What a power needs to hit a character, and what a hit does. None is for a missing key."""

    character: str
    state: str
    """Empty for the character as they usually are."""
    roll: int | None
    """The highest 3d6 that hits."""
    roll_at_half: int | None
    """The same, when their DCV is halved."""
    guard: Guard | None
    hit: HitOdds | None
    """What gets past their defenses."""
    constitution: int | None
    ego: int | None
    states: tuple["PowerChances", ...] = ()
    """In each state that changes the roll or what a hit does."""

    def is_stunned_by(self, stun: int) -> bool:
        """Whether they are known to be stunned by this much STUN from one hit."""
        return self.constitution is not None and stun > self.constitution

    @property
    def stun_chance(self) -> Fraction | None:
        """The chance that a hit stuns, by dealing more STUN than their CON."""
        if self.hit is None or self.constitution is None:
            return None
        return self.hit.damage.stun_over(self.constitution)

    @cached_property
    def ego_chances(self) -> tuple[Fraction, ...] | None:
        """The chance that a mental effect which hits reaches each of the `EGO_LEVELS`."""
        if self.hit is None or self.ego is None:
            return None
        return ego_chances(self.hit.damage, self.ego)

    @property
    def ego_totals(self) -> tuple[int, ...] | None:
        """The total that a mental effect's dice must show for each of the `EGO_LEVELS`."""
        if self.guard is None or self.ego is None:
            return None
        return tuple(self.guard.least_to_deal(self.ego + level) for level in EGO_LEVELS)


@dataclass(frozen=True)
class Matchup:
    """A power and its target, from which all their odds follow.

    A figure is None where either of them lacks a key that it needs. Whatever needs the dice may raise
    TooCostlyError.
    """

    attacker: Combatant
    power: Power
    target: Combatant
    rules: HeroRules

    @property
    def ocv(self) -> int | None:
        """The attacker's OCV or OMCV."""
        return ocv_of(self.attacker, self.power, self.rules)

    @property
    def dcv(self) -> int | None:
        """The target's DCV or DMCV."""
        return dcv_of(self.target, self.power, self.rules)

    @cached_property
    def guard(self) -> Guard | None:
        """What the target's defenses take off each hit."""
        defense = self.target.defense
        if self.power.against == "physical" and defense.pd is None:
            return None
        if self.power.against == "energy" and defense.ed is None:
            return None
        return guard_against(self.power, defense, self.target.damage_reduction, self.rules)

    @cached_property
    def hit(self) -> StunAndBody | None:
        """What the target takes from one hit."""
        if self.guard is None:
            return None
        return hit_damage(self.power, self.rules).after(self.guard)

    @cached_property
    def phase(self) -> StunAndBody | None:
        """What the target takes from one attack, which may miss."""
        if self.hit is None or self.ocv is None or self.dcv is None:
            return None
        return self.hit.with_misses(hit_chance(self.ocv, self.dcv, self.rules))

    @property
    def mean_share(self) -> Fraction:
        """The mean share of the target's STUN that one attack takes, or of its BODY if that is more."""
        if self.phase is None or self.target.stun is None or self.target.body is None:
            return Fraction(0)
        return max(self.phase.mean_stun / self.target.stun, self.phase.mean_body / self.target.body)

    def odds(self) -> PowerChances:
        """The roll to hit, and what a hit does."""
        states = []
        if isinstance(self.target, HeroCharacter):
            for state in self.target.state:
                changed = replace(self, target=self.target.in_state(state))
                if (changed.dcv, changed.guard) != (self.dcv, self.guard):
                    states.append(changed._odds_as(state.name))
        return replace(self._odds_as(""), states=tuple(states))

    def _odds_as(self, state: str) -> PowerChances:
        roll = None
        roll_at_half = None
        if self.ocv is not None and self.dcv is not None:
            roll = roll_needed(self.ocv, self.dcv, self.rules)
            roll_at_half = roll_needed(self.ocv, halved(self.dcv), self.rules)
        return PowerChances(
            character=self.target.name,
            state=state,
            roll=roll,
            roll_at_half=roll_at_half,
            guard=self.guard,
            hit=None if self.hit is None else HitOdds(self.hit),
            constitution=self.target.constitution,
            ego=self.target.ego,
        )

    def dropping(self, attacks_by_turn: Sequence[int], *, counts_body: bool = True) -> Dropping | None:
        """These attacks on the character, for as many turns as their keys allow."""
        target = self.target
        if self.phase is None or target.stun is None or target.body is None:
            return None
        if target.recovery is None:
            # REC first matters after the first turn.
            attacks_by_turn = attacks_by_turn[:1]
        phase = self.phase if counts_body else self.phase.map(stun_only)
        return Dropping(phase, attacks_by_turn, Health(target.stun, target.body, target.recovery or 0))

    def missing_keys(self) -> list[str]:
        """The keys that these odds need and the target lacks."""
        target = self.target
        needed: dict[str, object] = {}
        if self.ocv is not None:
            dcv_key = "dmcv" if self.power.attacks_the_mind else "dcv"
            needed[dcv_key] = self.dcv
        if self.power.is_mental_effect:
            needed["ego"] = target.ego
        else:
            needed[f"defense.{self.power.against}"] = self.guard
            needed["con"] = target.constitution
            needed["stun"] = target.stun
            needed["body"] = target.body
            needed["rec"] = target.recovery
        return [key for key, value in needed.items() if value is None]


def damaging_matchups(attacker: Combatant, target: Combatant, rules: HeroRules) -> list[Matchup]:
    """One for each of the attacker's powers that is not a mental effect."""
    powers = (attack.to_power() for attack in attacker.attack)
    return [Matchup(attacker, power, target, rules) for power in powers if not power.is_mental_effect]
