"""What is very long, or will be made again, is not laid out more often than it must be."""

import pytest
from pypdf import PdfReader

from sheetgen import limits
from sheetgen.pipeline import printables
from sheetgen.press import fights
from sheetgen.press.fitting import Fitter

FIGHT = """
system = "5e"
pc = [{{ name = "Ash", level = 3, ac = 15, hp = 30 }}]
encounter = [{{ name = "Brawl", creatures = {{ Imp = 2 }} }}]
[[creature]]
name = "Imp"
cr = 1
ac = 13
hp = 30
attack = [{{ name = "Claw", bonus = 5, damage = "2d6+3" }}]
trait = [{{ name = "Tale", text = "{tale}" }}]
"""


@pytest.fixture
def calls(monkeypatch):
    """Gives a list that gains the first argument of each call of a method."""

    def calls(owner, name):
        seen = []
        method = getattr(owner, name)

        def counted(self, *arguments):
            seen.append(arguments[:1])
            return method(self, *arguments)

        monkeypatch.setattr(owner, name, counted)
        return seen

    return calls


def boats_in(path):
    return sum(page.extract_text().count("boats") for page in PdfReader(path).pages)


def test_a_sheet_that_needs_the_reserve_is_laid_out_once_and_cached(run, write, monkeypatch, calls):
    monkeypatch.setattr(limits, "ENTRY_STEPS", 0)
    monkeypatch.setattr(limits, "ENCOUNTER_STEPS", 0)
    fits = calls(fights.FightFitter, "fit")
    write(FIGHT.format(tale="It waits."))
    assert run("sheet", "--strict").exit_code == 0
    assert len(fits) == 1
    monkeypatch.delattr("sheetgen.pipeline.sharing.typeset_batches")
    assert run("sheet", "--strict").exit_code == 0


def test_a_fight_that_is_long_in_any_type_is_set_in_one(run, write, monkeypatch, calls, tmp_path):
    monkeypatch.setattr(fights, "_MOST_SIDES_FITTED", 1)
    trials = calls(fights.FightFitter, "_try")
    write(FIGHT.format(tale="The imp waits by the weir and counts the boats. " * 400))
    assert run("sheet", "-o", "a.pdf").exit_code == 0
    assert len({(setting.size, setting.is_close) for (setting,) in trials}) == 1
    assert boats_in(tmp_path / "a.pdf") == 400


def test_an_entry_of_very_many_faces_is_laid_out_once(run, write, monkeypatch, calls, tmp_path):
    monkeypatch.setattr(printables, "_MOST_FACES_SHRUNK", 4)
    flows = calls(Fitter, "_flow")
    write(f'[[note]]\nname = "A"\ntext = "{"It counts the boats. " * 800}"')
    assert run("cards", "-o", "a.pdf").exit_code == 0
    assert len(flows) == 1
    assert boats_in(tmp_path / "a.pdf") == 800
