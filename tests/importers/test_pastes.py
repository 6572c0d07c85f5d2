"""Stat blocks as people paste them. Each paste is of one of two creatures, and must give its numbers."""

import re
import textwrap
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.importers.conversion import import_text

TOAD = """Cinder Toad
Small elemental, chaotic neutral
Armor Class 13 (natural armor)
Hit Points 22 (4d6 + 8)
Speed 20 ft., swim 20 ft.
STR DEX CON INT WIS CHA
12 (+1) 13 (+1) 15 (+2) 4 (-3) 10 (+0) 7 (-2)
Saving Throws Dex +3, Con +4
Damage Immunities fire
Senses darkvision 60 ft., passive Perception 10
Languages Ignan
Challenge 1 (200 XP)
Warm Hide. The toad sheds dim light.
Actions
Tongue. Melee Weapon Attack: +3 to hit, reach 10 ft., one target. Hit: 4 (1d6 + 1) fire damage.
Soot Cloud (Recharge 6). The toad coughs up smoke.
Reactions
Hop Away. The toad jumps 10 feet.
"""
TOAD_NUMBERS = {
    "name": "Cinder Toad",
    "cr": 1,
    "ac": "13 (natural armor)",
    "hp": "22 (4d6+8)",
    "abilities": {"str": 12, "dex": 13, "con": 15, "int": 4, "wis": 10, "cha": 7},
    "saves": {"dex": 3, "con": 4},
    "immunities": ["fire"],
}
TOAD_FEATURES = {
    "trait": ["Warm Hide"],
    "action": ["Tongue", "Soot Cloud (Recharge 6)"],
    "reaction": ["Hop Away"],
}
SCORES = "STR DEX CON INT WIS CHA\n12 (+1) 13 (+1) 15 (+2) 4 (-3) 10 (+0) 7 (-2)\n"
TONGUE = "Melee Weapon Attack: +3 to hit, reach 10 ft., one target. Hit: 4 (1d6 + 1) fire damage."

THIEF = """Gutter Thief CR 2
XP 600
Halfling rogue 3
CN Small humanoid (halfling)
Init +3; Senses Perception +8
DEFENSE
AC 16, touch 14, flat-footed 13 (+2 armor, +3 Dex, +1 size)
hp 20 (3d8+3)
Fort +3, Ref +7, Will +2
Resist cold 5
OFFENSE
Speed 20 ft.
Melee rapier +6 (1d4/18-20)
Ranged sling +6 (1d3)
Special Attacks sneak attack +2d6
Spell-Like Abilities (CL 3rd)
At will—light
1/day—sleep (DC 12)
STATISTICS
Str 10, Dex 17, Con 12, Int 11, Wis 10, Cha 13
Base Atk +2; CMB +1; CMD 14
Feats Dodge, Weapon Finesse
Languages Common, Halfling
SPECIAL ABILITIES
Roof Runner (Ex) The thief keeps her footing on tiles.
Slip Away (Su) She can vanish in smoke.
"""
THIEF_NUMBERS = {
    "name": "Gutter Thief",
    "cr": 2,
    "ac": "16, touch 14, flat-footed 13 (+2 armor, +3 Dex, +1 size)",
    "hp": "20 (3d8+3)",
    "initiative": 3,
    "abilities": {"str": 10, "dex": 17, "con": 12, "int": 11, "wis": 10, "cha": 13},
    "saves": {"fort": 3, "ref": 7, "will": 2},
    "resistances": ["cold 5"],
    "melee": "rapier +6 (1d4/18-20)",
    "ranged": "sling +6 (1d3)",
    "special_attacks": "sneak attack +2d6",
}
THIEF_FEATURES = {"trait": ["Spell-Like Abilities (CL 3rd)", "Roof Runner (Ex)", "Slip Away (Su)"]}


def read(text):
    result = import_text(text)
    creatures = [tomllib.loads(creature.toml)["creature"] for creature in result.creatures]
    return creatures, [problem.message for problem in result.problems]


def only(text):
    creatures, problems = read(text)
    assert problems == []
    (creature,) = creatures
    return creature


def picked(creature, keys):
    return {key: creature.get(key) for key in keys}


def feature_names(creature, sections):
    return {key: [feature.get("name") for feature in creature.get(key, [])] for key in sections}


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def marked(text, form):
    """The text with each label and each feature's name in the given form."""
    labels = (
        "Armor Class|Hit Points|Speed|Saving Throws|Damage Immunities|Senses|Languages|Challenge"
        "|XP|Init|AC|hp|Fort|Resist|Melee|Ranged|Special Attacks|Base Atk|Feats"
        r"|Warm Hide\.|Tongue\.|Soot Cloud \(Recharge 6\)\.|Hop Away\."
    )
    return re.sub(rf"^(?:{labels})", lambda found: form.format(found[0]), text, flags=re.M)


def relabeled(text, separator):
    labels = "Armor Class|Hit Points|Speed|Saving Throws|Senses|Languages|Challenge|AC|hp|Melee|Ranged"
    return re.sub(rf"^({labels}) ", rf"\1{separator}", text, flags=re.M)


def moved(text, line, before):
    return changed(text, (line, ""), (before, line + before))


TOAD_PASTES = {
    "one line": TOAD.replace("\n", " "),
    "glued": TOAD.replace("\n", ""),
    "glued, with titles in capitals": changed(
        TOAD, ("Actions", "ACTIONS"), ("Reactions", "REACTIONS")
    ).replace("\n", ""),
    "bold on one line": marked(TOAD, "**{}**").replace("\n", " "),
    "double spaced": TOAD.replace("\n", "\n\n"),
    "narrow column": "\n".join(textwrap.fill(line, 24) for line in TOAD.splitlines()),
    "scores first": moved(TOAD, SCORES, "Armor Class"),
    "scores between AC and hit points": changed(
        TOAD, (SCORES, ""), ("Hit Points", "STR\n12\nDEX\n13\nCON\n15\nINT\n4\nWIS\n10\nCHA\n7\nHit Points")
    ),
    "challenge first": moved(TOAD, "Challenge 1 (200 XP)\n", "Armor Class"),
    "challenge last": changed(TOAD, ("Challenge 1 (200 XP)\n", "")) + "Challenge 1 (200 XP)",
    "hit points last": moved(TOAD, "Hit Points 22 (4d6 + 8)\n", "Warm Hide"),
    "kind below the AC": moved(TOAD, "Small elemental, chaotic neutral\n", "Speed"),
    "title after the challenge": changed(TOAD, ("\nActions\n", " Actions "), ("XP)\n", "XP) ")),
    "equals signs": relabeled(TOAD, " = "),
    "dashes": relabeled(TOAD, " – "),
    "dotted": changed(TOAD, ("Armor Class", "A.C."), ("Hit Points", "H.P.")),
    "abbreviations in brackets": changed(TOAD, ("Class", "Class (AC):"), ("Points", "Points (HP):")),
    "forum": marked(TOAD, "[b]{}[/b]").replace("Cinder Toad", "[size=5]Cinder Toad[/size]"),
    "wiki": changed(
        marked(TOAD, "'''{}'''"), ("Cinder Toad", "== Cinder Toad =="), ("Actions", "=== Actions ===")
    ),
    "chat": "mira — Today at 9:14 PM\nhere you go\n" + marked(TOAD, "> **{}**"),
    "chat on one line": changed(
        TOAD,
        ("Toad\nSmall elemental, chaotic neutral\nArmor Class", "Toad: AC"),
        ("\nHit Points", ", HP"),
        ("\nSpeed", ", Speed"),
    ),
    "form": changed(
        TOAD,
        ("Cinder", "Name: Cinder"),
        ("Small elemental, chaotic neutral", "Size: Small\nType: elemental\nAlignment: chaotic neutral"),
        (SCORES, "Ability Scores:\n- Strength: 12 (+1)\n- Dexterity: 13 (+1)\n- Constitution: 15 (+2)\n"),
        ("Saving", "- Intelligence: 4 (-3)\n- Wisdom: 10 (+0)\n- Charisma: 7 (-2)\nSaving"),
    ),
    "values under their labels": relabeled(TOAD, "\n"),
    "saves without commas": changed(TOAD, ("Dex +3, Con +4", "DEX +3 CON +4")),
    "saves in brackets": changed(TOAD, ("Dex +3, Con +4", "Dexterity (+3) Constitution (+4)")),
    "saves with the bonus first": changed(TOAD, ("Dex +3, Con +4", "+3 Dex, +4 Con")),
    "glued scores": changed(TOAD, (SCORES, SCORES.replace(" ", ""))),
    "styles": changed(
        TOAD, ("Cinder Toad", "## Cinder Toad\n{font-size:20px}"), ("Ignan", "Ignan{color:red}")
    ),
    "variables": "[life]: 22\n[base]: 10\n\n" + changed(TOAD, ("22", "$[life]"), ("13 (n", "$[base + 3] (n")),
    "front matter": f"---\ntags:\n  - toad\n---\n{TOAD}",
}
THIEF_PASTES = {
    "one line": THIEF.replace("\n", " "),
    "glued": THIEF.replace("\n", ""),
    "bold on one line": marked(THIEF, "**{}**").replace("\n", " "),
    "double spaced": THIEF.replace("\n", "\n\n"),
    "narrow column": "\n".join(textwrap.fill(line, 26) for line in THIEF.splitlines()),
    "titles in title case, on one line": re.sub(
        "(?m)^[A-Z ]{7,}$", lambda found: found[0].title(), THIEF
    ).replace("\n", " "),
    "no titles, on one line": re.sub("(?m)^[A-Z]{7,}\n", "", THIEF).replace("\n", " "),
    "titles after lines": re.sub("\n([A-Z ]{7,})\n", r" \1\n", THIEF),
    "titles before lines": re.sub("\n([A-Z ]{7,})\n", r"\n\1", THIEF),
    "Hero Lab": re.sub(
        "(?m)^[A-Z ]{7,}$", lambda found: f"{'-' * 20}\n{found[0].title()}\n{'-' * 20}", THIEF
    ),
    "Hero Lab on one line": re.sub("\n([A-Z ]{7,})\n", rf" {'-' * 20} \1 {'-' * 20} ", THIEF).replace(
        "\n", " "
    ),
    "Archives of Nethys": changed(
        THIEF,
        ("Gutter", "Gutter Thief\nA small figure drops from the eaves.\nGutter"),
        ("XP", "Source Alleys pg. 4\nXP"),
    ),
    "CR below the kind": changed(THIEF, (" CR 2", ""), ("Init", "CR 2\nInit")),
    "no XP": changed(THIEF, ("XP 600\n", "")),
    "hit points first": moved(THIEF, "hp 20 (3d8+3)\n", "AC 16"),
    "no commas": changed(
        THIEF,
        ("+3, Ref +7,", "+3 Ref +7"),
        ("10, Dex 17, Con 12, Int 11, Wis 10,", "10 Dex 17 Con 12 Int 11 Wis 10"),
    ),
    "long labels": changed(
        THIEF, ("AC 16", "Armor Class: 16"), ("hp", "Hit Points:"), ("Fort", "Saves: Fort")
    ),
    "dashes": relabeled(THIEF, " - "),
    "wiki": marked(THIEF, "'''{}'''"),
    "spells after the attacks": changed(THIEF, ("\nSpell-Like", " Spell-Like"), ("3rd)\n", "3rd) ")),
}


@pytest.mark.parametrize("style", TOAD_PASTES)
def test_5e_pastes(style):
    creature = only(TOAD_PASTES[style])
    assert picked(creature, TOAD_NUMBERS) == TOAD_NUMBERS
    assert feature_names(creature, TOAD_FEATURES) == TOAD_FEATURES
    assert creature["action"][0]["text"] == TONGUE
    assert creature["stats"] == only(TOAD)["stats"]
    assert creature.get("kind") == "Small elemental, chaotic neutral" or style == "chat on one line"


@pytest.mark.parametrize("style", THIEF_PASTES)
def test_pathfinder_pastes(style):
    creature = only(THIEF_PASTES[style])
    assert picked(creature, THIEF_NUMBERS) == THIEF_NUMBERS
    assert feature_names(creature, THIEF_FEATURES) == THIEF_FEATURES
    assert creature["kind"] == "CN Small humanoid (halfling), Halfling rogue 3"
    assert creature["stats"]["Feats"] == "Dodge, Weapon Finesse"
    assert creature["trait"][0]["text"] == "- At will—light\n- 1/day—sleep (DC 12)"


@pytest.mark.parametrize(("text", "last"), [(TOAD, 11), (THIEF, 23)])
def test_a_line_of_flavor_anywhere_in_the_statistics_is_description(text, last):
    flavor = "It was never seen by day."
    lines = text.splitlines()
    for index in range(1, last + 1):
        if lines[index - 1].startswith(("STR DEX", "Spell-Like", "At will")):
            continue
        creature = only("\n".join([*lines[:index], flavor, *lines[index:]]))
        assert creature == only(text) | {"description": flavor}, index


@pytest.mark.parametrize("separator", ["\n", " "])
def test_several_blocks_with_or_without_line_breaks(separator):
    creatures, problems = read((TOAD + THIEF + TOAD).replace("\n", separator))
    assert (creatures, problems) == ([only(TOAD), only(THIEF), only(TOAD)], [])


@given(st.sampled_from([(TOAD, TOAD_NUMBERS), (THIEF, THIEF_NUMBERS)]), st.data())
def test_lost_and_moved_line_breaks_keep_the_numbers_or_are_reported(block, data):
    text, numbers = block
    name, *lines = text.splitlines()
    pasted = name
    for line in lines:
        pasted += data.draw(st.sampled_from(["\n", " ", ""])) + line
    if width := data.draw(st.none() | st.integers(24, 120)):
        pasted = "\n".join(textwrap.fill(line, width, break_long_words=False) for line in pasted.splitlines())
    creatures, problems = read(pasted)
    if not problems:
        assert picked(creatures[0], numbers) == numbers
        for word in ("sheds", "smoke", "jumps", "Ignan", "footing", "Finesse", "sleep"):
            assert (word in text) == (word in str(creatures[0]))


@given(st.permutations([*TOAD.splitlines(keepends=True)[2:5], SCORES, *TOAD.splitlines(keepends=True)[7:12]]))
def test_a_header_in_any_order(header):
    lines = TOAD.splitlines(keepends=True)
    assert only("".join([*lines[:2], *header, *lines[12:]])) == only(TOAD)


def test_a_value_that_runs_on_into_rules_is_reported():
    _, (problem,) = read(changed(THIEF, ("\nSPECIAL ABILITIES\n", " ")))
    assert '"Languages" seems to run on' in problem


def test_a_character_with_no_cr():
    creature = only(changed(THIEF, (" CR 2\nXP 600\nHalfling", "\nFemale halfling")))
    assert (creature["name"], creature["kind"]) == (
        "Gutter Thief",
        "CN Small humanoid (halfling), Female halfling rogue 3",
    )


def test_spells_with_no_caster_level_and_words_before_hit_points():
    creature = only(changed(THIEF, (" (CL 3rd)\nAt will—", " "), ("hp 20", "hp in daylight 20")))
    assert creature["special_attacks"] == "sneak attack +2d6"
    assert creature["trait"][0] == {"name": "Spell-Like Abilities", "text": "- light\n- 1/day—sleep (DC 12)"}
    assert creature["hp"] == "20 (3d8+3) in daylight"


def test_special_abilities_with_no_tag():
    more = (
        "Low-Light Vision See by the stars.\nFearless (1/day) +2 on a save.\nDeadly Aim -1/+2 You aim well.\n"
    )
    assert feature_names(only(THIEF + more), ["trait"])["trait"][3:] == [
        "Low-Light Vision",
        "Fearless (1/day)",
        "Deadly Aim -1/+2",
    ]


def test_a_hero_lab_character():
    top = changed(THIEF, (" CR 2\nXP 600", ""), ("Init", "Hero Points 1\nInit"))
    creature = only(f"{top}Thrift +2 to haggle.\nSteady Hand Reroll one check.\n")
    assert creature["name"] == "Gutter Thief"
    assert feature_names(creature, ["trait"])["trait"][3:] == ["Thrift", "Steady Hand"]


def test_other_publishers_labels():
    (creature,), _ = read(
        "Moth CHALLENGE 2\nTiny beast\nAC 12\nHP 9\nPassive Perception 12\nSpeed 5 ft.\nResistant cold\n"
        "**Bite:** +4 to hit, 1d4 piercing"
    )
    assert picked(creature, ["name", "cr", "hp"]) == {"name": "Moth", "cr": 2, "hp": 9}
    assert (creature["resistances"], creature["stats"]["Passive Perception"]) == (["cold"], "12")
    assert creature["action"][0]["name"] == "Bite"


def test_glued_text_is_split_off():
    creature = only(
        changed(THIEF, ("Dodge", "DodgeB"), ("light", "lightD"), ("smoke.\n", "smoke.DESCRIPTIONShe steals."))
    )
    assert creature["stats"]["Feats"] == "Dodge (B), Weapon Finesse"
    assert creature["trait"][0]["text"].startswith("- At will—light (D)\n")
    assert (creature["trait"][-1]["text"], creature["description"]) == (
        "She can vanish in smoke.",
        "She steals.",
    )


def test_glued_text_in_a_spreadsheet():
    creature = only(
        "Name,AC,AC_Touch,HP,HD,Feats,SpecialAbilities\n"
        "Mite,12,11,4,1d8,AlertnessB,Itch (Ex) It itches.DESCRIPTIONA small pest.\n"
    )
    assert creature["stats"]["Feats"] == "Alertness (B)"
    assert (creature["trait"][0]["text"], creature["description"]) == ("It itches.", "A small pest.")


def test_accents_that_are_apart_from_their_letters():
    creature = only(changed(THIEF, ("Slip Away", "Fume\u0301e")).replace("\n", " "))
    assert creature["trait"][-1]["name"] == "Fumée (Su)"


def test_bold_that_runs_on_past_the_name():
    creature = only(changed(TOAD, ("Tongue. Melee Weapon Attack:", "**Tongue. Melee Weapon Attack:**")))
    assert creature["action"][0] == {"name": "Tongue", "text": TONGUE}


def test_rules_that_start_like_statistics_are_no_broken_block():
    rules = "## Frozen\n**Speed 0.** You stand still.\n**Resist Cold.** You feel nothing.\n"
    assert read(f"## {TOAD}{rules}")[1] == []


def test_raised_letters_are_plain():
    assert "its 1st turn" in only(changed(TOAD, ("dim light", "light on its 1^st^ turn")))["trait"][0]["text"]


def test_a_variable_with_no_value_is_reported():
    assert '"$[far]" has no value' in read(changed(TOAD, ("10 feet", "$[far]")))[1][0]


def test_a_negative_bonus_to_hit_dice():
    assert only(changed(TOAD, ("22 (4d6 + 8)", "10 (4d6 + -4)")))["hp"] == "10 (4d6-4)"


def test_modifiers_are_not_taken_for_scores():
    creature = only(changed(TOAD, (SCORES, "STR DEX CON INT WIS CHA\n+1 +1 +2 -3 +0 -2\n")))
    assert "abilities" not in creature
    assert creature["saves"] == {"str": 1, "dex": 3, "con": 4, "int": -3, "wis": 0, "cha": -2}


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (
            "| Tongue | +3 | 10ft | 1d6+1 |\n|-|-|-|-|",
            "Melee Weapon Attack: +3 to hit, reach 10 ft. Hit: 1d6+1 damage.",
        ),
        (
            "| Name | Damage | Type | To Hit | Range | Notes |\n|-|-|\n"
            "| Tongue | 1d6 | Fire | 3 | 20/60 | Sticky |",
            "Ranged Weapon Attack: +3 to hit, range 20/60 ft. Hit: 1d6 fire damage. Sticky.",
        ),
    ],
)
def test_attacks_in_a_table(table, text):
    assert only(changed(TOAD, (f"Tongue. {TONGUE}", f"{table}\n")))["action"][0] == {
        "name": "Tongue",
        "text": text,
    }


def test_a_table_that_is_not_read_is_reported():
    _, problems = read(changed(TOAD, (f"Tongue. {TONGUE}", "| Tongue | sticky | 1d6 |\n")))
    assert any("was not read as attacks" in problem for problem in problems)


def test_a_nameless_note_takes_its_title_or_the_name_of_its_file(run, write, tmp_path):
    note = changed(TOAD, ("Cinder Toad", "It lives in the forge.\n"))
    creature = only(f'+++\ntitle = "Old Croak"\n+++\n{note}')
    assert (creature["name"], creature["description"]) == ("Old Croak", "It lives in the forge.")
    write(note, "Forge Pet.md")
    assert run("import", "Forge Pet.md", "-o", "out").exit_code == 0
    assert 'name = "Forge Pet"' in (tmp_path / "out/forge-pet.toml").read_text()


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (changed(TOAD, ("Armor Class 13 (natural armor)\n", "")), "no line for its AC"),
        (changed(TOAD, ("Hit Points 22 (4d6 + 8)\n", "")), "no line for its hit points"),
        (changed(THIEF, ("hp 20 (3d8+3)\n", "")), "no line for its hit points"),
        (changed(THIEF, ("AC 16", "Armour unknown")), "no line for its AC"),
    ],
)
def test_a_block_that_fails_is_named_and_kept_out_of_its_neighbour(broken, message, first):
    broken = broken.replace("Cinder Toad", "Mud Imp").replace("Gutter Thief", "Mud Imp")
    for whole in (TOAD, THIEF):
        creatures, (problem,) = read(broken + whole if first else whole + broken)
        assert creatures == [only(whole)]
        assert problem.startswith('skipped creature "Mud Imp"')
        assert message in problem


@pytest.mark.parametrize(
    ("game", "block"),
    [
        (
            "Starfinder",
            "Mud Imp CR 1\nXP 400\nCE Tiny outsider\nInit +4\nDEFENSE HP 17\nEAC 11; KAC 12\n"
            "Fort +1; Ref +3; Will +4\nOFFENSE\nSpeed 20 ft.\nMelee claw +5 (1d4+1 S)\n",
        ),
        (
            "D&D 4e",
            "Mud Imp Level 2 Lurker\nTiny immortal humanoid XP 125\nInitiative +7\nHP 30; Bloodied 15\n"
            "AC 16; Fortitude 13, Reflex 15, Will 14\nSpeed 4\n",
        ),
        ("13th Age", "Mud Imp\nInitiative: +5\nAC 17\nPD 14\nMD 12\nHP 24\n"),
        (
            "Shadowdark",
            "MUD IMP\nAC 12, HP 4, ATK 1 claw +1 (1d4), MV near, S -1, D +2, C +0, I +0, W +0, Ch +0\n",
        ),
        ("old-school", "Mud Imp\nArmor Class 7 [12]\nHit Dice 1 (4hp)\nTHAC0 19 [0]\n"),
    ],
)
def test_other_games_are_skipped_by_name(game, block):
    for text, kept in ((block, []), (TOAD + block + THIEF, [only(TOAD), only(THIEF)])):
        creatures, (problem,) = read(text)
        assert creatures == kept
        assert problem.lower().startswith('skipped creature "mud imp"')
        assert game in problem
        assert "cannot be imported" in problem


@pytest.mark.parametrize("dash", [" - ", " – ", "—"])
def test_a_dash_after_a_name(dash):
    dashed = changed(TOAD, ("Tongue. ", f"Tongue{dash}"), ("6). ", f"6){dash}"), ("Away. ", f"Away{dash}"))
    assert only(dashed) == only(TOAD)


def test_a_line_that_goes_on_under_its_own_label_is_not_reported():
    _, problems = read(changed(THIEF, ("\nMelee ", "\nMelee kick +2 (1d4) and\nMelee ")))
    assert not problems
