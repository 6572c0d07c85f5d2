"""The chance that a character goes down, by the rules and not by a chart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from math import comb, floor

from sheetgen.dice.budget import STEPS_PER_OUTCOME, DistributionSize
from sheetgen.dice.meter import spend
from sheetgen.systems.hero.damage import NO_DAMAGE, Pair, StunAndBody, stun_only

_Standing = dict[Pair, int]
"""The weight of each (STUN, BODY) lost by a character who is still up."""

_Hits = list[tuple[Pair, int]]
"""Each (STUN, BODY) that one hit can deal, with its weight, in rising order."""

# On the whole, under a quarter of the (state, hit) pairs are reached and survived.
_SHARE_OF_PAIRS_REACHED = 0.25


@dataclass(frozen=True)
class Health:
    """A fresh character's STUN and BODY, and the STUN that returns after each turn."""

    stun: int
    body: int
    recovery: int

    def most_stun_survived(self, turns: int) -> int:
        """The most STUN that they can lose over this many turns, and still be up."""
        return self.stun - 1 + self.recovery * (turns - 1)


class Dropping:
    """Repeated attacks on one character. The cost is checked at once, and the work done when it is asked for.

    `attack` includes the misses. Raises TooCostlyError if the work is over the budget.
    """

    def __init__(self, attack: StunAndBody, attacks_by_turn: Sequence[int], health: Health) -> None:
        hits = _survivable_hits(attack, health)
        # BODY comes only with STUN, so the STUN left bounds the BODY still to come. Where that cannot be
        # enough, BODY is forgotten, which saves most of the work.
        body_per_stun = max((Fraction(body, stun) for (stun, body), _ in hits if body), default=Fraction(0))
        most_body_in_a_hit = max((body for (_, body), _ in hits), default=0)
        most_stun = health.most_stun_survived(len(attacks_by_turn))
        most_body = min(floor(body_per_stun * most_stun), sum(attacks_by_turn) * most_body_in_a_hit)
        if most_body < health.body:
            hits = list(StunAndBody(hits).map(stun_only).weights.items())
        self.steps = _estimate_steps(hits, attack.total, attacks_by_turn, health, most_body)
        spend(self.steps)
        self._work = partial(_drop_chances, attack, attacks_by_turn, health, hits, body_per_stun)

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """For each turn, the chance that STUN or BODY has reached 0 by its end."""
        return tuple(self._work())


def _drop_chances(
    attack: StunAndBody, attacks_by_turn: Sequence[int], health: Health, hits: _Hits, body_per_stun: Fraction
) -> list[Fraction]:
    turns = len(attacks_by_turn)
    harmless_weight = attack.weights.get(NO_DAMAGE, 0)
    standing: _Standing = {NO_DAMAGE: 1}
    total_weight = 1
    chances = []
    for turns_past, count in enumerate(attacks_by_turn):
        safe_body = _safe_body_losses(health, body_per_stun, turns - turns_past)
        after_turn: _Standing = defaultdict(int)
        # Only the attacks that hurt change anything, and few of those can be survived.
        for landed in range(count + 1):
            if landed > 0:
                standing = _after_hit(standing, hits, health, safe_body)
            ways = comb(count, landed) * harmless_weight ** (count - landed)
            for (stun, body), weight in standing.items():
                after_turn[max(0, stun - health.recovery), body] += weight * ways
        standing = after_turn
        total_weight *= attack.total**count
        chances.append(1 - Fraction(sum(standing.values()), total_weight))
    return chances


def _survivable_hits(attack: StunAndBody, health: Health) -> _Hits:
    """The outcomes that hurt, and that leave a fresh character up."""
    hits = []
    for (stun, body), weight in attack.weights.items():
        if 0 < stun < health.stun and body < health.body:
            hits.append(((stun, body), weight))
    return hits


def _safe_body_losses(health: Health, body_per_stun: Fraction, turns_left: int) -> list[int]:
    """For each STUN lost, the BODY loss below which STUN must run out first, so that BODY cannot matter."""
    stun_to_come = health.most_stun_survived(turns_left)
    return [health.body - floor(body_per_stun * (stun_to_come - lost)) for lost in range(health.stun)]


def _after_hit(standing: _Standing, hits: _Hits, health: Health, safe_body: list[int]) -> _Standing:
    """The losses of a character who is still up after one more hit."""
    # Locals, because this is the innermost loop of a sheet.
    full_stun = health.stun
    full_body = health.body
    after: _Standing = defaultdict(int)
    for (stun_before, body_before), weight in standing.items():
        for (more_stun, more_body), ways in hits:
            stun = stun_before + more_stun
            if stun >= full_stun:
                break
            body = body_before + more_body
            if body < full_body:
                if body < safe_body[stun]:
                    body = 0
                after[stun, body] += weight * ways
    return after


def _estimate_steps(
    hits: _Hits, total_weight: int, attacks_by_turn: Sequence[int], health: Health, most_body: int
) -> float:
    """About how much work `_drop_chances` has ahead of it."""
    if not hits:
        return 0
    (least_stun, _), _ = hits[0]
    (most_stun, _), _ = hits[-1]
    attacks = sum(attacks_by_turn)
    hits_survived = sum(min(count, health.stun // least_stun) for count in attacks_by_turn)
    stun_states = min(health.stun, 1 + attacks * most_stun)
    body_states = 1 + min(health.body, max(0, most_body - health.body + 1))
    pairs = hits_survived * stun_states * body_states * len(hits)
    words = DistributionSize(1, 1, attacks * total_weight.bit_length()).words
    return pairs * (STEPS_PER_OUTCOME + words) * _SHARE_OF_PAIRS_REACHED
