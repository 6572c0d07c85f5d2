"""What the rest of sheetgen makes of the game, through its line in the registry."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

import sheetgen
from sheetgen.api.forms import fields_of
from sheetgen.cli.main import main
from sheetgen.project.search import SearchResult, entries_of, within_ratings
from sheetgen.systems.conventions import creature_badge
from sheetgen.systems.kinds import model_of
from sheetgen.systems.pathfinder_2e.model import SecondCreature
from sheetgen.systems.pathfinder_2e.spell_model import SecondSpell
from sheetgen.systems.registry import read_system

SWORD = "sword +9, Damage 1d8+4 slashing"


def test_spellings():
    assert set(map(read_system, ["pf2", "PF2e", "Pathfinder 2e", "pathfinder2"])) == {"pathfinder-2e"}
    assert set(map(read_system, ["pf", "pathfinder", "pf1e"])) == {"pathfinder"}


def test_spells_are_of_their_game():
    assert model_of("spell", "pathfinder-2e") is SecondSpell
    assert model_of("spell", None) is model_of("spell", "hero") is model_of("spell", "5e") is not SecondSpell
    games = {found.system for found in entries_of([], []) if found.name.casefold() == "fireball"}
    assert games == {"5e", "pathfinder", "pathfinder-2e"}


@pytest.mark.parametrize(
    ("typed", "badge"), [("Creature –1", "Level −1"), (0, "Level 0"), ("Level 5", "Level 5")]
)
def test_a_level_is_the_rating(typed, badge):
    assert creature_badge(SecondCreature(name="Eel", level=typed)) == badge


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("-1-0", "-1 0"),
        ("-1--1", "-1"),
        ("0", "0"),
        ("-1", "-1 0 1"),
        ("-1+", "-1 0 1 2"),
        ("-2", "-1 0 1 2"),
        ("1+", "1 2"),
    ],
)
def test_ranges_of_levels(typed, levels):
    entries = [SearchResult("Eel", "creature", "pathfinder-2e", str(level), None) for level in range(-1, 3)]
    assert [found.cr for found in within_ratings(entries, [typed])] == levels.split()


def test_a_challenge_rating_is_not_taken():
    assert "cr" not in [field.key for field in fields_of("creature", "pathfinder-2e")]
    with pytest.raises(ValueError, match='Type "level"'):
        SecondCreature(name="Eel", cr=3)


def test_attack_odds_know_the_wording():
    routines = sheetgen.attack_odds(SWORD, 18)
    assert [routine.name for routine in routines] == ["1 Strike", "2 Strikes", "3 Strikes"]
    assert routines[0].mean == Fraction(119, 20)
    assert sheetgen.attack_odds(SWORD, 21, off_guard=True, frightened=1) == routines
    # Twelve faces of the d20 hit.
    assert sheetgen.attack_odds(SWORD, 18, weaknesses="slashing 5")[0].mean == Fraction(119 + 60, 20)
    assert sheetgen.attack_odds(SWORD, 18, resistances="physical 5")[0].mean == Fraction(119 - 60, 20)


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        (SWORD, {"dr": 5}, "dr is not used in Pathfinder 2e"),
        (SWORD, {"weaknesses": "fire"}, "fire"),
        ([SWORD, "a stern look"], {}, "stern look"),
        ("bite +9 (1d8)", {"system": "pf", "off_guard": True}, "off_guard is not used in Pathfinder"),
        (["bite +9 (1d8)", "claw +9 (1d6)"], {}, "one line"),
    ],
)
def test_attack_odds_refuse_what_they_cannot_count(line, options, message):
    with pytest.raises(sheetgen.InputError, match=message):
        sheetgen.attack_odds(line, 18, **options)


def test_odds_attack():
    lines = ["sword +9, Damage 1d10+4 slashing plus Grab", "claw +9 [+5/+1] (agile), Damage 1d10+3 slashing"]
    odds = json.loads(CliRunner().invoke(main, ["odds", "attack", *lines, "--ac", "18", "--json"]).stdout)
    assert odds["strikes"][1] == {
        "name": "claw",
        "bonus": 9,
        "hit_on": [9, 13, 17],
        "critical_on": [19, 20, 20],
    }
    assert (odds["routines"][1]["strikes"], odds["routines"][1]["riders"]) == (["sword", "claw"], {"Grab": 9})


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("pathfinder-2e", "Elite Mud Eel"),
        ("pathfinder-2e", "mud eel, weak"),
        ("pathfinder", "Advanced Mud Eel"),
        ("5e", "Mud Eel (much tougher)"),
    ],
)
def test_the_advice_for_a_missing_variant_makes_it(run, write, game, name):
    text = f"""system = "{game}"
        [[creature]]
        name = "Mud Eel"
        {"level" if game == "pathfinder-2e" else "cr"} = 3
        """
    write(text, "input/game.toml")
    assert 'extends = "Mud Eel"' in run("cards", "--only", name).stderr
    text += f'[[encounter]]\nname = "Ford"\ncreatures = ["{name}"]\n'
    with pytest.raises(sheetgen.InputError) as raised:
        sheetgen.loads(text)
    advice = raised.value.problems[0].message.partition("[[creature]] with ")[2].removesuffix(".")
    keys = advice.replace(", extends", "\nextends").replace(" and ", "\n")
    assert len(sheetgen.loads(f"{text}[[creature]]\n{keys}").entries) == 3
