"""The rules page's values, and the rest against plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sheetgen.dice.notation import parse
from sheetgen.systems.pathfinder_2e.checks import Degree, check
from sheetgen.systems.pathfinder_2e.combatant import Damage, SaveEffect, Strike, Ward, Wards
from sheetgen.systems.pathfinder_2e.damage import Target, save_check, save_damage, strike_damage
from sheetgen.systems.pathfinder_2e.routines import best_routine, routine_of
from sheetgen.systems.pathfinder_2e.wards import damage_taken


def part(dice, type_="slashing", kind="plain"):
    return Damage(parse(dice), type_, kind)


@pytest.mark.parametrize(
    ("modifier", "dc", "faces"),
    [
        (9, 18, [1, 7, 10, 2]),
        (4, 18, [4, 9, 6, 1]),
        (-1, 18, [9, 9, 1, 1]),
        (5, 30, [15, 4, 1, 0]),
        (5, 35, [19, 1, 0, 0]),
        (20, 15, [0, 1, 3, 16]),
        (24, 15, [0, 0, 1, 19]),
    ],
)
def test_degrees(modifier, dc, faces):
    assert [len(check(modifier, dc).rolls(degree)) for degree in Degree] == faces


@pytest.mark.parametrize(
    ("traits", "mean"), [({}, "119/20"), ({"deadly": parse("1d10")}, "13/2"), ({"fatal": 12}, "7")]
)
def test_the_mean_of_a_strike(traits, mean):
    strike = Strike("axe", 9, (part("1d8+4"),), **traits)
    assert routine_of([strike], Target(18)).damage.mean == Fraction(mean)


def test_the_mean_of_a_basic_save():
    effect = SaveEffect("breath", "ref", 21, (part("6d6", "fire"),))
    assert save_damage(effect, save_check(effect, 8, Target()), Target()).mean == Fraction(1547, 80)


def test_incapacitation_spares_only_a_higher_level():
    effect = SaveEffect("gaze", "will", 18, incapacitates_up_to=4)
    assert save_check(effect, 4, Target(), level=4) == check(4, 18)
    assert [save_check(effect, 4, Target(), level=5).faces[degree] for degree in Degree] == [0, 4, 9, 7]


@pytest.mark.parametrize(
    ("wards", "counts_as", "older", "newer"),
    [
        (Wards(resistances=(Ward("all", 5),)), (), 2, 6),
        (Wards(weaknesses=(Ward("slashing", 2), Ward("silver", 5))), ("silver",), 16, 18),
        (Wards(weaknesses=(Ward("fire", 5),)), ("fire",), 16, 16),
        (Wards(resistances=(Ward("physical", 5, frozenset({"silver"})),)), ("silver",), 11, 11),
        (Wards(resistances=(Ward("all", 3, doubled_against=frozenset({"non-magical"})),)), (), 1, 5),
        (Wards(frozenset({"fire"}), weaknesses=(Ward("fire", 5),), hardness=3), (), 4, 4),
    ],
)
def test_seven_slashing_and_four_fire(wards, counts_as, older, newer):
    taken = [damage_taken({"slashing": 7, "fire": 4}, frozenset(counts_as), wards, rule) for rule in (0, 1)]
    assert taken == [older, newer]


def test_a_critical_hit_doubles_the_total_but_not_splash_deadly_or_persistent_damage():
    parts = (part("1d2+1"), part("1", "fire", "splash"), part("1d6", "bleed", "persistent"))
    bomb = Strike("bomb", 0, parts, deadly=parse("3"))
    assert list(strike_damage(bomb, Degree.CRITICAL_SUCCESS, Target()).weights) == [8, 10]
    assert list(strike_damage(bomb, Degree.FAILURE, Target()).weights) == [1]
    ooze = Target(wards=Wards(frozenset({"critical hits"})))
    assert list(strike_damage(bomb, Degree.CRITICAL_SUCCESS, ooze).weights) == [6, 7]


def test_three_forceful_backswings_against_every_throw():
    club = Strike("club", 9, (part("1d2-1"), part("2", "fire")), is_forceful=True, has_backswing=True)
    wards = Wards(weaknesses=(Ward("fire", 3),), resistances=(Ward("physical", 2),))
    expected = Counter()
    for faces in product(range(1, 21), repeat=3):
        for dice in product((1, 2), repeat=3):
            total = missed = 0
            for number, (face, die) in enumerate(zip(faces, dice, strict=True)):
                margin = face + 9 - 5 * number + missed - (20 - 2 - 1)
                times = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1) - 1
                times = min(times, 2)
                missed = times < 1
                if not missed:
                    total += max(0, max(1, die - 1 + number) * times - 2) + 2 * times + 3
            expected[total] += 1
    damage = routine_of([club] * 3, Target(20, wards, is_off_guard=True, frightened=1)).damage
    assert damage.outcomes() == {total: Fraction(count, 64_000) for total, count in expected.items()}


@pytest.mark.parametrize("ac", range(14, 34, 3))
def test_the_best_order_is_the_best_of_all_orders(ac):
    strikes = [
        Strike("jaws", 15, (part("2d8+6"),), deadly=parse("1d8")),
        Strike("tail", 15, (part("2d6+6"),), is_agile=True),
        Strike("glaive", 15, (part("2d6+7"),), is_forceful=True),
    ]
    means = [routine_of(order, Target(ac)).damage.mean for order in product(strikes, repeat=3)]
    assert best_routine(strikes, 3, Target(ac)).damage.mean == max(means)
