import json
import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import sheetgen
from tests import pdfs

NEWT = """system = "pathfinder"

[[creature]]
name = "Newt"
ac = 13
hp = 9
melee = "bite +4 (1d6+1)"
"""
PASTED = Path(__file__).parents[1] / "importers/samples/fifth.txt"


def problems_of(call, *arguments, **options):
    with pytest.raises(sheetgen.InputError) as caught:
        call(*arguments, **options)
    return caught.value.problems


def test_importing_it_loads_no_heavy_library():
    code = "import sys, sheetgen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "sheetgen.api" in loaded.split()
    assert not {"click", "jinja2", "PIL", "pydantic", "pypdf", "weasyprint"} & set(loaded.split())


def test_text_and_a_file_give_the_same_entries(run, write):
    from_file = sheetgen.load(write(NEWT))
    from_text = sheetgen.loads(NEWT)
    assert from_file == from_text
    [entry] = from_file.entries
    assert (entry.kind, entry.name, entry.system) == ("creature", "Newt", "pathfinder")
    assert (Path(entry.file), entry.line) == (Path("input/game.toml"), 3)
    assert from_text.entries[0].file == "<text>"


def test_a_warning_is_kept_with_its_line_and_key():
    [problem] = sheetgen.loads(NEWT.replace("hp = 9", '"Hit Points" = "22 (5d8-9)"')).problems
    assert (problem.severity, problem.line, problem.key) == ("warning", 6, ("creature", 0, "Hit Points"))


def test_every_error_is_raised_at_once_and_can_cross_processes():
    problems = problems_of(sheetgen.loads, NEWT + "mellee = 1\ncount = -1\n")
    assert [(problem.line, problem.key[-1]) for problem in problems] == [(8, "mellee"), (9, "count")]
    assert pickle.loads(pickle.dumps(sheetgen.InputError(*problems))).problems == problems


def test_text_that_is_not_toml_has_its_line():
    assert [problem.line for problem in problems_of(sheetgen.loads, NEWT + "notes = \n")] == [8]


def test_text_reads_nothing_from_the_working_folder(run, write):
    write(NEWT, "newt.toml")
    write("nonsense", "sheetgen.toml")
    write('<svg xmlns="http://www.w3.org/2000/svg"/>', "art.svg")
    [unknown] = problems_of(sheetgen.loads, '[creature]\nname = "Eft"\nextends = "Newt"')
    assert 'no creature is named "Newt"' in unknown.message
    [outside] = problems_of(sheetgen.loads, NEWT + 'image = "art.svg"')
    assert "outside the project" in outside.message


def test_unsaved_text_is_laid_over_the_disk_and_leaves_it_alone(run, write):
    saved = write(NEWT)
    unsaved = {
        saved: NEWT.replace("Newt", "Eft"),
        "input/new.toml": '[creature]\nname = "Old Eft"\nextends = "Eft"',
        "input/sheetgen.toml": '[print]\nformat = "json"',
    }
    project = sheetgen.load("input", unsaved=unsaved)
    assert [entry.name for entry in project.entries] == ["Eft", "Old Eft"]
    cards = json.loads(sheetgen.build(project, "out")[0].read_text())
    assert [entry["name"] for entry in cards["entries"]] == ["Eft", "Old Eft"]
    assert list(saved.parent.iterdir()) == [saved]
    assert saved.read_text() == NEWT


def test_build_writes_what_the_command_does(run, write):
    write(NEWT)
    written = sheetgen.build("input", output="api", paper="a4", size="tarot", cache=False)
    assert written == [Path("api/cards.pdf"), Path("api/sheet.pdf")]
    run("build", "-o", "command", "--paper", "a4", "--size", "tarot")
    assert [path.read_bytes() for path in written] == [
        Path("command", path.name).read_bytes() for path in written
    ]


def test_text_can_be_printed(run):
    cards, _ = sheetgen.build(sheetgen.loads(NEWT))
    assert "Newt" in pdfs.text(cards)


def test_build_chooses_entries(run, write):
    write(NEWT + '[[creature]]\nname = "Eft"\ncr = 2\ntags = "pond"')
    for choice in ({"only": "Eft"}, {"tag": ["pond"]}, {"cr": 2}, {"cr": "1-3"}):
        cards = json.loads(sheetgen.build(["input"], format="json", **choice)[0].read_text())
        assert [entry["name"] for entry in cards["entries"]] == ["Eft"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"papr": "a4"}, 'Did you mean "paper"?'),
        ({"paper": "a44"}, 'the option "paper" must be letter'),
        ({"dpi": 5}, "from 36"),
        ({"cr": "high"}, "a CR, a level"),
        ({"theme": Path("none.css")}, "none.css"),
        ({"strict": True}, "its dice give"),
    ],
)
def test_a_wrong_option_is_an_input_error_and_nothing_is_written(run, write, options, words):
    write(NEWT.replace("hp = 9", 'hp = "22 (5d8-9)"'))
    problems = problems_of(sheetgen.build, "input", format="json", **options)
    assert any(words in problem.message for problem in problems)
    assert not Path("output").exists()


def test_a_missing_path_is_an_input_error(run):
    assert "no such file" in problems_of(sheetgen.load, "nowhere")[0].message
    assert "no path" in problems_of(sheetgen.build, [])[0].message


def test_roll_agrees_with_enumeration():
    totals = [sum(sorted(dice)[1:]) for dice in product(range(1, 7), repeat=4)]
    odds = sheetgen.roll("4d6kh3")
    assert odds.mean == Fraction(sum(totals), len(totals))
    assert odds.outcomes == {total: Fraction(totals.count(total), len(totals)) for total in set(totals)}


@pytest.mark.parametrize("dice", ["4x", "1d0", "99999999d6", ""])
def test_bad_dice_are_an_input_error(dice):
    [problem] = problems_of(sheetgen.roll, dice)
    assert problem.message
    assert problem.line is None


def test_attack_odds_agree_with_the_command(odds):
    line = "bite +9 (1d8+4), 2 claws +9 (1d6+4) or tail +7 (2d6)"
    printed = odds("attack", line, "--ac", 20, "--dr", "2/-")["routines"]
    routines = sheetgen.attack_odds(line, dr="2/-")
    assert [(str(routine.mean), routine.hit_on, list(routine.faces)) for routine in routines] == [
        (routine["mean"], routine["hit_on"], routine["faces"]) for routine in printed
    ]


def test_attack_odds_of_one_attack_by_hand():
    # It hits on 11 to 20, and a 20 doubles the die.
    [routine] = sheetgen.attack_odds("+5 to hit. Hit: 5 (1d6 + 2) fire damage.", ac=16, system="D&D 5e")
    assert routine.mean == Fraction(10, 20) * Fraction(11, 2) + Fraction(1, 20) * Fraction(7, 2)
    assert routine.hit_on == 11


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("a stern look", {}),
        ("bite +9 (1d8+4), claw +9 (1d0)", {}),
        ("bite +9 (1d8+4)", {"system": "hero"}),
        ("bite +9 (1d8+4)", {"dr": "some"}),
    ],
)
def test_an_attack_that_cannot_be_read_whole_is_an_input_error(line, options):
    assert problems_of(sheetgen.attack_odds, line, **options)


def test_imported_text_is_what_the_command_writes_and_it_loads(run):
    [toml] = sheetgen.import_creatures(PASTED.read_text("utf-8"))
    assert not list(Path().iterdir())
    run("import", PASTED, "-o", "imported")
    assert [path.read_text("utf-8") for path in Path("imported").iterdir()] == [toml]
    assert sheetgen.loads(toml).entries[0].system == "5e"


def test_text_with_no_creature_is_an_input_error():
    assert "no creatures found" in problems_of(sheetgen.import_creatures, "Dear diary")[0].message
