"""Finds the header and the creatures in rows of cells. Declares the formats CSV and Markdown table."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from sheetgen import limits
from sheetgen.importers.contract import Candidate, Contents, ReadOptions, TextFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import FileError, UnreadableError
from sheetgen.importers.formats.spreadsheet import cells, d20pfsrd, delimited, header, own_keys
from sheetgen.importers.formats.spreadsheet.own_keys import ColumnValue
from sheetgen.importers.record import Record, read_record
from sheetgen.regexes import regex
from sheetgen.source.fields import loose_form
from sheetgen.systems.registry import SYSTEM_CHOICE, SYSTEM_NAMES

Row = tuple[int, list[str]]
"""A line number and its cells."""

HEADER_HINT = 'A sheet needs a header row with "name" and another known column, such as "ac" or "hp".'
_NO_STATISTICS = (
    'this sheet has no column such as "ac" or "hp", so its rows may not be creatures. '
    "They will print as text, without charts."
)

# How far down the header is looked for.
_ROWS_TO_HEADER = 30
_CHARACTERS_TO_HEADER = 100_000
# In loose form, the first cell of a row that adds up those above it.
_TOTAL_LABELS = ("total", "totals", "grandtotal")

# "Monsters of the fen", but not "| Eel | 12 |"
_LINE_WITHOUT_BAR = regex(r"^(?![^|\n]*+\|).*", re.M)


def find_creatures(sheets: Iterable[Iterable[Row]], system: str | None) -> Contents | None:
    """The creatures on some sheets, or None if none has a header. `system` is the one that the user gave."""
    found = []
    for sheet in sheets:
        if contents := _find_on_sheet(iter(sheet), system):
            found.append(contents)
    if not found:
        return None

    candidates: list[Candidate] = []
    warnings: list[str] = []
    for contents in found:
        candidates += contents.candidates
        warnings += contents.warnings
    if not candidates:
        raise FileError("this sheet has a header, but no creatures under it. Add a row for each.")
    format_names = dict.fromkeys(contents.format for contents in found)
    return Contents(", ".join(format_names), candidates, tuple(dict.fromkeys(warnings)))


def _find_on_sheet(rows: Iterator[Row], system: str | None) -> Contents | None:
    """The creatures on one sheet, or None if it has no header."""
    header_row = _take_header(rows)
    if header_row is None:
        return None
    titles = header.titles_of(header_row)
    is_d20pfsrd = d20pfsrd.recognizes(Record(dict.fromkeys(titles)))
    default_system = system or header.guess_system(titles)

    candidates = []
    has_row_without_system = False
    # A long sheet may repeat its header. One row past the limit is enough for the run to refuse it.
    body = ((line, row) for line, row in rows if row != header_row)
    for line, row in islice(body, limits.ENTRIES + 1):
        filled = _filled_cells(titles, row)
        if not filled or loose_form(filled[0].text) in _TOTAL_LABELS:
            continue
        if not any(map(_is_system_cell, filled)):
            has_row_without_system = True
        is_too_wide = any(cell.strip() for cell in row[len(titles) :])
        read = partial(_read_row, filled, default_system, is_d20pfsrd=is_d20pfsrd, is_too_wide=is_too_wide)
        candidates.append(Candidate(_name_in(filled), read, line))

    if is_d20pfsrd:
        return Contents("d20pfsrd spreadsheet", candidates)
    warnings = []
    if not header.has_statistics(titles):
        warnings.append(_NO_STATISTICS)
    elif has_row_without_system and not system:
        warnings.append(_warning_of_no_system(default_system))
    return Contents("spreadsheet", candidates, tuple(warnings))


def _take_header(rows: Iterator[Row]) -> list[str] | None:
    """Reads rows up to the header, and gives it. The rows below it are left in the iterator."""
    for _, row in islice(rows, _ROWS_TO_HEADER):
        if header.count_known_titles(row):
            return row
    return None


def _filled_cells(titles: list[str], row: list[str]) -> list[ColumnValue]:
    filled = []
    for title, cell in zip(titles, row, strict=False):
        if text := cells.clean(cell):
            filled.append(ColumnValue(title, text))
    return filled


def _name_in(row: list[ColumnValue]) -> str:
    for cell in row:
        if cell.title == "name":
            return cell.text
    return ""


def _is_system_cell(cell: ColumnValue) -> bool:
    return loose_form(cell.title) == "system"


def _warning_of_no_system(guess: str) -> str:
    result = "Its creatures will print without charts."
    if guess:
        result = f'Going by its columns, I took "{guess}".'
    return f"this sheet does not say which game it is for. {result} Add a system column, or give --system."


def _read_row(
    row: list[ColumnValue], system: str, *, is_d20pfsrd: bool, is_too_wide: bool
) -> ImportedCreature:
    """The creature of one row. `system` is used unless the row names its own."""
    if is_too_wide:
        raise UnreadableError(
            "its row has more cells than the header. Put quotes around cells that hold the separator."
        )
    if is_d20pfsrd:
        return read_record(dict(row), d20pfsrd.read)
    other_cells = []
    for cell in row:
        if not _is_system_cell(cell):
            other_cells.append(cell)
            continue
        try:
            system = SYSTEM_CHOICE.read(cell.text, SYSTEM_NAMES)
        except ValueError as error:
            raise UnreadableError(f'"system" {error}') from None
    return own_keys.read(other_cells, system)


def _read_csv(text: str, options: ReadOptions) -> Contents | None:
    return _read_delimited(text, (",", ";", "\t"), options)


def _read_markdown_table(text: str, options: ReadOptions) -> Contents | None:
    return _read_delimited(_LINE_WITHOUT_BAR.sub("", text), ("|",), options)


def _read_delimited(text: str, separators: tuple[str, ...], options: ReadOptions) -> Contents | None:
    """Reads by whichever separator shows the best header. None if none shows one."""
    separator = _best_separator(text[:_CHARACTERS_TO_HEADER], separators)
    if separator is None:
        return None
    delimited.check_quotes(text, separator)
    return find_creatures([delimited.read_rows(text, separator)], options.system)


def _best_separator(top: str, separators: tuple[str, ...]) -> str | None:
    """The separator that gives a header with the most known titles. The first wins a tie."""
    best = None
    most_known = 0
    for separator in separators:
        for _, row in islice(delimited.read_rows(top, separator), _ROWS_TO_HEADER):
            known = header.count_known_titles(row)
            if known > most_known:
                best = separator
                most_known = known
    return best


CSV_FORMAT = TextFormat(
    name="CSV",
    suffixes=(".csv", ".tsv"),
    description="spreadsheets",
    hint=HEADER_HINT,
    place_in_messages=30,
    read=_read_csv,
)
MARKDOWN_TABLE_FORMAT = TextFormat(
    name="Markdown table", suffixes=(".md", ".markdown"), read=_read_markdown_table
)
