from pathlib import Path

import pytest

from sheetgen.project.reader import ProjectReader
from sheetgen.project.workspace import Workspace, project_root
from sheetgen.systems.d20.model import PathfinderRules
from tests.platforms import needs_links


def newt(name="Newt"):
    return f'[[creature]]\nname = "{name}"\nsystem = "pathfinder"\n'


def test_a_folder_is_searched_in_order_less_hidden_files_and_settings(write, exact):
    for name in ("b.toml", "A.TOML", "deep/er/c.toml", ".git/d.toml", ".e.toml", "pyproject.toml", "f.txt"):
        write(newt(name), f"input/{name}")
    write("", "input/sheetgen.toml")
    names = [each["name"] for each in exact("cards", "input", "input/b.toml")]
    assert names == ["A.TOML", "b.toml", "deep/er/c.toml"]


def test_the_project_is_the_nearest_settings_file_below_home(write, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    file = write("", "home/games/swamp/input/a.toml")
    for folder in (".", "home"):
        write("", f"{folder}/sheetgen.toml")
    assert project_root(file) == project_root(file.parent) == file.parent
    for folder in ("home/games", "home/games/swamp"):
        write("", f"{folder}/sheetgen.toml")
        assert project_root(file) == tmp_path / folder


def test_a_files_house_rules_lie_over_the_projects_key_by_key(run, write):
    write("[rules.PF1]\nladder_rows = 5\ntouch_ac = 9", "sheetgen.toml")
    write("[rules.pathfinder]\nLadder Rows = 7\n" + newt(), "input/a.toml")
    write(newt("Eft") + 'extends = "Newt"', "input/b.toml")
    project = ProjectReader(Workspace([Path("input")]), {})
    rules = [project.house_rules(each).table(PathfinderRules) for each in project.entries]
    assert [(each.ladder_rows, each.touch_ac) for each in rules] == [(7, 9), (5, 9)]


def test_a_flag_wins_over_the_print_table(run, write):
    write('[print]\nsort = "cr"\npaper = "A4"', "sheetgen.toml")
    settings = ProjectReader(Workspace([write(newt())]), {"sort": "name"}).print
    assert (settings.sort, settings.paper) == ("name", "A4")


def test_every_problem_comes_in_one_run_in_order(write, errors):
    write('[print]\nlayout = "duplx"', "sheetgen.toml")
    write("name = Newt", "input/a.toml")
    text = (
        'system = "pathfinder"\n[[creature]]\nname = "Marsh Newt"\nmele = "bite"\ncount = -1\n'
        '[[creature.trait]]\nname = "Wet"\nhp = 3\n[[creature]]\nac = 1\n'
        "[rules.pathfinder]\nladder_rows = 99\n"
        '[table]\nname = "Rain"\nroll = "d4"\n[table.rows]\n1-2 = "a"\n2-4 = "b"\n'
    )
    messages = errors(text)
    assert [message.split(": ")[0] for message in messages] == [
        "input/a.toml:1",
        *(f"input/game.toml:{line}" for line in (4, 5, 8, 9, 12, 18)),
        "sheetgen.toml:2",
    ]
    assert messages[1].endswith('error: creature "Marsh Newt": unknown key "mele". Did you mean "melee"?')
    assert 'move it above the "trait" table' in messages[3]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('name = "Newt"', "Put a line like [[creature]] above it"),
        ('[[creture]]\nname = "Newt"', 'Did you mean "creature"?'),
        ('[print]\npaper = "a4"', "only from sheetgen.toml"),
        ("format = 2", "Upgrade sheetgen"),
        ('format = "pdf"', "under [print]"),
        ('system = "pathfnder"', 'Did you mean "pathfinder"?'),
        ("[rules.cinematc]", 'Did you mean "cinematic"?'),
        ('system = "5e"\n[creature]\nname = "Newt"\nocv = 5', "It is a key in hero"),
        (newt() + 'treasure = "none"', 'write stats.Treasure = "none" in'),
        ("", "nothing to print"),
    ],
)
def test_a_key_in_the_wrong_place_is_told_where_to_go(errors, text, words):
    assert words in errors(text)[0]


def test_a_creature_with_no_system_is_a_warning(run, write):
    write('format = 1\nx-campaign = "Fens"\n[creature]\nname = "Newt"')
    result = run("check")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 entry, 0 errors and 1 warning.")
    assert ": error: " in run("check", "--strict").stderr


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("input/gmae.toml", 'Did you mean "game.toml"?'),
        ("book.json", "sheetgen import book.json"),
        ("a" * 300, "Check the path"),
        ("loop", "no such file"),
    ],
    ids=["misspelled", "json", "long", "loop"],
)
@needs_links
def test_a_path_that_cannot_be_used(write, errors, path, words):
    write("{}", "book.json")
    Path("loop").symlink_to("loop")
    assert words in errors(newt(), path)[0]


@needs_links
def test_nothing_is_read_from_outside_the_project(run, write):
    outside = write(newt("Outsider"), "elsewhere/a.toml")
    write(newt(), "game/a.toml")
    Path("game/link.toml").symlink_to(outside)
    write('[print]\ntheme = "../elsewhere/a.toml"', "game/sheetgen.toml")
    result = run("check", "game")
    assert "Outsider" not in result.stdout
    assert result.stderr.count("outside the project") == 2


def test_control_characters_do_not_reach_the_terminal(run, write):
    write(newt(r"A\u001b]0;B\u0007") + newt(r"C\u001b]0;D") + "oops = 1")
    assert "\x1b" not in run("check").output
