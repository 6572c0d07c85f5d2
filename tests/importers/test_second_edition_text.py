"""Pathfinder 2e blocks from pastes and notes. The creatures are our own."""

import re
import textwrap
import tomllib

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sheetgen.importers.conversion import import_text

BOOK = """\
PEAT DRAKE CREATURE 5
UNCOMMON NE LARGE DRAGON EARTH
Perception +12; darkvision, fog sight
Languages Draconic
Skills Athletics +14, Bog Lore +9, Stealth +11 (+13 in bogs)
Str +5, Dex +2, Con +4, Int –1, Wis +2, Cha +0
Fog Sight Fog doesn't hide anything from the drake.
Items tin shield (Hardness 3, HP 12, BT 6), bell
AC 22 (20 when dry); Fort +14 (+16 vs. poison), Ref +11, Will +9; +1 status to all saves vs. magic
HP 80, fast healing 2; Hardness 3; Immunities acid, sleep; Weaknesses cold 5; Resistances physical 5 (except \
silver, wood), fire 5
Reek of the Mire (aura, olfactory) 10 feet, DC 19
Tail Flick [reaction] Trigger A foe steps behind the drake. Effect The drake makes a tail Strike.
Speed 25 feet, swim 30 feet
Melee [one-action] jaws +15 (deadly d8, reach 10 feet), Damage 2d8+6 piercing plus Improved Grab
Ranged [one-action] clod +12 (range increment 30 feet), Damage 2d6–1 bludgeoning
Primal Innate Spells DC 19, attack +11; 2nd mist (at will); Cantrips (3rd) tangle vine
Bog Breath [two-actions] (acid, primal) A 30-foot cone deals 6d6 acid damage (DC 22 basic Reflex save). \
Bog Breath recharges in 1d4 rounds. Hit Points lost to it return slowly.
Drake Spittle (poison) Saving Throw Fortitude DC 22; Stage 1 1d6 poison damage (1 round)
Gurgle [one-action] to [three-actions] The drake gains a fly Speed 10 feet, and each foe attempts a DC 19 \
Will save.
Success The foe is unmoved.
Critical Failure The foe is frightened 2.
Slow to Wake When the drake rolls initiative, it is slowed 1.
"""
WEB = (
    BOOK.replace("PEAT DRAKE CREATURE", "Peat Drake\nCreature")
    .replace("UNCOMMON NE LARGE DRAGON EARTH", "UncommonNELargeDragonEarth")
    .replace("[one-action]", "Single Action")
    .replace("[two-actions]", "Two Actions")
    .replace("[three-actions]", "Three Actions")
    .replace("[reaction] ", "Reaction")
)
GLYPHS = (
    BOOK.replace("[one-action]", "◆")
    .replace("[two-actions]", "◆◆")
    .replace("[three-actions]", "◆◆◆")
    .replace("[reaction]", "⬲")
)
MARKDOWN = "## " + re.sub(
    r"(?m)^(Perception|Skills|Str|AC|HP|Speed|Melee|Ranged|Fog Sight|Bog Breath|Success)\b",
    r"**\1**",
    BOOK.replace("\n", "\n\n"),
)
APART = re.sub(r"[;,] (?=Dex|Fort \+|Ref \+|Will \+|Immunities|Weaknesses|Damage|2nd|Cantrips)", "\n", BOOK)
FIFTH = "Newt\nTiny beast, unaligned\nArmor Class 11\nHit Points 2 (1d4)\nSpeed 10 ft.\nChallenge 0 (10 XP)\n"
FIRST = (
    "Toad CR 1\nXP 400\nN Tiny animal\nInit +1; Senses scent;\nPerception +5\nDEFENSE\n"
    "AC 15, touch 15, flat-footed 14\nhp 2 (1d8-2)\nFort +0, Ref +3, Will +2\nOFFENSE\nSpeed 5 ft.\n"
)


def read(text):
    result = import_text(text)
    files = [tomllib.loads(creature.toml) for creature in result.creatures]
    return [file["creature"] | {"system": file["system"]} for file in files], [
        problem.message for problem in result.problems
    ]


def only(text):
    (creature,), problems = read(text)
    assert problems == []
    return creature


def names(creature):
    return {
        key: [one.get("name") for one in creature.get(key, [])] for key in ("trait", "reaction", "action")
    }


def letters(value):
    """Without what a wrap leaves in doubt: spaces, the ends of paragraphs, and hyphens."""
    return re.sub(r"\\n|[\s-]", "", repr(value))


def test_a_block_from_a_book():
    drake = only(BOOK)
    assert {key: value for key, value in drake.items() if key not in ("trait", "reaction", "action")} == {
        "system": "pathfinder-2e",
        "name": "Peat Drake",
        "kind": "Large dragon, earth; uncommon; NE",
        "level": 5,
        "perception": "+12; darkvision, fog sight",
        "abilities": {"str": 5, "dex": 2, "con": 4, "int": -1, "wis": 2, "cha": 0},
        "ac": "22 (20 when dry)",
        "saves": {
            "fort": "+14 (+16 vs. poison)",
            "ref": 11,
            "will": 9,
            "note": "+1 status to all saves vs. magic",
        },
        "hp": "80, fast healing 2",
        "hardness": 3,
        "immunities": ["acid", "sleep"],
        "weaknesses": ["cold 5"],
        "resistances": ["physical 5 (except silver, wood)", "fire 5"],
        "melee": ["jaws +15 (deadly d8, reach 10 feet), Damage 2d8+6 piercing plus Improved Grab"],
        "ranged": ["clod +12 (range increment 30 feet), Damage 2d6-1 bludgeoning"],
        "stats": {
            "Speed": "25 feet, swim 30 feet",
            "Items": "tin shield (Hardness 3, HP 12, BT 6), bell",
            "Skills": "Athletics +14, Bog Lore +9, Stealth +11 (+13 in bogs)",
            "Languages": "Draconic",
        },
    }
    assert names(drake) == {
        "trait": ["Fog Sight", "Reek of the Mire", "Primal Innate Spells", "Drake Spittle", "Slow to Wake"],
        "reaction": ["Tail Flick [reaction]"],
        "action": ["Bog Breath [two-actions]", "Gurgle [one-action] to [three-actions]"],
    }
    assert drake["trait"][0]["text"] == "Fog doesn't hide anything from the drake."
    assert drake["action"][1]["text"].split("\n\n")[1:] == [
        "Success The foe is unmoved.",
        "Critical Failure The foe is frightened 2.",
    ]


@pytest.mark.parametrize("text", [WEB, GLYPHS, MARKDOWN, APART], ids=["web", "glyphs", "markdown", "apart"])
def test_other_layouts_give_the_same_creature(text):
    assert only(text) == only(BOOK)


@seed(17)
@settings(max_examples=15, deadline=None)
@given(st.sampled_from([BOOK, WEB]), st.integers(38, 110))
def test_wrapping_changes_nothing(text, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    assert letters(only(wrapped)) == letters(only(BOOK))


def test_a_web_page_of_the_remaster():
    top = (
        "Peat Drake Creature -1\nRecall Knowledge - Dragon (Arcana): DC 20\nUnspecific Lore: DC 18\n"
        "Elite | Normal | Weak\nLarge\nDragon\nSource Bog Book pg. 4\n"
    )
    drake = only(top + BOOK.split("\n", 2)[2])
    assert (drake["level"], drake["kind"], drake["source"]) == (-1, "Large dragon", "Bog Book pg. 4")
    assert drake["stats"]["Recall Knowledge"] == "Dragon (Arcana): DC 20 Unspecific Lore: DC 18"


@pytest.mark.parametrize(
    "paragraph", ["Hit Points return at dawn.", "Creatures nearby sneeze.", "The Peat Drake then sleeps."]
)
def test_a_sentence_is_given_no_name(paragraph):
    drake = only(BOOK + paragraph)
    assert names(drake) == names(only(BOOK))
    assert drake["trait"][-1]["text"].endswith(f"\n\n{paragraph}")


def test_the_defenses_of_a_part_are_not_the_creatures():
    drake = only(BOOK.replace("Reek of", "HP (tail) 9; Immunities cold\nReek of"))
    assert drake["immunities"] == ["acid", "sleep"]
    assert {"name": "HP", "text": "(tail) 9; Immunities cold"} in drake["trait"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (BOOK.replace(" CREATURE 5", ""), "no level was found"),
        (BOOK.replace("\n", " "), "line breaks were lost"),
        (re.sub(r"( to)? \[[a-z-]+\]", "", BOOK), "no action symbols"),
    ],
    ids=["no level", "one line", "no symbols"],
)
def test_what_a_paste_lacks_is_named(text, warning):
    (drake,), problems = read(text)
    assert warning in problems[0]
    for key in ("name", "kind", "ac", "hp", "saves", "melee", "ranged", "resistances"):
        assert drake[key] == only(BOOK)[key]


def test_each_block_keeps_its_own_game():
    parts = [FIFTH, BOOK, FIRST, WEB, FIFTH]
    creatures, _ = read("".join(parts))
    assert creatures == [read(part)[0][0] for part in parts]
    assert [creature["system"] for creature in creatures[:3]] == ["5e", "pathfinder-2e", "pathfinder"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Imp Creature 1\nPerception +7\nHP 9\n", "no AC and saves"),
        ("Imp Hazard 1\nStealth DC 18\nAC 15; Fort +4, Ref +2\nHP 9\n", "a hazard"),
        ("Imp Creature 1\nAC 15; Fort +4, Ref +2, Will +1\nHP 9\n" + "mud\n" * 5001, "5,000 lines"),
    ],
    ids=["no AC", "hazard", "too long"],
)
def test_a_bad_block_stops_no_other(bad, cause):
    creatures, (problem,) = read(BOOK + bad + BOOK)
    assert creatures == [only(BOOK)] * 2
    assert problem.startswith('skipped creature "Imp"')
    assert cause in problem


BASIC_NOTE = """\
layout: Basic Pathfinder 2e Layout
trait_03: Fey
perception: [{name: Perception, desc: "Perception +7; __darkvision__;"}]
skills: [{name: Skills, desc: "__Stealth__: +7 (1d20+7); __Nature__: +4 (1d20+4); "}]
abilityMods: [-1, 4]
armorclass: [{name: AC, desc: "17; __Fort__: +5 (1d20+5); __Ref__: +9 (1d20+9); __Will__: +7 (1d20+7);"}]
health: [{name: HP, desc: "15;  __Immunities__ fire;"}]
attacks: [{name: Melee, desc: "⬻ claw +9 ([[agile]]); __Damage__ 1d4+1 (1d4+1) slashing"}]
spellcasting: [{name: Primal Innate Spells, desc: "DC 17, attack +9; __1st__ [[mud-pit|mud pit]];"}]
"""
CREATURE_NOTE = """\
layout: Pathfinder 2e Creature Layout
traits: ["[[fey]]"]
modifier: 7
senses: darkvision
skills: [{Stealth: 7}, {Nature: 4}]
attributes: [{str: -1}, {dex: 4}]
saves: [{fort: 5}, {ref: 9}, {will: 7}]
immunities: fire
attacks: [{name: __Melee__ ⬻ claw, bonus: 9, desc: (agile), damage: 1d4+1 slashing}]
spellcasting: [{name: Primal Innate Spells, dc: 17, bonus: 9, desc: "**1st** mud pit"}]
"""


@pytest.mark.parametrize("fields", [BASIC_NOTE, CREATURE_NOTE], ids=["basic", "creature"])
def test_a_note_gives_what_its_text_would(fields):
    note = (
        f"```statblock\nname: Mud Imp\nlevel: Creature 1\nsize: Tiny\nac: 17\nhp: 15\nmood: sly\n{fields}"
        'abilities_bot: [{name: Sulk, desc: "⬺ ([[mental]]);  It hides for 1d4 (1d4) rounds."}]\n```'
    )
    assert import_text(note).creatures[0].dropped == {"mood"}
    assert only(note) == only(
        "Mud Imp Creature 1\nTiny Fey\nPerception +7; darkvision\nSkills Stealth +7, Nature +4\n"
        "Str -1, Dex +4\nAC 17; Fort +5, Ref +9, Will +7\nHP 15; Immunities fire\n"
        "Melee [one-action] claw +9 (agile), Damage 1d4+1 slashing\n"
        "Primal Innate Spells DC 17, attack +9; 1st mud pit\n"
        "Sulk [two-actions] (mental) It hides for 1d4 rounds."
    )
