"""Where each measured piece of an encounter sheet goes. It is all arithmetic, in points.

The front is one column: the head, then panels that stay whole unless they are taller than a side, then the
foot. The charts follow in columns, under a head of their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from math import ceil

from sheetgen.press.packing import Column, Gap, Seam, good_gaps, height_of, pack

# The panels that may change places to fill a side.
_MOST_PANELS_COMPARED = 10
# A piece with no place to break is cut at about this share of a column, and loses this share to each cut.
_BLIND_CUT = 0.7
_BLIND_CUT_LOSS = 0.1


@dataclass(frozen=True)
class Extent:
    """A measured piece."""

    key: int
    height: float
    gaps: Sequence[Gap]
    """Where it may be cut."""
    space_before: float
    label_height: float = 0
    """Of the line that says what is continued, if it has one."""
    follows_on: bool = False
    """Whether it is a further piece of the same monster."""

    def scaled(self, factor: float) -> "Extent":
        """As it would be in type that makes it so many times as high."""
        gaps = [replace(gap, top=gap.top * factor, bottom=gap.bottom * factor) for gap in self.gaps]
        return replace(self, height=self.height * factor, gaps=gaps, space_before=self.space_before * factor)


@dataclass(frozen=True)
class Extents:
    """All the pieces of a sheet. There is a `chart_head` if there are charts."""

    head: Extent
    panels: Sequence[Extent]
    feet: Sequence[Extent]
    chart_head: Extent | None
    charts: Sequence[Extent]


@dataclass(frozen=True)
class Slot:
    """The place of a piece, or of a part of one. Its label, if it is continued, is just above `top`."""

    key: int
    side: int
    top: float
    height: float
    column: int = 0
    label_height: float = 0

    @property
    def bottom(self) -> float:
        """Where it ends."""
        return self.top + self.height


def plan_sides(extents: Extents, room: float, columns: int) -> list[Slot]:
    """The slots, on sides that are `room` high. Sides are filled out of order only to save a sheet."""
    plans = []
    for fills_sides in (False, True):
        front = _plan_front(extents, room, fills_sides)
        plans.append(front + _plan_charts(extents, front, room, columns))
        if side_count(front) == 1:
            break
    return min(plans, key=sheet_count)


def side_count(slots: Sequence[Slot]) -> int:
    """How many sides the slots take."""
    return 1 + max(slot.side for slot in slots)


def sheet_count(slots: Sequence[Slot]) -> int:
    """How many sheets of paper they take, printed on both sides."""
    return ceil(side_count(slots) / 2)


def bottom_of(slots: Sequence[Slot], side: int) -> float:
    """Where the text of a side ends."""
    return max((slot.bottom for slot in slots if slot.side == side), default=0)


def _plan_front(extents: Extents, room: float, fills_sides: bool) -> list[Slot]:
    slots = _Strip([extents.head], room).flow(0, 0, columns=1)
    first_side = slots[-1].side
    waiting = [panel for panel in extents.panels if panel.height <= room]
    feet = extents.feet
    if fills_sides and all(piece.height <= room for piece in (*extents.panels, *feet)):
        waiting += feet
        feet = ()
    side = first_side
    while waiting:
        for panel in _panels_for(waiting, bottom_of(slots, side), room, fills_sides):
            slots.append(Slot(panel.key, side, _top_for(panel, bottom_of(slots, side)), panel.height))
            waiting.remove(panel)
        side += 1
    for panel in extents.panels:
        if panel.height > room:
            slots += _flow_after(slots, panel, room)
    for foot in feet:
        slots += _first_place_for(foot, slots, first_side, room)
    return slots


def _first_place_for(foot: Extent, slots: Sequence[Slot], first_side: int, room: float) -> list[Slot]:
    for side in range(first_side, side_count(slots) + 1):
        top = _top_for(foot, bottom_of(slots, side))
        if top + foot.height <= room:
            return [Slot(foot.key, side, top, foot.height)]
    return _flow_after(slots, foot, room)


def _top_for(piece: Extent, bottom: float) -> float:
    return bottom + piece.space_before if bottom else 0


def _flow_after(slots: Sequence[Slot], piece: Extent, room: float) -> list[Slot]:
    side = side_count(slots) - 1
    return _Strip([piece], room).flow(side, _top_for(piece, bottom_of(slots, side)), columns=1)


def _panels_for(waiting: Sequence[Extent], bottom: float, room: float, fills_side: bool) -> Sequence[Extent]:
    """The panels for the rest of a side: each in turn that fits, or else those that fill it best."""

    def end_of(panels: Sequence[Extent]) -> float:
        end = bottom
        for panel in panels:
            end = _top_for(panel, end) + panel.height
        return end

    chosen: Sequence[Extent] = ()
    for panel in waiting:
        if end_of([*chosen, panel]) <= room:
            chosen = [*chosen, panel]
    if fills_side:
        compared = waiting[:_MOST_PANELS_COMPARED]
        for count in range(1, len(compared) + 1):
            for panels in combinations(compared, count):
                if end_of(chosen) < end_of(panels) <= room:
                    chosen = panels
    return chosen


def _plan_charts(extents: Extents, front: Sequence[Slot], room: float, columns: int) -> list[Slot]:
    """They start on a side of their own, unless to follow the panels saves a side."""
    head = extents.chart_head
    if head is None:
        return []
    strip = _Strip(extents.charts, room)
    last = side_count(front) - 1
    plans = []
    for worst_seam in (Seam.SECTION, Seam.PARAGRAPH):
        for side, top in ((last + 1, 0), (last, _top_for(head, bottom_of(front, last)))):
            heads = _Strip([head], room).flow(side, top, columns=1)
            top = _top_for(extents.charts[0], heads[-1].bottom)
            slots = strip.flow(heads[-1].side, top, columns, worst_seam)
            if side > last or slots[0].side == side:
                plans.append(heads + slots)
    return min(plans, key=side_count)


class _Strip:
    """Pieces one under another, as a long text that is cut into columns."""

    def __init__(self, pieces: Sequence[Extent], room: float) -> None:
        self._room = room
        self._pieces: list[tuple[Extent, float]] = []
        self._gaps: list[Gap] = []
        end = 0.0
        for piece in pieces:
            start = _top_for(piece, end)
            if piece.follows_on:
                self._gaps.append(Gap(end, start, Seam.SECTION, piece.label_height))
            else:
                self._gaps.append(Gap(end, start, Seam.PART))
            for gap in _with_blind_cuts(piece, room):
                seam = max(gap.seam, Seam.PARAGRAPH)
                self._gaps.append(
                    Gap(start + gap.top, start + gap.bottom, seam, gap.repeated + piece.label_height)
                )
            self._pieces.append((piece, start))
            end = start + piece.height
        self._gaps.append(Gap(end, end, Seam.PART))

    def flow(self, side: int, top: float, columns: int, worst_seam: Seam = Seam.SECTION) -> list[Slot]:
        """Fills each side from that place on, and makes the columns of the last even.

        A cut is at `worst_seam` or better, unless what lies between two such seams is very long.
        """
        needed = set(good_gaps(self._gaps, self._room))
        gaps = [gap for gap in self._gaps if gap.seam <= worst_seam or gap in needed]
        slots: list[Slot] = []
        while len(gaps) > 1:
            room = self._room - top
            filled = _even_columns(gaps, columns, room) or _full_columns(gaps, columns, room)
            if not filled and not top:
                filled = [(gaps[0], gaps[1])]
            for number, column in enumerate(filled):
                slots += self._slots(column, side, top, number)
            if filled:
                gaps = gaps[gaps.index(filled[-1][1]) :]
            side, top = side + 1, 0
        return slots

    def _slots(self, column: Column, side: int, top: float, number: int) -> Iterator[Slot]:
        before, after = column
        for piece, start in self._pieces:
            end = min(start + piece.height, after.top)
            bottom = top + before.repeated + end - before.bottom
            if start > before.bottom and start < after.top:
                yield Slot(piece.key, side, bottom - (end - start), end - start, number)
            elif start <= before.bottom < start + piece.height:
                label = piece.label_height if before.seam != Seam.PART else 0
                yield Slot(piece.key, side, top + label, bottom - top - label, number, label)


def _with_blind_cuts(piece: Extent, room: float) -> Iterator[Gap]:
    """The piece's gaps, and more wherever it has none for about a column. Layout finds those places."""
    last = Gap(piece.height, piece.height, Seam.PART)
    for before, after in pairwise([Gap(0, 0, Seam.PART), *piece.gaps, last]):
        length = after.top - before.bottom
        if before.repeated + piece.label_height + length > room:
            count = ceil(length / (_BLIND_CUT * room))
            for number in range(1, count):
                place = before.bottom + length * number / count
                yield Gap(place, place, Seam.LINE, _BLIND_CUT_LOSS * room)
        if after is not last:
            yield after


def _even_columns(gaps: Sequence[Gap], columns: int, room: float) -> list[Column]:
    """All the rest in even columns, with no piece cut if that can be; or none, if it does not fit."""
    filled = _full_columns(gaps, columns, room)
    if not filled or filled[-1][1] is not gaps[-1]:
        return []
    between_pieces = [gaps[0], *(gap for gap in gaps[1:] if gap.seam <= Seam.SECTION)]
    return pack(between_pieces, columns, room) or pack(gaps, columns, room) or filled


def _full_columns(gaps: Sequence[Gap], columns: int, room: float) -> list[Column]:
    """As much as fits in each column in turn."""
    filled: list[Column] = []
    start = end = 0
    while len(filled) < columns:
        while end + 1 < len(gaps) and height_of((gaps[start], gaps[end + 1])) <= room:
            end += 1
        if end == start:
            break
        filled.append((gaps[start], gaps[end]))
        start = end
    return filled
