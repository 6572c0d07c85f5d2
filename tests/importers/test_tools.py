"""Fight Club XML, Improved Initiative and Tetra-cube."""

import json
import tomllib
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen import limits
from sheetgen.importers.contract import ReadOptions
from sheetgen.importers.conversion import Converter
from sheetgen.importers.formats.tetra_cube.numbers import Bonuses, macro_value

GLAIVE = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 8 (1d10 + 3) slashing damage."
GAS = (
    "Each creature in a 15-foot cone must make a DC {} Constitution saving throw, taking {} poison damage "
    "on a failed save, or half as much damage on a successful one."
)
WALKER = "Mud and shallow water never slow the {}."
PHYSICAL = "bludgeoning, piercing, and slashing from nonmagical attacks"
XML_WARDEN = f"""<monster><name>Fen Warden</name><size>M</size><type>fey (reedkin)</type>
<alignment>neutral good</alignment><ac>15 (natural armor)</ac><hp>52 (8d8+16)</hp><cr>3</cr>
<str>16</str><dex>12</dex><con>14</con><int>8</int><wis>15</wis><cha>9</cha>
<save>Constitution +4</save><save>Wis +4</save><skill>Perception +4, Sleight of Hand +3</skill>
<speed>30 ft., swim 40 ft.</speed><resist>cold; {PHYSICAL}</resist><immune>poison</immune><vulnerable/>
<conditionImmune>poisoned</conditionImmune><senses>darkvision 60 ft.</senses><passive>14</passive>
<languages>Common, Sylvan</languages>
<trait><name>Reed Walker</name><text>{WALKER.format("warden")}</text></trait>
<action><name>Multiattack</name><text>The warden makes two glaive attacks.</text></action>
<action><name>Glaive</name><text>{GLAIVE}</text><attack>Glaive|5|1d10+3</attack></action>
<action><name>Marsh Gas</name><recharge>D5</recharge><text>{GAS.format(12, "14 (4d6)")}</text></action>
<reaction><name>Sink</name><recharge>2/DAY</recharge><text>The warden slips under the water.</text></reaction>
</monster>"""
INITIATIVE_WARDEN = {
    "Name": "Fen Warden",
    "Type": "Medium fey (reedkin), neutral good",
    "HP": {"Value": 52, "Notes": "(8d8+16)"},
    "AC": {"Value": 15, "Notes": "(natural armor)"},
    "InitiativeModifier": 0,
    "Speed": ["walk 30 ft.", "swim 40 ft."],
    "Abilities": {"Str": 16, "Dex": 12, "Con": 14, "Int": 8, "Wis": 15, "Cha": 9},
    "DamageResistances": ["cold", *PHYSICAL.split(", ")],
    "DamageImmunities": ["poison"],
    "ConditionImmunities": ["poisoned"],
    "Saves": [{"Name": "Con", "Modifier": 4}, {"Name": "Wis", "Modifier": 4}],
    "Skills": [{"Name": "Perception", "Modifier": 4}, {"Name": "Sleight of Hand", "Modifier": 3}],
    "Senses": ["darkvision 60 ft.", "passive Perception 14"],
    "Languages": ["Common", "Sylvan"],
    "Challenge": "3",
    "Traits": [{"Name": "Reed Walker", "Content": WALKER.format("warden")}],
    "Actions": [
        {"Name": "Multiattack", "Content": "The warden makes two glaive attacks."},
        {"Name": "Glaive", "Content": GLAIVE},
        {"Name": "Marsh Gas", "Usage": "Recharge 5-6", "Content": GAS.format(12, "14 (4d6)")},
    ],
    "Reactions": [{"Name": "Sink", "Usage": "2/Day", "Content": "The warden slips under the water."}],
    "Player": "",
}
CUBE_WARDEN = {
    "name": "Fen Warden",
    "shortName": "warden",
    "size": "medium",
    "type": "fey",
    "tag": "reedkin",
    "alignment": "neutral good",
    "cr": "3",
    "customProf": 9,
    "hitDice": "8",
    "hpText": "4 (1d8)",
    "armorName": "natural armor",
    "natArmorBonus": 4,
    "shieldBonus": 0,
    "otherArmorDesc": "10 (armor)",
    "strPoints": "16",
    "dexPoints": 12,
    "conPoints": 14,
    "intPoints": 8,
    "wisPoints": 15,
    "chaPoints": 9,
    "speed": "30",
    "swimSpeed": "40",
    "flySpeed": "0",
    "darkvision": "60",
    "truesight": 0,
    "sthrows": [{"name": "con", "order": 2}, {"name": "wis", "order": 4}],
    "skills": [{"name": "perception", "stat": "wis"}, {"name": "sleight of Hand", "stat": "dex"}],
    "damagetypes": [{"name": "cold", "type": "r"}, {"name": "poison", "type": "i"}],
    "specialdamage": [{"name": PHYSICAL, "note": " (Resistant)", "type": "r"}],
    "conditions": [{"name": "poisoned"}],
    "languages": [{"name": "Common", "speaks": True}, {"name": "Sylvan"}],
    "abilities": [{"name": "Reed Walker", "desc": WALKER.format("[MON]")}],
    "actions": [
        {"name": "Multiattack", "desc": "The [mon] makes two glaive attacks."},
        {"name": "Glaive", "desc": GLAIVE.replace("+5", "[STR ATK]").replace("8 (1d10 + 3)", "[STR 1D10]")},
        {"name": "Marsh Gas (Recharge 5-6)", "desc": GAS.format("[CON SAVE]", "[4D6]")},
    ],
    "reactions": [{"name": "Sink (2/Day)", "desc": "The [MON] slips under the water."}],
    "isLegendary": False,
    "legendariesDescription": "Left over in the form.",
}


def compendium(entries, encoding="UTF-8"):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<compendium version="5">\n{entries}</compendium>'


def eel(fields="", name="Eel"):
    return f"<monster><name>{name}</name><ac>12</ac><hp>9</hp>{fields}</monster>\n"


def convert(content):
    """The entries as (kind, keys), the problems as text, and the dropped names."""
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    converter = Converter(ReadOptions())
    converter.add_file(content.encode() if isinstance(content, str) else content, "book")
    converted = [entry for entry in map(converter.convert, converter.found) if entry]
    entries = [(entry.kind, tomllib.loads(entry.toml)[entry.kind]) for entry in converted]
    found = converter.finish() + [warning for entry in converted for warning in entry.source_warnings]
    problems = "\n".join(f"{problem.line}: {problem.message}" for problem in found)
    return entries, problems, converter.dropped.union(*(entry.dropped for entry in converted))


def only(content):
    ((_, keys),), problems, _ = convert(content)
    assert problems == ""
    return keys


@pytest.mark.parametrize("content", [compendium(XML_WARDEN), INITIATIVE_WARDEN, CUBE_WARDEN])
def test_each_tool_gives_the_same_creature(imported, essentials, warden, content):
    assert essentials(imported(content)) == warden


def test_their_files_are_found_in_a_folder(run, write, tmp_path):
    write(compendium(eel()), "mine/eels.xml")
    write(json.dumps(CUBE_WARDEN), "mine/fen warden.monster")
    assert run("import", "mine", "-o", "out").exit_code == 0
    assert {path.stem for path in tmp_path.glob("out/*")} == {"eel", "fen-warden"}


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("ISO-8859-2", "iso-8859-2", "Węgorz"),
        ("windows-1251", "cp1251", "Угорь"),
        ("Shift_JIS", "shift_jis", "うなぎ"),
        ("UTF-16", "utf-16", "Węgorz"),
        ("UTF-16", "utf-8", "Węgorz"),
        ("UTF-8", "utf-8-sig", "Węgorz"),
    ],
)
def test_xml_encodings(declared, actual, name):
    assert only(("\n" + compendium(eel(name=name), declared)).encode(actual))["name"] == name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'<!DOCTYPE compendium [<!ENTITY e "Eel">]><compendium>{eel(name="&e;")}</compendium>', "entities"),
        (f'<!DOCTYPE compendium SYSTEM "eel.dtd"><compendium>{eel()}</compendium>', "Remove the <!DOCTYPE"),
        (compendium(eel(name="Eel & Pike")), "3: this is not valid XML"),
        (compendium(eel())[:-20], "ends too soon"),
        (compendium(eel("<a>" * 40 + "</a>" * 40)), "limit of 40 deep"),
        (compendium(eel("<a/>" * 100)), "limit of 100 elements"),
        (compendium(eel(), "eelish"), "eelish"),
        (compendium("<feat><name>Slippery</name></feat>"), "no monsters, spells or items"),
    ],
)
def test_xml_that_is_refused(monkeypatch, content, message):
    monkeypatch.setattr(limits, "XML_ELEMENTS", 100)
    entries, problems, _ = convert(content)
    assert entries == []
    assert message in problems


def test_a_bad_monster_stops_no_other():
    broken = "<monster><name>Pike</name></monster>\n"
    entries, problems, dropped = convert(compendium(broken + eel("<token>a.png</token>") + "<race/>"))
    assert [keys["name"] for _, keys in entries] == ["Eel"]
    assert problems.startswith('3: skipped creature "Pike": it has no armor class')
    assert dropped == {"token", "<race>"}


def test_fight_club_features_go_to_their_sections():
    creature = only(
        compendium(
            eel("""<init>3</init><dex>12</dex><spells>Light,Fog Cloud</spells><slots>2,0,0,</slots>
            <trait><name>Source</name><text>Fen Folio p. 3</text></trait>
            <action><name>Bite</name><attack>Bite|4|1d6+2</attack></action>
            <action><name>Dart (Bonus Action)</name>
            <text>It <i>swims</i>.</text><text/><text>Far.</text></action>
            <legendary><name>Coil</name><text>It coils.</text><recharge>LONG</recharge></legendary>
            <legendary category="mythic"><name>Shed</name><text>It sheds.</text></legendary>
            <legendary><name>Lair Actions</name></legendary>
            <legendary><text>Silt rises.</text></legendary>""")
        )
    )
    assert (creature["initiative"], creature["source"]) == (3, "Fen Folio p. 3")
    assert creature["stats"] == {"Spells": "Light, Fog Cloud", "Slots by Level": "2"}
    assert creature["action"] == [{"name": "Bite", "text": "Weapon Attack: +4 to hit. Hit: 1d6+2 damage."}]
    assert creature["bonus_action"] == [{"name": "Dart", "text": "It swims.\n\nFar."}]
    assert creature["legendary_action"] == [
        {"name": "Coil (Recharges after a Long Rest)", "text": "It coils."}
    ]
    assert creature["mythic_action"] == [{"name": "Shed", "text": "It sheds."}]
    assert creature["lair_action"] == [{"text": "Silt rises."}]


def test_fight_club_spells_and_items():
    entries, problems, _ = convert(
        compendium("""<spell><name>Reed Song</name><school>EN</school><ritual>YES</ritual>
        <range>30 feet</range><text>Reeds hum.</text><text>Source: Fen Folio p. 9</text></spell>
        <spell><name>Light</name><classes>Eel Priest</classes></spell>
        <item><name>Gaff</name><type>M</type><detail>rare</detail><dmg1>1d8</dmg1><dmg2>1d10</dmg2>
        <dmgType>P</dmgType><property>R, V</property><value>10.0</value><weight>0.5</weight></item>""")
    )
    (_, spell), (_, item) = entries
    assert [kind for kind, _ in entries] == ["spell", "item"]
    assert "it is a spell with no text" in problems
    assert spell == {
        "name": "Reed Song",
        "level": 0,
        "school": "enchantment",
        "ritual": True,
        "range": "30 ft.",
        "text": "Reeds hum.",
        "source": "Fen Folio p. 9",
    }
    assert item["kind"] == "Melee weapon, rare"
    assert item["stats"] == {
        "Damage": "1d8 piercing (1d10 with two hands)",
        "Properties": "reach, versatile",
        "Cost": "10 gp",
        "Weight": "0.5 lb.",
    }


@pytest.mark.parametrize(("prefix", "pack"), [("", lambda value: value), ("ImprovedInitiative.", json.dumps)])
def test_a_whole_export(prefix, pack):
    player = INITIATIVE_WARDEN | {"Player": "player", "Senses": [], "HP": {"Value": 20, "Notes": "(1d1+0)"}}
    library = {
        "Creatures": ["a", "b"],
        "Creatures.a": INITIATIVE_WARDEN | {"InitiativeModifier": 2, "InitiativeAdvantage": True},
        "Creatures.b": 7,
        "PersistentCharacters.c": {"Name": "Tam", "Notes": "Owes a toll.", "StatBlock": player},
        "Spells.d": {"Name": "Reed Song", "Level": 0, "Description": "Reeds hum.", "Ritual": True},
        "SavedEncounters.e": {"Name": "Ford", "Combatants": [{"StatBlock": INITIATIVE_WARDEN}]},
    }
    entries, problems, dropped = convert({prefix + key: pack(value) for key, value in library.items()})
    assert [kind for kind, _ in entries] == ["creature", "pc", "spell"]
    creature, pc, spell = (keys for _, keys in entries)
    assert (creature["initiative"], creature["stats"]["Initiative Roll"]) == (3, "advantage")
    assert [pc[key] for key in ("name", "level", "hp", "perception")] == ["Tam", 3, 20, 14]
    assert pc["notes"] == "Owes a toll."
    assert spell == {"name": "Reed Song", "level": 0, "ritual": True, "text": "Reeds hum."}
    assert "Creatures.b" in problems
    assert dropped == {"SavedEncounters"}


@pytest.mark.parametrize(
    ("changes", "key", "expected"),
    [
        ({"armorName": "none", "shieldBonus": 2}, "ac", "13 (shield)"),
        ({"armorName": "mage armor", "shieldBonus": 2}, "ac", "13 (shield, 16 with mage armor)"),
        ({"armorName": "studded leather", "dexPoints": 18}, "ac", "16 (studded leather)"),
        ({"armorName": "half plate", "dexPoints": 18, "shieldBonus": 2}, "ac", "19 (half plate, shield)"),
        ({"armorName": "hide armor", "dexPoints": 7}, "ac", "10 (hide armor)"),
        ({"armorName": "plate", "dexPoints": 7}, "ac", "18 (plate)"),
        ({"armorName": "other", "shieldBonus": 2}, "ac", "10 (armor)"),
        ({"size": "tiny", "hitDice": 1, "conPoints": 4}, "hp", "1 (1d4-3)"),
        ({"size": "gargantuan", "hitDice": 3, "conPoints": 11}, "hp", "31 (3d20)"),
        ({"customHP": True}, "hp", "4 (1d8)"),
        ({"cr": "1/8"}, "saves", {"con": 4, "wis": 4}),
        ({"cr": 5}, "saves", {"con": 5, "wis": 5}),
        ({"cr": "29"}, "saves", {"con": 11, "wis": 11}),
        ({"cr": "*", "customCr": "7 (2,900 XP)", "customProf": 1}, "saves", {"con": 3, "wis": 3}),
    ],
)
def test_tetra_cube_numbers(changes, key, expected):
    assert only(CUBE_WARDEN | changes)[key] == expected


def test_tetra_cube_lines_and_switches():
    changes = {
        "flySpeed": 20,
        "hover": True,
        "blindsight": 10,
        "blind": True,
        "darkvision": 0,
        "telepathy": 30,
        "languages": [{"name": "Sylvan", "speaks": False}],
        "understandsBut": "can't speak",
        "skills": [{"name": "perception", "stat": "wis", "note": " (ex)"}],
        "legendaries": [{"name": "Unused", "desc": "Switched off."}],
        "isLair": True,
        "lairDescription": "One of:",
        "lairs": [{"name": "Silt", "desc": "DC [STR DC]."}],
    }
    ((_, creature),), problems, dropped = convert(CUBE_WARDEN | changes)
    stats = creature["stats"]
    assert stats["Speed"] == "30 ft., fly 20 ft. (hover), swim 40 ft."
    assert stats["Senses"] == "blindsight 10 ft. (blind beyond this radius), passive Perception 16"
    assert stats["Languages"] == "understands Sylvan but can't speak, telepathy 30 ft."
    assert creature["lair_action"] == [{"text": "One of:"}, {"name": "Silt", "text": "DC [STR DC]."}]
    assert '"[STR DC]" is no macro' in problems
    assert "legendary_action" not in creature
    assert dropped == {"legendaries"}


@pytest.mark.parametrize(
    ("key", "value"), [("armorName", "bark"), ("cr", "31"), ("size", "vast"), ("dexPoints", "nimble")]
)
def test_tetra_cube_never_guesses(key, value):
    entries, problems, _ = convert([CUBE_WARDEN | {key: value}, CUBE_WARDEN])
    assert len(entries) == 1
    assert f'"{value}"' in problems or f'"{key}"' in problems


def test_macros():
    bonuses = Bonuses({"str": -2}, 3)
    printed = [macro_value(macro, bonuses) for macro in ("str", "str atk + 1", "str save -1", "d4", "+ 1")]
    assert printed == ["-2", "+2", "8", "2 (1d4)", None]
    for count, sides in product((1, 2, 3), (4, 6)):
        totals = [sum(roll) - 2 for roll in product(range(1, sides + 1), repeat=count)]
        average = max(sum(totals) // len(totals), 1)
        assert macro_value(f"str {count}d{sides}", bonuses) == f"{average} ({count}d{sides} - 2)"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data())
def test_a_field_of_any_shape_gives_an_entry_or_a_problem(data):
    monster = data.draw(st.sampled_from([INITIATIVE_WARDEN, CUBE_WARDEN]))
    key = data.draw(st.sampled_from(sorted(monster)))
    value = data.draw(st.sampled_from([None, True, -1, 1.5, "x", [], [None, 3, "x"], [[]], {"name": {}}]))
    entries, problems, _ = convert(monster | {key: value})
    assert entries or problems
