"""Rows for states, helpless targets, damage that needs advantage and "max" criticals, against enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

import sheetgen
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.registry import SYSTEMS
from tests.cards import text_of
from tests.d20.referee import Swing, Victim, every_way, exact_round, lands

MAX = [FifthRules(criticals="max")]
MELEE = "Melee Weapon Attack: +4 to hit, reach 10 ft. Hit: 4 (1d4 + 2) piercing damage"
RANGED = "Ranged Weapon Attack: +4 to hit, range 30/120 ft. Hit: 4 (1d4 + 2) piercing damage"
STARE = {"name": "Stare", "text": "One creature must succeed on a DC 12 Wisdom saving throw or be paralyzed."}
SNEAK = (
    "The imp deals an extra 2 (1d3) damage when it hits a target with a weapon attack and has advantage on "
    "the attack roll, or when the target is within 5 ft. of an ally of the imp."
)
AYLA = {"name": "Ayla", "ac": 15, "hp": 30, "state": [{"name": "raging", "resistances": ["piercing"]}]}


def two(text, *others):
    multiattack = {"name": "Multiattack", "text": "It makes two jab attacks."}
    return [multiattack, {"name": "Jab", "text": f"{text}."}, *others]


def jab(die, *, edge=None, always_critical=False, dice=(4,), is_max=False, resists=False):
    """One roll of +4 against AC 15, for the dice + 2. None for a miss."""
    face = max(die(20), die(20)) if edge else die(20)
    if not lands(face, 4, 15):
        return None
    damage = 2 + sum(map(die, dice))
    if face == 20 or always_critical:
        damage += sum(dice) if is_max else sum(map(die, dice))
    return damage // 2 if resists else damage


def two_jabs(first_hit=None, **keys):
    """The chance of each total. `first_hit` has the dice of the first roll that hits."""
    usual = every_way(lambda die: jab(die, **keys))
    first = every_way(lambda die: jab(die, **keys, dice=first_hit)) if first_hit else usual
    totals = Counter()
    for one, chance in first.items():
        for other, odds in (first if one is None else usual).items():
            totals[(one or 0) + (other or 0)] += chance * odds
    return totals


def row(fight, **wanted):
    wanted = {"state": None, "edge": None, "attackers": 1, "characters": ["Ayla"], **wanted}
    rows = fight.tables["foes"][0]["rows"]
    return next(each for each in rows if wanted.items() <= each.items())


def assert_stands_for(found, totals):
    assert found["mean"] == sum(damage * chance for damage, chance in totals.items())
    assert found["hit_on"] == 21 - ceil(20 * (1 - totals.get(0, 0)))
    # The top face is the mean of the best twelfth of the rolls that land.
    room = share = Fraction(21 - found["hit_on"], 240)
    top = 0
    for damage in sorted(totals, reverse=True):
        top += damage * min(room, totals[damage]) / share
        room -= min(room, totals[damage])
    assert abs(found["faces"][-1] - top) < 1


def test_a_state_has_rows_of_its_own(fought):
    fight = fought("5e", {"action": two(MELEE)}, [AYLA])
    assert_stands_for(row(fight), two_jabs())
    assert_stands_for(row(fight, state="raging"), two_jabs(resists=True))
    assert_stands_for(row(fight, state="raging", edge="advantage"), two_jabs(resists=True, edge=True))


@pytest.mark.parametrize(("text", "always_critical"), [(MELEE, True), (RANGED, False)])
@pytest.mark.parametrize("rules", [[], MAX])
def test_a_helpless_target_takes_criticals_only_in_melee(fought, text, always_critical, rules):
    fight = fought("5e", {"action": two(text, STARE)}, [AYLA], rules=rules)
    totals = two_jabs(edge=True, always_critical=always_critical, is_max=bool(rules))
    assert_stands_for(row(fight, state="helpless", edge="advantage"), totals)
    assert "On one who is paralyzed, advantage and the criticals" in text_of(fight.parts.guide)
    assert "paralyzed" in [each.lead[0] for each in fight.foe.overleaf[0].groups[0].rows]


def test_no_helpless_rows_where_nothing_can_cause_it(fought):
    rows = fought("5e", {"action": two(MELEE)}, [AYLA]).tables["foes"][0]["rows"]
    assert "helpless" not in {each["state"] for each in rows}


@pytest.mark.parametrize(
    ("key", "ac", "rolled_against"),
    [("melee", "20, flat-footed 17", 8), ("ranged", "20, flat-footed 17", 12), ("melee", "20", 11)],
)
def test_a_helpless_target_in_pathfinder(fought, key, ac, rolled_against):
    fight = fought("pathfinder", {key: "2 spines +3 (1d4+1 plus paralysis)"}, [{"name": "Ayla", "ac": ac}])
    found = row(fight, state="helpless")
    assert found["ac"] == rolled_against
    assert_stands_for(found, exact_round("pathfinder", [Swing(3, (1, 4, 1, ""))] * 2, Victim(rolled_against)))
    assert ("flat-footed AC taken as 20" in text_of(fight.foe.overleaf)) == (ac == "20")


def test_a_sneak_attack_goes_with_the_first_hit_that_has_advantage(fought):
    creature = {"name": "Imp", "trait": [{"name": "Sneak Attack (1/Turn)", "text": SNEAK}]}
    fight = fought("5e", {**creature, "action": two(MELEE, STARE)}, [AYLA])
    assert_stands_for(row(fight), two_jabs())
    assert_stands_for(row(fight, edge="advantage"), two_jabs((4, 3), edge=True))
    assert_stands_for(row(fight, edge="advantage", state="raging"), two_jabs((4, 3), edge=True, resists=True))
    helpless = two_jabs((4, 3), edge=True, always_critical=True)
    assert_stands_for(row(fight, edge="advantage", state="helpless"), helpless)
    text = text_of(fight.foe.overleaf)
    assert "Only the advantage and paralyzed rows count Sneak Attack." in text
    assert "Not included" not in text


@pytest.mark.parametrize(
    ("ending", "dice"),
    [
        (", plus 2 (1d3) Piercing damage if the attack roll had Advantage", (4, 3)),
        (". If it had advantage on the attack roll, the target takes an extra 2 (1d3) damage", (4, 3)),
        (", or 5 (1d6 + 2) Piercing damage if the imp had Advantage on the attack roll", (6,)),
    ],
)
def test_damage_in_an_attacks_own_text_goes_with_every_hit(fought, ending, dice):
    fight = fought("5e", {"action": two(MELEE + ending)}, [AYLA])
    assert_stands_for(row(fight), two_jabs())
    assert_stands_for(row(fight, edge="advantage"), two_jabs(edge=True, dice=dice))
    assert "Only the advantage rows count the jab's" in text_of(fight.foe.overleaf)
    assert "Not included" not in text_of(fight.foe.overleaf)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Sneak Attack (2/Day)", SNEAK),
        ("Sneak Attack", f"{SNEAK} The target must be surprised."),
        ("Sneak Attack", SNEAK.replace("a target", "a prone target")),
        ("Sneak Attack", SNEAK.replace("weapon attack", "ranged weapon attack")),
        ("Sneak Attack", SNEAK.replace("roll, or", "roll in darkness, or")),
        ("Sneak Attack", SNEAK.replace("and has advantage", "and doesn't have advantage")),
        ("Sneak Attack", f"While it is hidden {SNEAK.lower()}"),
    ],
)
def test_damage_that_needs_more_than_advantage_is_not_counted(fought, name, text):
    fight = fought(
        "5e", {"name": "Imp", "trait": [{"name": name, "text": text}], "action": two(MELEE)}, [AYLA]
    )
    assert_stands_for(row(fight, edge="advantage"), two_jabs(edge=True))


def test_max_criticals_count_on_cards_and_in_odds(card):
    mean = sum(damage * chance for damage, chance in two_jabs(is_max=True).items())
    usual, house = (card("5e", rules=rules, action=two(MELEE)).tables["routines"][0] for rules in ([], MAX))
    assert next(each["mean"] for each in house["exact"] if each["ac"] == 15) == mean
    # The cinematic chart goes by the highest critical, which is the same.
    assert house["cinematic"] == usual["cinematic"]
    (odds,) = sheetgen.attack_odds(f"{MELEE}.", ac=15, criticals="max")
    assert odds.outcomes == every_way(lambda die: jab(die, is_max=True) or 0)
    with pytest.raises(sheetgen.InputError, match="house rule of 5e"):
        sheetgen.attack_odds("bite +4 (1d6)", criticals="max")


def test_the_rules_page_and_the_screen_have_the_house_rule():
    views = SYSTEMS["5e"].load_views()
    for show, rules in product(
        (views.rules_page, lambda rules: views.topic_blocks(rules)["combat"]), ([], MAX)
    ):
        text = text_of(show(HouseRules(tuple(rules))))
        assert ("highest roll" in text, "dice twice" in text) == (bool(rules), not rules)
