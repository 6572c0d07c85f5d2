"""A character has a card when --only names it, in every game."""

import json
from pathlib import Path

import pytest

from sheetgen import api
from sheetgen.blocks import texts_in
from sheetgen.pipeline.planning import open_project, plan_products
from tests import pdfs

GEAR = """
weapon = { name = "Cutlass", wounds = 2, dice = 3 }
armor = [{ name = "Jerkin", target = 6, dr = 1 }, { name = "Plate", target = 9, dr = 3 }]
"""
# For each game: a character's keys, and what its card must say.
CHARACTERS = {
    "5e": (
        """
        kind = "Orc barbarian"
        level = 7
        ac = "16 (18 with shield)"
        hp = 75
        perception = 14
        saves = { str = 7, wis = "+1 (advantage against fear)" }
        evasion = true
        damage_per_round = 22
        state = [{ name = "raging", resistances = ["cold"], ac = 19 }]
        action = [{ name = "Axe", text = "Melee Weapon Attack: +8 to hit. Hit: 10 (1d12 + 4) damage." }]
        """,
        [
            "Orc barbarian",
            "Level 7",
            "with shield",
            "75",
            "14",
            "+7",
            "against fear",
            "22",
            "AC 19",
            "cold",
            "+8",
        ],
    ),
    "pathfinder": (
        """
        ac = "22, touch 13, flat-footed 19"
        perception = 11
        cmd = "27 (31 vs. trip)"
        evasion = "improved"
        dr = "2/silver"
        melee = "rapier +12/+7 (1d6+3/18-20)"
        stats = { Deity = "the Tide" }
        """,
        ["22", "13", "19", "+11", "27", "31 vs. trip", "improved", "silver", "+12/+7", "the Tide"],
    ),
    "hero": (
        'kind = "Speedster"\ndcv = 9\nstun = 37\npd = 13\nspd = 3\nstats = { Running = "40m" }',
        ["Speedster", "DCV", "37", "13", "40m"],
    ),
    "heartbreaker": (
        'fortitude = 4\nreflex = 6\narmor = 3\nattack = { name = "Sabre", bonus = 5, dc = 17 }',
        ["+4", "+6", "18–20", "Sabre", "17"],
    ),
    "action-cards": (
        'wound_points = 14\nweapons = ["Cutlass"]\narmor = "Jerkin"',
        ["14", "Cutlass", "Jerkin", "Plate"],
    ),
}


@pytest.fixture
def game(run, write):
    def game(system):
        gear = GEAR if system == "action-cards" else ""
        keys, _ = CHARACTERS[system]
        others = f'system = "{system}"\ncreature = {{ name = "Newt" }}\n{gear}'
        write(f'{others}\n[[pc]]\nname = "Ayla"\nnotes = "Owes Tom a favor."\n{keys}')

    return game


def exported(run, *arguments):
    result = run(*arguments, "--format", "json", "--strict")
    assert result.exit_code == 0, result.output
    return json.loads(Path("output/cards.json").read_text("utf-8"))["entries"]


@pytest.mark.parametrize("system", CHARACTERS)
def test_its_card_has_all_that_was_typed(game, system):
    game(system)
    request = api.Request("cards", only=("ayla",))
    [cards] = plan_products(open_project(request, []), request, [])
    composition = cards.jobs[0].recipe.compose()
    assert not composition.findings
    text = " ".join(texts_in(composition.content()))
    assert [words for words in [*CHARACTERS[system][1], "Owes Tom"] if words not in text] == []


@pytest.mark.parametrize("system", CHARACTERS)
def test_its_json_has_its_keys_and_those_of_a_creature(run, game, system):
    game(system)
    ayla, newt = exported(run, "cards", "--only", "Ayla", "--only", "Newt", "--sort", "name")
    assert (ayla["kind"], ayla["name"], ayla["system"]) == ("pc", "Ayla", system)
    assert set(ayla) >= {*newt, "keys"}


def test_its_attacks_have_the_odds_that_a_creature_would(run, write):
    attack = 'melee = "rapier +12/+7 (1d6+3/18-20)"'
    character = f'pc = {{ name = "A", level = 7, {attack} }}'
    write(f'system = "pathfinder"\n{character}\ncreature = {{ name = "B", cr = 7, {attack} }}')
    character, creature = exported(run, "cards", "--only", "?", "--sort", "name")
    assert character["routines"][0]["exact"]
    assert character["routines"] == creature["routines"]
    assert character["keys"]["level"] == 7


@pytest.mark.parametrize("command", ["cards", "build"])
def test_it_prints_only_by_name(run, game, command):
    game("pathfinder")
    assert [entry["name"] for entry in exported(run, command)] == ["Newt"]
    assert [entry["name"] for entry in exported(run, command, "--only", "Ayla")] == ["Ayla"]


def test_a_party_alone_says_how_to_print_it(run, write):
    write('system = "5e"\npc = { name = "Ayla" }')
    assert 'Use "sheetgen cards --only"' in run("cards").stderr


def test_on_paper(run, game):
    game("5e")
    assert "1 card" in run("cards", "--only", "Ayla", "--strict", "--jobs", "1").stdout
    assert "Raging" in pdfs.text("output/cards.pdf")
