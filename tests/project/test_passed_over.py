"""Nothing that may hold entries is passed over in silence, and a message gives the true cause."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.pdfs import creature
from tests.platforms import needs_links

PARTY = '[[pc]]\nname = "Ayla"\nsystem = "pathfinder"\nac = 15\nhp = 20\n'
DECK = '[[deck]]\nname = "Fumbles"\npreset = "criticals"\n'


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Rats.toml.txt", 'Rename it to "Rats.toml"'),
        ("rats.TOML.TXT", 'Rename it to "rats.toml"'),
        ("rats.tml", 'Rename it to "rats.toml"'),
        ("rats.toml (1)", 'Rename it to "rats.toml"'),
        ("rats.txt", 'Rename it to "rats.toml"'),
        ("rats.toml.rtf", "Save it as plain text"),
        ("../sheetgen.toml.txt", 'Rename it to "sheetgen.toml"'),
    ],
)
def test_a_misnamed_file_gets_a_warning(run, write, name, words):
    write(creature("Newt"))
    write(creature("Rat"), f"input/{name}")
    result = run("check")
    [warning] = result.stderr.splitlines()
    assert "warning: skipped:" in warning
    assert words in warning


def test_backups_and_notes_are_quiet(run, write):
    write(creature("Newt"))
    for name in (
        "a.toml.bak",
        "a.toml~",
        "a.toml.orig",
        ".a.toml.swp",
        "#a.toml#",
        "~$a.toml.docx",
        "a.html",
    ):
        write(creature("Rat"), f"input/{name}")
    write("The rats come at dusk.", "input/notes.txt")
    assert run("check").output.endswith("1 entry, no problems.\n")


@needs_links
def test_a_linked_folder_in_the_project_is_read_once_and_loops_end(run, write):
    write("", "sheetgen.toml")
    write(creature("Newt"))
    write(creature("Rat"), "shared/rats.toml")
    for link, target in {
        "input/a": "shared",
        "input/b": "shared",
        "shared/c": "input",
        "shared/d": ".",
    }.items():
        Path(link).symlink_to(Path(target).resolve())
    assert run("check").output.endswith("2 entries, no problems.\n")


@needs_links
def test_links_that_are_not_followed_get_a_warning_unless_they_hold_no_entries(run, write):
    write(creature("Newt"))
    Path("input/rats").symlink_to(write(creature("Rat"), "elsewhere/rats.toml").parent)
    Path("input/art").symlink_to(write("", "pictures/rat.png").parent)
    Path("input/gone.toml").symlink_to("nothing")
    gone, outside = run("check").stderr.splitlines()
    assert "gone.toml: warning: skipped: it is a link that leads nowhere" in gone
    assert "rats: warning: skipped: it links to a folder outside the project" in outside


@pytest.fixture
def lock(monkeypatch):
    """Refuses all access below folders called "locked", as permissions would to anyone but root."""

    def refuse(name, is_refused):
        original = getattr(os, name)

        def refusing(path, *arguments, **options):
            if isinstance(path, str | Path) and is_refused(Path(path)):
                raise PermissionError(13, "Permission denied", str(path))
            return original(path, *arguments, **options)

        monkeypatch.setattr(os, name, refusing)

    def lock(can_list=False):
        refuse("stat", lambda path: "locked" in path.parent.parts)
        refuse("scandir", lambda path: "locked" in path.parts and not can_list)

    return lock


@pytest.mark.parametrize("can_list", [False, True])
def test_a_subfolder_that_cannot_be_entered_gets_a_warning(run, write, lock, can_list):
    write(creature("Newt"))
    write(creature("Rat"), "input/locked/rats.toml")
    lock(can_list)
    result = run("check")
    assert result.exit_code == 0
    assert "locked: warning: skipped: cannot open this folder: Permission denied" in result.stderr


@pytest.mark.parametrize(
    "call",
    [
        "check locked",
        "cards -o locked/a.json",
        "build --format json -o locked",
        "check locked/rats.toml",
        "cards --format html --theme locked/a.css",
        "init locked",
    ],
)
def test_a_folder_that_cannot_be_entered_is_a_message(run, write, lock, call):
    write(creature("Newt"))
    write(creature("Rat"), "locked/rats.toml")
    lock()
    result = run(*call.split())
    assert result.exit_code == 1
    assert "Permission denied" in result.stderr


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("[[vehicle]]", "The kinds are creature, pc,"),
        ("[[npc]]", "Write [[creature]]."),
        ("[[players]]", "Write [[pc]]"),
        ("[[creture]]", 'Did you mean "creature"?'),
        ("[[trait]]", "write its heading as [[creature.trait]]."),
        ("[stats]", "write its heading as [creature.stats]."),
        ("[cinematic]", "Write its heading as [rules.cinematic]."),
    ],
)
def test_an_unknown_heading_gets_advice_that_fits(errors, heading, words):
    [error] = errors(f'{heading}\nname = "Wand"')
    assert words in error


@pytest.mark.parametrize(
    ("command", "name", "words"),
    [
        ("sheet", "ayla", '"Ayla" is a character'),
        ("deck", "Ay*", 'Use "sheetgen cards --only"'),
        ("tents", "Fumbles", "has no tent"),
        ("cards", "Fumbles", 'Use "sheetgen deck".'),
        ("deck", "Newt", 'Use "sheetgen cards".'),
        ("cards", "Base", "has count = 0"),
    ],
)
def test_only_an_entry_that_the_command_does_not_print(run, write, command, name, words):
    write(creature("Newt") + creature("Base", count=0) + PARTY + DECK)
    result = run(command, "--only", name, "--format", "json")
    assert result.exit_code == 1
    [error] = result.stderr.splitlines()
    assert words in error


def test_beside_an_entry_that_prints_it_is_a_warning_and_a_glob_is_quiet(run, write):
    write(creature("Newt") + PARTY)
    result = run("sheet", "--only", "Newt", "--only", "Ayla", "--format", "json")
    assert result.exit_code == 0
    assert 'warning: --only "Ayla" prints nothing' in result.stderr
    assert not run("sheet", "--only", "*", "--format", "json").stderr


@pytest.mark.parametrize("options", [[], ["--strict"]])
def test_a_warning_of_many_entries_is_given_once_with_a_count(run, write, options):
    write("".join(f'[[creature]]\nname = "Rat {n}"\nmelee = "bite +1 (1d4)"\n' for n in range(40)))
    [line] = run("check", *options).stderr.splitlines()
    assert 'creature "Rat 0": it has no system' in line
    assert f"The same goes for 39 more, starting with {Path('input/game.toml')}:4," in line


def test_every_error_has_its_own_line(errors):
    assert len(errors(creature("Rat", mele="bite") * 12)) == 12


def test_json_is_utf8_whatever_the_code_page():
    script = "from sheetgen.cli.terminal import echo_json; echo_json({'name': '\\u0416 \\xd7'})"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert json.loads(printed.stdout.decode()) == {"name": "Ж ×"}
