"""A mend for WeasyPrint's line breaks.

Text that comes before a tag ends in a space. If all of it fits on the line but that space, WeasyPrint
sets its first word alone, and leaves the rest of the line empty.
"""

from typing import Any

from weasyprint.css import ComputedStyle
from weasyprint.layout import LayoutContext, inline

_original_split_first_line = inline.split_first_line


def split_first_line(
    text: str, style: ComputedStyle, context: LayoutContext, room: float | None, *args: Any, **kwargs: Any
) -> tuple[Any, ...]:
    """The Pango layout of as much of the text as fits in the room, then its measurements."""

    def split(shown: str, width: float | None) -> tuple[Any, ...]:
        return tuple(_original_split_first_line(shown, style, context, width, *args, **kwargs))

    line = split(text, room)
    layout, _, resume_at, *_ = line
    if resume_at is None or not text.endswith(" ") or " " in layout.text.strip():
        return line
    _, _, resume_at, width, *_ = split(text.rstrip(" "), room)
    if resume_at is None and room is not None and width <= room:
        return split(text, None)
    return line
