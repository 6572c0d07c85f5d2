import importlib
import json
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.blocks import texts_in
from sheetgen.systems.context import Foe, ResolvedEntry, VariantLayer
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.ruleset import FIFTH, PATHFINDER
from sheetgen.systems.d20.variants.steps import vary
from sheetgen.systems.registry import SYSTEMS

BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
BRUTE = {
    "name": "Brute",
    "cr": 4,
    "ac": "17, touch 10, flat-footed 16",
    "hp": "42 (5d10+15)",
    "saves": {"fort": 4, "ref": 5, "will": 4},
    "melee": "bite +8 (1d8+4)",
    "stats": {"XP": "1,200"},
}


@pytest.fixture(scope="module")
def checker():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "scripts")
        return importlib.import_module("check_variants")


def adjusted(adjust, system="5e", **keys):
    entry = D20Creature.model_validate({"name": "Newt", "system": system, "adjust": adjust, **keys})
    rewritten, findings = vary(entry, [VariantLayer(entry)])
    assert not findings
    return rewritten


def action(text, name="Bite"):
    return [{"name": name, "text": text}]


@pytest.fixture
def tables(run, write, tmp_path):
    """The JSON of a project's cards, by name, and the messages."""

    def tables(*creatures, system="pathfinder", options=()):
        write(tomli_w.dumps({"system": system, "creature": list(creatures)}))
        result = run("cards", "--format", "json", "-o", "out.json", *options)
        assert result.exit_code == 0, result.output
        entries = json.loads((tmp_path / "out.json").read_text())["entries"]
        return {entry["name"]: entry for entry in entries}, result.output

    return tables


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f"{BITE} plus 3 (1d6) fire damage.",
            "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 9 (1d8 + 5) piercing damage "
            "plus 3 (1d6) fire damage.",
        ),
        (
            "*Melee Attack Roll:* −1, reach 5 ft. *Hit:* 1 (1d4 − 2) Slashing damage.",
            "*Melee Attack Roll:* +0, reach 5 ft. *Hit:* 2 (1d4) Slashing damage.",
        ),
        (
            "+4 to hit. Hit: 6 (1d8 + 2) slashing damage, or 7 (1d10 + 2) slashing damage with two hands.",
            "+5 to hit. Hit: 8 (1d8 + 4) slashing damage, or 9 (1d10 + 4) slashing damage with two hands.",
        ),
        (
            "+4 to hit. Hit: 14 (4d6) piercing damage, or 7 (2d6) piercing damage if it is hurt.",
            "+5 to hit. Hit: 16 (4d6 + 2) piercing damage, or 9 (2d6 + 2) piercing damage if it is hurt.",
        ),
        (
            "+4 to hit. Hit: 1 piercing damage, and the target must make a DC 11 Constitution saving throw, "
            "taking 7 (2d6) poison damage on a failed save. It is grappled (escape DC 12).",
            "+5 to hit. Hit: 3 piercing damage, and the target must make a DC 14 Constitution saving throw, "
            "taking 7 (2d6) poison damage on a failed save. It is grappled (escape DC 15).",
        ),
        (
            "Each creature must succeed on a DC 13 Dexterity saving throw or take 21 (6d6) fire damage.",
            "Each creature must succeed on a DC 16 Dexterity saving throw or take 23 (6d6 + 2) fire damage.",
        ),
        (
            "A creature that touches the newt takes 3 (1d6) acid damage.",
            "A creature that touches the newt takes 5 (1d6 + 2) acid damage.",
        ),
        ("It gains +2 to hit, and saves with a DC of 5 + the damage taken.",) * 2,
    ],
)
def test_fifth_edition_prose_is_rewritten(before, after):
    assert adjusted({"hit": 1, "damage": 2, "dc": 3}, action=action(before)).action[0].text == after


@pytest.mark.parametrize(
    ("adjust", "key", "before", "after"),
    [
        ({"ac": 2}, "ac", "12 (15 with mage armor)", "14 (17 with mage armor)"),
        ({"ac": 2}, "ac", "17 (+1 leather, shield within 30 ft.)", "19 (+1 leather, shield within 30 ft.)"),
        ({"ac": -1}, "ac", "15, touch 9, flat-footed 15 (−1 size)", "14, touch 8, flat-footed 14 (−1 size)"),
        ({"hp": "50%"}, "hp", "42 (5d10+15)", "21 (5d10-6)"),
        ({"hp": "+50%"}, "hp", "11 (2d8 + 2)", "16 (2d8 + 7)"),
        ({"hp": 5}, "hp", "4d8", "4d8+5"),
        ({"hp": 3}, "hp", "1 (1d4-3)", "4 (1d4+2)"),
        ({"hp": -50}, "hp", "9 (2d8)", "1 (2d8-8)"),
    ],
)
def test_ac_and_hit_points(adjust, key, before, after):
    assert getattr(adjusted(adjust, **{key: before}), key) == after


def test_all_six_saves_change_or_are_named():
    newt = adjusted({"saves": 2}, abilities="Str 8, Dex 14, Con 10, Int 3, Wis 12", saves={"dex": 5})
    assert list(newt.saves.model_dump(exclude_none=True).values()) == ["+1", "+7", "+2", "-2", "+3"]
    assert newt.variation.unchanged == ("Cha save",)


@pytest.mark.parametrize(("system", "least"), [("5e", "0"), ("pathfinder", "1")])
def test_tables_change_once_and_damage_stops_at_the_least(checker, system, least):
    attacks = [
        {"name": "jab", "bonus": [6, 1], "damage": "2"},
        {"name": "axe", "bonus": 6, "damage": "1d8/x3"},
    ]
    routine = {"name": "Wild", "attacks": {"jab": 1}, "to_hit": -2}
    newt = adjusted({"hit": 1, "damage": -5}, system, attack=attacks, routine=[routine])
    assert [table.damage for table in newt.attack] == [least, "1d8-5/x3"]
    wild = next(each for each in checker.read(newt, PATHFINDER).routines if each.name == "Wild")
    assert wild.attacks[0].bonuses == (5, 0)


@pytest.mark.parametrize(
    "numbers", ["spell save DC 13, +5 to hit with spell attacks", "spell save DC 13", ""]
)
def test_spells_change_whether_their_numbers_are_printed_or_not(checker, numbers):
    text = f"Spellcasting ability is Wisdom{numbers and f' ({numbers})'}.\n\nAt will: fire bolt, sacred flame"
    keys = {"cr": 1, "abilities": {"wis": 16}, "trait": action(text, "Innate Spellcasting")}
    monster = checker.read(adjusted({"hit": 1, "dc": 4, "damage": 2}, **keys), FIFTH)
    bolt, flame = monster.castings
    assert (bolt.attack_bonus, flame.dc) == (6, 17)
    assert monster.variation.unchanged == ("spell damage",)


def test_what_cannot_be_read_is_named():
    newt = adjusted(
        {"damage": 1, "ac": 1, "saves": 1},
        ac="special",
        stats={"Saving Throws": "Dex +4"},
        action=action("Melee Weapon Attack: +3 to hit. Hit: five fire damage."),
        attack=[{"name": "axe", "damage": "3+1d6", "bonus": 1}],
    )
    assert {"AC", "saves", "Bite damage", "the Saving Throws line"} <= set(newt.variation.unchanged)
    assert newt.attack[0].damage == "3+1d6+1"


def test_the_card_and_the_panel_say_what_was_done():
    fling = action("The target takes 3 (1d6) bludgeoning damage for every 10 feet it was thrown.", "Fling")
    resolved = ResolvedEntry(adjusted({"damage": 2, "hp": "50%"}, hp=20, action=fling))
    views = SYSTEMS["5e"].load_views()
    card = views.creature.card(views.creature.analyse(resolved))
    panel = views.fight.parts(views.fight.analyse([Foe(resolved, 1)], [])).foes[0].panel
    for blocks in (card.blocks, panel):
        assert {"damage\u00a0+2, hp\u00a050%", "Fling damage"} <= set(texts_in(blocks))


def test_a_child_gets_its_parents_changes_once_and_keeps_what_it_types(tables):
    found, _ = tables(
        BRUTE,
        {"name": "Tough", "extends": "Brute", "adjust": {"ac": 2, "hp": 10}},
        {"name": "Same", "extends": "Tough"},
        {"name": "Typed", "extends": "Same", "hp": 30, "cr": 3},
        {"name": "Tougher", "extends": "Tough", "hp": 30, "adjust": {"ac": 1, "hp": "200%"}},
        {"name": "Both", "extends": "Tough", "adjust": {"hp": "50%"}, "template": ["advanced", "giant"]},
    )
    assert "variant" not in found.pop("Brute")
    keys = ("ac", "hp", "cr", "cr_is_old")
    assert {name: [each["variant"][key] for key in keys] for name, each in found.items()} == {
        "Tough": [19, 52, "4", True],
        "Same": [19, 52, "4", True],
        "Typed": [19, 30, "3", False],
        "Tougher": [20, 60, "4", True],
        "Both": [23, 36, "6", True],
    }


def test_filters_see_a_templates_cr_and_a_typed_one_stands(tables):
    old = {"name": "Old", "extends": "Brute", "template": "advanced"}
    found, _ = tables(
        {**old, "name": "Rated", "cr": 7},
        old,
        BRUTE,
        {**BRUTE, "name": "Alone", "template": "advanced"},
        options=("--cr", "5-7", "--sort", "cr"),
    )
    assert list(found) == ["Alone", "Old", "Rated"]


@pytest.mark.parametrize(
    ("system", "keys", "words"),
    [
        ("pathfinder", {"template": "advansed"}, 'Did you mean "advanced"'),
        ("5e", {"template": "advanced"}, "it is Pathfinder's"),
        ("hero", {"template": "advanced"}, "this game does not have it"),
        ("hero", {"adjust": 2}, "this game does not have it"),
    ],
)
def test_a_change_that_the_game_lacks_is_a_warning_on_its_line(tables, system, keys, words):
    found, output = tables({"name": "Newt", **keys, "notes": "Wet. " * 30}, system=system)
    assert list(found) == ["Newt"]
    assert f'game.toml:5: warning: creature "Newt": "{next(iter(keys))}"' in output
    assert words in output


@pytest.mark.parametrize("typed", ["{ hp = 'half' }", "{ hp = '0%' }", "{ hit = 99 }", "{ speed = 1 }", "2"])
def test_a_wrong_adjust_is_an_error_on_its_line(run, write, typed):
    write(f'system = "5e"\n[[creature]]\nname = "Newt"\nadjust = {typed}')
    result = run("check")
    assert result.exit_code == 1
    assert "game.toml:4: error:" in result.output


def test_a_line_of_variants_has_a_limit(run, write):
    line = [{"name": f"N{n + 1}", "extends": f"N{n}", "adjust": {"hp": 1}} for n in range(11)]
    write(tomli_w.dumps({"system": "5e", "creature": [{"name": "N0", "hp": 1}, *line]}))
    assert run("check").output.count("more than the limit of 10 times") == 1


def test_the_checker_finds_a_number_that_did_not_change(checker):
    monster = checker.read(D20Creature.model_validate(BRUTE), PATHFINDER)
    assert "bite: hit went from 8 to 8" in checker.faults(monster, monster, checker.ADJUSTS[0])


@st.composite
def dice(draw, gap):
    count, sides, modifier = draw(
        st.tuples(st.integers(1, 9), st.sampled_from([4, 6, 8]), st.integers(-2, 9))
    )
    text = f"{count}d{sides}"
    if modifier:
        text += f"{gap}{'+' if modifier > 0 else draw(st.sampled_from('-−–'))}{gap}{abs(modifier)}"
    return max(1, count * (sides + 1) // 2 + modifier), text


@st.composite
def creatures(draw):
    bonus, dc = draw(st.integers(-2, 15)), draw(st.integers(8, 25))
    gap = draw(st.sampled_from(["", " "]))
    hp, first, second = (draw(dice(gap)) for _ in range(3))
    keys = {"name": "Newt", "cr": 3, "ac": dc, "hp": "{} ({})".format(*hp), "abilities": {"dex": dc}}
    if draw(st.booleans()):
        keys["melee"] = f"sword {bonus:+}/{bonus - 5:+} ({first[1]}/19-20 plus 1d6 fire)"
        keys["special_attacks"] = f"breath weapon (30-ft. cone, {second[1]} fire, Reflex DC {dc} half)"
        return D20Creature.model_validate({**keys, "saves": {"ref": bonus}}), PATHFINDER
    head = draw(
        st.sampled_from(["*Melee Weapon Attack:* {:+} to hit.", "Melee Attack Roll: {:+}, reach 5 ft."])
    )
    hit, other = ("{} ({})".format(*each) for each in (first, second))
    keys["action"] = [
        *action(f"{head.format(bonus)} Hit: {hit} slashing damage plus {other} cold damage."),
        *action(
            f"Dexterity Saving Throw: DC {dc}. Failure: {other} fire damage. Success: Half damage.", "Spit"
        ),
    ]
    return D20Creature.model_validate(keys), FIFTH


AMOUNTS = st.fixed_dictionaries(
    dict.fromkeys(("hit", "damage", "ac", "dc", "saves", "hp"), st.integers(-9, 9))
)


@settings(max_examples=25)
@given(creatures(), AMOUNTS, st.integers(0, 2))
def test_any_variant_reads_back_as_the_sum(checker, creature, amounts, template):
    before = checker.read(*creature)
    trial = checker.adjust_trial("any", **amounts)
    after = checker.variant_of(before, trial)
    assert list(checker.faults(before, after, trial)) == []
    assert all("save" in name for name in after.variation.unchanged)
    if before.ruleset is PATHFINDER:
        trial = checker.TEMPLATES[template]
        assert list(checker.faults(before, checker.variant_of(before, trial), trial)) == []
