from concurrent.futures import ThreadPoolExecutor

import pytest

from sheetgen.problems import InputError
from sheetgen.project.shelf.book import BookEntry, BookInfo
from sheetgen.project.shelf.catalog import read_catalog
from sheetgen.project.shelf.storing import write_book

IMP = BookEntry(
    "creature", "Bog Imp", "5e", "1/4", "Tiny fiend", ("fen",), '[[creature]]\nname = "Bog Imp"\n'
)


def test_an_entry_is_found_by_its_kind_and_folded_name():
    write_book(BookInfo("fen", edition=2024), [IMP, BookEntry("spell", "Bog Imp")])
    (book,) = read_catalog().books
    assert book.info == BookInfo("fen", edition=2024)
    assert book.find("bog  IMP", ["creature"]) == [IMP]
    assert book.find("Bog", ["creature"]) == []
    assert [(entry.kind, entry.toml) for entry in book.listing()] == [("creature", ""), ("spell", "")]


def test_books_keep_the_order_in_which_they_were_first_added():
    for name in ("moor", "fen", "moor"):
        write_book(BookInfo(name), [IMP])
    assert [book.info.name for book in read_catalog().books] == ["moor", "fen"]


def test_an_interrupted_write_leaves_the_earlier_book(data_dir):
    def entries():
        yield BookEntry("spell", "Mire")
        raise KeyboardInterrupt

    write_book(BookInfo("fen"), [IMP])
    before = sorted(data_dir.rglob("*"))
    with pytest.raises(KeyboardInterrupt):
        write_book(BookInfo("fen"), entries())
    assert sorted(data_dir.rglob("*")) == before
    assert read_catalog().books[0].counts() == {"creature": 1}


def test_writes_at_once_leave_one_whole_book():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: write_book(BookInfo("fen"), [IMP]), range(8)))
    (book,) = read_catalog().books
    assert book.find("Bog Imp", ["creature"]) == [IMP]


def test_a_name_cannot_lead_off_the_shelf():
    with pytest.raises(InputError, match="cannot be a book's name"):
        write_book(BookInfo("../fen"), [IMP])
