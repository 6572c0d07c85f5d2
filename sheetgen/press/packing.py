"""Where to end each column of a panel, so that the columns are even and little is cut in two."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise


class Seam(IntEnum):
    """What starts after a place where a column may end, from the best such place to the worst."""

    PART = 0
    SECTION = 1
    PARAGRAPH = 2
    ROW = 3
    LINE = 4


@dataclass(frozen=True)
class Gap:
    """A place where a column may end. Lengths are in points, down a text that is set as one long column."""

    top: float
    bottom: float
    seam: Seam
    repeated: float = 0
    """The height of the table header that the next column would start with."""
    selector: str = ""
    """The CSS selector of what follows, if the gap may be widened."""


Column = tuple[Gap, Gap]
"""The gaps before and after a column's text."""

# A stretch of text is cut at a seam only if, with no better seam in it, it takes this share of a column.
_LONGEST_KEPT_WHOLE = {Seam.PART: 0, Seam.SECTION: 0.25, Seam.PARAGRAPH: 0.45, Seam.ROW: 0.45, Seam.LINE: 0.6}
# What a cut costs, against the sum of the squares of how full the columns are.
_COSTS = {Seam.PART: 0, Seam.SECTION: 0.01, Seam.PARAGRAPH: 0.05, Seam.ROW: 0.08, Seam.LINE: 0.15}
# The most that a gap is widened by, in ems.
_STRETCH = {Seam.PART: 1.6, Seam.SECTION: 0.9, Seam.PARAGRAPH: 0.4}


def good_gaps(gaps: Sequence[Gap], room: float) -> list[Gap]:
    """The gaps worth ending a column at, if columns are `room` high. The first and the last always stay."""
    kept: set[int] = set()
    for seam, share in _LONGEST_KEPT_WHOLE.items():
        better = [number for number in range(1, len(gaps) - 1) if gaps[number].seam < seam]
        for start, end in pairwise([0, *better, len(gaps) - 1]):
            if height_of((gaps[start], gaps[end])) > share * room:
                kept.update(number for number in range(start, end) if gaps[number].seam == seam)
    return [gaps[number] for number in sorted({0, *kept, len(gaps) - 1})]


def pack(gaps: Sequence[Gap], columns: int, room: float) -> list[Column]:
    """The text from the first gap to the last in at most so many even columns; none if it cannot fit."""
    # By the gap that it reaches, the cheapest way to fill the columns so far.
    best: dict[int, tuple[float, list[Column]]] = {0: (0, [])}
    for _ in range(columns):
        for start, (cost_so_far, filled) in list(best.items()):
            for end in range(start + 1, len(gaps)):
                column = (gaps[start], gaps[end])
                fill = height_of(column) / room
                if fill > 1:
                    break
                cost = cost_so_far + fill**2 + _COSTS[gaps[end].seam]
                if end not in best or cost < best[end][0]:
                    best[end] = (cost, [*filled, column])
    _, packed = best.get(len(gaps) - 1, (0, []))
    return packed


def height_of(column: Column) -> float:
    """The height of a column's text."""
    before, after = column
    return before.repeated + after.top - before.bottom


def widenings(gaps: Sequence[Gap], column: Column, room: float, em: float) -> dict[Gap, float]:
    """How much to widen the gaps inside a column, so that its text ends nearer to the foot."""
    before, after = column
    most = {}
    for gap in gaps:
        if gap.selector and gap.seam in _STRETCH and before.bottom < gap.top and gap.bottom < after.top:
            most[gap] = _STRETCH[gap.seam] * em
    if not most:
        return {}
    share = min(1, (room - height_of(column)) / sum(most.values()))
    return {gap: share * stretch for gap, stretch in most.items()}
