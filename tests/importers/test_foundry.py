"""Foundry VTT's documents, on creatures of our own, with each number worked out by hand."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.importers.conversion import import_text
from sheetgen.importers.formats.foundry.formulas import FormulaError, read_roll

HIT = "<p>[[/attack extended]]. [[/damage average extended]].</p>"


def convert(document):
    result = import_text(json.dumps(document))
    tables = [tomllib.loads(entry.toml)[entry.kind] for entry in result.creatures]
    return (tables or [None])[0], " ".join(problem.message for problem in result.problems)


def item(name, kind, text="", **system):
    return {
        "_id": name.lower(),
        "name": name,
        "type": kind,
        "system": {"description": {"value": text}} | system,
    }


def use(kind, activation="action", **fields):
    return {"a1": {"_id": "a1", "type": kind, "activation": {"type": activation}} | fields}


def dice(number, sides, kind):
    return {"number": number, "denomination": sides, "types": [kind]}


def hook(text=HIT, **system):
    fields = {"type": {"value": "martialM"}, "damage": {"base": dice(1, 8, "piercing")}}
    return item("Hook", "weapon", text, **(fields | {"activities": use("attack")} | system))


def armor(name, kind, value, equipped=True, dex=None):
    return item(
        name, "equipment", type={"value": kind}, armor={"value": value, "dex": dex}, equipped=equipped
    )


def reeve(*items, rules="2014", ac=None, **top):
    """Strength +2, Dexterity +4, Wisdom +1, and a proficiency bonus of 3."""
    system = {
        "abilities": {"str": {"value": 14}, "dex": {"value": 18, "proficient": 1}, "wis": {"value": 13}},
        "attributes": {"ac": ac or {"calc": "default"}, "hp": {"max": 45}, "spellcasting": "wis"},
        "details": {"cr": 5, "type": {"value": "fey"}, "spellLevel": 3},
        "skills": {"prc": {"value": 2}},
        "traits": {"dr": {"value": ["cold", "piercing", "slashing"], "bypasses": ["mgc", "sil"]}},
        "resources": {"legact": {"max": 2}},
        "source": {"rules": rules},
    }
    return {"_id": "r1", "name": "Weir Reeve", "type": "npc", "system": system, "items": list(items)} | top


def test_the_header_is_worked_out():
    creature, problems = convert(reeve(hook()))
    assert (creature["ac"], creature["saves"], problems) == (14, {"dex": 7}, "")
    assert (creature["stats"]["Skills"], creature["stats"]["Senses"]) == (
        "Perception +7",
        "passive Perception 17",
    )
    assert creature["resistances"] == [
        "cold",
        "piercing and slashing from nonmagical attacks that aren't silvered",
    ]


@pytest.mark.parametrize(
    ("items", "ac", "expected"),
    [
        ([armor("Scale", "medium", 14, dex=2), armor("Shield", "shield", 2)], None, "18 (scale, shield)"),
        ([armor("Plate", "heavy", 18)], None, "18 (plate)"),
        ([armor("Plate", "heavy", 18, equipped=False)], None, 14),
        ([armor("Shield", "shield", 2)], {"calc": "natural", "flat": 15}, "17 (natural armor, shield)"),
        ([armor("Shield", "shield", 2)], {"calc": "flat", "flat": 15}, 15),
        ([], {"calc": "custom", "formula": "11 + @abilities.wis.mod"}, 12),
    ],
)
def test_armor_class(items, ac, expected):
    assert convert(reeve(*items, ac=ac))[0]["ac"] == expected


def test_effects_count_or_are_named():
    def effect(key, **more):
        return {"name": "Ward", "changes": [{"key": key, "mode": 2, "value": "+1"}]} | more

    bonus = "system.attributes.ac.bonus"
    creature, problems = convert(
        reeve(effects=[effect(bonus), effect(bonus, disabled=True), effect("flags.x")])
    )
    assert creature["ac"] == 15
    assert '"flags.x", which I left out' in problems


@pytest.mark.parametrize(
    ("system", "bonus", "damage"),
    [
        ({}, "+5", "6 (1d8 + 2)"),
        ({"properties": ["fin"]}, "+7", "8 (1d8 + 4)"),
        ({"proficient": 0}, "+2", "6 (1d8 + 2)"),
        ({"properties": ["mgc"], "magicalBonus": 1}, "+6", "7 (1d8 + 3)"),
        ({"activities": use("attack", attack={"flat": True, "bonus": "9"})}, "+9", "6 (1d8 + 2)"),
        (
            {"damage": {"base": {"custom": {"enabled": True, "formula": "1"}, "types": ["piercing"]}}},
            "+5",
            "1",
        ),
    ],
)
def test_attacks(system, bonus, damage):
    assert convert(reeve(hook(**system)))[0]["action"][0]["text"] == (
        f"*Melee Weapon Attack:* {bonus} to hit, reach 5 ft., one target. *Hit:* {damage} piercing damage."
    )


def test_a_plain_weapon_gets_its_attack_in_2024_wording():
    extra = use("attack", damage={"parts": [dice(2, 6, "cold")]})
    weapon = hook("", activities=extra, properties=["thr"], range={"value": 20, "long": 60})
    assert convert(reeve(weapon, rules="2024"))[0]["action"][0]["text"] == (
        "*Melee or Ranged Attack Roll:* +5, reach 5 ft. or range 20/60 ft. "
        "*Hit:* 6 (1d8 + 2) Piercing damage plus 7 (2d6) Cold damage."
    )


@pytest.mark.parametrize(
    ("macro", "words"),
    [
        ("[[/save]]", "DC 12 Constitution"),
        ("[[/save dex 15 format=long]]", "DC 15 Dexterity saving throw"),
        ("[[/check skill=ath dc=@abilities.str.dc]]", "DC 13 Strength (Athletics)"),
        ("[[/damage average]]", "10 (3d6) cold"),
        ("[[/damage 1d4 + @prof fire average]]", "5 (1d4 + 3) fire"),
        ("[[lookup @save.dc.value activity=a1]]", "12"),
        ("[[lookup @name lowercase]]{monster}", "weir reeve"),
        ("[[/item .hook]] @UUID[Compendium.x.Item.y]{fog}", "Hook fog"),
        ("&amp;Reference[prone apply=false] [[/r 1d4#Days]]", "prone 1d4"),
        ("[[/damage @scale.x]]", "(?)"),
        ("@UUID[Compendium.x.Item.y]", "(?)"),
    ],
)
def test_macros(macro, words):
    save = {"ability": ["con"], "dc": {"calculation": "wis"}}
    activities = use("save", save=save, damage={"parts": [dice(3, 6, "cold")]})
    uses = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
    spray = item("Spray", "feat", f"Within 5 feet: {macro}", activities=activities, uses=uses)
    creature, problems = convert(reeve(spray, hook()))
    assert creature["action"][0] == {"name": "Spray (Recharge 5-6)", "text": f"Within 5 feet: {words}"}
    assert ("(?)" in problems) == (words == "(?)")


def test_a_recharge_with_no_number_is_doubted():
    creature, problems = convert(reeve(hook(uses={"recovery": [{"period": "recharge"}]})))
    assert creature["action"][0]["name"] == "Hook (Recharge 6)"
    assert "has no recharge number" in problems


def test_version_3_text_is_mended_and_compared():
    text = (
        '<section class="secret"><p><em>Melee Weapon Attack:</em><strong>+4 to hit,</strong>, <strong>5 ft.,'
        "</strong> one target. Hit: <strong>6 (1d8 + 2) <em>piercing damage</em></strong>.</p></section>"
        "<p>The Weir Reeve attacks with its Hook.</p>"
    )
    old = {"actionType": "mwak", "ability": "str", "damage": {"parts": [["1d8 + @mod", "piercing"]]}}
    typed = item("Hook", "weapon", text, activation={"type": "action"}, **old)
    bare = item("Jab", "weapon", activation={"type": "legendary", "cost": 2}, **old)
    creature, problems = convert(reeve(typed, bare))
    assert creature["action"][0]["text"] == (
        "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage."
    )
    assert "says +4 to hit, but Foundry rolls +5" in problems
    preamble, jab = creature["legendary_action"]
    assert (preamble, jab["name"]) == ({"text": "Legendary Action Uses: 2."}, "Jab (Costs 2 Actions)")
    assert "+5 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) piercing damage." in jab["text"]


def test_spells_are_listed():
    spells = [
        item("Light", "spell", level=0),
        item("Web", "spell", level=2),
        item("Fly", "spell", uses={"max": 1}),
    ]
    assert convert(reeve(*spells))[0]["trait"][0]["text"].endswith(
        "(spell save DC 12, +4 to hit with spell attacks). It can cast the following spells:\n\n"
        "- 1/day each: fly\n- Cantrips (at will): light\n- 2nd level (2 slots): web"
    )


def test_a_spell_and_an_item_by_themselves():
    header = {"level": 2, "school": "evo", "range": {"value": "60", "units": "ft"}, "activities": {}}
    spell, _ = convert(item("Sluice", "spell", "It takes [[/damage 2d6 cold]] damage.", **header))
    assert (spell["level"], spell["school"], spell["range"]) == (2, "evocation", "60 ft.")
    assert spell["text"] == "It takes 2d6 cold damage."
    weapon, _ = convert(hook(f"{HIT}It drips.", rarity="veryRare", attunement="required"))
    assert weapon["kind"] == "Weapon, very rare (requires attunement)"
    assert (weapon["stats"], weapon["text"]) == ({"Damage": "1d8 piercing"}, "It drips.")


def test_a_bad_number_is_refused():
    creature, problems = convert(reeve(armor("Plate", "heavy", "lots")))
    assert creature is None
    assert "armor.value is not a whole number" in problems


def test_a_blank_number_is_not_filled_in_silently():
    fifth, old = reeve(), lurker()
    fifth["system"]["abilities"]["str"]["value"] = old["data"]["details"]["cr"]["base"] = None
    assert "Str score is blank" in convert(fifth)[1]
    assert "cr" not in convert(old)[0]


def lurker(**attack):
    def part(name, kind, **data):
        return {"name": name, "type": kind, "data": data}

    def changes(*rows):
        return [{"formula": formula, "subTarget": target, "modifier": kind} for formula, target, kind in rows]

    claw = {"actionType": "mwak", "attackType": "natural", "ability": {"attack": "str", "damage": "str"}}
    items = [
        part(
            "Aberration",
            "class",
            classType="racial",
            level=4,
            hp=18,
            bab="med",
            savingThrows={"will": {"value": "high"}},
        ),
        part("Toughness", "feat", changes=changes(("max(3, @attributes.hd.total)", "mhp", "untyped"))),
        part(
            "Ward", "buff", active=True, changes=changes(("1", "ac", "deflection"), ("2", "ac", "deflection"))
        ),
        part("Rage", "buff", changes=changes(("4", "str", "morale"))),
        part("Claw", "attack", damage={"parts": [["1d6", "S"]]}, attackParts=[["0", ""]], **claw, **attack),
    ]
    data = {
        "abilities": {
            "str": {"value": 18},
            "dex": {"value": 12},
            "con": {"value": 14},
            "int": {"value": None},
        },
        "attributes": {"naturalAC": "+3"},
        "details": {"cr": {"base": 0.3375}},
        "traits": {"size": "lg"},
    }
    return {"_id": "l1", "name": "Silt Lurker", "type": "npc", "data": data, "items": items}


def test_pathfinder_numbers():
    creature, problems = convert(lurker())
    assert (creature["ac"], creature["hp"]) == ("15, touch 12, flat-footed 14", "30 (4d8+12)")
    assert (creature["saves"], creature["cr"]) == ({"fort": 3, "ref": 2, "will": 4}, "1/3")
    assert (creature["melee"], creature["stats"]["CMD"], problems) == ("2 claws +6 (1d6+4)", "21", "")


def test_pathfinder_prefers_the_printed_line():
    creature, _ = convert(lurker(attackNotes=["2 claws +7 (1d6+4 plus grab )"]))
    assert creature["melee"] == "2 claws +7 (1d6+4 plus grab)"


def test_newer_pathfinder_is_refused():
    document = lurker()
    document["system"] = document.pop("data")
    assert "pf1 system, in a newer form" in convert(document)[1]


@settings(max_examples=40)
@given(st.text("0123d+-*/() @modflr,.", max_size=14))
def test_a_formula_reads_back_or_is_refused(formula):
    try:
        roll = read_roll(formula, {"mod": 2}.get)
    except FormulaError:
        return
    assert read_roll(str(roll), {}.get).dice == roll.dice
