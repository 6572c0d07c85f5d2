"""DR, resistances and plain numbers as people type them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.systems.d20.line_odds import line_odds
from sheetgen.systems.d20.model import D20Character, D20Creature
from sheetgen.systems.d20.odds import Target, rider_chance
from sheetgen.systems.d20.reading.combatant import read_character, read_creature
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from tests.cards import text_of

WEAPONS = ["half bludgeoning", "half piercing", "half slashing"]


def character(ruleset=PATHFINDER, **keys):
    return read_character(D20Character.model_validate({"name": "Ode", **keys}), ruleset)


def creature(ruleset=PATHFINDER, **keys):
    return read_creature(D20Creature.model_validate({"name": "Gnasher", **keys}), ruleset)


def messages(combatant):
    return [finding.message for finding in combatant.warnings]


def mean(line, **options):
    return line_odds(line, 10, **options).routines[0].mean


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        *[
            (typed, {"cold": 15})
            for typed in (
                *("cold resistance 15", "15 cold", "Cold (15)", "cold: 15", "resist cold 15", "15/cold"),
                *("resistance 15 to cold", "energy resistance (cold) 15", "cold 15 (from fire shield)"),
            )
        ],
        ("acid and sonic 5", {"acid": 5, "sonic": 5}),
        ("acid, cold, and electric 5, fire 20", {"acid": 5, "cold": 5, "electricity": 5, "fire": 20}),
        ("5 acid and cold, 20 fire", {"acid": 5, "cold": 5, "fire": 20}),
        ("fire 20, 5 acid", {"fire": 20, "acid": 5}),
        ("all energy 5 except fire", {"acid": 5, "cold": 5, "electricity": 5, "sonic": 5}),
        ("negative energy 5", {"negative": 5}),
        ("half fire", {"fire": None}),
    ],
)
def test_a_pathfinder_resistance_is_read_in_any_order(typed, amounts):
    for combatant in (character(resistances=typed), creature(resistances=typed)):
        assert {ward.type: ward.amount for ward in combatant.protection.wards} == amounts
        assert messages(combatant) == []


@pytest.mark.parametrize("typed", ["cold", "fire 10, cold", "cold 50%", "cold (10 minutes)"])
def test_a_pathfinder_resistance_with_no_number_is_a_warning_and_does_not_halve(typed):
    for combatant in (character(resistances=typed), creature(resistances=typed)):
        assert "resistance to cold has no number" in messages(combatant)[0]
    odds = line_odds("touch +9 (2d6 cold)", 10, resistances=[typed])
    assert (odds.routines[0].mean, bool(odds.warnings)) == (mean("touch +9 (2d6 cold)"), True)


@pytest.mark.parametrize(
    ("typed", "names", "unless", "only"),
    [
        ("B/P/S while raging", WEAPONS, set(), set()),
        ("fire, non-magical weapons", ["half fire", *WEAPONS], {"magic"}, set()),
        ("weapons that aren't cold iron", WEAPONS, {"cold iron"}, set()),
        ("physical (except silvered or magical)", WEAPONS, {"silver", "magic"}, set()),
        ("piercing from ranged attacks", ["half piercing"], set(), {"ranged"}),
        ("physical except nonmagical", WEAPONS, set(), {"magic"}),
        ("poison (advantage on saves vs. it)", ["half poison"], set(), set()),
        ("poison (dwarf), magical sleep", ["half poison"], set(), set()),
    ],
)
def test_a_qualifier_is_understood(typed, names, unless, only):
    ode = character(FIFTH, resistances=typed)
    wards = ode.protection.wards
    assert (list(map(str, wards)), wards[-1].unless, wards[-1].only, messages(ode)) == (
        names,
        unless,
        only,
        [],
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"resistances": "fire from traps"}, "traps"),
        ({"resistances": "damage from spells"}, "damage from spells"),
        ({"resistances": "Feuer"}, "feuer"),
        ({"resistances": "energy 10"}, "energy 10"),
        ({"resistances": "magical fire"}, "magical fire"),
        ({"resistances": "fire (1/day)"}, "1/day"),
        ({"vulnerabilities": "fire 5"}, '"5"'),
        ({"immunities": "undead traits"}, "undead traits"),
        ({"immunities": "fier"}, "fier"),
        ({"dr": "5/sliver"}, "sliver"),
        ({"dr": "5/- vs. giants"}, "vs. giants"),
        ({"dr": "5/magic; lots"}, "lots"),
        ({"immunities": ["sleep", "ability damage", "being lost", "disease and poison"]}, ""),
        ({"dr": "2/— (while raging)"}, ""),
    ],
)
def test_what_is_not_understood_in_a_characters_defenses_is_a_warning(keys, words):
    assert [words in message for message in messages(character(FIFTH, **keys))] == [True] * bool(words)


@pytest.mark.parametrize(
    "dr",
    ["4/magic (ranged only; 50 points)", "DR 4/magic vs. ranged weapons", "4 (only against ranged attacks)"],
)
def test_dr_may_hold_against_ranged_attacks_only(fought, dr):
    party = [{"name": "Bare", "ac": 15}, {"name": "Warded", "ac": 15, "dr": dr}]
    for key, is_reduced in (("melee", False), ("ranged", True)):
        fight = fought("pathfinder", {key: "spear +9 (1d8+3)"}, party)
        bare, warded = (danger["mean"] for danger in fight.tables["danger"])
        assert (warded < bare, " DR" in text_of(fight.foe.panel)) == (is_reduced, is_reduced)
    assert messages(character(dr=dr)) == []


def test_the_points_that_dr_can_absorb_are_named():
    (reduction,) = character(dr="10/adamantine (90 points)").protection.reductions
    assert reduction.text == "DR 10/adamantine (its 90 points taken to last)"


@pytest.mark.parametrize(
    ("name", "dr", "gets_through"),
    [
        ("2 claws", "5/slashing", True),
        ("2 claws", "5/piercing", False),
        ("bite", "5/piercing and bludgeoning", True),
        ("2 hooves", "5/bludgeoning", True),
        ("tail sting", "5/bludgeoning", False),
        ("tail slap", "5/bludgeoning", True),
        ("mwk short sword", "5/piercing", True),
        ("+1 mace of the claw", "5/slashing", False),
        ("spiked gauntlet", "5/bludgeoning", False),
        ("heavy shield bash", "5/bludgeoning", True),
        ("longsword", "5/slashing, piercing, or good", True),
    ],
)
def test_a_weapons_name_gives_its_type_against_dr(name, dr, gets_through):
    line = f"{name} +9 (1d8+4)"
    assert (mean(line, dr=dr) == mean(line)) == gets_through


def test_a_printed_type_overrides_the_name():
    assert mean("claw +9 (1d8+4 piercing)", dr="5/slashing") == mean("claw +9 (1d8+4)", dr="5/-")


def test_only_an_unknown_weapon_against_typed_dr_is_remarked_on(fought, card, run):
    keys = {"melee": "bite +9 (1d8+4), lure +9 (1d6+4)"}
    fight = fought("pathfinder", keys, [{"ac": 15, "hp": 30, "dr": "5/slashing"}])
    assert "DR 5/slashing, lure taken as not slashing" in text_of(fight.foe)
    assert "bite taken" not in text_of(fight.foe)
    assert "slashing" not in text_of(card("pathfinder", **keys).card.blocks)
    assert "lure taken as not" in run("odds", "attack", keys["melee"], "--ac", 9, "--dr", "5/slashing").stdout


@pytest.mark.parametrize(
    ("damage", "rider", "dr", "chance"),
    [
        # Half of the rolls hit. One in forty is a critical, whose 2d4 passes 4 in 10 ways of 16.
        ("1d4", "poison", "4/-", Fraction(1, 40) * Fraction(10, 16)),
        ("1d4", "filth fever", "4/-", Fraction(1, 40) * Fraction(10, 16)),
        ("1d4", "poison", "8/-", 0),
        ("1d4", "poison", "8/piercing", Fraction(1, 2)),
        ("1d4", "grab", "8/-", Fraction(1, 2)),
        ("1d4 plus 1d6 fire", "poison", "8/-", Fraction(1, 2)),
    ],
)
def test_dr_that_stops_all_damage_stops_poison_and_disease(damage, rider, dr, chance):
    routine = creature(melee=f"sting +4 ({damage} plus {rider})").main_routine
    assert rider_chance(routine, rider, Target(15, 15, character(dr=dr).protection), PATHFINDER) == chance


def test_poison_and_grab_have_a_column_each_where_dr_parts_them(run):
    printed = run("odds", "attack", "sting +4 (1d4 plus grab and poison)", "--ac", 15, "--dr", 4).stdout
    assert ["15", "20", "11+", "20"] in [line.split()[:4] for line in printed.splitlines()]


def test_immunity_to_criticals_is_counted(fought):
    party = [{"ac": 15, "immunities": ["critical hits"]}]
    fight = fought("pathfinder", {"melee": "pick +4 (1d6/x4)"}, party)
    assert fight.tables["danger"][0]["mean"] == Fraction(7, 4)


def test_a_resistance_to_the_rend_alone_has_rows_of_its_own(fought):
    keys = {"melee": "2 claws +9 (1d6+4)", "special_attacks": "rend (2 claws, 1d6+6 plus 2d6 fire)"}
    party = [{"name": "Bare", "ac": 15}, {"name": "Ode", "ac": 15, "resistances": "fire 10"}]
    rows = fought("pathfinder", keys, party).tables["foes"][0]["rows"]
    assert {row["counted"] for row in rows} == {(), ("fire resistance 10",)}


def test_a_5e_critical_of_x1_is_off_in_both_charts(card):
    attack = {"name": "Jab", "bonus": 5, "damage": "1d6", "critical": "x1"}
    printed = card("5e", attack=[attack], routine=[{"name": "Round", "attacks": {"Jab": 2}}])
    assert max(printed.tables["routines"][0]["cinematic"]["faces"]) == 12


@pytest.mark.parametrize("typed", ["2.400", "2 400", "2,400", "2'400", "2\u202f400 (huge)", 2400.0])
def test_thousands_may_be_grouped(typed):
    monster = creature(hp=typed)
    assert (monster.hit_points.value, messages(monster)) == (2400, [])


@pytest.mark.parametrize(
    "keys",
    [
        *[
            {"hp": typed}
            for typed in (2.4, 2.0, "12 400", "2k", -5, float("nan"), 1e20, "123456789", "20-30")
        ],
        *[{"ac": typed} for typed in ("12+2", 14.5, float("inf"), "+3")],
        *[{"cr": typed} for typed in ("NaN", float("inf"), -1, "1/0")],
        {"saves": {"will": "2-"}},
        {"initiative": 1.5},
    ],
    ids=str,
)
def test_a_doubtful_number_is_a_warning(keys):
    (warning,) = creature(**keys).warnings
    assert warning.key[0] in keys


@pytest.mark.parametrize(
    "keys",
    [
        {"hp": "4d8 + -4"},
        {"hp": "7 (3d6 + -3)"},
        {"hp": "7 (3d6 + (-3))"},
        {"hp": "7 (3d6 minus 3)"},
        {"hp": "13 (3d6 + +3)"},
        {"hp": "40 + 10 for each level"},
        {"ac": 15.0},
        {"cr": "—"},
        {"saves": {"will": -2}},
    ],
    ids=str,
)
def test_a_sound_number_is_no_warning(keys):
    assert messages(creature(**keys)) == []


PIECES = [
    *"5/;,()[]- İ²",
    "fire",
    "dr ",
    " and ",
    " or ",
    "except ",
    "all ",
    "while ",
    "magic",
    "weapons",
    "10",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from([PATHFINDER, FIFTH]))
def test_any_defenses_are_read(text, ruleset):
    ode = character(ruleset, dr=text, resistances=text, immunities=text, ac=text, hp=text)
    if "fire" in text.split() and "except" not in text:
        assert ode.warnings or any(ward.type == "fire" for ward in ode.protection.wards)
