"""The true odds of each row of a roll table, and the totals that its rows miss or share."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from sheetgen.dice.budget import TooCostlyError
from sheetgen.dice.explosion import exact_up_to, explodes
from sheetgen.dice.expression import Dice, Expression
from sheetgen.dice.meter import optional_work
from sheetgen.numbers import MINUS
from sheetgen.problems import Finding, listed, quoted
from sheetgen.systems.general.digit_dice import DigitDice, read_roll
from sheetgen.systems.general.model import Table
from sheetgen.systems.general.row_ranges import RowRange, read_row_ranges
from sheetgen.systems.general.table_rows import NO_ROLL

_MARKED_WITH_ZERO = (Dice(1, 10), Dice(1, 100), Dice(1, 1000))


@dataclass(frozen=True)
class Row:
    """One row of a table."""

    key: str
    """Its totals as typed, such as "2-4"."""
    row_ranges: tuple[RowRange, ...]
    cells: tuple[str, ...]
    chance: Fraction | None = None
    """None if the table has no odds."""


@dataclass(frozen=True)
class TableAnalysis:
    """A table with its rows read, and put in order."""

    table: Table
    dice: Expression | None
    """None for a table that is only looked up."""
    rows: tuple[Row, ...]
    """From the lowest totals to the highest. Empty if any row cannot be read."""
    has_odds: bool
    """False if there are no dice, a row cannot be read, or the odds are too costly to work out."""
    findings: tuple[Finding, ...] = ()


def analyse_table(table: Table) -> TableAnalysis:
    """Works out the chance of each row, and checks that every total has exactly one."""
    if table.roll == NO_ROLL:
        as_typed = tuple(Row(key, (), cells) for key, cells in table.rows.items())
        return TableAnalysis(table, None, as_typed, has_odds=False)
    rows = _read_rows(table)
    dice = _dice_meant(table.roll, rows)
    if dice in _MARKED_WITH_ZERO and not _covers(rows, dice.highest):
        rows = _read_rows(table, zero=dice.highest)
    elif dice.lowest == 0 and not _covers(rows, 0):
        rows = _read_rows(table, zero=0)
    unreadable = tuple(_unreadable_row(row) for row in rows if not row.row_ranges)
    if unreadable:
        return TableAnalysis(table, dice, rows=(), has_odds=False, findings=unreadable)

    rows.sort(key=_row_order)
    try:
        with optional_work():
            totals = _Totals(dice, max({dice.lowest, *_named_totals(rows)}))
    except TooCostlyError as error:
        finding = Finding(f"printed without odds: {error}", ("roll",))
        return TableAnalysis(table, dice, tuple(rows), has_odds=False, findings=(finding,))

    runs_by_key = {row.key: totals.runs(row.row_ranges) for row in rows}
    rows = [replace(row, chance=totals.chance(runs_by_key[row.key])) for row in rows]
    findings = _check_rows_come_up(runs_by_key) + _check_overlaps_and_gaps(runs_by_key, totals)
    return TableAnalysis(table, dice, tuple(rows), has_odds=True, findings=tuple(findings))


def _read_rows(table: Table, zero: int | None = None) -> list[Row]:
    return [Row(key, read_row_ranges(key, zero), cells) for key, cells in table.rows.items()]


def _dice_meant(roll: str, rows: list[Row]) -> Expression:
    """A "d66" is two digits, unless its rows start from 1 and name a total that those cannot give."""
    meanings = read_roll(roll)
    first = meanings[0]
    if isinstance(first, DigitDice) and _covers(rows, 1) and not _named_totals(rows) <= set(first.totals):
        return meanings[-1]
    return first


def _covers(rows: list[Row], total: int) -> bool:
    return any(total in row_range for row in rows for row_range in row.row_ranges)


def _named_totals(rows: list[Row]) -> set[int]:
    """Every number in the rows' keys."""
    named = set()
    for row in rows:
        for row_range in row.row_ranges:
            for end in (row_range.low, row_range.high):
                if end is not None:
                    named.add(end)
    return named


def _row_order(row: Row) -> tuple[bool, int]:
    """By the first total that the row names. A row such as "3 or less" comes before all others."""
    low = row.row_ranges[0].low
    return low is not None, low or 0


class _Totals:
    """The totals that the dice can give, in order.

    A *run* is a range of positions in that order. On d4*10, range(0, 2) stands for 10 and 20, so the numbers
    between them are no gap.
    """

    def __init__(self, dice: Expression, highest_named: int) -> None:
        distribution = exact_up_to(dice, highest_named)
        self._endless_total: int | None = None
        if explodes(dice):
            # No row tells apart the totals above the highest named, so one total stands for them all.
            endless_total = highest_named + 1
            distribution = distribution.map(lambda total: min(total, endless_total))
            self._endless_total = endless_total
        self._totals = list(distribution.weights)
        self._weight_below = [0, *accumulate(distribution.weights.values())]

    def __len__(self) -> int:
        return len(self._totals)

    def runs(self, row_ranges: Sequence[RowRange]) -> list[range]:
        """The positions that the spans cover, in order and each only once."""
        runs = []
        covered = 0
        for run in sorted(map(self._run, row_ranges), key=lambda run: run.start):
            new_part = range(max(run.start, covered), run.stop)
            if new_part:
                runs.append(new_part)
                covered = new_part.stop
        return runs

    def chance(self, runs: list[range]) -> Fraction:
        """The chance of rolling a total in one of the runs, which must not overlap."""
        weight = sum(self._weight_below[run.stop] - self._weight_below[run.start] for run in runs)
        return Fraction(weight, self._weight_below[-1])

    def describe(self, run: range) -> str:
        """The run's totals as they could be typed in a key, such as "5-6" or "21+"."""
        row_range = RowRange(self._totals[run.start], self._totals[run.stop - 1])
        if row_range.high == self._endless_total:
            row_range = RowRange(row_range.low, None)
        return str(row_range).replace("–", "-").replace(MINUS, "-")

    def _run(self, row_range: RowRange) -> range:
        start = 0
        if row_range.low is not None:
            start = bisect_left(self._totals, row_range.low)
        stop = len(self._totals)
        if row_range.high is not None:
            stop = bisect_right(self._totals, row_range.high)
        return range(start, stop)


def _unreadable_row(row: Row) -> Finding:
    message = f'cannot read the row {quoted(row.key)}. Write "7", "2-4" or "12+".'
    return Finding(message, ("rows", row.key), "error")


def _check_rows_come_up(runs_by_key: dict[str, list[range]]) -> list[Finding]:
    """A warning for each row that the dice can never give."""
    findings = []
    for key, runs in runs_by_key.items():
        if not runs:
            message = f"the dice can never give the row {quoted(key)}. Check the roll."
            findings.append(Finding(message, ("rows", key)))
    return findings


def _check_overlaps_and_gaps(runs_by_key: dict[str, list[range]], totals: _Totals) -> list[Finding]:
    """Errors for the totals that have two rows or none, found in one sweep from the lowest total."""
    keyed_runs = []
    for key, runs in runs_by_key.items():
        for run in runs:
            keyed_runs.append((key, run))
    keyed_runs.sort(key=lambda keyed_run: keyed_run[1].start)

    findings = []
    gaps = []
    covered = 0  # The sweep has passed every position below this one.
    covering_key = ""  # The row that took it there.
    for key, run in keyed_runs:
        if run.start > covered:
            gaps.append(range(covered, run.start))
        elif run.start < covered:
            shared = totals.describe(range(run.start, min(run.stop, covered)))
            message = f"the rows {quoted(covering_key)} and {quoted(key)} both cover {shared}. Narrow one."
            findings.append(Finding(message, ("rows", key), "error"))
        if run.stop > covered:
            covered = run.stop
            covering_key = key
    if covered < len(totals):
        gaps.append(range(covered, len(totals)))

    if gaps:
        missing = listed([totals.describe(gap) for gap in gaps])
        findings.append(Finding(f"no row covers {missing}. Add a row, or widen one.", ("rows",), "error"))
    return findings
