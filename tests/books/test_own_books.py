import json
import shutil
import tomllib

import pytest

from sheetgen import limits
from sheetgen.project.shelf.catalog import read_catalog

OWN = """
[[creature]]
name = "Old Eel"
extends = "Eel"
cr = "1/2"
image = "eel.png"

[[creature]]
name = "Broken"
count = "many"

[[note]]
name = "Tides"
text = "Twice a day."
"""


def test_a_folder_of_toml_and_other_formats_is_one_book(run, write, bestiary):
    write(bestiary("Eel"), "moor/eels.json")
    write(OWN, "moor/own/more.toml")
    write("Milk, eggs", "moor/shopping.txt")
    result = run("books", "add", "moor")
    assert "Added moor: 2 creatures, 1 note." in result.stdout
    assert result.exit_code == 1
    for words in ('more.toml:10: error: creature "Broken"', "holds no images", "shopping.txt"):
        assert words in result.stderr
    (entry,) = read_catalog().books[0].find("old eel", ["creature"])
    assert (entry.system, entry.cr) == ("5e", "1/2")
    assert tomllib.loads(entry.toml)["creature"] == {"name": "Old Eel", "extends": "Eel", "cr": "1/2"}


def test_toml_keeps_the_system_of_its_project(run, write):
    write('system = "pathfinder"', "sheetgen.toml")
    run("books", "add", write('[[creature]]\nname = "Eel"\nac = 12'))
    assert read_catalog().named("game").info.system == "pathfinder"


@pytest.mark.parametrize("damaged", ["index.sqlite", "book.json"])
def test_a_damaged_book_is_made_again_from_its_kept_files_and_options(run, write, data_dir, damaged):
    sheet = write("name,ac\nБолотный змей,12\n".encode("cp1251"), "moor.csv")
    run("books", "add", sheet, "--system", "5e", "--encoding", "cp1251")
    sheet.unlink()
    next(data_dir.rglob(damaged)).write_text("spoiled")
    assert 'Run "sheetgen books add moor"' in run("books").stderr
    assert run("books", "add", "moor").exit_code == 0
    assert run("books").stderr == ""
    assert [entry.name for entry in read_catalog().books[0].listing()] == ["Болотный змей"]


def test_a_newer_shelf_is_not_touched(run, write, bestiary, data_dir, stored):
    run("books", "add", write(bestiary("Eel"), "moor.json"))
    (data_dir / "books/shelf.json").write_text(json.dumps({"format": 2}))
    before = stored()
    for arguments in ([], ["add", "moor.json"], ["remove", "moor"]):
        assert "Upgrade sheetgen" in run("books", *arguments).stderr
    assert stored() == before


def test_a_bad_or_unrelated_file_does_not_replace_a_book(run, write, bestiary, stored):
    run("books", "add", write(bestiary("Eel"), "moor.json"))
    before = stored()
    assert "no entries were found" in run("books", "add", write("[{", "moor.json")).stderr
    assert "another book named" in run("books", "add", write(bestiary("Newt"), "moor.json")).stderr
    assert stored() == before
    assert "Replaced moor: 2" in run("books", "add", write(bestiary("Eel", "Newt"), "moor.json")).stdout


def test_files_of_one_name_are_both_kept(run, write, bestiary, tmp_path):
    run("books", "add", write(bestiary("Eel"), "in/a/moor.json"), write(bestiary("Newt"), "in/b/moor.json"))
    shutil.rmtree(tmp_path / "in")
    assert "2 creatures" in run("books", "add", "moor").stdout


def test_mistakes_have_remedies(run, write, bestiary, data_dir, monkeypatch):
    assert 'Did you mean "srd-2014"?' in run("books", "add", "srd2014").stderr
    assert "one command adds one book" in run("books", "add", "srd-2014", "srd-2024").stderr
    write(bestiary("Eel"), "moor.json")
    assert 'such as "my-book"' in run("books", "add", "moor.json", "--name", "My Book").stderr
    data_dir.write_text("a file")
    assert "cannot change the shelf" in run("books", "add", "moor.json").stderr
    monkeypatch.setattr(limits, "BOOK_BYTES", 10)
    assert "Split it into several books" in run("books", "add", "moor.json").stderr
