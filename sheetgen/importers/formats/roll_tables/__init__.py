"""Roll tables, in Markdown or pasted as plain text."""

from functools import partial
from pathlib import PurePath

from sheetgen.importers.contract import Candidate, Contents, ReadOptions, TextFormat
from sheetgen.importers.creature import ImportedCreature
from sheetgen.importers.errors import UnreadableError
from sheetgen.importers.formats.roll_tables.markdown import markdown_tables
from sheetgen.importers.formats.roll_tables.pasted import pasted_tables
from sheetgen.importers.formats.roll_tables.table import FoundTable, range_of, totals_of
from sheetgen.importers.markup import one_line, tidy_characters, without_emphasis
from sheetgen.problems import listed, quoted

_LONGEST_TITLE = 80


def find_tables(text: str, options: ReadOptions) -> Contents | None:
    """Every roll table of the text, or None if it has none."""
    lines = tidy_characters(text).splitlines()
    tables = markdown_tables(lines) + pasted_tables(lines)
    if not tables:
        return None
    used = {number for table in tables for number in range(table.start, table.end)}
    titles = set()
    candidates = []
    for table in sorted(tables, key=lambda table: table.start):
        name = table.title
        number = _title_line(lines, table.start, used)
        if not name and number is not None:
            name = without_emphasis(one_line(lines[number].lstrip("# "))).rstrip(":")
            titles.add(number)
        name = name or " ".join(table.columns[:1]) or PurePath(options.file).stem.strip("<>")
        candidates.append(Candidate(name, partial(_read, table, name), table.start + 1))
    is_all_read = all(number in used or number in titles for number, line in enumerate(lines) if line.strip())
    return Contents("roll tables", candidates, dropped=() if is_all_read else ("text outside the tables",))


def _title_line(lines: list[str], start: int, used: set[int]) -> int | None:
    """A short line just above the table, or else the nearest heading since the table before."""
    above = []
    for number in range(start - 1, -1, -1):
        if number in used:
            break
        if lines[number].strip():
            above.append(number)
    if above and len(lines[above[0]]) <= _LONGEST_TITLE and not lines[above[0]].rstrip().endswith("."):
        return above[0]
    return next((number for number in above if lines[number].startswith("#")), None)


def _read(table: FoundTable, name: str) -> ImportedCreature:
    entry = ImportedCreature("", name, kind="table")
    entry.keys["roll"] = table.roll
    rows: dict[str, object] = {}
    for key, cells in table.rows:
        if key in rows:
            raise UnreadableError(f"it has two rows for {quoted(key)}. Mend it, and import it again.")
        texts = [one_line(cell) for cell in cells]
        rows[key] = texts if len(texts) > 1 else texts[0] or "–"
    if len(table.columns) > 1:
        entry.keys["columns"] = list(map(one_line, table.columns))
    entry.keys["rows"] = rows
    if missing := _totals_with_no_row(table):
        entry.warnings.append(
            f"it has no row for {listed(list(map(str, missing)))}. Add that before you print it."
        )
    return entry


def _totals_with_no_row(table: FoundTable) -> list[int]:
    """By whichever meaning of its dice leaves the fewest."""
    gaps = []
    for totals in totals_of(table.roll):
        ranges = [range_of(key, totals) for key, _ in table.rows]
        covered = {total for each in ranges for total in each}
        gaps.append([total for total in totals if total not in covered])
    return min(gaps, key=len, default=[])


FORMAT = TextFormat(
    name="roll tables",
    suffixes=(".md", ".markdown", ".txt", ".text"),
    description="roll tables",
    read=find_tables,
)
