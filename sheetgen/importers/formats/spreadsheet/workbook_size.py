"""Measures a workbook before it is loaded.

The reader builds each sheet whole, so a small file could otherwise fill the memory: by packing well, by
one cell in a far corner, or by many cells that all point to one long string.
"""

import zipfile
from string import ascii_uppercase
from xml.parsers import expat

from sheetgen import limits
from sheetgen.importers.errors import FileError
from sheetgen.regexes import regex

_MOST_UNPACKED = 2 * limits.IMPORT_BYTES
_UNPACKED_LIMIT = f"{_MOST_UNPACKED // limits.MEGABYTE} MB unpacked"
_MOST_CELLS = 5_000_000

# "AB12"
_CELL_REFERENCE = regex(r"(?P<column>[A-Z]{1,9})(?P<row>[0-9]{1,12})")


def check_size(archive: zipfile.ZipFile) -> None:
    """Raises FileError if the workbook would be over a limit once loaded."""
    members = archive.infolist()
    if sum(member.file_size for member in members) > _MOST_UNPACKED:
        raise _too_large(_UNPACKED_LIMIT)
    counter = _SizeCounter()
    # The shared strings come first, since the sheets point to them.
    for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
        with archive.open(member) as file:
            content = file.read()  # Fails if the member is larger than it claims.
        if member.filename == "content.xml":
            _OdsCounter().count(content)
        elif member.filename.lower().endswith(".xml"):
            counter.count(content)


def check_totals(cells: int, characters: int) -> None:
    """Raises FileError if so many cells, or so much text in them, are over a limit."""
    if cells > _MOST_CELLS:
        raise _too_large(f"{_MOST_CELLS:,} cells")
    if characters > _MOST_UNPACKED:
        raise _too_large(_UNPACKED_LIMIT)


def _parser() -> expat.XMLParserType:
    """One that refuses entities, by which a small file can grow without end."""

    def refuse(*_: object) -> None:
        raise FileError(
            "this workbook declares XML entities, which is not safe. Save it again as xlsx or CSV."
        )

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.EntityDeclHandler = refuse
    return parser


def _too_large(limit: str) -> FileError:
    return FileError(f"this workbook is over the limit of {limit}. Copy the creatures to a new workbook.")


class _SizeCounter:
    """Adds up the area of each sheet, and the text of each cell that points to a shared string.

    A shared string is `<si><t>Eel</t></si>`. A cell that points to the first is
    `<c r="B2" t="s"><v>0</v></c>`, inside a `<row r="2">`. A cell with a string of its own has `<is>`.
    """

    def __init__(self) -> None:
        self._string_lengths: list[int] = []
        self._characters = 0
        self._cells_of_earlier_sheets = 0
        # How far the values of the current sheet reach.
        self._height = 0
        self._width = 0
        # Where the parser is.
        self._row = 0
        self._column = 0
        self._tag = ""
        self._cell_is_shared = False

    def count(self, xml: bytes) -> None:
        """Adds one XML file of the archive. Raises FileError as soon as a limit is passed."""
        self._cells_of_earlier_sheets += self._height * self._width
        self._height = self._width = self._row = self._column = 0
        parser = _parser()
        parser.StartElementHandler = self._on_element
        parser.CharacterDataHandler = self._on_text
        parser.Parse(xml, True)

    def _on_element(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = name.rpartition(":")[2]
        if self._tag == "si":
            self._string_lengths.append(0)
        elif self._tag == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self._column = 0
        elif self._tag == "c":
            self._move_to_cell(attributes.get("r", ""))
            self._cell_is_shared = attributes.get("t") == "s"
        elif self._tag in ("v", "is"):
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            check_totals(self._cells_of_earlier_sheets + self._height * self._width, 0)

    def _on_text(self, text: str) -> None:
        is_outside_rows = not self._row
        if self._tag == "t" and self._string_lengths and is_outside_rows:
            self._string_lengths[-1] += len(text)
        elif self._tag == "v" and self._cell_is_shared and text.strip().isdecimal():
            index = int(text)
            if index < len(self._string_lengths):
                self._characters += self._string_lengths[index]
            check_totals(0, self._characters)

    def _move_to_cell(self, reference: str) -> None:
        """Goes to the cell with this reference, or to the next in the row if it has none."""
        found = _CELL_REFERENCE.fullmatch(reference.upper())
        if not found:
            self._column += 1
            return
        self._row = int(found["row"])
        self._column = 0
        for letter in found["column"]:
            self._column = self._column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1


class _OdsCounter:
    """The same for an ods file, in which a row, a cell or a space may say that it is repeated.

    A sheet often ends in a million repeats of an empty row, which cost nothing.
    """

    def __init__(self) -> None:
        self._characters = 0
        self._cells_of_earlier_sheets = 0
        self._height = self._width = 0
        self._row = self._column = 0
        self._row_repeats = self._cell_repeats = 1

    def count(self, xml: bytes) -> None:
        """Raises FileError as soon as a limit is passed."""
        parser = _parser()
        parser.StartElementHandler = self._on_element
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        parser.Parse(xml, True)

    def _on_element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self._cells_of_earlier_sheets += self._height * self._width
            self._height = self._width = self._row = 0
        elif name == "table:table-row":
            self._row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self._row += self._row_repeats
            self._column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self._cell_repeats = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            self._column += self._cell_repeats
            values = [value for key, value in attributes.items() if "value" in key or "formula" in key]
            if values:
                self._height = self._row
                self._width = max(self._width, self._column)
                self._add_text(max(map(len, values)))
        elif name == "text:s":
            self._add_text(max(1, int(attributes.get("text:c", 1))))

    def _add_text(self, length: int) -> None:
        self._characters += length * self._row_repeats * self._cell_repeats
        check_totals(self._cells_of_earlier_sheets + self._height * self._width, self._characters)
