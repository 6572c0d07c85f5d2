"""Foundry's pf2e system and Pathbuilder. Every creature and character here is invented."""

import json
import tomllib

import pytest

from sheetgen.importers.conversion import import_text

CREDIT = {"title": "Fen Folio", "authors": "A. Reed", "license": "ORC"}


def item(kind, name, **system):
    return {"_id": name, "name": name, "type": kind, "system": system}


def ability(name, text, kind="passive", actions=None, **system):
    keys = {"actionType": {"value": kind}, "actions": {"value": actions}, "description": {"value": text}}
    return item("action", name, **keys, **system)


def drake(*items, **attributes):
    system = {
        "abilities": {"str": {"mod": 4}, "int": {"mod": -1}},
        "attributes": {"ac": {"value": 22}, "hp": {"max": 80, "value": 3}, **attributes},
        "details": {"level": {"value": 5}, "publication": CREDIT},
        "perception": {"mod": 12, "senses": [{"type": "scent", "acuity": "imprecise", "range": 30}]},
        "saves": {"fortitude": {"value": 14}, "reflex": {"value": 0}, "will": {"value": 9}},
        "skills": {"stealth": {"base": 9, "special": [{"base": 13, "label": "in bogs"}]}},
        "traits": {"size": {"value": "lg"}, "rarity": "rare", "value": ["dragon"]},
    }
    return {"_id": "a1", "name": "Peat Drake", "type": "npc", "system": system, "items": list(items)}


def convert(document):
    """The keys of the one entry, and the messages."""
    result = import_text(json.dumps(document))
    (entry,) = result.creatures
    file = tomllib.loads(entry.toml)
    assert file["system"] == "pathfinder-2e"
    return file[entry.kind], [problem.message for problem in entry.source_warnings]


def keys_of(document):
    keys, warnings = convert(document)
    assert warnings == []
    return keys


def test_an_npc():
    rolls = {
        "a": {"damage": "1d6", "damageType": "acid", "category": "persistent"},
        "b": {"damage": "2d8 + 6", "damageType": "piercing"},
    }
    traits = {"value": ["reach-10", "deadly-d8"]}
    jaws = item(
        "melee",
        "Jaws",
        bonus={"value": 15},
        damageRolls=rolls,
        traits=traits,
        attackEffects={"value": ["grab"]},
    )
    spit = item(
        "melee", "Spit", bonus={"value": 11}, range={"increment": 30}, attackEffects={"value": ["bog-rot"]}
    )
    grab = ability("Grab", "<p>@Localize[PF2E.NPC.Abilities.Glossary.Grab]</p>", "action", 1)
    lash = ability(
        "Lash",
        "<p>It Strikes.</p>",
        "reaction",
        frequency={"max": 1, "per": "PT1H"},
        traits={"value": ["move"]},
    )
    ward = {
        "type": "all-damage",
        "value": 5,
        "exceptions": ["cold-iron", "force"],
        "doubleVs": ["non-magical"],
    }
    assert keys_of(drake(jaws, spit, grab, lash, resistances=[ward], adjustment="elite")) == {
        "name": "Peat Drake",
        "kind": "Large dragon; rare",
        "level": 5,
        "template": "elite",
        "ac": 22,
        "hp": 80,
        "perception": "+12; scent (imprecise) 30 feet",
        "abilities": {"str": 4, "int": -1},
        "saves": {"fort": 14, "ref": 0, "will": 9},
        "resistances": ["all damage 5 (except cold iron or force; double resistance vs. non-magical)"],
        "melee": [
            "jaws +15 (deadly d8, reach 10 feet), Damage 2d8+6 piercing plus 1d6 persistent acid plus Grab"
        ],
        "ranged": ["spit +11 (range increment 30 feet), Effect Bog Rot"],
        "stats": {"Skills": "Stealth +9 (+13 in bogs)"},
        "reaction": [{"name": "Lash [reaction]", "text": "(move) **Frequency** once per hour; It Strikes."}],
        "source": "Fen Folio, by A. Reed",
        "license": "ORC",
    }


def test_an_npc_of_an_older_version():
    dart = {
        "bonus": {"value": "7"},
        "weaponType": {"value": "ranged"},
        "damageRolls": [{"damage": "1d4", "damageType": "piercing"}],
    }
    data = {
        "attributes": {
            "ac": {"value": 15},
            "hp": {"max": 9},
            "perception": {"value": 4},
            "speed": {"value": "25 feet"},
        },
        "details": {"level": {"value": -1}, "source": {"value": "Fen Folio"}},
        "saves": {"fortitude": {"value": 5, "saveDetail": "+7 vs. poison"}},
        "traits": {
            "traits": {"value": ["fey", "weak"]},
            "size": {"value": "sm"},
            "senses": {"value": "darkvision"},
            "di": {"value": ["death-effects"]},
            "dr": [{"type": "physical", "value": "3", "exceptions": "silver"}],
        },
    }
    keys = keys_of(
        {
            "name": "Imp",
            "type": "npc",
            "data": data,
            "items": [{"name": "Dart", "type": "melee", "data": dart}],
        }
    )
    assert (keys["kind"], keys["level"], keys["template"], keys["source"]) == (
        "Small fey",
        -1,
        "weak",
        "Fen Folio",
    )
    assert (keys["perception"], keys["saves"]) == ("+4; darkvision", {"fort": "+5 (+7 vs. poison)"})
    assert (keys["immunities"], keys["resistances"]) == (["death effects"], ["physical 3 (except silver)"])
    assert (keys["ranged"], keys["stats"]) == (["dart +7, Damage 1d4 piercing"], {"Speed": "25 feet"})


@pytest.mark.parametrize(
    ("macro", "words"),
    [
        ("@Damage[6d6[acid]|options:area-damage]", "6d6 acid"),
        ("@Damage[(2d6 + 4)[cold],1d6[persistent,fire]]", "2d6+4 cold and 1d6 persistent fire"),
        ("@Damage[1d6[bleed]]", "1d6 persistent bleed"),
        ("@Damage[(2[splash])[acid]]", "2 acid splash"),
        ("@Damage[ceil(@actor.level/2)d6[void]]", "3d6 void"),
        ("@Damage[(ternary(gte(@actor.level,5),2,1))d8[vitality,healing]]", "2d8"),
        ("@Damage[4d6[force]]{force}", "4d6 force"),
        ("4d6 of @Damage[4d6[force]]{force}", "4d6 of force"),
        ("@Check[reflex|dc:22|basic]", "DC 22 basic Reflex"),
        ("@Check[type:will|dc:20|basic:false]", "DC 20 Will"),
        ("@Check[flat|dc:5] check", "DC 5 flat check"),
        ("@Check[flat|dc:5]", "DC 5 flat check"),
        ('<span data-pf2-check="will" data-pf2-dc="19">Will</span>', "DC 19 Will"),
        ('<span class="action-glyph">2</span>', "[two-actions]"),
        ("@Template[type:cone|distance:30]", "30-foot cone"),
        ("@UUID[Compendium.pf2e.conditionitems.Item.Off-Guard]", "off-guard"),
        ("@Compendium[pf2e.conditionitems.Slowed]{Slowed 1}", "slowed 1"),
        ("[[/gmr 1d4 #Recharge]]{1d4 rounds}", "1d4 rounds"),
        ("[[/r {2d6}[persistent,fire]]]", "2d6 persistent fire"),
        ("[[/act escape dc=22]]", "Escape DC 22"),
    ],
)
def test_a_macro_becomes_the_books_words(macro, words):
    assert (
        keys_of(drake(ability("Mire", f"<p>So {macro} it is.</p>")))["trait"][0]["text"]
        == f"So {words} it is."
    )


@pytest.mark.parametrize(
    "macro",
    [
        "@Mystery[3]",
        "@Damage[(@actor.mood)d6[fire]]",
        "@Check[will|dc:resolve(@actor.mood)]",
        "@Localize[PF2E.Other.Text]",
        "@UUID[Compendium.pf2e.conditionitems.Item.kWc1fhmv9LBiTuei]",
    ],
)
def test_an_unknown_macro_is_a_warning(macro):
    keys, (warning,) = convert(drake(ability("Mire", f"So {macro} it is.")))
    assert (keys["trait"][0]["text"], 'in "Mire", I cannot work out' in warning) == ("So (?) it is.", True)


def test_rules_count_as_they_stand_at_rest():
    rules = [
        {"key": "Resistance", "type": "physical", "value": 5, "predicate": [{"gte": ["hp-percent", 50]}]},
        {"key": "RollOption", "option": "curled", "toggleable": True},
        {"key": "Resistance", "type": "fire", "value": 9, "predicate": ["curled"]},
        {"key": "Weakness", "type": "cold", "value": "@actor.level", "predicate": [{"not": "curled"}]},
        {"key": "Immunity", "type": "acid", "predicate": [7]},
        {"key": "FlatModifier", "selector": "ac", "value": 2},
    ]
    keys, (warning,) = convert(drake(ability("Shell", "It curls up.", rules=rules)))
    assert (keys["resistances"], keys["weaknesses"], keys["ac"]) == (["physical 5"], ["cold 5"], 22)
    assert "immunities" not in keys
    assert 'a rule of "Shell" changes its numbers' in warning


def test_lists_of_spells():
    def spell(name, home, rank, traits=(), **location):
        return item(
            "spell",
            name,
            level={"value": rank},
            traits={"value": traits},
            location={"value": home, **location},
        )

    slots = {
        "slot2": {"prepared": [{"id": "Silt"}, {"id": "Silt"}]},
        "slot1": {"prepared": {"0": {"id": "Silt"}}},
    }
    keys = keys_of(
        drake(
            item(
                "spellcastingEntry", "Innate", prepared={"value": "innate"}, spelldc={"dc": 22, "value": 14}
            ),
            spell("Mire (At Will)", "Innate", 1, heightenedLevel=4),
            spell("Fog", "Innate", 2, uses={"max": 2}),
            spell("Glow", "Innate", 1, ["cantrip"]),
            spell("Wade (Constant)", "Innate", 2),
            item(
                "spellcastingEntry",
                "Prepared",
                prepared={"value": "prepared"},
                spelldc={"dc": 20},
                slots=slots,
            ),
            spell("Silt", "Prepared", 1),
        )
    )
    assert [trait["text"] for trait in keys["trait"]] == [
        "DC 22, attack +14; 4th mire (at will); 2nd fog (x2); Cantrips (3rd) glow; Constant (2nd) wade",
        "DC 20; 2nd silt (x2); 1st silt",
    ]


@pytest.mark.parametrize(("more", "damage"), [("", "3d6 acid"), (" Undead take 1d6 more.", None)])
def test_a_spell_has_damage_only_if_that_is_sure(more, damage):
    keys = keys_of(
        item(
            "spell",
            "Peat Spray",
            level={"value": 2},
            area={"type": "cone", "value": 15},
            description={"value": f"<p>It deals @Damage[(@item.rank+1)d6[acid]] damage.{more}</p>"},
            defense={"save": {"statistic": "reflex", "basic": True}},
            damage={"0": {"formula": "3d6", "type": "acid"}},
            heightening={"type": "interval", "interval": 1, "damage": {"0": "1d6"}},
            publication=CREDIT,
        )
    )
    assert (keys["area"], keys["save"], keys["basic"], keys["license"]) == ("15-ft. cone", "ref", True, "ORC")
    assert (keys.get("damage"), keys.get("upcast")) == (damage, damage and "1d6 acid")


def test_a_spells_results_come_from_its_text():
    text = "<p><strong>Success</strong> None.</p><p><strong>Critical Failure</strong> Stuck.</p>"
    save = {"save": {"statistic": "fortitude"}}
    keys = keys_of(
        item("spell", "Grip of Mud", description={"value": text}, defense=save, publication=CREDIT)
    )
    assert (keys["save"], keys["success"], keys["critical_failure"]) == ("fort", "None.", "Stuck.")


def test_one_bad_line_stops_no_other():
    mired = item("condition", "Mired", description={"value": "<p>You are stuck.</p>"}, publication=CREDIT)
    crowded = drake(*[{"type": "lore"}] * 2001)
    lines = [json.dumps(each) for each in (drake(ac={}), drake(ac={"value": "high"}), crowded, mired)]
    result = import_text("\n".join(lines))
    assert [(entry.name, entry.kind) for entry in result.creatures] == [("Mired", "condition")]
    for cause, problem in zip(("no AC", "not a whole number", "2,000 items"), result.problems, strict=True):
        assert cause in problem.message


BUILD = {
    "name": "Ketta",
    "class": " Ranger",
    "ancestry": "Gnome",
    "level": 7,
    "keyability": "dex",
    "abilities": {"str": 14, "dex": 19, "con": 12, "int": 8, "wis": 16, "cha": 10},
    "attributes": {"ancestryhp": 8, "classhp": 10, "bonushp ": 2, "bonushpPerLevel": 1},
    "proficiencies": {"classDC": 2, "perception": 6, "fortitude": 4, "reflex": 6, "will": 4, "martial": 4},
    "specials": ["Weapon Specialization"],
    "mods": {"Perception": {"Item Bonus": 1}, "Will": {"Item Bonus": 1}},
    "armor": [{"res": "resilient", "worn": True}, {"res": "majorResilient", "worn": False}],
    "acTotal": {"acTotal": 25, "shieldBonus": "1"},
    "weapons": [
        {
            "name": "Rapier",
            "die": "d6",
            "str": "greater striking",
            "attack": 17,
            "damageBonus": 4,
            "extraDamage": ["1d6 Fire"],
        },
        {"name": "Composite Shortbow", "prof": "martial", "die": "d6", "pot": 1, "str": ""},
    ],
}


@pytest.mark.parametrize("export", [BUILD, {"success": True, "build": BUILD}])
def test_a_character_from_pathbuilder(export):
    assert keys_of(export) == {
        "name": "Ketta",
        "kind": "Gnome ranger",
        "level": 7,
        "ac": 25,
        "hp": 8 + 2 + 7 * (10 + 1 + 1),
        "perception": 7 + 6 + 3 + 1,
        "abilities": {"str": 2, "dex": 4, "con": 1, "int": -1, "wis": 3, "cha": 0},
        "saves": {"fort": 7 + 4 + 1 + 1, "ref": 7 + 6 + 4 + 1, "will": 7 + 4 + 3 + 1},
        "better_saves": ["ref"],
        "spell_dc": 10 + 7 + 2 + 4,
        "melee": ["rapier +17 (deadly 2d8, finesse), Damage 3d6+4 piercing plus 1d6 fire"],
        "ranged": [
            "composite shortbow +16 (deadly d10, propulsive, range increment 60 feet), Damage 1d6+3 piercing"
        ],
        "state": [{"name": "shield raised", "ac": 26}],
    }


def test_what_pathbuilder_leaves_out_is_named():
    hook = {"name": "Eel Hook", "die": "d8", "attack": 9, "damageType": "S", "extraDamage": ["+2 precision"]}
    keys, (traits, precision) = convert(BUILD | {"weapons": [hook]})
    assert keys["melee"] == ["eel hook +9, Damage 1d8 slashing"]
    assert ("no traits or range" in traits, "+2 precision" in precision) == (True, True)


def test_a_character_from_foundry():
    mastery = [
        {"key": "ChoiceSet", "flag": "group", "selection": "axe"},
        {
            "key": "MartialProficiency",
            "definition": ["item:group:{item|flags.pf2e.rulesSelections.group}"],
            "value": 3,
        },
    ]
    worn = {"carryType": "worn", "inSlot": True, "invested": True}
    charm = [{"key": "FlatModifier", "selector": "perception", "type": "item", "value": 2}]
    die = {"dice": 1, "die": "d8", "damageType": "slashing"}
    items = [
        item(
            "ancestry",
            "Dwarf",
            hp=10,
            boosts={"0": {"value": ["con"]}, "1": {"selected": "str"}},
            flaws={"0": {"value": ["cha"]}},
        ),
        item("background", "Cutter", boosts={"0": {"selected": "str"}, "1": {"selected": "dex"}}),
        item(
            "class",
            "Fighter",
            hp=10,
            perception=2,
            keyAbility={"selected": "str"},
            defenses={"heavy": 1},
            attacks={"martial": 2},
            savingThrows={"fortitude": 2, "reflex": 2, "will": 1},
        ),
        item("feat", "Axe Mastery", rules=mastery, subfeatures={"proficiencies": {"fortitude": {"rank": 3}}}),
        item("feat", "Hardy", rules=[{"key": "FlatModifier", "selector": "hp", "value": "@actor.level"}]),
        item(
            "armor",
            "Plate",
            acBonus=6,
            dexCap=0,
            category="heavy",
            equipped=worn,
            runes={"potency": 1, "resilient": 1},
        ),
        item("equipment", "Charm", rules=charm, equipped={"carryType": "stowed"}),
        item("shield", "Board", acBonus=2),
        item(
            "weapon", "Axe", category="martial", group="axe", damage=die, runes={"potency": 1, "striking": 1}
        ),
    ]
    boosts = {"1": ["str", "con"], "5": ["str", "wis"], "10": ["str"]}
    system = {
        "build": {"attributes": {"boosts": boosts}},
        "details": {"level": {"value": 9}, "keyability": {}},
    }
    assert keys_of({"name": "Orm", "type": "character", "system": system, "items": items}) == {
        "name": "Orm",
        "kind": "Dwarf fighter",
        "level": 9,
        "ac": 10 + 9 + 2 + 6 + 1,
        "hp": 10 + 9 * (10 + 2) + 9,
        "perception": 9 + 4 + 1,
        "abilities": {"str": 4, "dex": 1, "con": 2, "int": 0, "wis": 1, "cha": -1},
        "saves": {"fort": 9 + 6 + 2 + 1, "ref": 9 + 4 + 1 + 1, "will": 9 + 2 + 1 + 1},
        "better_saves": ["fort"],
        "spell_dc": 10 + 9 + 2 + 4,
        "melee": ["axe +20, Damage 2d8+4 slashing"],
        "state": [{"name": "shield raised", "ac": 30}],
    }


def test_a_weapons_own_dice_come_before_its_fire():
    rolls = {"a": {"damage": "2d6", "damageType": "fire"}, "b": {"damage": "2d12", "damageType": "piercing"}}
    keys = keys_of(drake(item("melee", "Jaws", bonus={"value": 15}, damageRolls=rolls)))
    assert "Damage 2d12 piercing plus 2d6 fire" in str(keys["melee"])
