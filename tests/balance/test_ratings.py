import json
from fractions import Fraction

import pytest

from sheetgen.systems.d20.analysis.scales import pathfinder_cr, pathfinder_scale, scale_2014, scale_2024
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.reading.xp import read_xp
from sheetgen.systems.d20.xp_tables import FIFTH_XP, PATHFINDER_XP


def rating(scale, xp, monsters=1):
    return scale.ratings[scale.rank(xp, monsters)]


def game(creatures, counts, levels=(3, 3, 3, 3), top='system = "5e"'):
    """The characters have no defenses and no offense, so only the rating is worked out."""
    lines = [top]
    for number, level in enumerate(levels):
        lines += ["[[pc]]", f'name = "P{number}"', "ac = 10", "hp = 9", f"level = {level}" if level else ""]
    for name, keys in creatures.items():
        lines += ["[[creature]]", f'name = "{name}"', keys]
    return "\n".join([*lines, "[[encounter]]", 'name = "Fight"', f"creatures = {{ {counts} }}"])


@pytest.fixture
def balance(run, write):
    def balance(*arguments, **keywords):
        write(game(*arguments, **keywords))
        result = run("balance", "--json")
        assert result.exit_code == 0, result.output
        [encounter] = json.loads(result.stdout)
        return encounter | {"warnings": result.stderr}

    return balance


@pytest.mark.parametrize(
    ("levels", "name", "budget", "harder"),
    [
        ([1] * 4, "low", 200, "moderate"),
        ([3] * 5, "moderate", 1125, "high"),
        ([15] * 6, "high", 46800, "above high"),
    ],
)
def test_the_2024_examples_are_ceilings(levels, name, budget, harder):
    scale = scale_2024(levels)
    assert (rating(scale, budget, 9), rating(scale, budget + 1, 9)) == (name, harder)


def test_2014_thresholds_are_floors_added_over_mixed_levels():
    scale = scale_2014([3, 3, 3, 2])
    names = ["trivial", "easy", "medium", "hard", "deadly"]
    for below, at, floor in zip(names, names[1:], (275, 550, 825, 1400), strict=False):
        assert (rating(scale, floor - 1), rating(scale, floor)) == (below, at)


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (2, [150, 200, 250, 250, 300, 300, 400, 400, 500]),
        (3, [100, 150, 200, 200, 250, 250, 300, 300, 400]),
        (5, [100, 150, 200, 200, 250, 250, 300, 300, 400]),
        (6, [50, 100, 150, 150, 200, 200, 250, 250, 300]),
    ],
)
def test_the_2014_multiplier_at_each_edge(size, expected):
    scale = scale_2014([5] * size)
    assert [scale.counted_xp(100, count) for count in (1, 2, 3, 6, 7, 10, 11, 14, 15)] == expected


@pytest.mark.parametrize("scale", [scale_2014, scale_2024])
def test_a_level_past_20_is_off_the_table(scale):
    assert rating(scale([20, 21]), 100) == "off the table"


@pytest.mark.parametrize(
    ("levels", "average"),
    [
        ([5] * 4, 1600),
        ([5] * 3, 1200),
        ([5] * 6, 2400),
        ([4, 4, 5, 5], 1600),
        ([4, 4, 4, 5], 1200),
        ([1], 200),
    ],
)
def test_pathfinders_average_fight_goes_by_level_and_size(levels, average):
    scale = pathfinder_scale(levels)
    assert (rating(scale, average - 1), rating(scale, average)) == ("easy", "average")


def test_each_pathfinder_edge():
    scale = pathfinder_scale([1] * 4)
    names = ["trivial", "easy", "average", "challenging", "hard", "epic", "off the table"]
    for below, at, floor in zip(names, names[1:], (200, 400, 600, 800, 1200, 1600), strict=False):
        assert (rating(scale, floor - 1), rating(scale, floor)) == (below, at)
    assert len(pathfinder_scale([40] * 6).steps) == 6


@pytest.mark.parametrize(("count", "rise"), [(2, 2), (3, 3), (4, 4), (6, 5), (8, 6), (12, 7), (16, 8)])
def test_like_creatures_raise_the_cr_as_the_book_says(count, rise):
    for cr in range(1, 18):
        assert pathfinder_cr(count * PATHFINDER_XP[Fraction(cr)]) == cr + rise


def test_the_ends_of_the_xp_tables():
    assert (FIFTH_XP[Fraction(30)], PATHFINDER_XP[Fraction(25)]) == (155_000, 1_638_400)


@pytest.mark.parametrize(
    ("keys", "xp"),
    [
        ({"xp": 0, "stats": {"XP": "700"}}, 0),
        ({"stats": {"xp": "5,900, or 7,200 in lair"}, "cr": "3 (700 XP)"}, 5900),
        ({"stats": {"XP": "1.800"}}, 1800),
        ({"stats": {"XP": "1,638,400"}}, 1_638_400),
        ({"stats": {"XP": "varies"}, "cr": "3 (1,100 XP)"}, 1100),
        ({"cr": "10 (XP 5,900; PB +4)"}, 5900),
        ({"cr": "0 (0 or 10 XP)"}, None),
        ({"stats": {"XP": "1.5k"}}, None),
        ({"cr": "6 Leader"}, None),
    ],
)
def test_where_xp_comes_from(keys, xp):
    assert read_xp(D20Creature.model_validate({"name": "Newt", **keys})) == xp


def test_the_nearest_counts_that_change_the_rating(balance):
    difficulty = balance({"Newt": 'cr = "1/4"'}, "Newt = 7")["difficulty"]
    assert (difficulty["xp"], difficulty["adjusted_xp"], difficulty["rating"]) == (350, 875, "medium")
    assert difficulty["changes"] == [
        {"creature": "Newt", "count": 8, "rating": "hard"},
        {"creature": "Newt", "count": 5, "rating": "easy"},
    ]


def test_the_edition_is_a_house_rule(balance):
    top = 'system = "5e"\n[rules.5e]\nedition = 2024'
    difficulty = balance({"Newt": 'cr = "1/4"'}, "Newt = 7", top=top)["difficulty"]
    assert (difficulty["rating"], "adjusted_xp" in difficulty) == ("low", False)


@pytest.mark.parametrize(
    ("parent", "child", "xp", "old_cr"),
    [
        ("xp = 999", "", 999, []),
        ("xp = 999", "cr = 3", 999, []),
        ("xp = 999", "cr = 1", 200, []),
        ("xp = 999", "stats = { XP = 5 }", 5, []),
        ("stats = { XP = 999 }", "cr = 1", 200, []),
        ("ac = 12", "adjust = { ac = 1 }", 700, ["Eft"]),
        ("ac = 12", "adjust = { ac = 1 }\ncr = 4", 1100, []),
    ],
)
def test_a_child_keeps_only_the_xp_that_still_holds(balance, parent, child, xp, old_cr):
    creatures = {"Newt": f"cr = 3\n{parent}", "Eft": f'extends = "Newt"\n{child}'}
    difficulty = balance(creatures, "Eft = 1")["difficulty"]
    assert (difficulty["xp"], difficulty["old_cr"]) == (xp, old_cr)


@pytest.mark.parametrize(
    ("levels", "keys", "wanted", "is_warned"),
    [
        ((None, None), "cr = 1", '"level" to each character', False),
        ((3, None), "cr = 1", '"level" to P1', True),
        ((3, 3), "", '"cr" to Eft', True),
        ((3, 3), "cr = 31", '"xp" to Eft', True),
    ],
)
def test_a_missing_key_is_named(balance, levels, keys, wanted, is_warned):
    encounter = balance({"Newt": "cr = 1", "Eft": keys}, "Newt = 1, Eft = 1", levels)
    assert encounter["difficulty"] is None
    assert f"For a rating, add {wanted}." in encounter["missing"]
    assert ("has no rating" in encounter["warnings"]) == is_warned
