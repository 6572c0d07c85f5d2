"""A shelf of books in format 1 still works. `frozen/shelf-1` stands for users' shelves: never renew it."""

import shutil
from pathlib import Path

import pytest

from sheetgen.project.shelf.catalog import read_catalog


@pytest.fixture(autouse=True)
def frozen_shelf(data_dir):
    shutil.copytree(Path(__file__).parent / "frozen/shelf-1", data_dir)


def test_its_index_is_read():
    (entry,) = read_catalog().named("fen-folio").find("reed stalker", ["creature"])
    assert (entry.system, entry.cr, entry.kind_line, entry.tags) == ("5e", "1/2", "Medium plant", ("fen",))
    assert "hp = 22" in entry.toml


def test_its_sources_are_read_again(run):
    assert "another version of sheetgen" in run("books").stderr
    assert "Replaced fen-folio: 2 creatures." in run("books", "add", "fen-folio").stdout
    assert run("books").stderr == ""
