"""A 5etools file, whose creatures may refer to its books, and to the lairs and creatures of any file."""

from functools import partial

from sheetgen.importers.contract import (
    BookCredit,
    Contents,
    ItemReader,
    JsonDialect,
    JsonFile,
    JsonFileFormat,
)
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.editions.phrases import join_filled
from sheetgen.importers.formats.fivetools import copies
from sheetgen.importers.formats.fivetools.lairs import offer_lairs
from sheetgen.importers.formats.fivetools.monster import read_monster
from sheetgen.importers.record import Record, check_bounds, read_record

_NOTICE_FIELDS = ("full", "authors", "license", "url")


def recognizes(monster: Record) -> bool:
    """Whether the object is a creature with 5etools' short keys, or a copy of one."""
    if monster.has("_copy"):
        return True
    return monster.has("ac", "hp") and monster.has("str", "action", "trait")


def make_reader(file: JsonFile) -> ItemReader:
    """The function that reads the creatures of this file."""
    check_bounds([file.wrapper.get("_meta")])
    for item in file.items:
        file.originals.put(copies.MONSTER, copies.identity(item), item)
    offer_lairs(file.wrapper, file.originals)
    read = partial(read_monster, books=_books(file.wrapper), originals=file.originals)

    def read_item(item: dict[str, object]) -> ImportedCreature:
        return read_record(copies.resolve(item, copies.MONSTER, file.originals), read)

    return read_item


def _books(wrapper: Record) -> dict[str, BookCredit]:
    """The homebrew sources that a file declares, by their codes in lower case."""
    books = {}
    for source in wrapper.child("_meta").children("sources"):
        notice = join_filled(". ", map(source.text, _NOTICE_FIELDS))
        books[source.text("json").lower()] = BookCredit(source.text("full"), notice)
    return books


def _has_only_lairs(file: JsonFile) -> bool:
    return len(file.items) == 1 and isinstance(Record(file.items[0]).get("legendaryGroup"), list)


def _read_lairs(file: JsonFile) -> Contents:
    offer_lairs(Record(file.items[0]), file.originals)
    return Contents(FORMAT.name, [])


FORMAT = JsonDialect(
    name="5etools",
    description="5etools",
    recognizes=recognizes,
    make_reader=make_reader,
    reads_unrecognized=True,
)
LAIRS_FORMAT = JsonFileFormat(name="5etools lairs", recognizes=_has_only_lairs, read=_read_lairs)
