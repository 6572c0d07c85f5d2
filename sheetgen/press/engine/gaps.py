"""The places in a laid-out text where its stylesheets let a column end."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from sheetgen.press.engine.pages import POINTS_PER_PIXEL, Layout
from sheetgen.press.packing import Gap, Seam

_AVOID = ("avoid", "avoid-page")


def gaps_in(layout: Layout) -> list[Gap]:
    """The gaps of a text on one page, from the top down. The last is its end."""
    html = layout.pages[0].root_box
    selectors = dict(_selectors(layout.body, "body"))
    end = _bottom(html)
    return [*_gaps_inside(html, selectors), Gap(end, end, Seam.PART)]


def masthead_height(layout: Layout) -> float:
    """How far down its first page the first part starts, in points."""
    html = layout.pages[0].root_box
    for box in html.descendants():
        if box.element_tag == "article":
            return _top(box) - _top(html)
    return 0


def wrapped_height(layout: Layout) -> float:
    """The height of all the paragraphs and cells that take more than one line, in points."""
    height = 0.0
    for box in layout.pages[0].root_box.descendants():
        lines = [child for child in getattr(box, "children", ()) if isinstance(child, boxes.LineBox)]
        if len(lines) > 1:
            height += sum(line.height for line in lines)
    return height * POINTS_PER_PIXEL


def _gaps_inside(box: boxes.Box, selectors: dict[Element, str], repeated: float = 0) -> Iterator[Gap]:
    if box.style["break_inside"] in _AVOID or isinstance(box, boxes.LineBox):
        return
    children = _in_flow(box)
    if isinstance(box, boxes.TableRowBox) and len(children) > 1:
        return
    if isinstance(box, boxes.TableBox) and children and children[0].is_header:
        repeated = children.pop(0).border_height() * POINTS_PER_PIXEL
    if children:
        yield from _gaps_inside(children[0], selectors, repeated)
    for number, (above, below) in enumerate(pairwise(children), 1):
        if isinstance(below, boxes.LineBox):
            if number >= box.style["orphans"] and len(children) - number >= box.style["widows"]:
                yield Gap(_bottom(above), _top(below), Seam.LINE, repeated)
        elif not _avoids_break(above, "after") and not _avoids_break(below, "before"):
            selector = selectors.get(below.element, "") if below.element is not box.element else ""
            yield Gap(_bottom(above), _top(below), _seam_before(below), repeated, selector)
        yield from _gaps_inside(below, selectors, repeated)


def _in_flow(box: boxes.Box) -> list[boxes.Box]:
    return [child for child in getattr(box, "children", ()) if child.is_in_normal_flow()]


def _avoids_break(box: boxes.Box, side: Literal["before", "after"]) -> bool:
    """Whether the box, or any that is inside it along that edge, holds on to its neighbor."""
    if box.style[f"break_{side}"] in _AVOID:
        return True
    children = _in_flow(box)
    if not children or isinstance(box, boxes.LineBox):
        return False
    return _avoids_break(children[0 if side == "before" else -1], side)


def _seam_before(box: boxes.Box) -> Seam:
    element = box.element
    classes = element.get("class", "").split()
    if element.tag == "article":
        return Seam.PART
    if element.tag == "h3" or "term" in classes or element.find("h3") is not None:
        return Seam.SECTION
    if element.tag == "tr" or "item" in classes or "note" in classes:
        return Seam.ROW
    return Seam.PARAGRAPH


def _selectors(element: Element, selector: str) -> Iterator[tuple[Element, str]]:
    """Each element outside a table or a paragraph, with a selector that matches only it."""
    # A comment's tag is not a string.
    children = [child for child in element if isinstance(child.tag, str)]
    for number, child in enumerate(children, 1):
        own_selector = f"{selector} > {child.tag}:nth-child({number})"
        yield child, own_selector
        if child.tag in ("main", "article", "div"):
            yield from _selectors(child, own_selector)


def _top(box: boxes.Box) -> float:
    return float(box.border_box_y()) * POINTS_PER_PIXEL


def _bottom(box: boxes.Box) -> float:
    return _top(box) + float(box.border_height()) * POINTS_PER_PIXEL
