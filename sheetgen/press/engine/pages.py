"""Laid-out pages, and what can be read from their boxes.

WeasyPrint's public API does not show where text went, so this walks its private `Page._page_box`.
"""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

import weasyprint
from weasyprint.css import get_all_computed_styles
from weasyprint.formatting_structure import boxes
from weasyprint.matrix import Matrix

POINTS_PER_PIXEL = 0.75


class DrawnText(NamedTuple):
    """A line's worth of one element's text, and how far it sticks out of its space, in points."""

    element: Element
    text: str
    overflow: float


class Bookmark(NamedTuple):
    """A heading on a page. `distance` is in points, down from the top of the text."""

    level: int
    title: str
    distance: float


class _Bounds(NamedTuple):
    """The space that text must stay in, in CSS pixels."""

    left: float
    top: float
    right: float
    bottom: float

    def clip_to(self, box: boxes.Box) -> "_Bounds":
        x = box.border_box_x()
        y = box.border_box_y()
        return _Bounds(
            max(self.left, x),
            max(self.top, y),
            min(self.right, x + box.border_width()),
            min(self.bottom, y + box.border_height()),
        )

    def overflow_of(self, box: boxes.TextBox) -> float:
        # Glyphs are shorter than their boxes, so only the baseline must be inside.
        baseline: float = box.position_y + box.baseline
        start: float = box.position_x
        end: float = start + box.width
        return max(self.left - start, end - self.right, self.top - baseline, baseline - self.bottom)


class Page:
    """One laid-out page. `native` is WeasyPrint's own object."""

    def __init__(self, native: weasyprint.Page) -> None:
        self.native = native
        self._box = native._page_box

    @property
    def root_box(self) -> boxes.Box:
        """The box of its <html>."""
        return self._box.children[0]

    @property
    def text_height(self) -> float:
        """The height that its text takes, in points."""
        return float(self.root_box.margin_height()) * POINTS_PER_PIXEL

    @property
    def used_height(self) -> float:
        """How far down its last line ends, in points. Text that runs on has the whole page's height."""
        box = self.root_box
        while not isinstance(box, boxes.LineBox):
            children = [child for child in getattr(box, "children", ()) if child.is_in_normal_flow()]
            if not children or isinstance(box, boxes.TableBox):
                break
            box = children[-1]
        return float(box.position_y + box.margin_height() - self._box.content_box_y()) * POINTS_PER_PIXEL

    @property
    def bookmarks(self) -> list[Bookmark]:
        """Its bookmarked headings, from the top down."""
        top = self._box.content_box_y()
        bookmarks = []
        for level, title, (_, y), _ in self.native.bookmarks:
            bookmarks.append(Bookmark(level, title, (y - top) * POINTS_PER_PIXEL))
        return bookmarks

    def splits_a_block_with(self, other: "Page") -> bool:
        """Whether something that is meant to stay whole is partly on this page and partly on the other."""
        return bool(self._unbreakable_elements() & other._unbreakable_elements())

    def _unbreakable_elements(self) -> set[Element]:
        return {box.element for box in self._box.descendants() if box.style["break_inside"] == "avoid"}

    def overlay(self, other: "Page") -> None:
        """Draws the other page's content on this one too."""
        self._box.children = [*self._box.children, other.root_box]
        self.native.bookmarks += other.native.bookmarks

    def move_down(self, distance: float) -> None:
        """Has its content drawn so many points lower. The boxes stay, as their backgrounds are placed."""
        self.root_box.transformation_matrix = Matrix(f=distance / POINTS_PER_PIXEL)

    def place(self, other: "Page", right: float, down: float) -> None:
        """Draws the other page's content on this one, moved by so many points. Its own is read last."""
        x, y = right / POINTS_PER_PIXEL, down / POINTS_PER_PIXEL
        # The other page is left as it is, so that it can be placed on another sheet too.
        moved = copy.copy(other.root_box)
        moved.transformation_matrix = Matrix(e=x, f=y)
        *placed, own = self._box.children
        self._box.children = [*placed, moved, own]
        for level, title, (left, top), state in other.native.bookmarks:
            self.native.bookmarks.append((level, title, (left + x, top + y), state))

    def drawn_text(self) -> Iterator[DrawnText]:
        """Every piece of text on it, from the last to the first."""
        left = self._box.content_box_x()
        top = self._box.content_box_y()
        page_bounds = _Bounds(left, top, left + self._box.width, top + self._box.height)
        pending = [(child, page_bounds) for child in self._box.children]
        while pending:
            box, bounds = pending.pop()
            if isinstance(box, boxes.TextBox):
                yield DrawnText(box.element, box.text, bounds.overflow_of(box) * POINTS_PER_PIXEL)
                continue
            if isinstance(box, boxes.TableCellBox) or box.style["overflow"] != "visible":
                bounds = bounds.clip_to(box)
            for child in getattr(box, "children", ()):
                pending.append((child, bounds))


@dataclass(frozen=True)
class Layout:
    """One HTML document, laid out."""

    source: weasyprint.HTML
    stylesheets: list[weasyprint.CSS]
    document: weasyprint.Document
    pages: list[Page]

    @property
    def body(self) -> Element:
        """The <body> of the HTML."""
        body: Element = self.source.etree_element.find("body")
        return body

    def hidden_elements(self) -> set[Element]:
        """The elements that a stylesheet leaves out on purpose. Call it inside `Engine.in_use`."""
        fonts = self.document.font_config
        style_for = get_all_computed_styles(self.source, self.stylesheets, font_config=fonts)
        hidden: set[Element] = set()
        for element in self.body.iter():
            style = style_for(element)
            if style is not None and style["display"] == ("none",):
                hidden.update(element.iter())
        return hidden
