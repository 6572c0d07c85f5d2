import json

import pytest

from sheetgen.importers.formats.fivetools.entries import entries_text
from sheetgen.importers.formats.fivetools.tags import expand_tags


@pytest.fixture
def changed(sample):
    return lambda file, **fields: json.loads(sample(file)) | fields


@pytest.mark.parametrize(
    ("ways", "printed"),
    [
        (
            [{"type": "natural", "value": 13}, {"value": 15, "armor": [{"name": "Shield"}]}],
            "15 (natural armor, shield)",
        ),
        (
            [{"type": "dex", "value": 12}, {"value": 15, "spell": {"name": "Reed Skin"}}],
            "12 (15 with reed skin)",
        ),
        (
            [{"type": "dex", "value": 14}, {"value": 11, "condition": {"name": "Prone"}}],
            "14 (11 while prone)",
        ),
        (13, 13),
    ],
)
def test_database_armor_class(imported, changed, ways, printed):
    assert imported(changed("5e-database.json", armor_class=ways))["ac"] == printed


def test_database_2024(imported, changed):
    usage = {"type": "per day", "times": 3, "times_in_lair": 4}
    creature = imported(
        changed(
            "5e-database.json",
            url="/api/2024/monsters/fen-warden",
            challenge_rating=0.125,
            xp_in_lair=1100,
            special_abilities=[{"name": "Stubborn", "desc": "One.\nTwo.\n- a\n- b", "usage": usage}],
        )
    )
    assert (creature["cr"], creature["source"]) == ("1/8", "SRD 5.2")
    assert "Creative Commons" in creature["license"]
    assert creature["stats"]["XP"] == "700, or 1,100 in lair"
    assert creature["trait"] == [
        {"name": "Stubborn (3/Day, or 4/Day in Lair)", "text": "One.\n\nTwo.\n\n- a\n- b"}
    ]


def test_one_page_of_several(attempt, changed):
    result, _ = attempt(
        {"count": 90, "next": "https://example.com/?page=2", "results": [changed("open5e-v1.json")]}
    )
    assert result.exit_code == 0
    assert "one page of several, with 1 of 90 creatures" in result.stderr


def test_a_fixture_takes_its_licence_from_another_file(
    run, write, attempt, changed, essentials, warden, tmp_path
):
    fields = changed("open5e-v1.json", document=7, document__title=None, document__license_url=None)
    for key in ("speed", "skills", "actions", "special_abilities", "reactions"):
        fields[f"{key}_json"] = json.dumps(fields.pop(key))
    result, creatures = attempt([{"model": "api.monster", "pk": "fen-warden", "fields": fields}])
    assert essentials(creatures["fen-warden"]) == warden
    assert "Document.json" in result.stderr

    book = {"title": "Fen Folio", "copyright": "Copyright Reed Press.", "license": "CC BY 4.0"}
    write(json.dumps([{"model": "api.document", "pk": 7, "fields": book}]), "Document.json")
    result, creatures = attempt(tmp_path.joinpath("book").read_bytes(), "Document.json")
    assert result.stderr == ""
    assert creatures["fen-warden"]["source"] == "Fen Folio, p. 12"
    assert creatures["fen-warden"]["license"] == "Copyright Reed Press. CC BY 4.0"


def test_legendary_preamble_and_cost(imported, changed):
    first = imported(
        changed(
            "open5e-v1.json",
            legendary_desc="It takes two.",
            legendary_actions=[{"name": "Wade", "desc": "It moves."}],
        )
    )
    assert first["legendary_action"] == [{"text": "It takes two."}, {"name": "Wade", "text": "It moves."}]
    wade = {
        "name": "Wade",
        "desc": "It moves.",
        "action_type": "LEGENDARY_ACTION",
        "legendary_action_cost": 2,
    }
    second = imported(changed("open5e-v2.json", actions=[wade]))
    assert second["legendary_action"] == [{"name": "Wade (Costs 2 Actions)", "text": "It moves."}]


def test_wrappers_and_key_case(attempt, changed):
    one, two = changed("open5e-v1.json"), changed("open5e-v1.json", name="Eel")
    shouted = {key.upper(): value for key, value in two.items()}
    _, expected = attempt([one, two])
    for content in (
        {"a": one, "b": two},
        {"data": {"monsters": [one, two]}},
        f"{json.dumps(one)}\n{json.dumps(shouted)}",
    ):
        assert attempt(content)[1] == expected
    assert len(expected) == 2


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atk mw,rw} {@hit -1}", "*Melee or Ranged Weapon Attack:* -1"),
        ("{@atkr m} {@hit 4}, {@h}5", "*Melee Attack Roll:* +4, *Hit:* 5"),
        ("{@actSave dex} {@dc 13}. {@actSaveFail} x", "*Dexterity Saving Throw:* DC 13. *Failure:* x"),
        ("{@recharge} {@recharge 4}", "(Recharge 6) (Recharge 4-6)"),
        ("{@creature eel|FF|eels} {@item net|FF} {@dice 1d4|a die}", "eels net a die"),
        ("{@i a {@spell fog|FF}} {@filter eels|bestiary|type=beast}", "*a fog* eels"),
        ("{@quickref cover||3||half cover} {@chance 25}", "half cover 25 percent"),
    ],
)
def test_5etools_tags(tagged, shown):
    assert expand_tags(tagged) == shown


def test_5etools_lists_and_tables():
    items = {"type": "list", "items": [{"type": "item", "name": "Fog", "entry": "It hides."}, "Rain."]}
    table = {
        "type": "table",
        "colLabels": ["d2", "Mood"],
        "rows": [["1", "calm"], [{"roll": {"exact": 2}}, "wild"]],
    }
    assert (
        entries_text(["Pick:", items, table])
        == "Pick:\n- **Fog.** It hides.\n- Rain.\n- d2 | Mood\n- 1 | calm\n- 2 | wild"
    )


def test_5etools_objects(imported, changed):
    casting = {
        "name": "Spellcasting",
        "headerEntries": ["It casts:"],
        "will": ["{@spell fog}"],
        "daily": {"2e": ["{@spell mire}", "{@spell rain}"]},
        "spells": {"1": {"slots": 1, "spells": ["{@spell wade}"]}},
        "displayAs": "bonus",
    }
    monster = changed(
        "5etools.json",
        ac=[12, {"ac": 15, "condition": "with {@spell reed skin}", "braces": True}],
        type={"type": "beast", "swarmSize": "T"},
        alignment=["L", "NX", "C", "E"],
        cr={"cr": "9", "lair": "10"},
        initiative={"proficiency": 2},
        speed={"walk": 0, "fly": {"number": 30, "condition": "(hover)"}, "canHover": True},
        spellcasting=[casting],
        legendary=[{"name": "Wade", "entries": ["It moves."]}],
        legendaryGroup={"name": "Fen", "source": "FF"},
    )
    creature = imported(
        {
            "_meta": {"sources": [{"json": "FF", "full": "Fen Folio", "authors": ["A. Reed"]}]},
            "monster": [monster],
            "legendaryGroup": [{"name": "Fen", "lairActions": ["The water rises."]}],
        }
    )
    assert creature["kind"] == "Medium swarm of Tiny beasts, any evil alignment"
    assert (creature["ac"], creature["cr"], creature["initiative"]) == (
        "12 (15 with reed skin)",
        "9 (10 in lair)",
        9,
    )
    assert creature["stats"]["Speed"] == "0 ft., fly 30 ft. (hover)"
    assert (
        creature["bonus_action"][0]["text"]
        == "It casts:\n\n- At will: fog\n- 2/day each: mire, rain\n- 1st level (1 slot): wade"
    )
    assert creature["legendary_action"][0] == {"text": "Legendary Action Uses: 3."}
    assert creature["lair_action"] == [{"text": "The water rises."}]
    assert (creature["source"], creature["license"]) == ("Fen Folio, p. 12", "Fen Folio. A. Reed")


def test_5etools_copies(attempt, changed):
    def copy(name, parent, **changes):
        return {
            "name": name,
            "source": "FF",
            "cr": "4",
            "_copy": {"name": parent, "source": "FF", "_mod": changes},
        }

    rename = {"*": {"mode": "replaceTxt", "replace": "the warden", "with": "Old Sedge", "flags": "i"}}
    monsters = [
        changed("5etools.json"),
        copy("Old Sedge", "Fen Warden", action={"mode": "removeArr", "names": "Multiattack"}, **rename),
        copy("Scaled", "Fen Warden", _={"mode": "scalarAddHit", "scalar": 2}),
        copy("Orphan", "Elsewhere"),
        copy("Loop", "Loop"),
    ]
    result, creatures = attempt({"monster": monsters})
    sedge = creatures["old-sedge"]
    assert (sedge["cr"], sedge["hp"], sedge["action"][0]["name"]) == (4, "52 (8d8+16)", "Glaive")
    assert sedge["reaction"][0]["text"] == "Old Sedge slips under the water."
    assert "3 skipped" in result.stdout
    assert "scalarAddHit" in result.stderr
    assert '"Elsewhere", which is in none of these files' in result.stderr


def test_copies_with_unknown_changes_are_named_in_a_warning(attempt, changed):
    copy = {"name": "Fen Warden", "source": "FF", "_mod": {"_": {"mode": "scalarAddHit", "scalar": 2}}}
    names = [f"Warden {number}" for number in range(12)]
    copies = [{"name": name, "source": "FF", "_copy": copy} for name in names]
    result, creatures = attempt({"monster": [changed("5etools.json"), *copies]})
    (warning,) = result.stderr.splitlines()
    assert (result.exit_code, len(creatures), "12 skipped" in result.stdout) == (0, 1, True)
    assert 'warning: skipped creature "Warden 0"' in warning
    assert [name for name in names if f'"{name}"' not in warning] == []


def test_database_spells_that_the_text_leaves_out(imported, changed):
    daily = {"type": "per day", "times": 2}
    spells = [
        {"name": "Fear", "level": 3, "usage": {"type": "at will"}},
        {"name": "Shatter", "level": 4, "usage": daily},
    ]
    listed = {"name": "Spellcasting", "desc": "It casts (DC 14):", "spellcasting": {"spells": spells}}
    innate = {
        "name": "Knack",
        "desc": "It can cast shatter.",
        "spellcasting": {"dc": 10, "spells": spells[1:]},
    }
    creature = imported(changed("5e-database.json", special_abilities=[listed, innate]))
    assert creature["trait"][0]["text"].endswith("- At Will: Fear\n- 2/Day Each: Shatter (level 4 version)")
    assert creature["trait"][1] == {
        "name": "Knack (2/Day)",
        "text": "It can cast shatter. Its spell save DC is 10.",
    }
