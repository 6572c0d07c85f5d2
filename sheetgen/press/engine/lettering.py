"""Shaping and drawing text with less repeated work. Each public method stands in for WeasyPrint's own."""

from typing import Any

from weasyprint import draw
from weasyprint.css import ComputedStyle
from weasyprint.draw.text import draw_first_line
from weasyprint.formatting_structure.boxes import TextBox
from weasyprint.matrix import Matrix
from weasyprint.pdf.stream import Stream
from weasyprint.text.ffi import ffi, gobject, pango
from weasyprint.text.line_break import Layout

ffi.cdef("PangoLayout * pango_layout_copy (PangoLayout *src);", override=True)

_original_setup = Layout.setup
_original_draw_text = draw.draw_text


class BlankLayouts:
    """An empty Pango layout for each style, which is quicker to copy than to set up again."""

    def __init__(self) -> None:
        self._blanks: dict[int, Layout] = {}

    def setup(self, layout: Layout, style: ComputedStyle) -> None:
        """Makes the layout ready for text in that style."""
        blank = self._blanks.get(id(style))
        if blank is None:
            # It keeps the style alive, so the id() stays its own.
            blank = self._blanks[id(style)] = object.__new__(Layout)
            _original_setup(blank, style)
        vars(layout).update(vars(blank))
        layout.layout = ffi.gc(pango.pango_layout_copy(blank.layout), gobject.g_object_unref)


class DrawnTexts:
    """The operators that drew each piece of text so far. They name its fonts, so this serves one PDF."""

    def __init__(self) -> None:
        self._known: dict[object, _Recording] = {}

    def draw_text(self, stream: Stream, box: TextBox, offset: float, overflow: str, ellipsis: object) -> None:
        """Draws the text, which is shaped only if it is new."""
        style = box.style
        is_plain = style["text_decoration_line"] == "none" and style["visibility"] == "visible"
        recording = self._recording_of(stream, box) if is_plain else None
        if recording is None or recording.has_pictures:
            _original_draw_text(stream, box, offset, overflow, ellipsis)
            return
        stream.set_color(style["color"])
        stream.begin_text()
        if recording.steps:
            stream.set_text_matrix(1, 0, 0, -1, box.position_x, box.position_y + box.baseline)
        for operator, operands in recording.steps:
            operator(stream, *operands)
        stream.end_text()

    def _recording_of(self, stream: Stream, box: TextBox) -> "_Recording":
        layout = box.pango_layout
        # The pages keep their styles alive while they are written.
        key = (box.text, layout.text, layout.justification_spacing, id(box.style))
        recording = self._known.get(key)
        if recording is None:
            recording = self._known[key] = _Recording(stream)
            layout.reactivate(box.style)
            recording.has_pictures = bool(draw_first_line(recording, box, "clip", "none", Matrix()))
            layout.deactivate()
        return recording


class _Recording:
    """Takes a stream's place while WeasyPrint draws one piece of text, and notes all but its position."""

    def __init__(self, stream: Stream) -> None:
        self.steps: list[tuple[Any, tuple[object, ...]]] = []
        self.has_pictures = False
        self.add_font = stream.add_font
        self.ink_rect = stream.ink_rect
        self.logical_rect = stream.logical_rect

    def set_text_matrix(self, *_: float) -> None:
        pass

    def set_font_size(self, font: str, size: float) -> None:
        self.steps.append((Stream.set_font_size, (font, size)))

    def set_text_rise(self, rise: float) -> None:
        self.steps.append((Stream.set_text_rise, (rise,)))

    def show_text(self, text: str) -> None:
        self.steps.append((Stream.show_text, (text,)))
