"""Roll tables between bars, whose first column is headed by dice or by a word such as "Roll"."""

import re
from itertools import groupby

from sheetgen.importers.formats.roll_tables.table import DICE, TOTALS, FoundTable
from sheetgen.importers.markup import without_emphasis
from sheetgen.regexes import regex

# "d20", "Roll (2d6)", "`dice: 1d6`" or "Roll"
_DICE_HEADING = regex(rf"\W*(?:(?:die roll|dice|die|roll)\W*)?({DICE})?\W*(?:roll)?", re.I)
_TOTALS = regex(TOTALS)
# "|:-:|:--|"
_RULE = regex(r"[-|: ]+")
# A bar with no backslash before it
_BAR = regex(r"(?<!\\)\|")


def markdown_tables(lines: list[str]) -> list[FoundTable]:
    """Each run of lines with bars that is a roll table."""
    tables = []
    for has_bars, run in groupby(enumerate(lines), key=lambda pair: "|" in pair[1]):
        numbered = list(run)
        if has_bars:
            header, *rows = [_cells(line) for _, line in numbered if not _RULE.fullmatch(line)] or [[]]
            if rows and (table := _table(header, rows, numbered[0][0], numbered[-1][0] + 1)):
                tables.append(table)
    return tables


def _cells(line: str) -> list[str]:
    inner = line.strip().lstrip("> ").removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _BAR.split(inner)]


def _table(header: list[str], rows: list[list[str]], start: int, end: int) -> FoundTable | None:
    first = without_emphasis(header[0])
    heading = _DICE_HEADING.fullmatch(first)
    if not heading or not any(map(str.isalnum, first)) or len(header) < 2:
        return None
    # A long table is often folded, with its dice heading each half.
    width = header.index(header[0], 2) if header[0] in header[2:] else len(header)
    results = []
    for left in range(0, len(header), width):
        for row in rows:
            is_last_half = left + width >= len(header)
            key, *cells = (row[left:] if is_last_half else row[left : left + width]) or [""]
            # Cells past the last column join it, so that nothing is lost.
            cells = [*cells[: width - 2], " | ".join(cells[width - 2 :])]
            cells += [""] * (width - 1 - len(cells))
            if key or any(cells):
                results.append((without_emphasis(key).rstrip("."), tuple(cells)))
    totals = [found for key, _ in results if (found := _TOTALS.fullmatch(key))]
    if len(totals) * 2 <= len(results):
        return None
    roll = heading[1] or _die_for(totals)
    return FoundTable(roll.lower(), tuple(header[1:width]), tuple(results), start, end) if roll else None


def _die_for(totals: list[re.Match[str]]) -> str:
    """The one die whose faces the rows are. Rows that start above 1 could be of any dice."""
    if int(totals[0][1]) != 1:
        return ""
    return f"d{int(totals[-1][2] or totals[-1][1]) or 100}"
