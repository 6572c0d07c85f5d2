"""Remembering, from one document to the next, what WeasyPrint works out afresh for each.

A bestiary is hundreds of small documents with the same styles and many of the same words. Flex, grid and
some other rules change a computed style in place, so this is only for stylesheets that use none of them:
the bundled ones, and those that `plain_css.py` passes. A test holds that it changes no pixel.
"""

import contextlib
import copy
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.draw
import weasyprint.layout
from weasyprint.css import ComputedStyle, StyleFor
from weasyprint.formatting_structure.boxes import Box, LineBox, ParentBox, TextBox
from weasyprint.layout import LayoutContext, background, block, inline, preferred
from weasyprint.text.line_break import Layout

from sheetgen.press.engine.lettering import BlankLayouts, DrawnTexts
from sheetgen.press.engine.line_breaks import split_first_line
from sheetgen.press.patching import replaced_in_this_thread

_MOST_STYLES = 2_000
_MOST_LINES = 8_000
# Positions in what `split_first_line` gives.
_LENGTH, _NEXT_START, _WIDTH = 1, 2, 3
_SPARE_PIXELS = 1

_original_set_computed_styles = StyleFor.set_computed_styles
_original_resolve_percentages = inline.resolve_percentages
_original_strut = inline.strut
_original_backgrounds = background.layout_box_backgrounds


class Memo:
    """Remembered styles, box sizes and line breaks. Each private method stands in for WeasyPrint's own.

    Keys hold the id() of styles, which is safe because each value keeps its style alive.
    """

    def __init__(self) -> None:
        self._styles: dict[object, ComputedStyle] = {}
        self._sizes: dict[object, tuple[ComputedStyle, dict[str, object]]] = {}
        self._lines: dict[object, tuple[ComputedStyle, tuple[Any, ...]]] = {}
        self._blanks = BlankLayouts()

    @contextlib.contextmanager
    def applied(self, page_css: str) -> Iterator[None]:
        """Inside the block, WeasyPrint uses the memo in this thread. Other threads are not affected."""
        if len(self._styles) > _MOST_STYLES:
            self._styles.clear()
            self._sizes.clear()
            self._blanks = BlankLayouts()
        if len(self._lines) > _MOST_LINES:
            self._lines.clear()
        page_size_rule = page_css.partition("\n")[0]
        set_computed_styles = partial(self._set_computed_styles, page_size_rule)
        with (
            replaced_in_this_thread(StyleFor, "set_computed_styles", set_computed_styles),
            replaced_in_this_thread(inline, "resolve_percentages", self._resolve_percentages),
            replaced_in_this_thread(block, "resolve_percentages", self._resolve_percentages),
            replaced_in_this_thread(inline, "split_first_line", self._split_first_line),
            replaced_in_this_thread(preferred, "split_first_line", self._split_first_line),
            replaced_in_this_thread(inline, "strut", self._strut),
            replaced_in_this_thread(Layout, "setup", self._blanks.setup),
            replaced_in_this_thread(background, "layout_box_backgrounds", _lay_out_backgrounds),
            # No page has a name, which WeasyPrint would look for in every box around each break.
            replaced_in_this_thread(ParentBox, "page_values", lambda _: ("", "")),
            # Running titles come from frames, so all sixteen margin boxes of a page are empty.
            replaced_in_this_thread(weasyprint.layout, "make_margin_boxes", lambda *_: ()),
        ):
            yield

    @contextlib.contextmanager
    def applied_to_writing(self) -> Iterator[None]:
        """The same, for a block that writes one PDF."""
        with (
            replaced_in_this_thread(weasyprint.draw, "draw_text", DrawnTexts().draw_text),
            # Nothing has an outline, which WeasyPrint would look for in every box.
            replaced_in_this_thread(weasyprint.draw, "draw_outline", lambda *_: None),
            replaced_in_this_thread(Layout, "setup", self._blanks.setup),
        ):
            yield

    def _set_computed_styles(
        self,
        page_size_rule: str,
        style_for: StyleFor,
        element: Element,
        parent: Element | None,
        pseudo_type: str | None = None,
        **options: object,
    ) -> None:
        """Elements with the same declarations, under parents of the same style, share one style."""
        computed = style_for.get_computed_styles()
        declared = style_for.get_cascaded_styles().get((element, pseudo_type), {})
        # The root has no parent, but its lengths in vh depend on the page.
        surroundings = page_size_rule if parent is None else id(computed[parent, None])
        declarations = [(name, _as_key(value)) for name, (value, _) in declared.items()]
        key = (surroundings, pseudo_type, *declarations)
        style = self._styles.get(key)
        if style is None:
            _original_set_computed_styles(style_for, element, parent, pseudo_type=pseudo_type, **options)
            self._styles[key] = computed[element, pseudo_type]
        else:
            computed[element, pseudo_type] = style

    def _resolve_percentages(self, box: Box, container: Any) -> None:
        """Sets a box's margins, padding and size. `container` is a box, or a width and a height."""
        size = (container.width, container.height) if isinstance(container, Box) else tuple(container)
        key = (id(box.style), size)
        remembered = self._sizes.get(key)
        if remembered is None:
            # On an empty box, every attribute afterwards is one that the original has set.
            empty_box = object.__new__(type(box))
            empty_box.style = box.style
            _original_resolve_percentages(empty_box, size)
            remembered = self._sizes[key] = (box.style, vars(empty_box))
        vars(box).update(remembered[1])

    def _strut(self, style: ComputedStyle) -> tuple[object, ...]:
        """The height and the baseline of an empty line."""
        remembered = self._lines.get(id(style))
        if remembered is None:
            remembered = self._lines[id(style)] = (style, _original_strut(style))
        return remembered[1]

    def _split_first_line(
        self,
        text: str,
        style: ComputedStyle,
        context: LayoutContext,
        room: float | None,
        *args: object,
        **kwargs: object,
    ) -> tuple[object, ...]:
        """The Pango layout of as much of the text as fits in the room, then its measurements."""
        room_that_matters = None if style["white_space"] == "nowrap" else room
        key = (text, id(style), room_that_matters, args, *kwargs.values())
        # A text that has fitted whole is the same in any room that is wide enough.
        whole_key = (text, id(style), args)
        remembered = self._lines.get(whole_key)
        if remembered is None or (room is not None and room < remembered[1][_WIDTH] + _SPARE_PIXELS):
            remembered = self._lines.get(key)
        if remembered is None:
            line = split_first_line(text, style, context, room, *args, **kwargs)
            remembered = self._lines[key] = (style, line)
            if line[_LENGTH] == len(text.encode()) and line[_NEXT_START] is None:
                self._lines[whole_key] = remembered
        pango_layout, *measurements = remembered[1]
        return (copy.copy(pango_layout), *measurements)


def _lay_out_backgrounds(
    page: Box, top: Box, get_image: object, layout_children: bool = True, style: ComputedStyle | None = None
) -> None:
    """Passes over lines and runs of text. They are most of the boxes, and no rule can decorate one."""
    others = []
    waiting = list(top.all_children()) if layout_children else []
    while waiting:
        box = waiting.pop()
        waiting += box.all_children()
        if isinstance(box, LineBox | TextBox):
            box.background = None
        else:
            others.append(box)
    # Children come first, as a row's background takes the shape of its cells.
    for box in reversed(others):
        _original_backgrounds(page, box, get_image, layout_children=False)
    _original_backgrounds(page, top, get_image, layout_children=False, style=style)


def _as_key(value: object) -> object:
    """The value itself if it can be hashed, and else its identity."""
    try:
        hash(value)
    except TypeError:
        return id(value)
    return value
