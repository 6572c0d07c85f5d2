"""Characters of D&D Beyond and Foundry. Each number is worked out here from the rules."""

import json
import tomllib

import pytest

from sheetgen.importers.conversion import import_text

SCORES = {"str": 16, "dex": 18, "con": 14, "int": 8, "wis": 13, "cha": 12}


def read(export):
    result = import_text(json.dumps(export))
    (character,) = result.creatures
    return tomllib.loads(character.toml)["pc"], " ".join(problem.message for problem in result.problems)


def actions(pc):
    return {action["name"]: action["text"] for action in pc["action"]}


def mod(type_, subtype, value=None, **more):
    return {"type": type_, "subType": subtype, "value": value, **more}


def gear(name, *modifiers, equipped=True, attuned=False, **definition):
    definition |= {"name": name, "grantedModifiers": modifiers}
    return {"id": len(name), "equipped": equipped, "isAttuned": attuned, "definition": definition}


def beyond(*inventory, features=(), race=(), level=5, **more):
    """`features` has, for each, a name, a level and its modifiers."""
    listed = [
        {"definition": {"id": id_, "name": f[0], "requiredLevel": f[1]}} for id_, f in enumerate(features)
    ]
    granted = [modifier | {"componentId": id_} for id_, f in enumerate(features) for modifier in f[2:]]
    definition = {"name": "Fighter", "spellCastingAbilityId": 6}
    return {
        "name": "Ketta",
        "race": {"fullName": "Reedkin"},
        "baseHitPoints": 34,
        "stats": [{"id": id_, "value": score} for id_, score in enumerate(SCORES.values(), 1)],
        "classes": [
            {
                "id": 7,
                "level": level,
                "isStartingClass": True,
                "definition": definition,
                "classFeatures": listed,
            }
        ],
        "modifiers": {"class": granted, "race": [mod("proficiency", "martial-weapons"), *race]},
        "inventory": inventory,
    } | more


AC_1 = mod("bonus", "armor-class", 1)
LEATHER = gear("Leather", armorClass=11, armorTypeId=1)
SCALE = gear("Scale Mail", armorClass=14, armorTypeId=2)
PLATE = gear("Plate", armorClass=18, armorTypeId=3)
SHIELD = gear("Shield", armorClass=2, armorTypeId=4)
BRACERS = gear("Bracers of Defense", mod("bonus", "unarmored-armor-class", 2))
DEFENSE = ("Defense", 1, mod("bonus", "armored-armor-class", 1))
BARBARIAN = ("Unarmored Defense", 1, mod("set", "unarmored-armor-class", statId=3))
MONK = ("Unarmored Defense", 1, mod("set", "unarmored-armor-class", statId=5))
SWORD = {
    "type": "Longsword",
    "damage": {"diceString": "1d8"},
    "damageType": "Slashing",
    "categoryId": 2,
    "properties": [{"name": "Versatile", "notes": "1d10"}],
}
EXTRA_ATTACK = ("Extra Attack", 5, mod("set", "extra-attacks", 1))


@pytest.mark.parametrize(
    ("export", "ac"),
    [
        (beyond(features=[DEFENSE]), "14 (unarmored 10, Dex +4)"),
        (beyond(LEATHER, PLATE | {"equipped": False}), "15 (leather 11, Dex +4)"),
        (beyond(SCALE, SHIELD, features=[DEFENSE]), "19 (scale mail 14, Dex +2, Defense +1, shield +2)"),
        (beyond(SCALE, race=[mod("set", "ac-max-dex-armored-modifier", 3)]), "17 (scale mail 14, Dex +3)"),
        (beyond(PLATE, gear("Hide, +1", AC_1, armorClass=12, armorTypeId=2), BRACERS), "18 (plate 18)"),
        (beyond(PLATE, gear("Ring", AC_1, canAttune=True)), "18 (plate 18)"),
        (beyond(PLATE, gear("Ring", AC_1, canAttune=True, attuned=True, equipped=False)), "18 (plate 18)"),
        (beyond(PLATE, *[gear("Ring", AC_1, canAttune=True, attuned=True)] * 2), "19 (plate 18, Ring +1)"),
        (
            beyond(SHIELD, BRACERS, features=[BARBARIAN]),
            "18 (Unarmored Defense 10, Dex +4, Con +2, shield +2)",
        ),
        (
            beyond(BRACERS, features=[MONK]),
            "17 (Unarmored Defense 10, Dex +4, Wis +1, Bracers of Defense +2)",
        ),
        (beyond(SHIELD, features=[MONK]), "16 (unarmored 10, Dex +4, shield +2)"),
        (beyond(LEATHER, features=[BARBARIAN]), "15 (leather 11, Dex +4)"),
        (beyond(LEATHER, race=[mod("set", "unarmored-armor-class", 3)]), "17 (race 13, Dex +4)"),
        (
            beyond(race=[mod("set", "unarmored-armor-class", 7), mod("ignore", "unarmored-dex-ac-bonus")]),
            "17 (race 17)",
        ),
        (beyond(PLATE, features=[("Later", 9, AC_1)]), "18 (plate 18)"),
        (beyond(PLATE, characterValues=[{"typeId": 3, "value": 2}]), "20 (plate 18, custom +2)"),
        (beyond(PLATE, characterValues=[{"typeId": 1, "value": 12}]), "12 (set by hand to 12)"),
    ],
)
def test_beyond_ac(export, ac):
    pc, warnings = read(export)
    assert (pc["ac"], "AC" in warnings) == (ac, False)


@pytest.mark.parametrize(
    ("export", "named"),
    [
        (beyond(PLATE, gear("Charm", AC_1 | {"restriction": "against arrows"})), "against arrows"),
        (beyond(PLATE, race=[mod("twice", "moonlit-armor-class", 1)]), "moonlit-armor-class"),
        (beyond(PLATE, gear("Blank Ring", mod("bonus", "armor-class"))), "Blank Ring"),
        (beyond(PLATE, gear("Odd Coat", filterType="Armor")), "Odd Coat"),
        (beyond(PLATE, characterValues=[{"typeId": 4, "value": 15}]), "customized"),
    ],
)
def test_beyond_names_what_might_change_ac(export, named):
    pc, warnings = read(export)
    assert (pc["ac"], named in warnings) == ("18 (plate 18)", True)


def test_beyond_numbers():
    features = [
        ("Proficiencies", 1, mod("proficiency", "strength-saving-throws"), mod("expertise", "perception")),
        ("Aura of Protection", 1, mod("bonus", "saving-throws", statId=6)),
        ("Hardy", 1, mod("bonus", "hit-points-per-level", 1), mod("half-proficiency", "initiative")),
        ("Rage", 1, mod("resistance", "slashing")),
        ("Evasion", 5),
    ]
    race = [mod("bonus", "dexterity-score", 4), mod("resistance", "poison"), mod("immunity", "cold")]
    export = beyond(gear("Amulet", mod("set", "constitution-score", 19)), features=features, race=race)
    second = {"definition": {"id": 90, "name": "Proficiencies"}}
    export["classes"].append({"level": 4, "definition": {"name": "Bard"}, "classFeatures": [second]})
    export["modifiers"]["class"].append(mod("proficiency", "charisma-saving-throws", componentId=90))
    assert read({"success": True, "data": export})[0] == {
        "name": "Ketta",
        "kind": "Reedkin fighter 5 / bard 4",
        "level": 9,
        "abilities": SCORES | {"dex": 20, "con": 19},
        "ac": "15 (unarmored 10, Dex +5)",
        "hp": 34 + 9 * 4 + 5,
        "saves": {"str": 8, "dex": 6, "con": 5, "int": 0, "wis": 2, "cha": 2},
        "initiative": 7,
        "perception": 19,
        "evasion": True,
        "resistances": ["poison"],
        "immunities": ["cold"],
        "state": [{"name": "raging", "resistances": ["poison", "bludgeoning", "piercing", "slashing"]}],
    }


def test_beyond_weapons():
    flame = mod("damage", "fire", dice={"diceCount": 1, "diceValue": 6})
    sword = gear("Longsword, +1", mod("bonus", "magic", 1), flame, magic=True, **SWORD)
    crossbow = {
        "damage": {"diceString": "1d10"},
        "damageType": "Piercing",
        "properties": [{"name": "Loading"}],
    }
    crossbow = gear("Crossbow, Heavy", attackType=2, range=100, longRange=400, **crossbow)
    archery = ("Archery", 1, mod("bonus", "ranged-weapon-attacks", 2))
    pc, warnings = read(beyond(sword, crossbow, features=[EXTRA_ATTACK, archery]))
    assert (pc["action"][1]["magical"], warnings) == (True, "")
    assert actions(pc) == {
        "Multiattack": "The character makes two +1 Longsword attacks.",
        "+1 Longsword": "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. "
        "Hit: 9 (1d10 + 4) slashing damage plus 3 (1d6) fire damage.",
        "Heavy Crossbow": "Ranged Weapon Attack: +9 to hit, range 100/400 ft., one target. "
        "Hit: 9 (1d10 + 4) piercing damage.",
    }
    assert "(1d8 + 4)" in actions(read(beyond(sword, SHIELD))[0])["+1 Longsword"]


def test_beyond_spells():
    steps = [{"level": level, "dice": {"diceString": dice}} for level, dice in ((5, "2d8"), (11, "3d8"))]
    damage = mod(
        "damage", "cold", die={"diceString": "1d8"}, atHigherLevels={"higherLevelDefinitions": steps}
    )
    dart = {
        "name": "Sleet Dart",
        "level": 0,
        "requiresAttackRoll": True,
        "attackType": 2,
        "modifiers": [damage],
    }
    spells = [
        {"definition": dart | {"range": {"rangeValue": 60}}},
        {"definition": {"name": "Shield", "level": 1}},
    ]
    export = beyond(classSpells=[{"characterClassId": 7, "spells": spells}])
    pc, _ = read(export)
    assert pc["state"] == [{"name": "shield", "ac": 19}]
    assert actions(pc) == {
        "Sleet Dart": "Ranged Spell Attack: +4 to hit, range 60 ft., one target. Hit: 9 (2d8) cold damage."
    }
    assert read(export)[0]["spell_dc"] == 8 + 4
    export["classes"][0]["definition"]["spellPrepareType"] = 1
    assert "state" not in read(export)[0]


def effect(name, key, value, mode=2, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": name, "transfer": True, "changes": changes, **more}


def item(name, type_, *effects, **system):
    return {"name": name, "type": type_, "system": system, "effects": effects}


def worn(name, type_, value, *effects, dex=None, plus=None, **system):
    armor = {"value": value, "dex": dex, "magicalBonus": plus}
    return item(
        name, "equipment", *effects, **{"equipped": True, "type": {"value": type_}, "armor": armor} | system
    )


def foundry(*items, ac=None, effects=(), **system):
    rolls = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 3, "4": "avg", "5": 10}}
    class_ = item("Ranger", "class", identifier="ranger", levels=5, hitDice="d10", advancement=[rolls])
    system = {
        "abilities": {
            key: {"value": score, "proficient": int(key == "dex")} for key, score in SCORES.items()
        },
        "attributes": {"ac": ac or {"calc": "default"}, "spellcasting": "wis"},
        "skills": {"prc": {"value": 1}},
        "traits": {"weaponProf": {"value": ["mar"]}},
    } | system
    items = [class_, item("Elf, Fen", "race"), *items]
    return {"name": "Orrin", "type": "character", "system": system, "items": items, "effects": effects}


WARD = effect("Ward", "attributes.ac.bonus", "+1")
MAIL = worn("Mail", "heavy", 16)
BUCKLER = worn("Shield", "shield", 2)


@pytest.mark.parametrize(
    ("export", "ac"),
    [
        (foundry(MAIL, BUCKLER, item("Defense", "feat", WARD)), "19 (mail 16, shield +2, Ward +1)"),
        (foundry(worn("Scale +1", "medium", 14, dex=2, plus=1, properties=["mgc"])), "17 (scale 15, Dex +2)"),
        (
            foundry(worn("Mail", "heavy", 16, WARD, plus=1, properties=["mgc"], attunement="required")),
            "16 (mail 16)",
        ),
        (foundry(MAIL, worn("Ring", "ring", None, WARD, equipped=False)), "16 (mail 16)"),
        (foundry(MAIL, effects=[WARD | {"disabled": True}]), "16 (mail 16)"),
        (foundry(BUCKLER, effects=[WARD], ac={"calc": "flat", "flat": 12}), "12 (set by hand to 12)"),
        (foundry(BUCKLER, ac={"calc": "natural", "flat": 17}), "19 (natural armor 17, shield +2)"),
        (foundry(ac={"calc": "unarmoredMonk"}), "15 (Unarmored Defense 10, Dex +4, Wis +1)"),
        (foundry(effects=[effect("Spell", "attributes.ac.calc", "mage", 5)]), "17 (mage armor 13, Dex +4)"),
        (
            foundry(ac={"calc": "custom", "formula": "12 + min(@abilities.con.mod, @prof)"}),
            "14 (custom formula 14)",
        ),
        (foundry(effects=[effect("Bark", "attributes.ac.min", "17", 4)]), "17 (at least 17)"),
    ],
)
def test_foundry_ac(export, ac):
    pc, warnings = read(export)
    assert (pc["ac"], "AC" in warnings) == (ac, False)


@pytest.mark.parametrize(
    ("export", "named"),
    [
        (foundry(MAIL, effects=[effect("Luck", "attributes.ac.bonus", "1d4")]), "Luck"),
        (foundry(MAIL, effects=[effect("Macro", "attributes.ac.bonus", "1", mode=0)]), "Macro"),
        (foundry(MAIL, effects=[WARD | {"duration": {"rounds": 1}}]), "soon ends"),
        (foundry(MAIL, ac={"calc": "custom", "formula": "@flags.moon"}), "@flags.moon"),
        (foundry(MAIL, worn("Odd Coat", "bark", 12)), "Odd Coat"),
        (foundry(MAIL, worn("Plate", "heavy", 18)), "Plate"),
        (foundry(MAIL, item("Guard", "feat", description={"value": "You gain a +1 bonus to AC."})), "Guard"),
    ],
)
def test_foundry_names_what_might_change_ac(export, named):
    pc, warnings = read(export)
    assert (pc["ac"], named in warnings) == ("16 (mail 16)", True)


def test_foundry_numbers():
    effects = [
        effect("Belt", "abilities.str.value", "21", mode=4),
        effect("Cloak", "bonuses.abilities.save", "+1"),
        effect("Tough", "attributes.hp.bonuses.level", "2"),
        effect("Scales", "traits.dr.value", "fire"),
    ]
    export = foundry(item("Evasion", "feat"), item("Shield", "spell", level=1, prepared=1), effects=effects)
    assert read(export | {"flags": {"dnd5e": {"initiativeAlert": True}}})[0] == {
        "name": "Orrin",
        "kind": "Fen Elf ranger 5",
        "level": 5,
        "abilities": SCORES | {"str": 21},
        "ac": "14 (unarmored 10, Dex +4)",
        "hp": 10 + 6 + 3 + 6 + 10 + 5 * (2 + 2),
        "saves": {"str": 6, "dex": 8, "con": 3, "int": 0, "wis": 2, "cha": 2},
        "initiative": 9,
        "perception": 14,
        "evasion": True,
        "resistances": ["fire"],
        "spell_dc": 8 + 3 + 1,
        "state": [{"name": "shield", "ac": 19}],
    }


@pytest.mark.parametrize(
    "attack",
    [
        {"actionType": "mwak", "damage": {"parts": [["1d8 + @mod", "piercing"]]}},
        {
            "activities": {"a": {"type": "attack"}},
            "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
        },
    ],
)
def test_foundry_weapons_of_either_version(attack):
    rapier = item(
        "Rapier", "weapon", type={"value": "martialM"}, properties=["fin", "mgc"], magicalBonus=1, **attack
    )
    assert actions(read(foundry(rapier, item("Extra Attack", "feat")))[0]) == {
        "Multiattack": "The character makes two Rapier attacks.",
        "Rapier": "Melee Weapon Attack: +8 to hit, reach 5 ft., one target. "
        "Hit: 9 (1d8 + 5) piercing damage.",
    }


def test_a_foundry_die_from_a_class_table():
    damage = {"parts": [["@scale.ranger.fist-die + @mod", "bludgeoning"]]}
    export = foundry(item("Fist", "weapon", actionType="mwak", proficient=1, damage=damage))
    column = {"identifier": "fist-die", "scale": {"1": {"faces": 4}, "4": {"faces": 6}, "6": {"faces": 8}}}
    export["items"][0]["system"]["advancement"].append({"configuration": column})
    assert "+6 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3)" in actions(read(export)[0])["Fist"]


def test_a_foundry_cantrip_grows():
    part = {"number": 1, "denomination": 8, "types": ["cold"], "scaling": {"mode": "whole"}}
    activities = {"a": {"type": "attack", "damage": {"parts": [part]}}}
    pc, _ = read(foundry(item("Sleet Dart", "spell", level=0, range={"value": 60}, activities=activities)))
    assert actions(pc) == {
        "Sleet Dart": "Ranged Spell Attack: +4 to hit, range 60 ft., one target. Hit: 9 (2d8) cold damage."
    }


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (beyond(stats=[]), "no Str score"),
        (beyond(classes="none"), "no class"),
        (beyond(level=41), "limit of 40"),
        (beyond(*[{}] * 2001), "limit of 2,000"),
        (foundry(abilities={"str": {"value": 9}}), "no Dex score"),
    ],
)
def test_a_bad_character_stops_no_other(bad, cause):
    result = import_text(json.dumps([bad, foundry()]))
    assert [character.name for character in result.creatures] == ["Orrin"]
    assert cause in result.problems[0].message
