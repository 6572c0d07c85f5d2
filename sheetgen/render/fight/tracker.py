"""The tracker: a row for each character and kind of monster, with room to write in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import ceil, inf

from markupsafe import Markup

from sheetgen.blocks import CHECK_BOX, TICK, Cell, Grid, Tracker, TrackerRow
from sheetgen.regexes import regex
from sheetgen.render import text
from sheetgen.render.fight import ruled
from sheetgen.render.fight.pools import MOST_PITCH, Pools
from sheetgen.render.fight.ruled import PADDING, SMALL, RuledCell, RuledRow, RuledTable
from sheetgen.render.fonts import REGULAR, text_width

_INITIATIVE_LABEL = "Init"
_REACTION_LABEL = "React"
_ROOM_FOR_INITIATIVE = 2.5
_ROOM_FOR_CONDITIONS = 5
_MOST_TAKEN_FROM_CONDITIONS = 3
_STRONG_SCALE = 1.25
_NARROWEST_FIGURE = 2
_WIDEST_FIGURE = 6
_MOST_REACTIONS_A_LINE = 4
_NARROWEST_POOLS = 7
_NARROWEST_STATUS = 7
_MOST_AIR = 0.5
_MOST_LINES_OF_A_LABEL = 1.5
# A row of more lines goes last, so that it parts no other from the rest.
_LINES_OF_A_CROWD = 5
# Shares of the line.
_MOST_FOR_INITIATIVE = 0.12
_MOST_FOR_NAMES = 0.18
_MOST_FOR_STATUS = 0.24
# Of the room that is left to the pools and the conditions together.
_USUAL_POOL_SHARE = 0.56
# What those two keep, before the figures are given more room.
_AMPLE_ROOM = 32

# "concentrating on ○○○ □□□", as its words and the marks that end it
_STATUS = regex(rf"(?P<words>.*?)(?P<marks>[{TICK}{CHECK_BOX}][{TICK}{CHECK_BOX}\s]*)?", re.DOTALL)


class TrackerLayout:
    """A tracker's columns on a line. One that is empty in every row has no width."""

    def __init__(self, tracker: Tracker, line_width: float) -> None:
        self._tracker = tracker
        rows = tracker.rows
        self._pools = [Pools(row) for row in rows]
        modifiers = SMALL * ruled.widest((row.initiative for row in rows), REGULAR)
        self._initiative = min(modifiers, _MOST_FOR_INITIATIVE * line_width) + _ROOM_FOR_INITIATIVE
        if tracker.order_label:
            self._initiative = max(modifiers, SMALL * text_width(tracker.order_label)) + PADDING
        self._name = min(ruled.widest(row.name for row in rows), _MOST_FOR_NAMES * line_width) + 2 * PADDING
        self._reaction = 0.0
        if reactions := ruled.widest(line for row in rows for line in _reaction_lines(row)):
            label = SMALL * text_width(_REACTION_LABEL)
            self._reaction = max(label, reactions) + PADDING
        status = max((_status_width(row.status) for row in rows), default=0)
        status = min(max(_NARROWEST_STATUS, status + _ROOM_FOR_CONDITIONS), _MOST_FOR_STATUS * line_width)

        room = line_width - self._initiative - self._name - self._reaction
        widths = _figure_widths(tracker)
        # A second table for a figure or two costs more than a little of the room for conditions.
        shortfall = sum(widths.values()) + status + _NARROWEST_POOLS + PADDING - room
        if 0 < shortfall <= _MOST_TAKEN_FROM_CONDITIONS:
            status -= shortfall
        self._figures: dict[int, float] = {}
        self._left_over: list[int] = []
        for number, width in widths.items():
            if not self._left_over and room - width >= status + _NARROWEST_POOLS:
                self._figures[number] = width
                room -= width
            else:
                self._left_over.append(number)
        air = min(_MOST_AIR, max(0, room - _AMPLE_ROOM) / max(1, len(self._figures)))
        self._figures = {number: width + air for number, width in self._figures.items()}
        room -= air * len(self._figures)
        self._under = line_width - self._initiative
        self._pool = self._pool_width(room, status)
        self._status = room - self._pool
        self._pitch = self._pitch_with(self._pool)

    @property
    def line_count(self) -> int:
        """How many lines there are to write on."""
        return sum(self._lines_of(pools, self._pool) for pools in self._pools)

    def table(self) -> RuledTable:
        """The tracker itself."""
        tracker = self._tracker
        widths = [
            self._initiative,
            self._name,
            *self._figures.values(),
            self._pool,
            self._reaction,
            self._status,
        ]
        order_label = tracker.order_label or tracker.initiative_label or _INITIATIVE_LABEL
        header = [ruled.column_head(order_label, self._initiative, "title"), RuledCell(scope="col")]
        header += [
            ruled.column_head(tracker.labels[number], width) for number, width in self._figures.items()
        ]
        if self._pool:
            header.append(ruled.column_head(tracker.pool_label, self._pool - PADDING, "title inset"))
        if self._reaction:
            header.append(ruled.column_head(_REACTION_LABEL, self._reaction))
        header.append(ruled.column_head(tracker.status_label, self._status - PADDING, "title inset"))

        in_order = list(zip(tracker.rows, self._pools, strict=True))
        in_order.sort(key=lambda each: self._lines_of(each[1], self._pool) > _LINES_OF_A_CROWD)
        rows = []
        for position, (row, pools) in enumerate(in_order):
            first, *further = self._rows(row, pools, len(header))
            if position and row.is_character != in_order[position - 1][0].is_character:
                first = first._replace(classes="other-side")
            rows += [first, *further]
        return RuledTable("tracker", [width for width in widths if width], header, [rows])

    def further_figures(self) -> tuple[Grid, ...]:
        """The figures that the line has no room for, to go under the tracker."""
        if not self._left_over:
            return ()
        header = ("", *(self._tracker.labels[number] for number in self._left_over))
        rows: list[tuple[str | Cell, ...]] = []
        for row in self._tracker.rows:
            rows.append((row.name, *(replace(row.figures[number], shade=0) for number in self._left_over)))
        return (Grid(None, (header,), tuple(rows)),)

    def _pool_width(self, room: float, status: float) -> float:
        """The usual share of the room; or more, if that saves lines or makes the boxes larger."""
        if not any(pools.least_width for pools in self._pools):
            return 0
        most = room - status
        usual = min(most, _USUAL_POOL_SHARE * room)

        def cost(width: float) -> tuple[int, float]:
            return sum(self._lines_of(pools, width) for pools in self._pools), -self._pitch_with(width)

        return min((usual, (usual + most) / 2, most), key=cost)

    def _is_beside(self, pools: Pools, column: float) -> bool:
        """Whether the pools go in a column of that width. If not, they take whole lines under their row."""
        return pools.least_width <= column and pools.line_count(column) <= 1 + pools.line_count(self._under)

    def _lines_of(self, pools: Pools, column: float) -> int:
        if self._is_beside(pools, column):
            return max(1, pools.line_count(column))
        return 1 + pools.line_count(self._under)

    def _pitch_with(self, column: float) -> float:
        """All boxes are of one size."""
        pitches = [
            each.pitch(column if self._is_beside(each, column) else self._under) for each in self._pools
        ]
        return min(pitches, default=MOST_PITCH)

    def _rows(self, row: TrackerRow, pools: Pools, column_count: int) -> Iterator[RuledRow]:
        is_beside = self._is_beside(pools, self._pool)
        name = text.plain(row.name, self._name - 2 * PADDING)
        initiative = text.plain(row.initiative, self._initiative / SMALL)
        cells = [
            RuledCell(Markup("<small>{}</small>").format(initiative), "initiative"),
            RuledCell(name, "" if row.is_character else "foe", scope="row"),
        ]
        cells += [_figure_cell(row.figures[number], width) for number, width in self._figures.items()]
        if self._pool:
            lines = pools.lines(self._pool, self._pitch) if is_beside else []
            cells.append(
                RuledCell(Markup().join(Markup("<p>{}</p>").format(each) for each in lines), "pools")
            )
        if self._reaction:
            cells.append(RuledCell(Markup("<br/>").join(_reaction_lines(row)), "reaction"))
        cells.append(_status_cell(row.status, self._status - PADDING))
        yield RuledRow(cells)
        if not is_beside:
            lead = self._pools_label()
            for line in pools.lines(self._under, self._pitch):
                yield RuledRow([lead, RuledCell(line, "pools", column_count - 1)], "further")
                lead = RuledCell()

    def _pools_label(self) -> RuledCell:
        """For pools that run under the heads of other columns. One that would heighten its line is empty."""
        label = self._tracker.pool_label
        room = (self._initiative - PADDING) / SMALL
        if ruled.widest_word([label]) > room or text_width(label) > _MOST_LINES_OF_A_LABEL * room:
            return RuledCell()
        return RuledCell(Markup("<small>{}</small>").format(text.plain(label, inf)), "pools-label")


def _reaction_lines(row: TrackerRow) -> list[str]:
    """A group's circles in even lines: six are three and three."""
    if not row.reaction:
        return []
    length = ceil(len(row.reaction) / ceil(len(row.reaction) / _MOST_REACTIONS_A_LINE))
    return [row.reaction[start : start + length] for start in range(0, len(row.reaction), length)]


def _figure_widths(tracker: Tracker) -> dict[int, float]:
    """The width of each column of figures that is not empty, by its number."""
    widths = {}
    for number, label in enumerate(tracker.labels):
        cells = [row.figures[number] for row in tracker.rows]
        if any(cell.text or cell.detail for cell in cells):
            figures = max(_scale_of(cell) * ruled.width_with_detail(cell) for cell in cells)
            needed = max(min(figures, _WIDEST_FIGURE), SMALL * ruled.widest_word([label]))
            widths[number] = max(_NARROWEST_FIGURE, needed + PADDING)
    return widths


def _scale_of(figure: Cell) -> float:
    return _STRONG_SCALE if figure.strong else 1


def _figure_cell(figure: Cell, width: float) -> RuledCell:
    classes = [name for name, applies in (("strong", figure.strong), ("banded", figure.shade)) if applies]
    return RuledCell(ruled.with_detail(figure, width / _scale_of(figure)), " ".join(classes))


def _split_status(status: str) -> tuple[str, str]:
    parts = _STATUS.fullmatch(status)
    assert parts
    return parts["words"].strip(), parts["marks"] or ""


def _status_width(status: str) -> float:
    words, marks = _split_status(status)
    return SMALL * text_width(words, REGULAR) + text_width(marks)


def _status_cell(status: str, width: float) -> RuledCell:
    """Words are on the left, and marks on the right, with the room to write in between them."""
    words, marks = (text.plain(part, width) for part in _split_status(status))
    if words and marks:
        return RuledCell(Markup('<span class="marks">{}</span>{}').format(marks, words), "status")
    return RuledCell(marks, "status marks") if marks else RuledCell(words, "status")
