"""The exact damage of a hit, and of a whole round against one target."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial

from sheetgen.dice.budget import CONSTANT_SIZE, afford
from sheetgen.dice.distribution import Distribution, summing_steps, total_of
from sheetgen.dice.meter import count, remembered
from sheetgen.regexes import regex
from sheetgen.systems.d20.attacks import Attack, Damage, Edge, NamedRoutine, Rend, net_edge
from sheetgen.systems.d20.combatant import Character
from sheetgen.systems.d20.protection import Protection, is_weapon_damage, qualities_of
from sheetgen.systems.d20.ruleset import Ruleset, roll_needed

NO_DAMAGE = Distribution.constant(0)
_SUMS_WITH_A_FIRST_HIT = 3
# A round that is worked out later must not go over the budget, though its size here is only an estimate.
_MARGIN = 2
# "poison", "filth fever" or "mummy rot", but not "contact poison"
_NEEDS_A_WOUND = regex(
    r"(?!.*\b(?:contact|inhaled)\b).*\b(?:poison|venom|toxin|disease|fever|plague|rot|lycanthropy)s?\b", re.I
)


@dataclass(frozen=True)
class Target:
    """All that the odds of an attack need to know about its victim."""

    ac: int
    touch_ac: int
    protection: Protection = field(default_factory=Protection)
    melee_bonus: int = 0
    """What melee attacks on it add to hit."""
    takes_criticals: bool = False
    """Whether every melee hit on it is a critical. One who has reach is taken to step up to it."""
    is_off_guard: bool = False
    """Whether a Pathfinder sneak attack works on it."""

    def ac_against(self, attack: Attack) -> int:
        """The AC that this attack must meet."""
        ac = self.touch_ac if attack.touch else self.ac
        if attack.ranged:
            return ac
        return ac - self.melee_bonus

    def shifted(self, by: int) -> "Target":
        """The same target with both its ACs changed, as by cover."""
        return replace(self, ac=self.ac + by, touch_ac=self.touch_ac + by)


def target_of(character: Character, *, needs_touch: bool) -> Target | None:
    """The character as a target, or None if it lacks an AC that is needed."""
    armor = character.armor
    touch_ac = armor.ac
    if needs_touch and character.ruleset.has_touch_ac:
        touch_ac = armor.touch
    if armor.ac is None or touch_ac is None:
        return None
    return Target(armor.ac, touch_ac, character.protection)


def helpless_target(target: Target, character: Character) -> Target:
    """The character's target when paralyzed or unconscious. With no flat-footed AC typed, its AC serves."""
    ruleset = character.ruleset
    lost = ruleset.helpless_ac_penalty
    if lost and character.armor.flat_footed is not None:
        lost += target.ac - character.armor.flat_footed
    return replace(
        target.shifted(-lost),
        melee_bonus=ruleset.helpless_melee_bonus,
        takes_criticals=ruleset.helpless_takes_criticals,
    )


@lru_cache(maxsize=128)
def chance_of(least: int, edge: Edge) -> Fraction:
    """The chance of rolling at least that on a d20."""
    chance = Fraction(21 - least, 20)
    if edge == "advantage":
        return 1 - (1 - chance) ** 2
    if edge == "disadvantage":
        return chance**2
    return chance


@remembered(512)
def damage_taken(
    parts: tuple[Damage, ...],
    qualities: frozenset[str],
    protection: Protection,
    ruleset: Ruleset,
    multiplier: int = 1,
) -> Distribution:
    """One hit's damage after the target's protection. A multiplier above 1 makes it a critical."""
    if protection.stops_criticals:
        multiplier = 1
    return after_protection(rolls_by_type(parts, ruleset, multiplier), qualities, protection, ruleset)


def rolls_by_type(parts: tuple[Damage, ...], ruleset: Ruleset, multiplier: int) -> dict[str, Distribution]:
    """One hit's damage of each type, before any protection."""
    rolls: dict[str, list[Distribution]] = defaultdict(list)
    least = ruleset.least_damage
    for part in parts:
        rolls[part.type].append(ruleset.roll_damage(part, multiplier).map(partial(max, least)))
        least = 0  # The least damage is the whole hit's, so only the first part is raised to it.
    return {damage_type: total_of(each) for damage_type, each in rolls.items()}


def after_protection(
    rolls: Mapping[str, Distribution], qualities: frozenset[str], protection: Protection, ruleset: Ruleset
) -> Distribution:
    """What the protection leaves of one hit's damage of each type."""
    weapon: list[Distribution] = []
    other: list[Distribution] = []
    for damage_type, roll in rolls.items():
        wards = protection.wards_against(damage_type, qualities)
        taken = roll.map(partial(ruleset.apply_wards, wards=wards))
        if is_weapon_damage(damage_type):
            weapon.append(taken)
        else:
            other.append(taken)

    weapon_total = total_of(weapon)
    if reduction := protection.reduction(qualities):
        weapon_total = weapon_total.map(lambda total: max(0, total - reduction.amount))
    return total_of([weapon_total, *other])


@dataclass(frozen=True)
class _RollOdds:
    """One attack roll: its chance to hit, its damage on a hit and on a miss, and the two together."""

    chance: Fraction
    on_a_hit: Distribution
    on_a_miss: Distribution
    overall: Distribution


def hit_chances(
    attack: Attack, bonus: int, target: Target, ruleset: Ruleset, edge: Edge
) -> tuple[Fraction, Fraction]:
    """The chance that one roll hits at all, and the chance that it is a critical."""
    needed = roll_needed(bonus, target.ac_against(attack))
    hit = chance_of(needed, edge)
    critical = chance_of(max(needed, attack.threat), edge)
    if ruleset.confirms_criticals:
        critical *= chance_of(needed, None)
    if target.takes_criticals and not attack.ranged:
        critical = hit
    return hit, critical


@remembered(256)
def _roll_odds(attack: Attack, bonus: int, target: Target, ruleset: Ruleset, edge: Edge) -> _RollOdds:
    hit, critical = hit_chances(attack, bonus, target, ruleset, edge)
    taken = partial(damage_taken, attack.damage, qualities_of(attack), target.protection, ruleset)
    on_a_hit = Distribution.mixture([(hit - critical, taken()), (critical, taken(attack.multiplier))])
    on_a_miss = NO_DAMAGE
    if attack.half_on_miss:
        on_a_miss = taken().map(lambda total: total // 2)
    elif attack.miss_damage:
        on_a_miss = damage_taken(attack.miss_damage, qualities_of(attack), target.protection, ruleset)
    return _RollOdds(hit, on_a_hit, on_a_miss, Distribution.mixture([(1 - hit, on_a_miss), (hit, on_a_hit)]))


def with_own_edge(routine: NamedRoutine, edge: Edge) -> Edge:
    """The situation's edge together with the routine's own."""
    edges = (edge, routine.advantage)
    return net_edge("advantage" in edges, "disadvantage" in edges)


def _rolls_of(
    routine: NamedRoutine, target: Target, ruleset: Ruleset, edge: Edge
) -> list[tuple[Attack, _RollOdds, _RollOdds]]:
    """Each attack roll that deals damage: its attack, its odds, and those as the first hit of a turn."""
    net = with_own_edge(routine, edge)
    extras = routine.advantage_damage if edge == net == "advantage" or target.is_off_guard else ()
    rolls = []
    for attack, bonus in routine.attack_rolls:
        if not attack.damage:
            continue
        usual = first = attack
        for extra in extras:
            first = extra.applied_to(first)
            if not extra.is_once_a_turn:
                usual = extra.applied_to(usual)
        odds = [_roll_odds(each, bonus, target, ruleset, net) for each in (usual, first)]
        rolls.append((attack, odds[0], odds[1]))
    return rolls


def _steps(routine: NamedRoutine, rolls: Sequence[tuple[Attack, _RollOdds, _RollOdds]]) -> float:
    steps = summing_steps(first.overall.size for _, _, first in rolls)
    if routine.rend:
        return steps * (1 + 2 * routine.rend.hits)
    if any(usual != first for _, usual, first in rolls):
        return steps * _SUMS_WITH_A_FIRST_HIT
    return steps


def afford_rounds(
    routine: NamedRoutine, target: Target, ruleset: Ruleset, edge: Edge, *, rows: int, attackers: int
) -> None:
    """Raises TooCostlyError unless `rows` such rounds fit the budget, and so does that of a group.

    One of each is counted now, as rows are worked out only when the page is made.
    """
    rolls = _rolls_of(routine, target, ruleset, edge)
    steps = _steps(routine, rolls)
    afford(rows * steps)
    size = sum((first.overall.size for _, _, first in rolls), CONSTANT_SIZE)
    if routine.rend:
        size += damage_taken(routine.rend.damage, frozenset(), Protection(), ruleset).size
    group_steps = summing_steps([size] * attackers)
    afford(_MARGIN * group_steps)
    count(steps + group_steps)


def round_damage(
    routine: NamedRoutine, target: Target, ruleset: Ruleset, edge: Edge = None, rows: int = 1
) -> Distribution:
    """A round's damage, with misses, criticals, rend and protection counted.

    With the `edge` of advantage, or a target off guard, so is the routine's `advantage_damage`.
    Raises TooCostlyError unless `rows` such sums fit the budget together.
    """
    rolls = _rolls_of(routine, target, ruleset, edge)
    afford(rows * _steps(routine, rolls))

    rend = routine.rend
    parts = []
    rending = []
    with_first_hit = []
    for attack, usual, first in rolls:
        if rend and attack.name in rend.attack_names:
            rending.append((attack, usual))
        elif usual != first:
            with_first_hit.append((usual, first))
        else:
            parts.append(usual.overall)
    if rend and rending:
        first_attack, _ = rending[0]
        rend_damage = damage_taken(rend.damage, qualities_of(first_attack), target.protection, ruleset)
        parts.append(_total_with_rend([odds for _, odds in rending], rend, rend_damage))
    if with_first_hit:
        parts.append(_total_with_first_hit(with_first_hit))
    return total_of(parts)


def _total_with_first_hit(rolls: Sequence[tuple[_RollOdds, _RollOdds]]) -> Distribution:
    """The damage of rolls of which the first to hit deals more. Each is its usual odds, and those."""
    # The damage of the rolls after this one: if something has hit by then, and if nothing has.
    after_a_hit = after_no_hit = NO_DAMAGE
    for usual, first in reversed(rolls):
        hit = (first.chance, first.on_a_hit + after_a_hit)
        miss = (1 - first.chance, usual.on_a_miss + after_no_hit)
        after_no_hit = Distribution.mixture([hit, miss])
        after_a_hit += usual.overall
    return after_no_hit


def _total_with_rend(rolls: Sequence[_RollOdds], rend: Rend, rend_damage: Distribution) -> Distribution:
    """The damage of the rolls that can rend, and of the rend when enough of them hit."""
    # For each number of hits so far, up to what the rend needs: its chance, and the damage in that case.
    by_hits = {0: (Fraction(1), NO_DAMAGE)}
    for roll in rolls:
        cases = defaultdict(list)
        for hits, (chance, so_far) in by_hits.items():
            cases[hits].append((chance * (1 - roll.chance), so_far + roll.on_a_miss))
            cases[min(hits + 1, rend.hits)].append((chance * roll.chance, so_far + roll.on_a_hit))
        by_hits = {}
        for hits, ways in cases.items():
            by_hits[hits] = (sum((chance for chance, _ in ways), Fraction(0)), Distribution.mixture(ways))

    if rend.hits in by_hits:
        chance, so_far = by_hits[rend.hits]
        by_hits[rend.hits] = (chance, so_far + rend_damage)
    return Distribution.mixture(by_hits.values())


def rider_chance(
    routine: NamedRoutine, rider: str, target: Target, ruleset: Ruleset, edge: Edge = None
) -> Fraction:
    """The chance that at least one attack which carries the rider brings it."""
    edge = with_own_edge(routine, edge)
    all_fail = Fraction(1)
    for (attack, bonus), times in Counter(routine.attack_rolls).items():
        if rider not in attack.riders:
            continue
        chance = chance_of(roll_needed(bonus, target.ac_against(attack)), edge)
        if _reduction_may_stop(rider, attack, target.protection, ruleset):
            chance *= _roll_odds(attack, bonus, target, ruleset, edge).on_a_hit.at_least(1)
        all_fail *= (1 - chance) ** times
    return 1 - all_fail


def _reduction_may_stop(rider: str, attack: Attack, protection: Protection, ruleset: Ruleset) -> bool:
    """Whether the rider is an injury poison or a disease, on a weapon that DR applies to. A touch is none."""
    if not (protection.reductions and ruleset.reduction_stops_poison) or attack.touch:
        return False
    reduction = protection.reduction(qualities_of(attack))
    is_weapon = any(is_weapon_damage(part.type) for part in attack.damage)
    return bool(reduction and reduction.amount and is_weapon and _NEEDS_A_WOUND.match(rider))
