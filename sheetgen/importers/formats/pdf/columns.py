"""Puts a page's words in reading order, by their places alone, since a PDF may draw them in any order.

The tallest gutter with prose on both sides cuts the page into what is above, left, right and below. Each
part is then cut in the same way. A table has no prose in its cells, so its rows stay whole.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sheetgen.importers.formats.pdf.words import (
    Row,
    Word,
    baseline_of,
    phrases_of,
    rows_of,
    size_of,
    usual_size,
)

# These are multiples of the usual size of the type.
_NARROWEST_GUTTER = 0.45
_NARROWEST_PROSE = 8
_DEEPEST_INDENT = 2.5
_BAND_BETWEEN_PARTS = 1.8
_SMALLEST_TITLE = 1.15

_FEWEST_PROSE_LINES = 3
_ROWS_OF_A_TOP = 4
_MOST_EDGES = 16
_MOST_CUTS = 10


@dataclass(frozen=True)
class _Gutter:
    """White space to the left of `edge`, beside the rows from `first` to before `end`."""

    edge: float
    first: int
    end: int
    prose_lines: int


def columns_of(words: list[Word], depth: int = 0) -> list[list[Row]]:
    """The page's columns in reading order, each as rows from its top."""
    rows = rows_of(words)
    if not rows:
        return []
    em = usual_size(words)
    prose = [_prose_of(row, em) for row in rows]
    gutters = [gutter for edge in _edges(prose) for gutter in _gutters_at(edge, rows, prose, em)]
    if not gutters or depth >= _MOST_CUTS:
        return [rows]

    gutter = max(gutters, key=lambda gutter: (gutter.prose_lines, -gutter.edge))
    end = _start_of_wide_block(rows, gutter, em) or _end_of_columns(rows, prose, gutter)
    beside = _words_of(rows[gutter.first : end])
    parts = (
        _words_of(rows[: gutter.first]),
        [word for word in beside if word.left < gutter.edge],
        [word for word in beside if word.left >= gutter.edge],
        _words_of(rows[end:]),
    )
    return [column for part in parts for column in columns_of(part, depth + 1)]


def _words_of(rows: list[Row]) -> list[Word]:
    return [word for row in rows for word in row]


def _prose_of(row: Row, em: float) -> list[Row]:
    """The phrases of a row that are too long for the cells of a table of numbers."""
    return [
        phrase for phrase in phrases_of(row) if phrase[-1].right - phrase[0].left >= _NARROWEST_PROSE * em
    ]


def _edges(prose: list[list[Row]]) -> list[float]:
    """Where columns may start: just to the left of where lines of prose most often do."""
    starts = Counter(int(phrase[0].left) for phrases in prose for phrase in phrases)
    # An italic letter may hang a little into the gutter.
    return [start - 1.0 for start, _ in starts.most_common(_MOST_EDGES)]


def _gutters_at(edge: float, rows: list[Row], prose: list[list[Row]], em: float) -> Iterator[_Gutter]:
    def is_clear(index: int) -> bool:
        row = rows[index]
        for place, word in enumerate(row):
            if word.right > edge:
                if word.left < edge:
                    return False
                gap = word.left - row[place - 1].right
                return place == 0 or gap >= _NARROWEST_GUTTER * word.style.size
        return True

    for clear, group in groupby(range(len(rows)), is_clear):
        indexes = list(group)
        if not clear:
            continue
        phrases = [phrase for index in indexes for phrase in prose[index]]
        on_left = sum(phrase[-1].right <= edge for phrase in phrases)
        on_right = sum(phrase[0].left >= edge for phrase in phrases)
        has_edge = any(0 <= phrase[0].left - edge <= _DEEPEST_INDENT * em for phrase in phrases)
        if on_left and has_edge and on_left + on_right >= _FEWEST_PROSE_LINES:
            yield _Gutter(edge, indexes[0], indexes[-1] + 1, on_left + on_right)


def _end_of_columns(rows: list[Row], prose: list[list[Row]], gutter: _Gutter) -> int:
    """Where the columns end. A full-width block below them starts with short lines, which cross no gutter."""
    if gutter.end == len(rows):
        return gutter.end
    last = max(
        index
        for index in range(gutter.first, gutter.end)
        if any(phrase[0].left >= gutter.edge for phrase in prose[index])
    )
    latest = gutter.end
    for index in range(last + 1, gutter.end):
        on_right = [word for word in rows[index] if word.left >= gutter.edge]
        is_on_both_sides = 0 < len(on_right) < len(rows[index]) and not prose[index]
        # Cells on both sides are one table, below the columns.
        if is_on_both_sides and len(phrases_of(on_right)) > 1:
            latest = index
            break
    # The block starts at its name, which has the largest type, or else at the widest gap.
    return max(
        range(last + 1, latest + 1),
        key=lambda index: (size_of(rows[index]), baseline_of(rows[index]) - baseline_of(rows[index - 1])),
    )


def _start_of_wide_block(rows: list[Row], gutter: _Gutter, em: float) -> int | None:
    """The row under a white band across both columns, where a title on the left starts two new ones."""
    for index in range(gutter.first + 1, gutter.end):
        band = baseline_of(rows[index]) - size_of(rows[index]) - baseline_of(rows[index - 1])
        if band < _BAND_BETWEEN_PARTS * em:
            continue
        below = _words_of(rows[index : min(index + _ROWS_OF_A_TOP, gutter.end)])
        on_left = [word for word in below if word.left < gutter.edge]
        on_right = [word for word in below if word.left >= gutter.edge]
        has_two_above = any(word.left >= gutter.edge for word in _words_of(rows[gutter.first : index]))
        if on_left and on_right and has_two_above:
            title_size = on_left[0].style.size
            if title_size >= _SMALLEST_TITLE * em and title_size > size_of(on_right):
                return index
    return None
