"""Fitting a table to the line: the width of each column, and parts where they cannot all fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import ceil, inf

from markupsafe import Markup

from sheetgen.blocks import Block, Cell, Chart, Grid
from sheetgen.regexes import regex
from sheetgen.render import text
from sheetgen.render.fonts import BOLD, REGULAR, text_width

# In ems.
_PADDING = 0.4
_AIRY_PADDING = 0.7
_LONGEST_UNBROKEN_WORD = 8
_LONGEST_UNWRAPPED_VALUE = 5.5
_LEAST_SENTENCE_WIDTH = 7
_LEAST_PENCIL_WIDTH = 1.6
_PENCIL_WIDTH = 4
_MOST_EVEN_SPARE = 0.8

# Sentences may have bold words, which are wider than they measure.
_EMPHASIS_ALLOWANCE = 1.05
# Words are broken by their width in bold, and most cells are lighter or smaller than that.
_LIGHT_TYPE_ALLOWANCE = 1.15
# A table of sentences with so few columns wraps, and is never cut into parts.
_FEW_COLUMNS = 3
_REMARK_SHADE = 2
_MOST_RUNS = 4
# In rows.
_LONGEST_RUN = 10

# Three letters together: "Wren", but not "2d6" or "17+"
_NAME = regex(r"[^\W\d]{3}")
# "12" or "7+"
_NUMBER = regex(r"[0-9]+\+?")
# "bite", or "DC 15" with a no-break space
_WORD = regex(r"[\S\N{NO-BREAK SPACE}]+")

_Row = list[tuple[int, Cell]]
"""Each cell, after the number of the column that it starts in."""


@dataclass(frozen=True)
class CellView:
    """A cell as `_blocks.html` sets it. A label is a <th>."""

    html: Markup
    detail: Markup
    classes: str
    span: int
    is_label: bool


@dataclass(frozen=True)
class TablePart:
    """As many of a grid's columns as fit on the line. `widths` are percentages of it."""

    widths: tuple[float, ...]
    header: tuple[tuple[CellView, ...], ...]
    rows: tuple[tuple[CellView, ...], ...]


@dataclass
class _Column:
    """A column's widths in ems: `word` holds its longest word, and `ideal` its longest cell unwrapped.

    `least` is as `word`, or in a column of sentences what a few words need.
    """

    word: float = 1
    least: float = 1
    ideal: float = 1
    is_blank: bool = True
    has_names: bool = False


def chart_as_grid(chart: Chart) -> Grid:
    """The chart as a true table, with its remarks in the first column."""
    has_remarks = any(row.remark for row in chart.rows)
    first_critical = len(chart.face_labels) - chart.critical_faces

    def cells_of(remark: str, leads: Sequence[str], faces: Sequence[int | str]) -> tuple[Cell, ...]:
        shade = _REMARK_SHADE if remark else 0
        cells = [Cell(lead, shade=shade) for lead in leads]
        if has_remarks:
            cells.insert(0, Cell(remark, shade=shade))
        for number, face in enumerate(faces):
            cells.append(Cell(str(face), strong=bool(remark) or number >= first_critical, shade=shade))
        return tuple(cells)

    header = cells_of("", chart.lead_labels, chart.face_labels)
    rows: list[tuple[Cell, ...]] = []
    for row in chart.rows:
        if row.caption:
            rows.append((Cell(row.caption.title, row.caption.aside, strong=True, span=len(header)),))
        rows.append(cells_of(row.remark, row.lead, row.faces))
    label_columns = len(header) - len(chart.face_labels)
    return Grid(chart.heading, (header,), tuple(rows), label_columns=label_columns, notes=chart.notes)


def table_parts(grid: Grid, line_width: float) -> list[TablePart]:
    """The grid as one table, or as several that each repeat its label columns."""
    table = _MeasuredTable(grid, line_width)
    return [table.part(numbers) for numbers in table.group_columns()]


def width_for_whole_tables(blocks: Iterable[Block]) -> float:
    """The shortest line, in ems, on which none of the blocks' tables is set in parts."""
    widths = [0.0]
    for block in blocks:
        if isinstance(block, Chart):
            block = chart_as_grid(block)
        if isinstance(block, Grid):
            widths.append(_MeasuredTable(block, inf).least_width)
    return max(widths)


def folded_parts(grid: Grid, line_width: float) -> list[TablePart]:
    """A list of short rows in up to four runs side by side, or nothing if not even two fit.

    A long list makes several tables, so that no run goes on in another column of the page.
    """
    for runs in range(min(_MOST_RUNS, len(grid.rows) // 2), 1, -1):
        length = ceil(len(grid.rows) / runs / ceil(len(grid.rows) / runs / _LONGEST_RUN))
        last_run = len(grid.rows) - length * (runs - 1)
        if last_run < length / 2:
            continue
        table = _MeasuredTable(_side_by_side(grid, runs, length), line_width)
        if table.ideal_width <= line_width:
            whole = table.part(list(range(runs * len(grid.rows[0]))))
            header = tuple(_mark_runs(row, runs) for row in whole.header)
            rows = tuple(_mark_runs(row, runs) for row in whole.rows)
            starts = range(0, len(rows), length)
            return [TablePart(whole.widths, header, rows[start : start + length]) for start in starts]
    return []


def _side_by_side(grid: Grid, runs: int, length: int) -> Grid:
    """The grid with its rows in runs of that length, so many across and then the same again below."""
    width = len(grid.rows[0])
    cells = [
        tuple(_as_label(cell) for cell in row[: grid.label_columns]) + row[grid.label_columns :]
        for row in grid.rows
    ]
    rows = []
    for start in range(0, len(cells), runs * length):
        chunk = cells[start : start + runs * length]
        height = ceil(len(chunk) / runs)
        chunk += [("",) * width] * (runs * height - len(chunk))
        rows += [tuple(chain.from_iterable(chunk[number::height])) for number in range(height)]
    text_columns = tuple(run * width + number for run in range(runs) for number in grid.text_columns)
    header = tuple(row * runs for row in grid.header)
    return replace(grid, header=header, rows=tuple(rows), label_columns=0, text_columns=text_columns)


def _as_label(cell: str | Cell) -> str | Cell:
    return Cell(cell, strong=True) if isinstance(cell, str) else replace(cell, strong=True)


def _mark_runs(row: tuple[CellView, ...], runs: int) -> tuple[CellView, ...]:
    """Gives a class to the first cell of each run after the first."""
    cells = list(row)
    for number in range(len(row) // runs, len(row), len(row) // runs):
        cells[number] = replace(cells[number], classes=f"{cells[number].classes} run".strip())
    return tuple(cells)


class _MeasuredTable:
    """A grid with each of its columns measured, to be set on a line of `line_width` ems."""

    def __init__(self, grid: Grid, line_width: float) -> None:
        self._grid = grid
        self._line_width = line_width
        self._header = [_number_cells(row) for row in grid.header]
        self._rows = [_number_cells(row) for row in grid.rows]
        self._columns: list[_Column] = []
        for row in self._header:
            self._measure_row(row, in_header=True)
        for row in self._rows:
            self._measure_row(row, in_header=False)
        for column in self._columns:
            if self._is_for_pencil(column):
                column.least = max(column.least, _LEAST_PENCIL_WIDTH)
                column.ideal = max(column.ideal, _PENCIL_WIDTH)

    @property
    def least_width(self) -> float:
        """The width at which no word is broken."""
        return sum(column.least for column in self._columns)

    @property
    def ideal_width(self) -> float:
        """The width at which no cell wraps."""
        return sum(column.ideal for column in self._columns)

    def group_columns(self) -> list[list[int]]:
        """The numbers of the columns in each part, for the fewest parts that fit."""
        numbers = list(range(len(self._columns)))
        if self._grid.text_columns and len(numbers) <= _FEW_COLUMNS:
            return [numbers]
        labels = numbers[: self._grid.label_columns]
        values = numbers[self._grid.label_columns :]
        groups = [labels]
        for group_count in range(1, len(values) + 1):
            length = ceil(len(values) / group_count)
            groups = [labels + values[start : start + length] for start in range(0, len(values), length)]
            if all(self._least_width(group) <= self._line_width for group in groups):
                break
        return groups

    def part(self, numbers: list[int]) -> TablePart:
        widths = self._even_out(self._share_line(numbers))
        return TablePart(
            widths=tuple(round(100 * width / self._line_width, 2) for width in widths.values()),
            header=tuple(self._row_view(row, widths, in_header=True) for row in self._header),
            rows=tuple(self._row_view(row, widths, in_header=False) for row in self._rows),
        )

    def _is_for_pencil(self, column: _Column) -> bool:
        return self._grid.write_in and column.is_blank

    def _least_width(self, numbers: list[int]) -> float:
        return sum(self._columns[number].least for number in numbers)

    def _measure_row(self, row: _Row, in_header: bool) -> None:
        for start, cell in row:
            words = _WORD.findall(f"{cell.text} {cell.detail}")
            word, least, ideal = self._measure_cell(start, cell, words, in_header)
            while len(self._columns) < start + cell.span:
                self._columns.append(_Column())
            for column in self._columns[start : start + cell.span]:
                column.word = max(column.word, (word + _PADDING) / cell.span)
                column.least = max(column.least, (least + _PADDING) / cell.span)
                column.ideal = max(column.ideal, (ideal + _AIRY_PADDING) / cell.span)
                if words and not in_header:
                    column.is_blank = False
                    if cell.span == 1 and _NAME.search(cell.text):
                        column.has_names = True

    def _measure_cell(
        self, start: int, cell: Cell, words: list[str], in_header: bool
    ) -> tuple[float, float, float]:
        """The width of its longest word, and the least and the ideal width of its text."""
        is_label = in_header or start < self._grid.label_columns
        font = BOLD if is_label or cell.strong else REGULAR
        unwrapped = text_width(" ".join(words), font)
        longest_word = max((text_width(word, font) for word in words), default=0)
        least = min(_LONGEST_UNBROKEN_WORD, longest_word)
        if start in self._grid.text_columns and not in_header:
            return least, max(least, min(unwrapped, _LEAST_SENTENCE_WIDTH)), unwrapped * _EMPHASIS_ALLOWANCE
        if not is_label and not cell.detail and unwrapped <= _LONGEST_UNWRAPPED_VALUE:
            return unwrapped, unwrapped, unwrapped
        return least, least, unwrapped

    def _share_line(self, numbers: list[int]) -> dict[int, float]:
        """The width of each of these columns, by its number, so that together they fill the line."""
        least = self._least_width(numbers)
        ideal = sum(self._columns[number].ideal for number in numbers)
        if ideal <= self._line_width:
            return self._share_spare_room(numbers, self._line_width - ideal)
        words = sum(self._columns[number].word for number in numbers)
        widths = {}
        for number in numbers:
            column = self._columns[number]
            if words < self._line_width <= least:
                # Sentences give way before any word is broken.
                share = (self._line_width - words) / (least - words)
                widths[number] = column.word + (column.least - column.word) * share
            elif least >= self._line_width:
                widths[number] = column.least * self._line_width / least
            else:
                growth = (column.ideal - column.least) * (self._line_width - least) / (ideal - least)
                widths[number] = column.least + growth
        return widths

    def _even_out(self, widths: dict[int, float]) -> dict[int, float]:
        """The columns under a run of numbers, such as a die's faces, share their room equally if it fits."""
        numbered = []
        for start, cell in self._header[-1] if self._header else ():
            is_value = start >= self._grid.label_columns and start not in self._grid.text_columns
            if is_value and start in widths and cell.span == 1 and _NUMBER.fullmatch(cell.text):
                numbered.append(start)
        if not numbered:
            return widths
        share = sum(widths[number] for number in numbered) / len(numbered)
        if any(self._columns[number].least > share for number in numbered):
            return widths
        return widths | dict.fromkeys(numbered, share)

    def _share_spare_room(self, numbers: list[int], spare: float) -> dict[int, float]:
        """Most of it goes to sentences or pencil marks if there are any, and else to all columns alike."""
        favored = []
        for number in numbers:
            if number in self._grid.text_columns or self._is_for_pencil(self._columns[number]):
                favored.append(number)
        even_share = spare / len(numbers)
        if favored:
            even_share = min(_MOST_EVEN_SPARE, even_share)
        widths = {number: self._columns[number].ideal + even_share for number in numbers}
        for number in favored:
            widths[number] += (spare - even_share * len(numbers)) / len(favored)
        return widths

    def _row_view(self, row: _Row, widths: dict[int, float], in_header: bool) -> tuple[CellView, ...]:
        """The cells of the row that lie in the columns of `widths`."""
        views = []
        for start, cell in row:
            covered = [number for number in range(start, start + cell.span) if number in widths]
            if not covered:
                continue
            width = sum(widths[number] for number in covered) - _PADDING / 2
            is_text = start in self._grid.text_columns
            is_label = start < self._grid.label_columns
            is_name = len(covered) == 1 and self._columns[covered[0]].has_names
            is_on_left = is_text or (is_name and (is_label or self._grid.write_in))
            if is_text and not in_header:
                html = text.lines(cell.text, width)
            else:
                html = text.plain(cell.text, width * _LIGHT_TYPE_ALLOWANCE)
            detail = text.plain(cell.detail, width * _LIGHT_TYPE_ALLOWANCE)
            classes = _cell_classes(cell, is_on_left)
            views.append(CellView(html, detail, classes, len(covered), in_header or is_label))
        return tuple(views)


def _number_cells(row: Sequence[str | Cell]) -> _Row:
    numbered = []
    column = 0
    for cell in row:
        if isinstance(cell, str):
            cell = Cell(cell)
        numbered.append((column, cell))
        column += cell.span
    return numbered


def _cell_classes(cell: Cell, is_on_left: bool) -> str:
    classes = []
    if is_on_left:
        classes.append("text")
    if cell.strong:
        classes.append("strong")
    if cell.shade:
        classes.append(f"shade-{cell.shade}")
    return " ".join(classes)
