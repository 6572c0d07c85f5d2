"""Roll tables that were copied from a PDF: a line with the dice, then rows that may wrap."""

import re

from sheetgen.importers.formats.roll_tables.table import DICE, TOTALS, FoundTable, range_of, totals_of
from sheetgen.regexes import regex

# "d4 Find", "2d6", or "Cellar Finds (d4)"
_HEADER = regex(
    rf"(?P<dice>{DICE})(?:[ \t]+(?P<columns>[^.|]{{1,80}}))?"
    rf"|[# ]*(?P<title>[^.|()]{{1,80}}) \((?P<after>{DICE})\):?"
)
# "3 A ledger", "2–4. Leeches" or a total alone
_ROW = regex(rf"(?P<key>{TOTALS})[.:)]?(?:[ \t]+(?P<text>.*))?")
_FEWEST_ROWS = 2
_SENTENCE_ENDS = (".", "!", "?", '"', "”", ")")


def pasted_tables(lines: list[str]) -> list[FoundTable]:
    """Each line of dice that is followed by rows in the order of their totals."""
    lines = [line.strip() for line in lines]
    tables: list[FoundTable] = []
    for number, line in enumerate(lines):
        header = _HEADER.fullmatch(line)
        if not header or (tables and number < tables[-1].end):
            continue
        roll = (header["dice"] or header["after"]).lower()
        readings = [_rows(lines, number + 1, totals) for totals in totals_of(roll)]
        rows, end = max(readings, key=lambda reading: reading[1], default=([], 0))
        if len(rows) >= _FEWEST_ROWS:
            columns = tuple(filter(None, (header["columns"] or "").split("\t")))
            cells = [tuple(text.split("\t")) for _, text in rows]
            if any(len(each) != len(columns) for each in cells):
                columns, cells = (" ".join(columns),), [(text,) for _, text in rows]
            keyed = tuple(zip([key for key, _ in rows], cells, strict=True))
            tables.append(FoundTable(roll, columns, keyed, number, end, header["title"] or ""))
    return tables


def _rows(lines: list[str], start: int, totals: list[int]) -> tuple[list[tuple[str, str]], int]:
    """The rows from that line on, and where they end. Only the total that is due starts a row."""
    rows: list[tuple[str, str]] = []
    due: int | None = totals[0]
    end = start
    for number in range(start, len(lines)):
        line = lines[number]
        found = _ROW.fullmatch(line)
        covered = range_of(found["key"], totals) if found else range(0)
        if found and covered and covered[0] == due and not (rows and _is_wrapped(lines, number, found)):
            rows.append((found["key"], found["text"] or ""))
            due = next((total for total in totals if total > covered[-1]), None)
        elif not line and (due is not None or not rows):
            continue
        elif (
            not (rows and line)
            or _starts_another(lines, number)
            or (due is None and rows[-1][1] and not _goes_on(rows[-1][1], line))
        ):
            break
        else:
            rows[-1] = (rows[-1][0], _joined(rows[-1][1], line))
        end = number + 1
    return rows, end


def _is_wrapped(lines: list[str], number: int, found: re.Match[str]) -> bool:
    """Whether the number is only part of a sentence, as in "a purse with" and then "2 coins."."""
    if lines[number - 1].endswith(_SENTENCE_ENDS) or not (found["text"] or "")[:1].islower():
        return False
    later = (_ROW.fullmatch(line) for line in lines[number + 1 : number + 5])
    return any(row and row[2] == found[2] for row in later)


def _starts_another(lines: list[str], number: int) -> bool:
    """Whether the line is the header of another table, or the title over one. "2d6 wolves" is neither."""
    for position in (number, number + 1):
        header = _HEADER.fullmatch("".join(lines[position : position + 1]))
        has_row = _ROW.fullmatch("".join(lines[position + 1 : position + 2]))
        if header and has_row and not (header["columns"] or "")[:1].islower():
            return position == number or not lines[number][:1].islower()
    return False


def _goes_on(text: str, line: str) -> bool:
    """Whether a line after the last row is more of that row."""
    return not text.endswith(_SENTENCE_ENDS) and (line[0].islower() or line.endswith(_SENTENCE_ENDS))


def _joined(text: str, line: str) -> str:
    """A hyphen at the end of a line is kept, as it may be the word's own."""
    if text.endswith("-") and line[0].islower():
        return text + line
    return f"{text} {line}".strip()
