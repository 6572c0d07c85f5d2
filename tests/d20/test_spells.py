import json
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.systems.built_in import built_in_entries
from sheetgen.systems.context import HouseRules
from sheetgen.systems.d20.model import FifthRules
from sheetgen.systems.d20.spells.amounts import read_amount
from sheetgen.systems.d20.spells.model import Spell
from sheetgen.systems.d20.spells.per_level import range_at, worked_out
from sheetgen.systems.registry import SYSTEMS
from sheetgen.systems.spell_book import SpellBook
from sheetgen.systems.spell_names import name_key
from tests.cards import text_of

FIFTH_PARTY = [{"name": "Ayla", "ac": 16, "hp": 40, "saves": {"dex": 3, "wis": -1, "con": 2}}]
PATHFINDER_PARTY = [
    {"name": "Ayla", "ac": "20, touch 13", "hp": 40, "dr": "5/-", "saves": {"fort": 2, "ref": 6, "will": 30}}
]


def digest(system, edition=2014):
    return built_in_entries(
        SYSTEMS[system].built_in, "spell", Spell, HouseRules((FifthRules(edition=edition),))
    )


def mage(lines, level="9th"):
    opening = f"The mage is a {level}-level spellcaster (spell save DC 14, +6 to hit with spell attacks)."
    return {"cr": 6, "trait": [{"name": "Spellcasting", "text": f"{opening}\n\n{lines}"}]}


def priest(lines, level="7th", **keys):
    return {"trait": [{"name": f"Spells Prepared (CL {level})", "text": lines}], **keys}


def by_name(items):
    return {item["name"]: item for item in items}


def dice_of(result, name):
    spell = by_name(result.tables["spells"])[name]
    return spell["missiles"], [(part["dice"], part["type"]) for part in spell["dice"]]


@pytest.mark.parametrize(
    ("typed", "level", "parts"),
    [
        ("8d6 fire", 1, [("8d6", "fire")]),
        ("2d8 bludgeoning plus 4d6 cold", 1, [("2d8", "bludgeoning"), ("4d6", "cold")]),
        ("1d8 + mod force", 1, [("1d8+3", "force")]),
        ("1d6/level (max 10d6) fire", 7, [("7d6", "fire")]),
        ("1d6 points of fire damage per caster level (maximum 10d6)", 15, [("10d6", "fire")]),
        ("1d8/2 levels (max 5d8)", 1, [("1d8", "")]),
        ("1d8/2 levels (max 5d8)", 7, [("3d8", "")]),
        ("2d8 + 1/level (max 10)", 12, [("2d8+10", "")]),
    ],
)
def test_amounts(typed, level, parts):
    assert [(str(part.dice(level, 3)), part.type) for part in read_amount(typed).parts] == parts


@given(
    st.lists(
        st.sampled_from(
            [
                "1d6",
                "2",
                "+",
                "-",
                "plus",
                "mod",
                "/level",
                "fire",
                "(max",
                "5)",
                "10d6",
                "per",
                "levels",
                "0d0",
            ]
        ),
        max_size=8,
    )
)
def test_an_amount_is_read_or_refused_in_words(words):
    try:
        assert read_amount(" ".join(words)).parts
    except ValueError as error:
        assert str(error)


def test_ranges_and_durations_go_by_caster_level():
    assert [range_at(word, 7) for word in ("close", "medium", "long")] == ["40 ft.", "170 ft.", "680 ft."]
    assert worked_out("1 round/level (D)", 7) == "7 rounds (D)"
    assert worked_out("one creature/level (max 5)", 7) == "one creature/level (max 5)"


@pytest.mark.parametrize(("system", "edition", "count"), [("5e", 2014, 319), ("pathfinder", 2014, 623)])
def test_the_digest_has_every_spell_once(system, edition, count):
    assert len({name_key(name) for name in digest(system, edition)}) == count


@pytest.mark.parametrize(("system", "edition"), [("5e", 2014), ("5e", 2024), ("pathfinder", 2014)])
def test_each_spell_of_the_digest_is_valid_and_says_what_it_does(system, edition):
    for spell in digest(system, edition).values():
        assert spell.level is not None, spell.name
        assert spell.school and spell.casting_time and spell.range and spell.duration, spell.name
        assert spell.summary or spell.damage or spell.healing or spell.condition, spell.name


def test_the_editions_differ():
    assert digest("5e", 2014)["Cure Wounds"].healing.startswith("1d8")
    assert digest("5e", 2024)["Cure Wounds"].healing.startswith("2d8")


@pytest.mark.parametrize(
    ("system", "listed", "name"),
    [
        ("5e", "Tasha\u2019s hideous laughter", "Hideous Laughter"),
        ("5e", "Bigby's hand", "Arcane Hand"),
        ("5e", "blindness", "Blindness/Deafness"),
        ("pathfinder", "greater dispel magic", "Dispel Magic, Greater"),
        ("pathfinder", "clairvoyance/clairaudience", "Clairaudience/Clairvoyance"),
        ("pathfinder", "summon monster 3", "Summon Monster III"),
    ],
)
def test_a_spell_is_found_in_its_other_spellings(system, listed, name):
    assert SpellBook([], lambda: digest(system)).find(listed).name == name


@pytest.mark.parametrize(("level", "count"), [("4th", 1), ("5th", 2), ("11th", 3), ("17th", 4)])
def test_a_cantrip_grows_with_its_caster(card, level, count):
    result = card("5e", **mage("Cantrips (at will): fire bolt, eldritch blast", level))
    assert dice_of(result, "Fire Bolt") == (1, [(f"{count}d10", "fire")])
    assert dice_of(result, "Eldritch Blast") == (count, [("1d10", "force")])


def test_a_spell_listed_at_a_higher_level_is_cast_at_it(card):
    result = card("5e", **mage("5th level (1 slot): fireball, magic missile"))
    assert dice_of(result, "Fireball") == (1, [("10d6", "fire")])
    assert dice_of(result, "Magic Missile") == (7, [("1d4+1", "force")])


@pytest.mark.parametrize(
    ("level", "dice", "missiles", "rays"), [("5th", 5, 3, 1), ("7th", 7, 4, 2), ("20th", 10, 5, 3)]
)
def test_pathfinder_dice_go_by_caster_level_up_to_the_cap(card, level, dice, missiles, rays):
    result = card(
        "pathfinder", **priest("3rd—fireball (DC 16)\n\n2nd—scorching ray\n\n1st—magic missile", level)
    )
    assert dice_of(result, "Fireball") == (1, [(f"{dice}d6", "fire")])
    assert dice_of(result, "Magic Missile")[0] == missiles
    assert dice_of(result, "Scorching Ray") == (rays, [("4d6", "fire")])


def test_dice_that_the_list_prints_win(card):
    result = card("5e", **mage("At will: inflict wounds (4d10), scorching ray (5 rays), fireball (20 ft.)"))
    assert dice_of(result, "Inflict Wounds") == (1, [("4d10", "necrotic")])
    assert dice_of(result, "Scorching Ray") == (5, [("2d6", "fire")])
    assert dice_of(result, "Fireball") == (1, [("8d6", "fire")])


def test_metamagic_is_applied(fought):
    lines = "6th—maximized fireball (DC 16)\n\n5th—empowered fireball (DC 16)"
    saves = by_name(fought("pathfinder", priest(lines, "10th"), PATHFINDER_PARTY).tables["foes"][0]["saves"])
    assert saves["Maximized Fireball"]["damage"] == 60
    # Half of all totals of 10d6 are odd, and lose half a point.
    assert saves["Empowered Fireball"]["damage"] == Fraction(105, 2) - Fraction(1, 4)


def test_each_spell_with_a_roll_is_a_row_with_the_d20_for_each_character(fought):
    lines = "Cantrips (at will): fire bolt, light\n\n2nd level (3 slots): hold person\n\n"
    lines += "3rd level (2 slots): fireball"
    result = fought("5e", mage(lines), FIFTH_PARTY)
    foe = result.tables["foes"][0]
    bolt = by_name(foe["attacks"])["Fire Bolt"]
    assert (bolt["needs"], bolt["spell"], bolt["damage"]) == ({"Ayla": (10,)}, True, 11)
    saves = by_name(foe["saves"])
    assert (saves["Fireball"]["needs"], saves["Fireball"]["damage"]) == ({"Ayla": 11}, 28)
    assert (saves["Hold Person"]["needs"], saves["Hold Person"]["damage"]) == ({"Ayla": 15}, None)
    assert digest("5e")["Hold Person"].summary in text_of(result.parts)


def test_a_touch_spell_rolls_base_attack_dexterity_and_size_against_touch_ac(fought):
    keys = {"kind": "Small fey", "abilities": {"str": 8, "dex": 16}, "stats": {"Base Atk": "+3"}}
    result = fought("pathfinder", priest("2nd—scorching ray\n\n1st—shocking grasp", **keys), PATHFINDER_PARTY)
    attacks = by_name(result.tables["foes"][0]["attacks"])
    assert attacks["Scorching Ray"]["needs"] == {"Ayla": (6,)}
    assert attacks["Shocking Grasp"]["needs"] == {"Ayla": (10,)}


def test_a_printed_dc_wins_and_a_missing_one_is_marked_as_an_estimate(fought):
    result = fought("pathfinder", priest("3rd—fireball (DC 17)\n\n2nd—hold person"), PATHFINDER_PARTY)
    spells = by_name(result.tables["foes"][0]["spells"])
    assert (spells["Fireball"]["dc"], spells["Fireball"]["dc_is_estimate"]) == (17, False)
    assert (spells["Hold Person"]["dc"], spells["Hold Person"]["dc_is_estimate"]) == (16, True)
    assert by_name(result.tables["foes"][0]["saves"])["Hold Person"]["needs"] == {"Ayla": 2}
    assert "about 16" in text_of(result.parts).replace("\u00a0", " ")


def test_an_unknown_spell_is_named_and_is_no_warning(card):
    result = card("5e", **mage("1st level (4 slots): mud lance, burning hands"))
    assert result.tables["not_charted"] == ["mud lance"]
    assert not result.findings
    assert "mud lance" in text_of(result.card)


def test_a_card_has_the_dice_and_dc_of_spells_that_deal_damage(card):
    text = text_of(card("5e", **mage("3rd level (3 slots): fireball, fly")).card).replace("\u00a0", " ")
    assert "8d6" in text
    assert "Dex 14" in text
    assert "**3rd** ○○○ fireball, fly" in text


CASTER = """system = "5e"
[[creature]]
name = "Hedge Mage"
trait = [{ name = "Innate Spellcasting", text = "(spell save DC 13) At will: fireball, fly, mud lance" }]
"""


def entries_of(run, tmp_path, *options):
    result = run("cards", "--format", "json", "-o", "cards.json", *options)
    assert result.exit_code == 0, result.output
    return json.loads((tmp_path / "cards.json").read_text(encoding="utf-8"))["entries"]


def test_a_users_spell_replaces_ours_and_an_edit_to_it_reaches_the_caster(run, write, tmp_path):
    write(CASTER)
    for dice in ("2d4", "3d4"):
        write(
            f'system = "5e"\n[[spell]]\nname = "Fireball"\nsave = "dex"\ndamage = "{dice} cold"',
            "input/spells.toml",
        )
        spells = by_name(by_name(entries_of(run, tmp_path))["Hedge Mage"]["spells"])
        assert spells["Fireball"]["dice"] == [{"dice": dice, "type": "cold"}]


def test_spells_adds_one_card_for_each_known_spell(run, write, tmp_path):
    write(CASTER + '[[spell]]\nname = "Fly"\nsummary = "Up it goes."')
    assert [entry["name"] for entry in entries_of(run, tmp_path)] == ["Hedge Mage", "Fly"]
    assert [entry["name"] for entry in entries_of(run, tmp_path, "--spells")] == [
        "Hedge Mage",
        "Fly",
        "Fireball",
    ]
    chosen = entries_of(run, tmp_path, "--spells", "--only", "Hedge Mage")
    assert [entry["name"] for entry in chosen] == ["Hedge Mage", "Fireball", "Fly"]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ('damage = "1d6"', 'on_save = "half"', 'no "save"'),
        ('save = "dex"', 'on_save = "half"', 'no "damage"'),
        ('attack = "ranged"', 'save = "dex"', "both given"),
        ("level = 1", 'save = "will"', "5e does not have"),
        ("level = 0", 'upcast = "1d6"', "cantrip"),
        ('duration = "instantaneous"', "concentration = true", "instantaneous"),
        ("level = 1", 'damage = "lots"', "must be like"),
    ],
)
def test_contradictory_keys_get_a_message_with_their_line(run, write, first, second, words):
    write(f'system = "5e"\n[[spell]]\nname = "Mud Lance"\n{first}\n{second}\n')
    result = run("check")
    assert result.exit_code == 1
    assert "game.toml:5" in result.output
    assert words in result.output


def test_a_build_with_no_spells_does_not_read_the_digest(write, tmp_path):
    write('system = "5e"\n[[creature]]\nname = "Newt"\nmelee = "bite +1 (1d4)"')
    script = (
        "import sys, sheetgen\n"
        "sys.addaudithook(lambda event, details: event == 'open' and print(details[0]))\n"
        "assert not sheetgen.load('input').problems\n"
        "sheetgen.build(['input'], output='out', format='json')"
    )
    opened = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "game.toml" in opened.stdout
    assert "a-d.toml" not in opened.stdout
