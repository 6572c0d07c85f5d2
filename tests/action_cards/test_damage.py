"""Pools, weapons and the critical deck, against the article's examples, enumeration and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.blocks import Grid
from sheetgen.systems.action_cards.model import Armor, Weapon
from sheetgen.systems.action_cards.pool import Pool, critical_chance
from sheetgen.systems.action_cards.rules import ActionCardsRules
from sheetgen.systems.action_cards.views import WEAPON_VIEWS
from sheetgen.systems.action_cards.wound_points import WoundPoints
from sheetgen.systems.context import HouseRules, ResolvedEntry
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.standard_deck import STANDARD_DECK

ARMORS = (Armor(name="Chain", target="7+", dr=2), Armor(name="Leather", target=6, dr=1))


def analyse(house=None, **keys):
    house_rules = HouseRules((ActionCardsRules.model_validate(house or {}),))
    weapon = Weapon.model_validate({"name": "Sword"} | keys)
    return WEAPON_VIEWS.analyse(ResolvedEntry(weapon, house_rules, peers=ARMORS))


def armor_grid(**keys):
    card = WEAPON_VIEWS.card(analyse(**keys))
    return next(block for block in card.blocks if isinstance(block, Grid))


def pools(**keys):
    blows = WEAPON_VIEWS.export(analyse(**keys))["blows"]
    return [(blow["wounds"], blow["dice"], blow["target"], blow["dr"]) for blow in blows]


def test_a_broadsword_against_chain_equals_every_throw():
    def dealt(throw):
        return 4 + sum(die >= 7 for die in throw) - 2

    assert (dealt([3, 3, 7, 9]), dealt([3, 3, 4, 5])) == (4, 2)
    throws = list(product(range(1, 11), repeat=4))
    counts = Counter(map(dealt, throws))
    assert Pool(4, 4, 7, 2).damage.outcomes() == {key: Fraction(n, 10_000) for key, n in counts.items()}
    assert critical_chance(4) == Fraction(sum(throw.count(10) >= 3 for throw in throws), 10_000)


def test_the_lieutenant_deals_6_with_four_successes_of_five():
    assert Pool(3, 5, 6, 1).damage.outcomes()[6] == Fraction(5, 32)


def test_two_tens_are_no_critical_and_three_are():
    assert (critical_chance(2), critical_chance(3)) == (0, Fraction(1, 1000))
    assert critical_chance(8) == (8 @ (icepool.d10 == 10)).probability(">=", 3)


@given(st.integers(0, 6), st.integers(0, 9), st.integers(1, 10), st.integers(0, 8), st.integers(1, 24))
def test_pools_agree_with_icepool(wounds, dice, target, dr, points):
    blow = (dice @ (icepool.d10 >= target) + wounds - dr).map(lambda total: max(0, total))
    pool = Pool(wounds, dice, target, dr)
    assert pool.damage.mean == blow.mean()
    assert pool.drops_within(points, 3) == tuple((n @ blow).probability(">=", points) for n in (1, 2, 3))


def test_the_card_has_a_row_for_no_armor_and_each_armor():
    grid = armor_grid(wounds=4, dice=4)
    assert grid.header[0][2:] == ("3", "4", "5", "6", "7", "8")
    assert [[getattr(cell, "text", cell) for cell in row] for row in grid.rows] == [
        ["None", "5+", "100", "100", "97", "82", "48", "13"],
        ["Leather", "6+", "100", "94", "69", "31", "6", "–"],
        ["Chain", "7+", "87", "52", "18", "3", "–", "–"],
    ]
    assert [row[1].detail.strip() for row in grid.rows] == ["add 4", "add 3", "add 2"]


def test_a_weapon_card_leads_with_its_damage():
    strip = WEAPON_VIEWS.card(analyse(wounds=4, dice=4)).blocks[0]
    assert [value for _, value in strip.items] == ["4 wounds + 4 dice"]


@pytest.mark.parametrize("keys", [{"wounds": 0, "dice": 0}, {"wounds": 5}, {"wounds": 100, "dice": 500}])
def test_any_pool_fits_a_few_columns(keys):
    grid = armor_grid(**keys)
    assert 3 <= len(grid.header[0]) <= 9


@pytest.mark.parametrize(
    ("keys", "dice"),
    [({}, 4), ({"boosts": 2}, 8), ({"boosts": 2, "effect": "Blinds."}, 6), ({"bonus_dice": -9}, 0)],
)
def test_powers_and_boosts(keys, dice):
    assert pools(power=True, **keys)[0] == (3, dice, 5, 0)


def test_ignoring_armor_meets_the_house_rule_for_none():
    assert (
        pools(house={"unarmored_target": 4}, power=True, boosts=1, ignores_armor=True) == [(3, 5, 4, 0)] * 3
    )


def test_targets_shift_within_1_to_10():
    assert [target for _, _, target, _ in pools(dice=4, target_shift=-5, against={"chain": 9})] == [1, 1, 10]


def test_wound_points_cost_5_for_2_and_set_two_thresholds():
    assert [WoundPoints(total).cost for total in (6, 12, 13, 14, 24)] == [0, 0, 5, 5, 30]
    assert [WoundPoints(total).stunning_blow for total in (12, 13, 14)] == [7, 7, 8]
    assert [WoundPoints(total).weakened_at for total in (12, 14, 18)] == [4, 4, 6]


def test_the_standard_deck_has_18_cards_and_every_wording_has_exactly_its_names():
    assert sum(card.count for card in STANDARD_DECK) == 18
    assert SYSTEMS["action-cards"].critical_wording is not None
    names = sorted(card.name for card in STANDARD_DECK)
    for system in SYSTEMS.values():
        if system.critical_wording is not None:
            assert sorted(system.critical_wording) == names, system.name


def test_odds_pool(odds, run):
    assert odds("pool", "--wounds", 1, "--dice", 2, "--target", 6, "--dr", 2) == {
        "mean": "1/4",
        "outcomes": {"0": "3/4", "1": "1/4"},
        "critical": "0",
    }
    assert "mean 6.40, critical 0.37%" in run("odds", "pool", "--wounds", 4, "--dice", 4).stdout
    assert "1<=x<=10" in run("odds", "pool", "--wounds", 4, "--dice", 4, "--target", 11).stderr
