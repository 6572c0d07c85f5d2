"""The workbooks other than xlsx."""

import io
import zipfile
from pathlib import Path

import pytest

XLS = (Path(__file__).parent / "eel.xls").read_bytes()
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def cell(text, repeats=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    return (
        f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        if text
        else f"{start}/>"
    )


def row(*cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cells)}</table:table-row>'


def as_ods(*rows, prologue=""):
    table = f'<table:table table:name="Fen">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"{prologue}<office:document-content {NAMESPACES}>{body}</office:document-content>"
        archive.writestr("content.xml", content)
    return file.getvalue()


HEADER = row(*map(cell, ("System", "Name", "AC", "HP", "CR")))
EEL = row(cell("5e"), cell("Eel"), cell("12", repeats=2), cell("1/2"), cell("", repeats=1000))


@pytest.mark.parametrize(
    "book", [XLS, as_ods(HEADER, EEL, row(cell("", 1024), repeats=1_000_000))], ids=["xls", "ods"]
)
def test_a_workbook_is_read(imported, book):
    assert imported(book) == {"system": "5e", "name": "Eel", "ac": 12, "hp": 12, "cr": "1/2"}


@pytest.mark.parametrize(
    ("book", "words"),
    [
        (as_ods(HEADER, row(cell("x", 1000), repeats=1_000_000)), "over the limit"),
        (as_ods(HEADER, row(cell('<text:s text:c="2000000000"/>'))), "over the limit"),
        (as_ods(HEADER, EEL, prologue='<!DOCTYPE a [<!ENTITY b "c">]>'), "XML entities"),
        (XLS[:600] + XLS[1200:], "damaged"),
    ],
    ids=["repeats", "spaces", "entities", "cut"],
)
def test_a_workbook_that_is_not_safe_is_refused(refused, book, words):
    assert words in refused(book)
