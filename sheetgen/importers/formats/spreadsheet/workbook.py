"""The formats xlsx and ods: the sheets of a workbook, as rows of text."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from xml.parsers import expat

from sheetgen.importers.contract import BinaryFormat, Contents, ReadOptions
from sheetgen.importers.errors import FileError, UnknownFormatError
from sheetgen.importers.formats.spreadsheet import sheet
from sheetgen.importers.formats.spreadsheet.workbook_size import check_size
from sheetgen.importers.record import as_text

_ZIP_SIGNATURE = b"PK\x03\x04"
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
# What the readers of zip and XML raise for a damaged or encrypted file.
_DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)

DAMAGED = "this workbook is damaged or locked. Open it, and save it again as xlsx or CSV."

_Grid = Sequence[Sequence[object]]


def recognizes(data: bytes) -> bool:
    """Whether the file is a zip archive, as a workbook is."""
    return data.startswith(_ZIP_SIGNATURE)


def find_creatures(data: bytes, options: ReadOptions) -> Contents:
    """The creatures on all the sheets of a workbook. Raises FileError."""
    return creatures_in(_load_grids(data), options)


def creatures_in(grids: Sequence[_Grid], options: ReadOptions) -> Contents:
    """The creatures in the values of a workbook's sheets. Raises FileError."""
    contents = sheet.find_creatures([_filled_rows(grid) for grid in grids], options.system)
    if contents is None:
        raise UnknownFormatError(f"no creatures found in this workbook. {sheet.HEADER_HINT}")
    return contents


def _load_grids(data: bytes) -> Sequence[_Grid]:
    """The values of each sheet, row by row from its first cell."""
    from python_calamine import CalamineError, CalamineWorkbook  # Only workbooks pay for loading it.

    try:
        _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names]
    except (CalamineError, *_DAMAGE_ERRORS):
        raise FileError(DAMAGED) from None


def _check_archive(data: bytes) -> None:
    """Raises FileError unless the archive is a workbook of a size that is safe to load."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist() and not _is_ods(archive):
            raise UnknownFormatError(
                "this is an archive, but not a workbook. Unpack it, or save it as xlsx, CSV or text."
            )
        check_size(archive)


def _is_ods(archive: zipfile.ZipFile) -> bool:
    if "mimetype" not in archive.namelist():
        return False
    with archive.open("mimetype") as file:
        return file.read(len(_ODS_TYPE)) == _ODS_TYPE


def _filled_rows(grid: _Grid) -> Iterator[sheet.Row]:
    for number, values in enumerate(grid, start=1):
        row = [_cell_text(value) for value in values]
        if any(row):
            yield number, row


def _cell_text(value: object) -> str:
    """A cell's value as a CSV file would have it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        return as_text(value.date())
    return as_text(value)


FORMAT = BinaryFormat(
    name="xlsx",
    suffixes=(".xlsx", ".xlsm", ".ods"),
    description="spreadsheets",
    recognizes=recognizes,
    read=find_creatures,
)
