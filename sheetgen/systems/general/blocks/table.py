"""A table's card."""

from collections.abc import Sequence

from sheetgen.blocks import Card, Cell, Grid
from sheetgen.numbers import percent
from sheetgen.systems.conventions import Cells
from sheetgen.systems.general.analysis.table import Row, TableAnalysis

# In characters. A column with no longer cell is centered.
_LONGEST_VALUE = 12


def table_card(analysis: TableAnalysis) -> Card:
    """The table's rows, with their odds if it has any. With no rows to show, only its title."""
    table = analysis.table
    if not analysis.rows:
        return Card(table.name)
    if analysis.dice is None:
        return Card(table.name, (table_grid(analysis),), family=table.system or "general")
    return Card(table.name, (table_grid(analysis),), subtitle="Roll table", badge=str(analysis.dice))


def table_grid(analysis: TableAnalysis, with_odds: bool = True) -> Grid:
    """The rows under their columns' names. A roll table has its totals first."""
    columns = analysis.table.columns
    text_columns = _text_columns([row.cells for row in analysis.rows])
    if analysis.dice is None:
        rows = tuple(row.cells for row in analysis.rows)
        label_columns = 1 if len(rows[0]) > 1 else 0
        return Grid(None, (columns,) if columns else (), rows, label_columns, text_columns)
    with_odds = with_odds and analysis.has_odds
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
