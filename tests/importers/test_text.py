import pytest

from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions import fifth

TOP = "Eel\nTiny beast, unaligned\nArmor Class 12\nHit Points 2 (1d4)\nSpeed 5 ft.\n"
SCORES = "STR 2 DEX 14 CON 10 INT 1 WIS 9 CHA 3\nChallenge 0 (10 XP)\n"


def names(creature, section):
    return [feature.get("name") for feature in creature.get(section, [])]


@pytest.mark.parametrize(
    "table",
    [
        "STR\n2 (-4)\nDEX\n14 (+2)\nCON\n10 (+0)\nINT\n1 (-5)\nWIS\n9 (-1)\nCHA\n3 (-4)",
        "STR\tDEX\tCON\tINT\tWIS\tCHA\n2\t14\t10\t1\t9\t3",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n2\n(-4)\n14\n(+2)\n10\n(0)\n1\n(-5)\n9\n(-1)\n3\n(-4)",
        "Str 2, Dex 14, Con 10, Int 1, Wis 9, Cha 3",
        "STR DEX CON\n2 -4 14 +2 10 +0\nINT WIS CHA\n1 -5 9 -1 3 -4",
        "||Str|Dex|Con|Int|Wis|Cha|\n|-|-|\n|Score|2|14|10|1|9|3|\n|Mod|-4|+2|+0|-5|-1|-4|\n|Save|-4|+2|+0|-5|-1|-4|",
    ],
)
def test_ability_tables(imported, table):
    creature = imported(f"{TOP}{table}\nChallenge 0")
    assert creature["abilities"] == {"str": 2, "dex": 14, "con": 10, "int": 1, "wis": 9, "cha": 3}
    assert "saves" not in creature


def test_an_incomplete_ability_table_is_not_guessed_at(attempt):
    result, creatures = attempt(f"{TOP}STR DEX CON INT WIS CHA\n2 14 10 9 3\nChallenge 0")
    assert "abilities" not in creatures["eel"]
    assert creatures["eel"]["stats"]["Abilities"] == "STR DEX CON INT WIS CHA 2 14 10 9 3"
    assert "incomplete" in result.stderr


def test_labels_on_lines_of_their_own(imported):
    creature = imported(
        "Eel\nTiny beast\nArmor Class\n12\nHit Points\n2\n(1d4)\n"
        "Challenge\n1/8\n(25 XP)\nProficiency Bonus +2"
    )
    assert (creature["kind"], creature["ac"], creature["hp"], creature["cr"]) == (
        "Tiny beast",
        12,
        "2 (1d4)",
        "1/8",
    )
    assert creature["stats"] == {"PB": "+2", "XP": "25"}


def test_traits_that_start_like_labels(imported):
    creature = imported(
        f"{TOP}{SCORES}Treasure Sense. It smells gold.\nSpeed Burst. It darts.\nKeen smell. It sniffs."
    )
    assert names(creature, "trait") == ["Treasure Sense", "Speed Burst", "Keen smell"]


def test_spell_lists_preambles_and_options(imported):
    creature = imported(
        f"{TOP}{SCORES}Innate Spellcasting. It casts:\nAt will: fog\n1/day each: mire, rain\n"
        "Slick. It slips.\n"
        "Actions\nBreath Weapons (Recharge 6). It uses one of the following.\n"
        "Mud Breath. Muddy.\nRain Breath. Wet.\n"
        "Legendary Actions\nThe eel can take 2 legendary actions.\n"
        "Cantrip. It casts one.\nDive (Costs 2 Actions). It dives."
    )
    assert creature["trait"][0]["text"] == "It casts:\n\n- At will: fog\n- 1/day each: mire, rain"
    assert names(creature, "trait") == ["Innate Spellcasting", "Slick"]
    assert creature["action"][0]["text"].endswith("**Mud Breath.** Muddy.\n\n**Rain Breath.** Wet.")
    assert names(creature, "legendary_action") == [None, "Cantrip", "Dive (Costs 2 Actions)"]


def test_rules_text_with_an_ac_is_no_new_creature(imported):
    creature = imported(
        f"{TOP}{SCORES}Slime. The slime can be cut, and has\nAC 10; hp 5; it regains no Hit Points."
    )
    assert (
        creature["trait"][0]["text"] == "The slime can be cut, and has AC 10; hp 5; it regains no Hit Points."
    )


def test_many_blocks_of_both_games(attempt, sample, imported):
    parts = [
        sample(name) for name in ("homebrewery-v3.md", "homebrewery-legacy.md", "pathfinder.txt", "fifth.txt")
    ]
    expected = [imported(part) for part in parts]
    result, creatures = attempt(
        f"# Fens\n\nRead on.\n\n{parts[0]}\nA tale between.\n\n{parts[1]}\n{parts[2]}{parts[3]}"
    )
    assert [
        creatures[stem] for stem in ("fen-warden", "fen-warden-2", "peat-hulk", "fen-warden-3")
    ] == expected
    assert "text outside the stat blocks" in result.stdout


def test_text_around_one_block_is_its_description(imported, sample):
    creature = imported(
        f"<style>\np {{ color: red }}\n</style>\nIt is <i>old</i>.\n\n{sample('homebrewery-v3.md')}"
    )
    assert creature["description"] == "It is *old*."


def test_a_block_that_lacks_its_numbers_is_reported(attempt):
    result, _ = attempt(f"{TOP}{SCORES}Newt\nTiny beast, unaligned\nSpeed 10 ft.\n")
    assert 'book:8: error: skipped creature "Newt"' in result.stderr
    result, _ = attempt(f"{TOP}{SCORES}It has a cousin.\nSpeed 10 ft.\n")
    assert "near line 9 was not recognized" in result.stderr


def test_an_index_table_is_not_a_spreadsheet(imported):
    assert imported(f"| Name | CR |\n|---|---|\n| Newt | 1 |\n\n## {TOP}{SCORES}")["name"] == "Eel"


def test_a_block_with_no_name(refused):
    assert "no name was found" in refused(TOP.removeprefix("Eel\n"))


def test_base_statistics_do_not_replace_the_real_ones(imported, sample):
    calm = "When calm, its statistics are\nAC 19, touch 12; hp 45; Melee club +7 (1d8+4); Str 14."
    text = sample("pathfinder.txt").replace("STATISTICS", f"TACTICS\nBase Statistics {calm}\nSTATISTICS")
    creature = imported(text.replace("NE Large", "Male hulk barbarian 2\nNE Large"))
    plain = imported(sample("pathfinder.txt"))
    for key in ("ac", "hp", "melee", "abilities"):
        assert creature[key] == plain[key]
    assert creature["kind"] == "NE Large monstrous humanoid (aquatic), Male hulk barbarian 2"
    assert {"name": "Base Statistics", "text": calm.replace("\n", " ")} in creature["trait"]


def test_pathfinder_as_markdown_or_without_headings(imported, sample):
    text = sample("pathfinder.txt")
    markdown = (
        f"## {text}".replace(" CR 5", "\n**CR** 5")
        .replace("DEFENSE", "### Defense")
        .replace("AC 17", "**AC** 17")
        .replace("Peat Skin (Su)", "**Peat Skin (Su):**")
    )
    assert imported(markdown) == imported(text)
    for heading in ("DEFENSE", "OFFENSE", "STATISTICS", "ECOLOGY", "SPECIAL ABILITIES"):
        text = text.replace(f"{heading}\n", "")
    assert imported(text) == imported(sample("pathfinder.txt"))


@pytest.mark.parametrize(
    ("printed", "items"),
    [
        ("Cold, Fire, and Acid", ["cold", "fire", "acid"]),
        (
            "fire, piercing and slashing from nonmagical attacks, cold",
            ["fire", "piercing and slashing from nonmagical attacks", "cold"],
        ),
        ("acid, fire (only in fog); cold", ["acid, fire (only in fog)", "cold"]),
        ("fire, damage from spells", ["fire", "damage from spells"]),
    ],
)
def test_a_qualifier_stays_with_its_damage_types(printed, items):
    creature = ImportedCreature("5e", "Eel")
    fifth.put_damage_types(creature, "resistances", printed)
    assert creature.lists["resistances"] == items


def test_an_opening_description_goes_with_the_creature_below_it(attempt, sample):
    second = sample("pathfinder.txt").replace(
        "Peat Hulk CR 5", "Elder Hulk\nIt is huge.\nElder Hulk CR 9/MR 3"
    )
    _, creatures = attempt(sample("pathfinder.txt") + second)
    assert creatures["peat-hulk"]["description"] == "It sleeps through dry summers."
    assert creatures["elder-hulk"]["description"].endswith("It is huge.")
    assert creatures["elder-hulk"]["cr"] == "9 (MR 3)"
