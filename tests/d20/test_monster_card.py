import pytest

from sheetgen.blocks import Chart, Rolls
from sheetgen.systems.d20.reading.vitals import read_armor, read_hit_points
from sheetgen.systems.d20.ruleset import RULESETS
from tests.cards import text_of

BITE = {"name": "Bite", "text": "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."}


def charts(printed):
    return [block for block in (*printed.card.blocks, *printed.card.pinned) if isinstance(block, Chart)]


def rows(printed):
    return [row for block in printed.card.blocks if isinstance(block, Rolls) for row in block.rows]


@pytest.mark.parametrize(
    ("text", "system", "value", "dice_give"),
    [
        ("22 (5d8-1)", "5e", 22, 21),
        ("21 (5d8 − 1)", "5e", 21, None),
        ("3d6 - 3", "5e", 7, None),
        ("1D8 + 6", "5e", 10, None),
        ("1 (1d4–3)", "5e", 1, None),
        ("10 (5d8-1 / 2)", "5e", 10, None),
        ("42 ((5d8-1)×2)", "5e", 42, None),
        ("12 (4d6kh3)", "5e", 12, None),
        ("1,200", "5e", 1200, None),
        ("12 (1d10+2)", "pathfinder", 12, None),
        ("12 (1d10+2)", "5e", 12, 7),
        ("30 (4 HD; 2d8+2d10+10); fast healing 2", "pathfinder", 30, None),
        ("41 (9d6+19)", "pathfinder", 41, 50),
        ("half its master's", "5e", None, None),
    ],
)
def test_hit_points(text, system, value, dice_give):
    found = read_hit_points(text, RULESETS[system])
    assert (found.value, found.dice_give) == (value, dice_give)


@pytest.mark.parametrize(
    ("text", "armor"),
    [
        ("15 (natural armor)", (15, None, None)),
        ("AC 22, Touch 13, flat–footed 19 (+3 Dex)", (22, 13, 19)),
        ("12 (15 with mage armor)", (12, None, None)),
        ("varies", (None, None, None)),
    ],
)
def test_armor_class(text, armor):
    found = read_armor(text)
    assert (found.ac, found.touch, found.flat_footed) == armor


@pytest.mark.parametrize("system", ["pathfinder", "5e"])
def test_notes_after_numbers_are_printed(card, system):
    printed = card(
        system,
        ac="15 (bark)",
        hp="30; regeneration 5",
        initiative="+2 (+6 afloat)",
        saves={"fort": "+4 (+8 vs. venom)", "will": -1, "dex": "+3 (evasion)"},
        abilities={"str": "18 (22 enraged)", "con": "—"},
    )
    words = ["bark", "regeneration 5", "afloat", "venom", "Will", "−1", "evasion", "enraged"]
    assert [each for each in words if each not in text_of(printed.card)] == []


def test_an_amended_attack_is_printed_as_it_is_charted(card):
    table = {"name": "claws", "bonus": 11, "plus": ["1d6 cold"], "bypasses": ["silver"]}
    printed = card("pathfinder", melee="2 claws +9 (1d6+4)", attack=[table])
    amended = rows(printed)[-1]
    assert amended.roll == "+11"
    assert [each for each in ("1d6+4", "(1d6) cold", "counts as silver") if each not in amended.effect] == []


def test_flags_are_printed_without_charts(card):
    routine = {"name": "Bite", "attacks": {"bite": 2}, "advantage": True}
    text = text_of(card("5e", "none", action=[{**BITE, "magical": True}], routine=[routine]).card)
    assert "counts as magic" in text
    assert "with advantage" in text


def test_a_lone_typed_attack_is_printed_once(card):
    (row,) = rows(card("5e", attack=[{"name": "Peck", "bonus": 3, "damage": "1d4"}]))
    assert (row.name, row.roll, row.effect) == ("Peck", "+3", "**2** (1d4)")


def test_flat_damage_has_a_row_and_no_chart(card):
    printed = card("5e", action=[{"name": "Nip", "text": "+2 to hit. Hit: 1 piercing damage."}])
    assert ([row.roll for row in rows(printed)], printed.card.pinned) == (["+2"], ())


def test_three_digit_damage_moves_a_riders_thresholds_under_the_ladder(card):
    _, ladder = charts(card("pathfinder", cr=17, melee="bite +29 (8d6+25 plus grab), slam +29 (8d6+25)"))
    assert ladder.lead_labels == ("AC", "d20")
    assert "grab: 2+ to AC 31, 3+ to 32," in ladder.notes[0].text


@pytest.mark.parametrize(("count", "warnings"), [(5, 0), (6, 1)])
def test_each_multiattack_is_charted_or_warned_of(card, count, warnings):
    actions = [
        {"name": f"Multiattack (Form {n})", "text": f"It makes {n + 2} bite attacks."} for n in range(count)
    ]
    printed = card("5e", action=[*actions, BITE])
    assert [chart.heading.title for chart in charts(printed)].count("Cinematic") == 5
    assert ["first 5 of its 6" in each.message for each in printed.findings] == [True] * warnings


def test_too_many_choices_are_warned_of(card):
    line = " or ".join(f"2 claws +{n} (1d6)" for n in range(21))
    (finding,) = card("pathfinder", melee=line).findings
    assert 'first 20 of its 21 "or" choices' in finding.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The target takes 9 (2d8) cold damage and is slowed until dawn; a successful DC 13 Wisdom saving "
            "throw prevents both effects. The hag regains hit points equal to half the damage dealt.",
            (13, False, 16),
        ),
        (
            "Structures in the cone take 22 (4d10) thunder damage. Creatures there take 11 (2d10) thunder "
            "damage, or half damage with a successful DC 15 Constitution saving throw.",
            (15, True, 20),
        ),
    ],
)
def test_a_save_that_follows_its_damage(card, text, expected):
    (effect,) = card("5e", action=[{"name": "Wail", "text": text}]).tables["effects"]
    assert (effect["dc"], effect["half_on_save"], effect["probable_maximum"]) == expected


@pytest.mark.parametrize(("bonus", "count"), [(4, 1), (5, 2)])
def test_an_attack_with_the_main_ones_numbers_shares_its_chart(card, bonus, count):
    printed = card("pathfinder", "cinematic", melee="spear +4 (1d6+2)", ranged=f"sling +{bonus} (1d6+2)")
    assert len(charts(printed)) == count
    assert ("use the main cinematic chart" in text_of(printed.card)) == (count == 1)


@pytest.mark.parametrize(
    ("wanted", "titles"),
    [
        ("both", ["Cinematic", "Exact"]),
        ("cinematic", ["Cinematic", "Cinematic"]),
        ("exact", ["Exact", "Exact"]),
        ("none", []),
    ],
)
def test_a_second_weapon_of_one_attack_is_charted_only_if_one_kind_is_asked_for(card, wanted, titles):
    printed = card("pathfinder", wanted, melee="2 claws +4 (1d6+2)", ranged="sling +5 (1d4)")
    assert [chart.heading.title for chart in charts(printed)] == titles
    assert ("Exact counts the misses" in text_of(printed.card)) == (wanted == "both")
    assert [routine["name"] for routine in printed.tables["routines"]] == ["Melee", "Ranged"]


def test_what_both_charts_leave_out_is_said_once(card):
    text = text_of(card("pathfinder", melee="2 claws +4 (1d6+2 plus poison)").card.pinned)
    assert text.count("Not included") == 1


def test_actions_come_before_traits_and_their_charts_after(card):
    roar = {
        "name": "Roar",
        "text": "Each creature must succeed on a DC 12 Wisdom saving throw or be frightened.",
    }
    breath = {
        "name": "Fire Breath (Recharge 5-6)",
        "text": "It exhales fire in a 30-foot cone. Each creature in that area must make a DC 14 Dexterity "
        "saving throw, taking 28 (8d6) fire damage on a failed save, or half as much on a success.",
    }
    printed = card(
        "5e", trait=[{"name": "Keen Nose", "text": "It smells fear."}], action=[BITE, roar, breath]
    )
    text = text_of(printed.card)
    order = ["Bite", "Fire Breath", "Roar", "Keen Nose", "Fire Breath: DC 14 Dex", "Bite: d20+4"]
    assert sorted(order, key=text.index) == order


def test_a_multiattacks_chart_says_which_attacks_it_counts(card):
    printed = card("5e", action=[{"name": "Multiattack", "text": "It makes two melee attacks."}, BITE])
    assert charts(printed)[0].heading.aside == "2 × Bite: d20+4, then d12"
