"""A number or a paragraph that could be taken for something else says what it is."""

from pathlib import Path

import pytest

from tests import pdfs

PROJECT = """system = "5e"
pc = [{ name = "Ayla", level = 1, ac = 12, hp = 9, saves = "Dex +4" }]
encounter = [{ name = "Ford", creatures = { Captain = 1 } }]

[[creature]]
name = "Captain"
kind = "Medium humanoid (of any people of the fens), any alignment that is not lawful"
ac = "15 (studded leather armor)"
hp = "65 (10d8+20); 32 when wounded"
abilities = { str = 15, dex = 16, con = 14, int = 14, wis = 11, cha = 14 }
"""


def test_hit_dice_that_leave_the_headline_are_called_so(run, write):
    write(PROJECT)
    assert run("sheet").exit_code == 0
    text = pdfs.page_texts("output/sheet.pdf")[0]
    assert "Hit dice 10d8+20" in text
    assert "HP 32 when wounded" in text


@pytest.mark.parametrize(("saves", "has_key"), [("", False), ('saves = "Dex +5"', True)])
def test_a_cards_small_modifiers_have_a_key(run, write, saves, has_key):
    write(PROJECT + saves)
    assert run("cards").exit_code == 0
    assert ("Save (mod)" in pdfs.text("output/cards.pdf")) == has_key


def test_the_screen_calls_a_save_a_save(run, write):
    write(PROJECT)
    assert run("screen", "--format", "html").exit_code == 0
    assert ">Dex save<" in Path("output/screen.html").read_text("utf-8").replace("\u00a0", " ")


def test_rules_that_open_the_back_say_that_they_run_on(run):
    assert run("init", "game", "--system", "pathfinder-2e").exit_code == 0
    assert run("sheet", "game/input", "--paper", "letter", "-o", "sheet.pdf").exit_code == 0
    front, back, _ = pdfs.page_texts("sheet.pdf")
    assert "Continued from" not in front
    assert "Continued from the previous page" in back
