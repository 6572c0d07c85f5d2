"""Mistakes that a new user makes first, and what each is told."""

import pytest

TABLES = '[[table]]\nname = "T"\nrows = ["\\U000F1234"]\n[[table]]\nname = "U"\nrows = ["b"]\n'
SCREEN = '[screen]\nname = "S"\npanels = [[{ rules = "hero" }, "T", "U"]]\n'


@pytest.mark.parametrize(
    ("system", "kind", "line", "words"),
    [
        ("pathfinder", "creature", "fort = 3", "saves = { fort = ... }"),
        ("5e", "pc", "strength = 16", "abilities = { str = ... }"),
        (
            "5e",
            "creature",
            'speed = "30 ft."',
            '"speed". To print it as it is, write stats.Speed = "30 ft." in its place.',
        ),
        ("hero", "creature", "physical = 12", "defense = { physical = ... }"),
        ("heartbreaker", "pc", 'home = "Oss"', "The keys are"),
        ("pathfinder", "pc", 'saves = "Fort +4, Luck +1"', 'must be like "Fort +4, Ref +1"'),
    ],
)
def test_a_key_in_the_wrong_place(run, write, system, kind, line, words):
    write(f'system = "{system}"\n[{kind}]\nname = "Newt"\n{line}')
    result = run("check")
    assert (result.exit_code, words in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize("key", ["speed", "senses", "languages", "skills", "condition_immunities"])
def test_the_line_that_is_advised_for_a_stat_works_and_no_other_game_is_hinted(run, write, key):
    newt = 'system = "5e"\n[creature]\nname = "Newt"\nac = 12\nhp = 9\ncr = 1\n'
    write(f'{newt}{key} = "20 ft."')
    said = run("check").stderr
    assert "It is a key in" not in said
    write(newt + said.split(" write ")[1].split(" in its place")[0])
    assert run("check", "--strict").exit_code == 0
    write(f'{newt}{key} = "20 ft."\n[creature.stats]\nGear = "net"')
    assert 'move it into this entry\'s "stats", as ' in run("check").stderr


@pytest.mark.parametrize(("first", "second", "line"), [("action", "actions", 6), ("actions", "action", 4)])
def test_a_list_of_tables_in_two_spellings_is_to_be_respelt(run, write, first, second, line):
    actions = f'[[creature.{first}]]\nname = "Bite"\n[[creature.{second}]]\nname = "Claw"'
    write(f'system = "5e"\n[[creature]]\nname = "Newt"\n{actions}')
    message = '"actions" is already given as "action". Change the spelling to "action".'
    assert f'game.toml:{line}: error: creature "Newt": {message}' in run("check").stderr


def test_an_heir_does_not_repeat_the_advice_on_its_parents_key(run, write):
    heir = '[[creature]]\nname = "Eft"\nextends = "Newt"\nstats = { Gear = "net" }'
    write(f'system = "5e"\n[[creature]]\nname = "Newt"\nspeed = 30\n{heir}')
    assert run("check").stderr.count('unknown key "speed"') == 1


def test_a_picture_name_for_a_pdf_is_a_wrong_call(run):
    result = run("cards", "-o", "troll.png")
    assert (result.exit_code, "--format png -o troll" in result.stderr) == (2, True)


def test_a_screens_own_icon_is_checked(run, write):
    write(TABLES + SCREEN + 'icon = "skul"')
    assert 'there is no icon "skul"' in run("check").stderr


def test_a_missing_glyph_on_a_panel_is_blamed_on_its_entry(run, write):
    write(TABLES + SCREEN)
    assert 'table "T": no font has' in run("sheet", "--only", "S").stderr
