"""A file of encounters brings the cards of their monsters, and no others."""

import json
from pathlib import Path

import pytest

import sheetgen
from sheetgen import api

BESTIARY = """
system = "5e"
creature = [
    { name = "Wisp", cr = 2, count = 4 },
    { name = "Toad", cr = 1, count = 0 },
    { name = "Newt", cr = 3 },
    { name = "Heron" },
]
spell = [{ name = "Marsh Light", level = 1 }, { name = "Unused Charm", level = 1 }]
"""
WITCH = """
system = "5e"
[creature]
name = "Witch"
trait = [{ name = "Innate Spellcasting", text = "She casts (spell save DC 13):\\nAt will: marsh light" }]
action = [
    { name = "Multiattack", text = "She makes two staff attacks." },
    { name = "Staff", text = "Melee Weapon Attack: +4 to hit. Hit: 4 (1d8) bludgeoning damage." },
]
"""
TONIGHT = """
system = "5e"
encounter = [
    { name = "Ford", creatures = { Wisp = 3, Toad = 2 }, tags = "early" },
    { name = "Hut", creatures = { Witch = 1, wisp = 2 } },
    { name = "Spare", creatures = { Newt = 1 }, count = 0 },
]
"""
FILE = "input/nights/tonight.toml"


@pytest.fixture(autouse=True)
def project(run, write):
    write("", "sheetgen.toml")
    write(BESTIARY, "input/bestiary.toml")
    write(WITCH, "input/witch.toml")
    write('system = "5e"\npc = { name = "Ayla", ac = 15, hp = 20 }', "input/party.toml")
    write(TONIGHT, FILE)


def names_in(path):
    return [entry["name"] for entry in json.loads(Path(path).read_text("utf-8"))["entries"]]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([FILE], ["Wisp", "Toad", "Witch"]),
        (["input/nights"], ["Wisp", "Toad", "Witch"]),
        ([FILE, "--sort", "name"], ["Toad", "Wisp", "Witch"]),
        ([FILE, "--spells"], ["Wisp", "Toad", "Witch", "Marsh Light"]),
        ([FILE, "input/witch.toml"], ["Witch", "Wisp", "Toad"]),
        ([FILE, "--tag", "early"], ["Wisp", "Toad"]),
        ([FILE, "--only", "Hut"], ["Witch", "Wisp"]),
        ([FILE, "--only", "witch"], ["Witch"]),
        ([FILE, "--only", "Ford", "--cr", "1"], ["Toad"]),
        ([], ["Wisp", "Newt", "Heron", "Marsh Light", "Unused Charm", "Witch"]),
    ],
    ids=str,
)
@pytest.mark.parametrize("command", ["build", "cards"])
def test_which_cards_print(run, command, arguments, expected):
    result = run(command, *arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    assert names_in("output/cards.json") == expected


def test_a_monster_from_elsewhere_has_one_card_whatever_its_count(run):
    assert "3 cards" in run("cards", FILE, "--format", "html").stdout


def test_only_does_not_reach_what_no_encounter_brings(run):
    result = run("cards", FILE, "--only", "Heron", "--format", "json")
    assert result.exit_code == 1
    assert 'no entry matches --only "Heron"' in result.stderr


def test_a_card_follows_the_house_rules_of_its_encounter(write, exact):
    write(TONIGHT + "rules.5e.ladder_rows = 3", FILE)
    assert len(exact("cards", FILE)[2]["routines"][0]["exact"]) == 3


def test_an_unknown_monster_stops_a_build_but_not_the_other_cards(run, write):
    write(TONIGHT.replace("Toad", "Tod"), FILE)
    assert run("build", FILE, "--format", "json").exit_code == 1
    result = run("cards", FILE, "--format", "json")
    assert 'warning: encounter "Ford": no creature is named "Tod"' in result.stderr
    assert names_in("output/cards.json") == ["Wisp", "Witch"]


def test_encounters_that_are_all_left_out_say_so(run, write):
    write('system = "5e"\nencounter = { name = "Spare", creatures = ["Newt"], count = 0 }', FILE)
    assert '"Spare" has count = 0' in run("cards", FILE).stderr


def test_python_builds_the_same_packet():
    for source in (FILE, sheetgen.load(FILE)):
        cards, sheet = sheetgen.build(source, format="json")
        assert names_in(cards) == ["Wisp", "Toad", "Witch"]
        assert names_in(sheet) == ["Ford", "Hut"]


def test_watching_the_file_notices_its_monsters(write):
    changes = api.changes(api.Request("build", (Path(FILE),)))
    next(changes)
    write(WITCH + "hp = 30", "input/witch.toml")
    assert next(changes, "ended") is None
