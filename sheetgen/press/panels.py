"""Filling one page of a screen: the largest type that fits, in even columns that reach the foot.

The text is measured as one long column, `packing.py` chooses where its columns end, and it is then laid out
again with each column just as high as its share.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor
from typing import TYPE_CHECKING

from sheetgen.press.audit import passes_audit
from sheetgen.press.fitting import GROWTH_POWER, FittedEntry, Fitter, Printable
from sheetgen.press.packing import Column, Gap, Seam, good_gaps, height_of, pack, widenings
from sheetgen.press.page import PageShape, TypeSizes

if TYPE_CHECKING:
    from sheetgen.press.engine.layout import Engine

# In points.
_SIZE_STEP = 0.25
# A column is this much higher than its text, which is enough for a table's last rule and not for a line.
_SLACK = 2
_USUAL_FILL = 0.93
# Of a character, in square ems. Ordinary text takes three times as much.
_LEAST_AREA = 0.2
# The packing keeps parts whole where it can, and a stylesheet that insisted would only make the type small.
_PARTS_MAY_BREAK = "article { break-inside: auto !important }"


@dataclass(frozen=True)
class _Measured:
    """The text at one type size. It has no `columns` if it does not fit."""

    printable: Printable
    size: float
    fill: float
    """Its length, against that of all the page's columns."""
    columns: Sequence[Column] = ()
    gaps: Sequence[Gap] = ()
    masthead: float = 0


class PanelFitter:
    """Fits one panel. `printable_at` gives it for a type size, which decides how many columns it has."""

    def __init__(
        self,
        engine: "Engine",
        printable_at: Callable[[float], Printable],
        sizes: TypeSizes,
        images: dict[str, object],
    ) -> None:
        self._engine = engine
        self._printable_at = printable_at
        self._sizes = sizes
        self._images = images

    def fit(self, characters: int) -> FittedEntry:
        """One full page; or, if the smallest type cannot manage that, as many as the text flows on to.

        A text of far more `characters` than a page has room for is not measured first.
        """
        with self._engine.in_use():
            smallest = self._printable_at(self._sizes.smallest)
            most = smallest.shape.width * smallest.shape.height / (_LEAST_AREA * self._sizes.smallest**2)
            measured = self._largest_that_fits() if characters <= most else None
            if measured and (fitted := self._lay_out(measured)):
                return fitted
            return Fitter(self._engine, smallest, self._images).fit()

    def _largest_that_fits(self) -> _Measured | None:
        """Closes in from both sides, each time trying the size that the last measure points to."""
        best = None
        least, most = self._sizes.smallest, self._sizes.largest
        size = self._sizes.usual
        while least <= most:
            measured = self._measure(min(most, max(least, size)))
            if measured.columns:
                best = measured
                least = measured.size + _SIZE_STEP
            else:
                most = measured.size - _SIZE_STEP
            size_that_fills = measured.size * (_USUAL_FILL / measured.fill) ** (1 / GROWTH_POWER)
            size = floor(size_that_fills / _SIZE_STEP) * _SIZE_STEP
        return best

    def _measure(self, size: float) -> _Measured:
        from sheetgen.press.engine.gaps import gaps_in, masthead_height

        printable = self._printable_at(size)
        shape = printable.shape
        one_column = PageShape(shape.column_width, shape.columns * shape.height, margin=0)
        css = f"{one_column.frame_css()}\n{_PARTS_MAY_BREAK}"
        text = self._engine.lay_out(printable.whole(size), css, self._images)
        masthead = masthead_height(text)
        room = _room(shape, masthead)
        fill = max(size, sum(page.text_height for page in text.pages)) / (shape.columns * room)
        if len(text.pages) > 1 or room <= 0 or not passes_audit(text):
            return _Measured(printable, size, max(1, fill))
        gaps = [Gap(masthead, masthead, Seam.PART), *(gap for gap in gaps_in(text) if gap.top > masthead)]
        columns = pack(good_gaps(gaps, room), shape.columns, room)
        if not columns and size == self._sizes.smallest:
            columns = pack(gaps, shape.columns, room)
        return _Measured(printable, size, fill, columns, gaps, masthead)

    def _lay_out(self, measured: _Measured) -> FittedEntry | None:
        """None if a theme makes the text break in some way that was not foreseen."""
        printable = measured.printable
        shape = printable.shape
        room = _room(shape, measured.masthead)
        top = shape.margin + max(shape.first_head, measured.masthead)
        rules = [shape.text_css(), _PARTS_MAY_BREAK]
        for number, column in enumerate(measured.columns, 1):
            widened = widenings(measured.gaps, column, room, measured.size)
            for gap, extra in widened.items():
                rules.append(
                    f"{gap.selector} {{ margin-top: {gap.bottom - gap.top + extra:.2f}pt !important }}"
                )
            foot = shape.height - top - height_of(column) - sum(widened.values()) - _SLACK
            if number == len(measured.columns):
                foot = shape.margin
            # The masthead stands above the columns, on the line that says what each of them continues.
            head = top - measured.masthead if number == 1 else top
            rules.append(f"@page :nth({number}) {{ margin-top: {head}pt; margin-bottom: {foot}pt }}")
        text = self._engine.lay_out(printable.whole(measured.size), "\n".join(rules), self._images)
        if len(text.pages) > shape.columns:
            return None
        return Fitter(self._engine, printable, self._images).finish(text)


def _room(shape: PageShape, masthead: float) -> float:
    """The height that each column's text may take."""
    return shape.column_height(first_page=True) - max(0, masthead - shape.first_head) - _SLACK
