"""A table's card."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.blocks import Card, Cell, Grid
from sheetgen.numbers import percent
from sheetgen.systems.conventions import Cells
from sheetgen.systems.general.analysis.table import Row, TableAnalysis

# In characters. A column with no longer cell is centered.
_LONGEST_VALUE = 12
_LONGEST_FIGURE = 9
# A longer table must be able to break between its rows, which only one with a column of text does.
_MOST_ROWS_OF_FIGURES = 10


def table_card(analysis: TableAnalysis) -> Card:
    """The table's rows, with their odds if it has any. With no rows to show, only its title."""
    return _card(analysis, with_odds=analysis.has_odds)


def table_on_panel(analysis: TableAnalysis) -> Card:
    """The card without odds that are all alike, and with short rows side by side."""
    card = _card(analysis, with_odds=len({row.chance for row in analysis.rows}) > 1)
    grids = tuple(replace(grid, folds=True) for grid in card.blocks if isinstance(grid, Grid))
    return replace(card, blocks=grids, subtitle="", family=analysis.table.system or "general")


def _card(analysis: TableAnalysis, with_odds: bool) -> Card:
    table = analysis.table
    if not analysis.rows:
        return Card(table.name)
    grid = _grid(analysis, with_odds)
    if analysis.dice is None:
        return Card(table.name, (grid,), family=table.system or "general")
    return Card(table.name, (grid,), subtitle="Roll table", badge=str(analysis.dice))


def _grid(analysis: TableAnalysis, with_odds: bool) -> Grid:
    """The rows under their columns' names. A roll table has its totals first."""
    columns = analysis.table.columns
    text_columns = _text_columns([row.cells for row in analysis.rows])
    if analysis.dice is None:
        rows = tuple(row.cells for row in analysis.rows)
        if len(rows) <= _MOST_ROWS_OF_FIGURES and all(_is_figure(row[0]) for row in rows):
            text_columns = text_columns[1:]
        label_columns = 1 if len(rows[0]) > 1 else 0
        return Grid(None, (columns,) if columns else (), rows, label_columns, text_columns)
    header: Cells = ("Roll", *(columns or (Cell("Result", span=len(analysis.rows[0].cells)),)))
    if with_odds:
        header += ("Odds",)
    return Grid(
        heading=None,
        header=(header,),
        rows=tuple(_rolled_cells(row, with_odds) for row in analysis.rows),
        text_columns=tuple(number + 1 for number in text_columns),
    )


def _text_columns(rows: Sequence[Sequence[str]]) -> tuple[int, ...]:
    """The first column, and any other that has phrases or emphasis."""
    numbers = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        if number == 0 or any(len(cell) > _LONGEST_VALUE or "*" in cell or "\n" in cell for cell in cells):
            numbers.append(number)
    return tuple(numbers)


def _rolled_cells(row: Row, with_odds: bool) -> Cells:
    totals = Cell(", ".join(map(str, row.row_ranges)), strong=True)
    if row.chance is None or not with_odds:
        return (totals, *row.cells)
    return (totals, *row.cells, Cell("", percent(row.chance)))


def _is_figure(cell: str) -> bool:
    """Such as "12", "5–10" or "20+"."""
    return 0 < len(cell) <= _LONGEST_FIGURE and not cell.strip("-−–+0123456789 ")
