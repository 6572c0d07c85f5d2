"""A book of the user's own files is credited by the works that are in it."""

import json

import pytest

from sheetgen.project.shelf.catalog import read_catalog


def creature(name, source, notice):
    return f'[[creature]]\nsystem = "5e"\nname = "{name}"\nsource = "{source}"\nlicense = "{notice}"\n'


@pytest.mark.parametrize(
    ("second", "title"),
    [
        (creature("Elk", "Moor Lore, p. 9", "By Moor."), "Moor Lore"),
        (creature("Elk", "Hill Lore", "By Moor."), "Hill Lore and Moor Lore"),
        (creature("Elk", "", "By Moor."), "friend"),
        (creature("Elk", "Hill Lore", "By Hill."), "friend"),
    ],
)
def test_a_title_names_the_works_that_the_notice_covers(run, write, second, title):
    write(creature("Asp", "Moor Lore, p. 3", "By Moor.") + second, "friend/a.toml")
    assert run("books", "add", "friend").exit_code == 0
    assert read_catalog().books[0].info.title == title


def test_a_file_of_a_book_on_offer_lends_its_title_only_to_what_it_covers(run, write, offer, bestiary):
    write(offer["eels.json"], "friend/eels.json")
    assert "only part of fen, and works as it is" in run("books", "add", "friend").stderr
    assert read_catalog().books[0].info.title == "The Fen Folio"
    write(bestiary("Asp"), "friend/mine.json")
    assert "also give" not in run("books", "add", "friend").stderr
    assert read_catalog().books[0].info.title == "friend"


def test_it_says_what_each_work_gave_and_which_namesake_is_used(run, write, tmp_path):
    for file, work, names in (("a", "Old Lore", ["Asp", "Elk"]), ("b", "New Lore", ["Asp"])):
        monsters = [
            {"name": name, "armor_class": 12, "hit_points": 9, "document__title": work} for name in names
        ]
        write(json.dumps(monsters), f"friend/{file}.json")
    said = run("books", "add", "friend").stdout
    assert "From New Lore: 1 creature.\n  From Old Lore: 2 creatures." in said
    assert "that of Old Lore is used: Asp." in said
    run("copy", "Asp", "-o", "out")
    assert "Old Lore" in (tmp_path / "out/asp.toml").read_text()
