"""The format xls, of Excel 97 to 2003. xlrd loads one sheet at a time, so its size can be checked."""

import io
from typing import Any

from sheetgen.importers.contract import BinaryFormat, Contents, ReadOptions
from sheetgen.importers.errors import FileError
from sheetgen.importers.formats.spreadsheet.workbook import DAMAGED, creatures_in
from sheetgen.importers.formats.spreadsheet.workbook_size import check_totals

_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# The name of the stream that a workbook has, and a Word file lacks. Excel 95 calls it "Book".
_STREAM_NAMES = ("Workbook\0".encode("utf-16-le"), "Book\0".encode("utf-16-le"))


def recognizes(data: bytes) -> bool:
    """Whether the file is an old Office file with a workbook in it."""
    return data.startswith(_OFFICE_SIGNATURE) and any(name in data for name in _STREAM_NAMES)


def find_creatures(data: bytes, options: ReadOptions) -> Contents:
    """The creatures on all the sheets of a workbook. Raises FileError."""
    try:
        grids = _load_grids(data)
    except FileError:
        raise
    except Exception:  # xlrd meets damage with many kinds of error.
        raise FileError(DAMAGED) from None
    return creatures_in(grids, options)


def _load_grids(data: bytes) -> list[list[list[object]]]:
    import xlrd  # Only these workbooks pay for loading it.

    book = xlrd.open_workbook(file_contents=data, on_demand=True, ragged_rows=True, logfile=io.StringIO())
    grids = []
    cells = characters = 0
    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        cells += sheet.nrows * sheet.ncols
        check_totals(cells, characters)
        grid = [[_value(cell, book.datemode) for cell in row] for row in sheet.get_rows()]
        characters += sum(len(value) for row in grid for value in row if isinstance(value, str))
        check_totals(cells, characters)
        grids.append(grid)
        book.unload_sheet(number)
    return grids


def _value(cell: Any, date_mode: int) -> object:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, date_mode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return ""
    return cell.value


FORMAT = BinaryFormat(
    name="xls", suffixes=(".xls",), description="spreadsheets", recognizes=recognizes, read=find_creatures
)
