"""The limits on files to import, and on books."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pydyf

from limit_cases.case import (
    NOTE,
    Case,
    Files,
    padded,
)
from sheetgen import limits

_STAT_BLOCK = "Imp {}\nSmall fiend, neutral\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 30 ft.\nChallenge 1\n"


def _xml(inside: str) -> Files:
    monster = "<monster><name>Imp</name><ac>12</ac><hp>7 (2d6)</hp><cr>1</cr></monster>"
    return {"in.xml": f'<?xml version="1.0"?><compendium version="5">{monster}{inside}</compendium>'}


def _pdf(pages: int, characters: int = 0) -> Files:
    """Each page has a stat block, and then lines of prose up to so many characters."""
    document = pydyf.PDF()
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"})
    resources = pydyf.Dictionary({"Font": pydyf.Dictionary({"F": font})})
    for number in range(pages):
        lines = padded(_STAT_BLOCK.format(number), max(characters, 90), "It counts the boats. " * 9 + "\n")
        shown = " ".join(f"({line}) '" for line in lines.split("\n"))
        stream = pydyf.Stream([f"BT /F 8 Tf 10 TL 20 2980 Td {shown} ET".encode()], compress=True)
        document.add_object(stream)
        page = {"Type": "/Page", "Parent": document.pages.reference, "Contents": stream.reference}
        box = pydyf.Array([0, 0, 900, 3000])
        document.add_page(pydyf.Dictionary({**page, "MediaBox": box, "Resources": resources}))
    written = io.BytesIO()
    document.write(written)
    return {"in.pdf": written.getvalue()}


def _workbook(rows: int, padding: int = 0) -> Files:
    """A sheet of 1,000 columns, whose last cell is on that row."""

    def row(number: int, **cells: str) -> str:
        each = (f'<c r="{at}{number}" t="inlineStr"><is><t>{text}</t></is></c>' for at, text in cells.items())
        return f'<row r="{number}">{"".join(each)}</row>'

    cells = row(1, A="Name", B="AC", C="HP") + row(2, A="Imp", B="12", C="7") + row(rows, ALL="x")
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type='
        '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" '
        'Target="worksheets/sheet1.xml" Type='
        '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}{' ' * padding}</sheetData></worksheet>",
    }
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return {"in.xlsx": written.getvalue()}


def _rows(size: int) -> Files:
    return {"in.csv": "Name,AC,HP\n" + "".join(f"Imp {number},12,7\n" for number in range(size))}


def _json(size: int = 0, depth: int = 0) -> Files:
    monster = {"index": "imp", "name": "Imp", "armor_class": 12, "hit_points": 7, "challenge_rating": 1}
    nested = json.loads("[" * depth + "1" + "]" * depth)
    return {"in.json": json.dumps([{**monster, "hit_dice": "2d6", "extra": nested}]).ljust(size)}


def _database(rows: int, text: str = "") -> Files:
    """One creature, and sections that nothing uses. They hold the text as a default, which is stored once."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE sections (section_id, parent_id, type, name)")
        database.execute("CREATE TABLE creature_details (section_id, ac, hp)")
        database.execute("INSERT INTO sections VALUES (0, NULL, 'creature', 'Imp')")
        database.execute("INSERT INTO creature_details VALUES (0, '12', '7')")
        database.executemany("INSERT INTO sections (section_id) VALUES (?)", zip(range(1, rows)))
        database.execute(f"ALTER TABLE sections ADD COLUMN aside DEFAULT '{text}'")
        database.commit()
        return {"in.db": database.serialize()}


def _importing(file: str) -> tuple[str, ...]:
    return ("import", file, "--system", "5e", "-o", "imported")


_BOOK = ("books", "add", "book", "--system", "5e")
_DATABASE = ("import", "in.db", "-o", "imported")

CASES = (
    Case("Bytes of JSON to import", limits.IMPORT_BYTES, _json, _importing("in.json"), "50 MB", False),
    Case(
        "Bytes of prose to import",
        limits.IMPORT_BYTES,
        lambda n: {"in.txt": padded(_STAT_BLOCK, n, "It counts the boats by the weir.\n")},
        _importing("in.txt"),
        "50 MB",
        False,
    ),
    Case("Nesting of imported fields", 39, lambda n: _json(depth=n), _importing("in.json"), "40"),
    Case(
        "Lines of a block",
        5_000,
        lambda n: {"in.txt": _STAT_BLOCK + "It waits.\n" * (n - 4)},
        _importing("in.txt"),
        "5,000",
    ),
    Case("Rows to import", limits.ENTRIES, _rows, _importing("in.csv"), "20,000", False),
    Case("Rows of a database", limits.DATABASE_ROWS, _database, _DATABASE, "200,000 rows", False),
    Case("MB of text in a database", 49, lambda n: _database(n, "m" * limits.MEGABYTE), _DATABASE, "50 MB"),
    Case("Rows of 1,000 cells", 5_000, _workbook, _importing("in.xlsx"), "5,000,000"),
    Case(
        "MB of a workbook, unpacked",
        99,
        lambda n: _workbook(3, n * limits.MEGABYTE),
        _importing("in.xlsx"),
        "100 MB",
        False,
    ),
    Case(
        "XML elements",
        limits.XML_ELEMENTS,
        lambda n: _xml("<a/>" * (n - 7)),
        _importing("in.xml"),
        "2,000,000",
        False,
    ),
    Case(
        "XML depth",
        limits.XML_DEPTH,
        lambda n: _xml("<a>" * (n - 1) + "</a>" * (n - 1)),
        _importing("in.xml"),
        "40",
    ),
    Case("PDF pages", limits.PDF_PAGES, _pdf, _importing("in.pdf"), "1,000"),
    Case(
        "Thousands of characters on a PDF page",
        49,
        lambda n: _pdf(1, n * 1000 + 500),
        _importing("in.pdf"),
        "50,000",
    ),
    Case(
        "PDF pages of 20,000 characters",
        198,
        lambda n: _pdf(n, 20_000),
        _importing("in.pdf"),
        "4,000,000",
        False,
    ),
    Case(
        "Entries of a book",
        limits.ENTRIES,
        lambda n: {"book/in.csv": _rows(n)["in.csv"]},
        _BOOK,
        "20,000",
        False,
    ),
    Case(
        "Files of a book",
        limits.ENTRIES,
        lambda n: {f"book/{i}.toml": NOTE.replace("A", f"A{i}") for i in range(n)},
        _BOOK,
        "20,000",
        False,
    ),
    Case(
        "Files of 50 MB in a book",
        4,
        lambda n: {f"book/{i}.json": _json(limits.IMPORT_BYTES - i)["in.json"] for i in range(n)},
        _BOOK,
        "200 MB",
        False,
    ),
)
