"""The ways to type a table's rows, all read into rows by key."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import InitErrorDetails

from sheetgen.dice.budget import DiceError
from sheetgen.problems import quoted
from sheetgen.source.fields import loose_form
from sheetgen.systems.general.digit_dice import DigitDice, read_roll

NO_ROLL = "none"
"""The `roll` of a table that is only looked up."""


def check_roll(roll: str) -> None:
    """Raises ValueError unless this is dice, or "none"."""
    if roll != NO_ROLL:
        read_roll(roll)


def with_keyed_rows(data: dict[str, Any]) -> dict[str, Any]:
    """A table's keys, with a list of rows numbered. With no `roll`, the die has a side for each row.

    In a table with no dice, a row's key is its first cell.
    """
    rows = data.get("rows")
    if rows == []:
        raise ValueError('"rows" is empty. Give its results, such as ["Rain", "Fog"].')
    if not isinstance(rows, list | dict):
        return data
    has_dice = loose_form(str(data.get("roll", ""))) != NO_ROLL
    if not has_dice:
        data = {**data, "roll": NO_ROLL}
    if isinstance(rows, dict):
        if not has_dice:
            rows = {key: [key, *_cells(row)] for key, row in rows.items()}
        _check_lengths(rows, data.get("columns"))
        return {**data, "rows": rows}
    _check_lengths(dict(enumerate(rows)), data.get("columns"))
    roll = data.get("roll", f"d{len(rows)}")
    numbered = {str(total): row for total, row in zip(_totals_for_list(roll, len(rows)), rows, strict=True)}
    return {**data, "roll": roll, "rows": numbered}


def _cells(row: object) -> list[object]:
    if isinstance(row, list):
        return row
    return [row]


def _totals_for_list(roll: object, rows: int) -> list[int]:
    """A total for each of so many rows, from the lowest that the dice can give."""
    try:
        meanings = read_roll(str(roll))
    except DiceError:  # It is "none", or else it is reported at "roll".
        return list(range(1, rows + 1))
    first, last = meanings[0], meanings[-1]
    if isinstance(first, DigitDice) and (first is last or rows < last.highest):
        return [*first.totals, *range(first.highest + 1, first.highest + rows)][:rows]
    return list(range(last.lowest, last.lowest + rows))


def _check_lengths(rows: dict[Any, Any], columns: object) -> None:
    """Raises an error at each row that has too few cells, or too many."""
    if not rows:
        return
    if columns:
        wanted = len(_cells(columns))
        standard = f'"columns" has {wanted}'
    else:
        wanted = len(_cells(next(iter(rows.values()))))
        standard = f"the first row has {wanted}"
    errors = []
    for key, row in rows.items():
        cells = _cells(row)
        if not cells:
            reason = "has an empty row. Fill it in, or take it out."
        elif len(cells) != wanted:
            reason = (
                f"has {len(cells)} {'cell' if len(cells) == 1 else 'cells'} in the row "
                f'{quoted(str(cells[0]))}, but {standard}. Give a cell for each column, with "" for a blank.'
            )
        else:
            continue
        context = {"error": ValueError(reason)}
        errors.append(InitErrorDetails(type="value_error", loc=("rows", key), input=row, ctx=context))
    if errors:
        raise ValidationError.from_exception_data("Table", errors)
