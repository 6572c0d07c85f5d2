"""Joint STUN and BODY against plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.systems.hero.combat import PHASES, Guard, guard_against, hit_chance
from sheetgen.systems.hero.damage import hit_damage, total_damage
from sheetgen.systems.hero.dice import read_dice
from sheetgen.systems.hero.dropping import Dropping, Health
from sheetgen.systems.hero.model import Attack, Defense, HeroRules, Reduction

SIXTH = HeroRules()


def attack(damage, **keys):
    return Attack.model_validate({"name": "Test", "damage": damage} | keys).to_power()


def odds(weights):
    return {pair: Fraction(weight, sum(weights.values())) for pair, weight in weights.items()}


def means(damage):
    return damage.mean_stun, damage.mean_body


def enumerated(whole, half, pips, killing, edition, total, resistant, piercing, reduction):
    if piercing:
        total, resistant = ceil(total / 2), ceil(resistant / 2)
    counts = Counter()
    for *dice, half_die, extra in product(range(1, 7), repeat=whole + 2):
        points = max(1, sum(dice) + half * ceil(half_die / 2) + pips)
        if killing:
            times = max(1, extra - 1) if edition == 5 else ceil(extra / 2)
            stun, body = points * times - (total if resistant or edition == 6 else 0), points - resistant
        else:
            stun, body = points - total, whole + dice.count(6) - dice.count(1) + half * (half_die > 3) - total
        stun, body = (ceil(max(0, figure) * (100 - reduction) / 100 - 0.5) for figure in (stun, body))
        counts[max(stun, body), body] += 1
    return odds(counts)


@given(
    whole=st.integers(1, 3),
    half=st.booleans(),
    pips=st.integers(-1, 1),
    killing=st.booleans(),
    edition=st.sampled_from([5, 6]),
    ordinary=st.integers(0, 5),
    resistant=st.integers(0, 3),
    piercing=st.booleans(),
    reduction=st.sampled_from([0, 25, 50, 75]),
)
def test_joint_odds(whole, half, pips, killing, edition, ordinary, resistant, piercing, reduction):
    rules, total = HeroRules(edition=edition), ordinary + resistant
    blow = attack(f"{whole}{'½' * half}d6{pips:+}{'K' * killing}", against="energy", armor_piercing=piercing)
    defense = Defense(energy=total, resistant_energy=resistant, physical=50)
    taken = hit_damage(blow, rules).after(guard_against(blow, defense, Reduction(energy=reduction), rules))
    expected = enumerated(whole, half, pips, killing, edition, total, resistant, piercing, reduction)
    assert odds(taken.weights) == expected


def test_twelve_normal_dice_agree_with_icepool():
    pool = 12 @ icepool.d6.map(lambda face: icepool.Vector((face, (face > 1) + (face == 6))))
    assert odds(hit_damage(attack("12d6"), SIXTH).weights) == odds({tuple(k): n for k, n in pool.items()})


def test_a_sum_of_attacks_is_every_combination():
    one = hit_damage(attack("1d6K"), SIXTH).with_misses(Fraction(1, 3))
    counts = Counter()
    for ((stun, body), ways), ((more_stun, more_body), more) in product(one.weights.items(), repeat=2):
        counts[stun + more_stun, body + more_body] += ways * more
    assert odds(total_damage([one, one]).weights) == odds(counts)


def test_both_figures_are_sliced_in_one_order():
    # Two dice and the d3 have 108 outcomes, so a slice is nine of them.
    outcomes = sorted(
        ((a + b) * times, a + b) for a in range(1, 7) for b in range(1, 7) for times in (1, 2, 3)
    )
    chart = hit_damage(attack("2d6K"), SIXTH).chart()
    for face in range(12):
        stun, body = (
            Fraction(sum(figure), 9) for figure in zip(*outcomes[9 * face : 9 * face + 9], strict=True)
        )
        assert abs(chart.stun[face] - stun) < 1
        assert abs(chart.body[face] - body) < 1


@pytest.mark.parametrize("dcv", range(0, 20, 3))
def test_the_exact_chart_keeps_both_means(dcv):
    phase = hit_damage(attack("3½d6K"), SIXTH).with_misses(hit_chance(7, dcv, SIXTH))
    chart = phase.chart()
    for faces, mean in zip((chart.stun, chart.body), means(phase), strict=True):
        assert abs(Fraction((21 - chart.hit_on) * sum(faces), 240) - mean) <= Fraction(1, 24)


def test_to_hit():
    assert [216 * hit_chance(ocv, 10, SIXTH) for ocv in (0, 9, 10, 30)] == [1, 108, 135, 215]
    assert [hit_chance(ocv, 10, HeroRules(automatic_rolls=False)) for ocv in (0, 30)] == [0, 1]


def test_the_options_of_a_defense():
    claw, soft = attack("2d6K", armor_piercing=True), Defense(physical=9)
    assert guard_against(claw, Defense(physical=9, hardened=True), Reduction(), SIXTH).stun == 9
    assert guard_against(claw, soft, Reduction(), HeroRules(killing_stun_needs_resistant=True)).stun == 0
    assert (
        guard_against(claw, soft, Reduction(), HeroRules(edition=5, killing_stun_needs_resistant=False)).stun
        == 5
    )
    assert guard_against(claw, soft, Reduction(physical=50, resistant=False), SIXTH).reduction == 0


def test_stun_only_attacks_and_a_raised_multiplier():
    assert means(hit_damage(attack("4d6", against="none"), SIXTH)) == (14, 0)
    assert means(hit_damage(attack("2d6K", stun_multiplier_bonus=1), SIXTH)) == (21, 7)


def test_each_speed_has_that_many_phases():
    assert [len(set(PHASES[speed])) for speed in range(1, 13)] == list(range(1, 13))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "3½d6") for typed in ("3½d6", "3 1/2d6", "3 1/2 D6", "3.5d6", "3d6+½d6", "3d6 + 1d3")),
        *((typed, "½d6") for typed in ("½d6", "1/2d6", "0.5d6", "d3")),
        ("10.5d6", "10½d6"),
        ("11 1/2d6", "11½d6"),
        ("d6 – 1", "1d6−1"),
        ("2d6+1 RKA", "2d6+1"),
        ("1 pip", "1"),
    ],
)
def test_dice_as_they_are_typed(typed, meant):
    assert str(read_dice(typed)) == meant


@pytest.mark.parametrize("typed", ["", "2d8", "0d6", "501d6", "2d3", "3½d6+½d6", "1d6*2", "2.55d6", "1d30"])
def test_other_dice_are_refused(typed):
    with pytest.raises(ValueError, match="must"):
        read_dice(typed)


@given(
    damage=st.sampled_from(["2d6", "3d6", "1d6K", "½d6K"]),
    defense=st.integers(0, 3),
    pools=st.tuples(st.integers(1, 30), st.integers(1, 8)),
    recovery=st.integers(0, 6),
    attacks=st.lists(st.integers(0, 3), min_size=1, max_size=3),
)
def test_drop_chances_agree_with_following_every_attack(damage, defense, pools, recovery, attacks):
    phase = hit_damage(attack(damage), SIXTH).after(Guard(defense, defense)).with_misses(Fraction(5, 8))
    left, expected = {pools: Fraction(1)}, []
    for count in attacks:
        for _ in range(count):
            before, left = left, Counter()
            for ((stun, body), chance), (lost, odd) in product(before.items(), odds(phase.weights).items()):
                if stun > lost[0] and body > lost[1]:
                    left[stun - lost[0], body - lost[1]] += chance * odd
        expected.append(1 - sum(left.values()))
        before, left = left, Counter()
        for (stun, body), chance in before.items():
            left[min(pools[0], stun + recovery), body] += chance
    assert list(Dropping(phase, attacks, Health(*pools, recovery)).chances) == expected


@pytest.mark.parametrize(
    ("reduction", "rolled", "taken"),
    [(75, (15, 3), (4, 1)), (75, (14, 2), (3, 0)), (50, (9, 3), (4, 1)), (25, (9, 2), (7, 1))],
)
def test_damage_reduction_rounds_to_the_nearest_and_halves_down(reduction, rolled, taken):
    assert Guard(reduction=reduction).damage_taken(*rolled) == taken
