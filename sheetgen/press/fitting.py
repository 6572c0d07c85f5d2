"""Flowing one entry on to as few pages as it can fill, in the type size that suits it.

The engine lays out each column as a page of its own (see `PageShape.text_css`), so the pages of a `Layout`
are called columns here until `_assemble` lays them over each other.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, inf
from typing import TYPE_CHECKING

from sheetgen.press.audit import audit, passes_audit
from sheetgen.press.page import PageShape, TypeSizes
from sheetgen.press.pinning import ChartFace, place_pinned

if TYPE_CHECKING:
    from sheetgen.press.engine.layout import Engine
    from sheetgen.press.engine.pages import Bookmark, Layout, Page

HtmlAtSize = Callable[[float], str]
"""Gives a whole document, at a type size in points."""

# Text's height goes with about this power of its size: prose with the square, tables with the size.
GROWTH_POWER = 1.6
# In points.
_SIZE_STEP = 0.5
# A title at most this many points below the top of a column starts that column.
_TOP_OF_COLUMN = 5
# How much taller a pinned block is when it is airy, at most.
_AIRY_GROWTH = 1.2
# Shares of a page.
_WELL_FILLED = 0.8
_ROOM_FOR_A_TALL_BLOCK = 0.65
_FILL_TO_GROW_TO = 0.94
_LEAST_FILL = 0.01
# The heights to try for balanced columns, as multiples of an even share of the text.
_BALANCED_HEIGHTS = (1.1, 1.3, 1.6)


@dataclass(frozen=True)
class Printable:
    """An entry's page, its type sizes, and the versions of its HTML that the fitter may choose from."""

    shape: PageShape
    sizes: TypeSizes
    whole: HtmlAtSize
    frames: Callable[[Sequence[Sequence[str]]], str]
    """Given the title that runs on into each column of each page, gives the frames' HTML, or nothing."""
    has_credit: bool = False
    """Whether the frame of the first page has a credit at its foot."""
    balances_columns: bool = False
    """Whether a short text is spread over all the columns of its page."""
    pinned: HtmlAtSize | None = None
    """The block that goes at the foot of a page that has room, or on a page of its own."""
    pinned_airy: HtmlAtSize | None = None
    """That block with more space between lines, for where there is room."""
    without_pinned: HtmlAtSize | None = None
    """The rest of the entry."""
    sides: int = 2
    """How many of its pages one card or sheet of paper takes."""
    most_pages_shrunk: float = inf
    """A longer entry keeps its usual type."""


@dataclass(frozen=True)
class FittedEntry:
    """An entry's finished pages, the layout of their text, and the audit's messages."""

    layout: "Layout"
    pages: list["Page"]
    faults: list[str]
    overleaf: list[str]
    """The titles of the parts that do not end on the first page."""


@dataclass(frozen=True)
class _Trial:
    """One way to lay out the entry."""

    size: float
    text: "Layout"
    length: float
    """Of the text, in pages, with the last counted by how full it is."""
    pinned: "Layout | None" = None
    pinned_place: ChartFace | None = None

    @property
    def page_count(self) -> int:
        if self.pinned_place and self.pinned_place.is_alone:
            return ceil(self.length) + 1
        return ceil(self.length)


class Fitter:
    """Tries ways to lay out one entry. Each `_try_` method gives a better trial than it got, or None."""

    def __init__(self, engine: "Engine", printable: Printable, images: dict[str, object]) -> None:
        self._engine = engine
        self._printable = printable
        self._shape = printable.shape
        self._sizes = printable.sizes
        self._images = images

    def fit(self) -> FittedEntry:
        """The entry's pages, laid out in the best way found."""
        with self._engine.in_use():
            return self._assemble(self._best_trial())

    def finish(self, text: "Layout") -> FittedEntry:
        """The pages of a text that has been laid out in the columns of the printable's page."""
        return self._assemble(_Trial(self._sizes.usual, text, len(text.pages) / self._shape.columns))

    def _best_trial(self) -> _Trial:
        html = self._printable.whole
        trial = self._flow_entry(self._sizes.usual)
        trial = self._try_smaller_type(trial) or self._try_larger_type(trial, html) or trial
        return self._try_balanced_columns(trial, html) or trial

    def _try_smaller_type(self, trial: _Trial) -> _Trial | None:
        """The largest type that takes the fewest cards."""
        if trial.page_count > self._printable.most_pages_shrunk:
            return None
        sides = self._printable.sides
        page_count = sides * (ceil(trial.page_count / sides) - 1)
        # What is left empty before a block that cannot break may be won back, so it is not counted.
        page_height = self._shape.column_height(first_page=False) * self._shape.columns
        length = sum(column.used_height for column in trial.text.pages) / page_height
        pinned_length = trial.pinned.pages[0].text_height / page_height / _AIRY_GROWTH if trial.pinned else 0
        size = trial.size - _SIZE_STEP
        while size >= self._sizes.smallest:
            ratio = size / trial.size
            if length * ratio**GROWTH_POWER + pinned_length * ratio <= page_count:
                smaller = self._flow_entry(size)
                if smaller.page_count <= page_count:
                    return self._try_smaller_type(smaller) or smaller
            size -= _SIZE_STEP
        return None

    def _try_larger_type(self, trial: _Trial, html: HtmlAtSize) -> _Trial | None:
        if trial.length > 1:
            return None
        size_that_fills = trial.size * (_FILL_TO_GROW_TO / trial.length) ** (1 / GROWTH_POWER)
        size = min(self._sizes.largest, floor(size_that_fills / _SIZE_STEP) * _SIZE_STEP)
        while size >= trial.size + _SIZE_STEP:
            larger = self._flow(html, size)
            if larger.page_count == 1 and passes_audit(larger.text):
                return replace(trial, size=size, text=larger.text, length=larger.length)
            # Go back a quarter of the way, in whole steps.
            size -= _SIZE_STEP * ceil((size - trial.size) / (4 * _SIZE_STEP))
        return None

    def _try_balanced_columns(self, trial: _Trial, html: HtmlAtSize) -> _Trial | None:
        """Spreads a short text over all the columns of its one page, by making them shorter."""
        shape = self._shape
        if not self._printable.balances_columns or shape.columns == 1 or trial.length > _WELL_FILLED:
            return None
        even_height = _text_height(trial.text) / shape.columns
        full_height = shape.column_height(first_page=True)
        for multiple in _BALANCED_HEIGHTS:
            height = multiple * even_height
            if height >= full_height:
                break
            shorter = replace(shape, first_foot=shape.first_foot + full_height - height)
            text = self._lay_out(html(trial.size), shorter.text_css())
            splits_a_block = any(left.splits_a_block_with(right) for left, right in pairwise(text.pages))
            if len(text.pages) <= shape.columns and not splits_a_block and passes_audit(text):
                return replace(trial, text=text)
        return None

    def _lay_out(self, html: str, page_css: str) -> "Layout":
        return self._engine.lay_out(html, page_css, self._images)

    def _flow(self, html: HtmlAtSize, size: float) -> _Trial:
        shape = self._shape
        text = self._lay_out(html(size), shape.text_css())
        column_count = len(text.pages)
        last_fill = text.pages[-1].text_height / shape.column_height(first_page=column_count <= shape.columns)
        last_fill = min(1, max(_LEAST_FILL, last_fill))
        return _Trial(size, text, (column_count - 1 + last_fill) / shape.columns)

    def _flow_entry(self, size: float) -> _Trial:
        """Lays out the whole entry, with its pinned block on one page if that can be done."""
        printable = self._printable
        if not printable.pinned or not printable.without_pinned or self._shape.columns > 1:
            return self._flow(printable.whole, size)
        text = self._flow(printable.without_pinned, size)
        rooms = self._rooms(text.text)
        # The airy block is tried only where it is likely to be kept.
        has_spare_face = len(rooms) > 1 and len(rooms) % 2 == 1
        is_full = max(rooms) < _ROOM_FOR_A_TALL_BLOCK * self._shape.column_height(first_page=False)
        if printable.pinned_airy and (has_spare_face or is_full):
            airy = self._pin(text, printable.pinned_airy, rooms)
            if airy and airy.pinned:
                nearly_fits = max(rooms) < airy.pinned.pages[0].text_height <= _AIRY_GROWTH * max(rooms)
                if has_spare_face or not nearly_fits:
                    return airy
        return self._pin(text, printable.pinned, rooms) or self._flow(printable.whole, size)

    def _rooms(self, text: "Layout") -> list[float]:
        """What each page has left under its text."""
        heights = [page.used_height for page in text.pages[:-1]] + [text.pages[-1].text_height]
        return [self._shape.column_height(number == 0) - height for number, height in enumerate(heights)]

    def _pin(self, trial: _Trial, html: HtmlAtSize, rooms: list[float]) -> _Trial | None:
        """The trial with a pinned block, unless that is taller than a page."""
        pinned = self._lay_out(html(trial.size), self._shape.later_page_css())
        if len(pinned.pages) > 1:
            return None
        place = place_pinned(pinned.pages[0].text_height, rooms, self._shape.column_height(first_page=False))
        return replace(trial, pinned=pinned, pinned_place=place)

    def _assemble(self, trial: _Trial) -> FittedEntry:
        """Audits the trial, and lays its columns, its pinned block and the frames over each other."""
        faults = list(audit(trial.text))
        if trial.pinned:
            faults += audit(trial.pinned)
        continued = _continued_titles(trial.text.pages)
        overleaf = [title for title in continued[self._shape.columns :][:1] if title]
        for column in trial.text.pages[self._shape.columns :]:
            overleaf += [bookmark.title for bookmark in _part_titles(column)]

        pages: list[Page] = []
        for number, column in enumerate(trial.text.pages):
            if number % self._shape.columns == 0:
                pages.append(column)
            else:
                pages[-1].overlay(column)
        if trial.pinned and trial.pinned_place:
            self._add_pinned(trial.pinned.pages[0], trial.pinned_place, pages)
        self._add_frames(pages, continued)
        return FittedEntry(trial.text, pages, faults, overleaf)

    def _add_pinned(self, pinned: "Page", place: ChartFace, pages: list["Page"]) -> None:
        if place.is_alone:
            pages.insert(place.face, pinned)
            return
        # The first page has any credit at its foot, and its number if there are several.
        has_foot = place.face == 0 and (len(pages) > 1 or self._printable.has_credit)
        foot = self._shape.first_foot if has_foot else 0
        pinned.move_down(self._shape.column_height(first_page=False) - foot - pinned.text_height)
        pages[place.face].overlay(pinned)

    def _add_frames(self, pages: list["Page"], continued: list[str]) -> None:
        columns = self._shape.columns
        titles = continued + [""] * (columns * len(pages) - len(continued))
        titles_by_page = [titles[start : start + columns] for start in range(0, len(titles), columns)]
        html = self._printable.frames(titles_by_page)
        if html:
            frames = self._lay_out(html, self._shape.frame_css())
            for page, frame in zip(pages, frames.pages, strict=False):
                page.overlay(frame)


def _text_height(text: "Layout") -> float:
    """Of all its columns together, in points."""
    return sum(column.text_height for column in text.pages)


def _part_titles(column: "Page") -> list["Bookmark"]:
    """The title of each part that starts in the column. Level 1 is the sheet's own title."""
    return [bookmark for bookmark in column.bookmarks if bookmark.level > 1]


def _continued_titles(columns: Sequence["Page"]) -> list[str]:
    """For each column, the title of the part that runs on into it, or nothing if none does."""
    continued = []
    current = ""
    for column in columns:
        titles = _part_titles(column)
        if titles and titles[0].distance < _TOP_OF_COLUMN:
            continued.append("")
        else:
            continued.append(current)
        if titles:
            current = titles[-1].title
    return continued
